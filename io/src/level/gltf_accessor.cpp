#include "level/gltf_accessor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "files/input_file.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

using Run = GltfAccessor::Run;

/// Calls `use` with a zero of the component's type. A type that glTF lacks gives 0.
template <class Use>
double with_type(int component_type, Use use) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return use(std::int8_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return use(std::uint8_t{});
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return use(std::int16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return use(std::uint16_t{});
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return use(std::uint32_t{});
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return use(float{});
    default:
      return 0;
  }
}

double normalised(double number, int component_type) {
  return with_type(component_type, [number]<class Type>(Type /*zero*/) {
    if (std::is_floating_point_v<Type>) return number;
    return std::max(number / std::numeric_limits<Type>::max(), -1.0);
  });
}

bool is_index_type(int component_type) {
  return component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
         component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

struct RunDef {
  int view = 0;
  std::size_t offset = 0;
  std::size_t count = 0;
  int component_type = 0;
  std::size_t components = 1;
};

/// No sum or product here can overflow.
Status open_run(const tinygltf::Model& model, const RunDef& def, Run& run) {
  const auto size_of = [](auto zero) { return static_cast<double>(sizeof zero); };
  const auto size =
      static_cast<std::size_t>(with_type(def.component_type, size_of)) * def.components;
  if (size == 0) return bad_data(fmt::format("{} is no type of component", def.component_type));
  const tinygltf::BufferView* view = item_at(model.bufferViews, def.view);
  if (view == nullptr) return no_such("buffer view", def.view);
  const tinygltf::Buffer* buffer = item_at(model.buffers, view->buffer);
  if (buffer == nullptr) return no_such("buffer", view->buffer);
  const std::size_t bytes = buffer->data.size();
  if (view->byteOffset > bytes || view->byteLength > bytes - view->byteOffset) {
    return bad_data(
        fmt::format("buffer view {} ends past the {} bytes of its buffer", def.view, bytes));
  }
  const std::size_t stride = view->byteStride == 0 ? size : view->byteStride;
  if (stride < size) {
    return bad_data(fmt::format("its elements of {} bytes lie only {} apart", size, stride));
  }
  const std::size_t room = view->byteLength - std::min(def.offset, view->byteLength);
  if (def.count > (room < size ? 0 : (room - size) / stride + 1)) {
    return bad_data(fmt::format("its {} elements end past buffer view {}", def.count, def.view));
  }
  run = {buffer->data.data() + view->byteOffset + (view->byteLength - room), stride,
         def.component_type};
  return {};
}

/// Without a view, all is zero but what the sparse part replaces, so nothing else bounds the count.
Status check_zeros(const tinygltf::Model& model, std::size_t count) {
  const auto holds = [count](const tinygltf::Buffer& buffer) {
    return buffer.data.size() >= count;
  };
  if (std::any_of(model.buffers.begin(), model.buffers.end(), holds)) return {};
  return bad_data("it has no buffer view, and more elements than any buffer has bytes");
}

}  // namespace

double Run::number(std::size_t element, std::size_t component) const {
  if (bytes == nullptr) return 0;
  return with_type(component_type, [&](auto value) {
    std::memcpy(&value, bytes + element * stride + component * sizeof value, sizeof value);
    return static_cast<double>(value);
  });
}

Result<GltfAccessor> GltfAccessor::open(const tinygltf::Model& model, int index, int type) {
  const tinygltf::Accessor* source = item_at(model.accessors, index);
  if (source == nullptr) return no_such("accessor", index);
  GltfAccessor accessor;
  const Status status = source->type == type ? accessor.open_runs(model, *source)
                                             : bad_data("its type does not suit its use");
  if (!status) return at_place(fmt::format("accessor {}", index), status.error());
  return accessor;
}

Status GltfAccessor::open_runs(const tinygltf::Model& model, const tinygltf::Accessor& accessor) {
  count_ = accessor.count;
  components_ = static_cast<std::size_t>(
      tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
  normalised_ = accessor.normalized;
  values_.component_type = accessor.componentType;
  const bool sparse = accessor.sparse.isSparse;
  const RunDef def{accessor.bufferView, accessor.byteOffset, count_, accessor.componentType,
                   components_};
  const Status status =
      sparse && def.view == -1 ? check_zeros(model, count_) : open_run(model, def, values_);
  return status && sparse ? open_sparse(model, accessor) : status;
}

Status GltfAccessor::open_sparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor) {
  const auto& indices = accessor.sparse.indices;
  const auto& values = accessor.sparse.values;
  if (!is_index_type(indices.componentType)) return bad_data("its sparse indices are not unsigned");
  // A negative number becomes one that is too large.
  sparse_count_ = static_cast<std::size_t>(accessor.sparse.count);
  Status status = open_run(model,
                           {indices.bufferView, static_cast<std::size_t>(indices.byteOffset),
                            sparse_count_, indices.componentType},
                           sparse_indices_);
  if (!status) return status;
  for (std::size_t i = 0; i < sparse_count_; ++i) {
    const double element = sparse_indices_.number(i, 0);
    if (element >= static_cast<double>(count_) ||
        (i > 0 && element <= sparse_indices_.number(i - 1, 0))) {
      return bad_data(fmt::format("its sparse indices must rise, and stay under {}", count_));
    }
  }
  return open_run(model,
                  {values.bufferView, static_cast<std::size_t>(values.byteOffset), sparse_count_,
                   accessor.componentType, components_},
                  sparse_values_);
}

bool GltfAccessor::holds_indices() const {
  return !normalised_ && is_index_type(values_.component_type);
}

std::array<double, 4> GltfAccessor::at(std::size_t element) const {
  const auto wanted = static_cast<double>(element);
  std::size_t low = 0;
  for (std::size_t high = sparse_count_; low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (sparse_indices_.number(middle, 0) < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  const bool replaced = low < sparse_count_ && sparse_indices_.number(low, 0) == wanted;
  std::array<double, 4> numbers{};
  for (std::size_t k = 0; k < components_; ++k) {
    numbers[k] = replaced ? sparse_values_.number(low, k) : values_.number(element, k);
    if (normalised_) numbers[k] = normalised(numbers[k], values_.component_type);
  }
  return numbers;
}

}  // namespace throng::io
