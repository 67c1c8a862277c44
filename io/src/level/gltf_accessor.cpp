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
    case gltf::int8:
      return use(std::int8_t{});
    case gltf::uint8:
      return use(std::uint8_t{});
    case gltf::int16:
      return use(std::int16_t{});
    case gltf::uint16:
      return use(std::uint16_t{});
    case gltf::uint32:
      return use(std::uint32_t{});
    case gltf::float32:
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
  return component_type == gltf::uint8 || component_type == gltf::uint16 ||
         component_type == gltf::uint32;
}

/// No sum or product here can overflow.
Status open_run(const gltf::Model& model, const gltf::Elements& def, std::size_t components,
                Run& run) {
  const auto size_of = [](auto zero) { return static_cast<double>(sizeof zero); };
  const auto size = static_cast<std::size_t>(with_type(def.component_type, size_of)) * components;
  if (size == 0) return bad_data(fmt::format("{} is no type of component", def.component_type));
  const Result<std::string_view> bytes = gltf::bytes_of(model, def.view);
  if (!bytes) return bytes.error();
  const std::size_t given_stride = gltf::item_at(model.views, def.view)->stride;
  const std::size_t stride = given_stride == 0 ? size : given_stride;
  if (stride < size) {
    return bad_data(fmt::format("its elements of {} bytes lie only {} apart", size, stride));
  }
  const std::size_t room = bytes->size() - std::min(def.offset, bytes->size());
  if (def.count > (room < size ? 0 : (room - size) / stride + 1)) {
    return bad_data(fmt::format("its {} elements end past buffer view {}", def.count, def.view));
  }
  run = {bytes->data() + (bytes->size() - room), stride, def.component_type};
  return {};
}

/// Without a view, all is zero but what the sparse part replaces, so nothing else bounds the count.
Status check_zeros(const gltf::Model& model, std::size_t count) {
  const auto holds = [count](const std::string& buffer) { return buffer.size() >= count; };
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

Result<GltfAccessor> GltfAccessor::open(const gltf::Model& model, int index,
                                        std::size_t components) {
  const gltf::Accessor* source = gltf::item_at(model.accessors, index);
  if (source == nullptr) return gltf::no_such("accessor", index);
  GltfAccessor accessor;
  accessor.components_ = components;
  const std::string type = components == 1 ? "SCALAR" : fmt::format("VEC{}", components);
  const Status status = source->type == type ? accessor.open_runs(model, *source)
                                             : bad_data("its type does not suit its use");
  if (!status) return at_place(fmt::format("accessor {}", index), status.error());
  return accessor;
}

Status GltfAccessor::open_runs(const gltf::Model& model, const gltf::Accessor& accessor) {
  count_ = accessor.values.count;
  normalised_ = accessor.normalised;
  values_.component_type = accessor.values.component_type;
  const Status status = accessor.values.view == gltf::absent
                            ? check_zeros(model, count_)
                            : open_run(model, accessor.values, components_, values_);
  return status && accessor.sparse_indices.count > 0 ? open_sparse(model, accessor) : status;
}

Status GltfAccessor::open_sparse(const gltf::Model& model, const gltf::Accessor& accessor) {
  const gltf::Elements& indices = accessor.sparse_indices;
  if (!is_index_type(indices.component_type))
    return bad_data("its sparse indices are not unsigned");
  sparse_count_ = indices.count;
  if (Status status = open_run(model, indices, 1, sparse_indices_); !status) return status;
  for (std::size_t i = 0; i < sparse_count_; ++i) {
    const double element = sparse_indices_.number(i, 0);
    if (element >= static_cast<double>(count_) ||
        (i > 0 && element <= sparse_indices_.number(i - 1, 0))) {
      return bad_data(fmt::format("its sparse indices must rise, and stay under {}", count_));
    }
  }
  return open_run(model, accessor.sparse_values, components_, sparse_values_);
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
