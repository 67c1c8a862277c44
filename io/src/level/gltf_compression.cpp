#include "level/gltf_compression.hpp"

#include <draco/compression/decode.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include <span>

#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io::gltf {
namespace {

constexpr std::size_t max_meshopt_stride = 256;

/// meshoptimizer only asserts these rules of the extension.
bool follows_rules(const BufferView& view) {
  const std::size_t stride = view.stride;
  if (view.mode == "TRIANGLES" || view.mode == "INDICES") {
    return (stride == 2 || stride == 4) && view.filter == "NONE" &&
           (view.mode == "INDICES" || view.count % 3 == 0);
  }
  const bool filter_fits = view.filter == "NONE" || view.filter == "EXPONENTIAL" ||
                           (view.filter == "OCTAHEDRAL" && stride <= 8) ||
                           (view.filter == "QUATERNION" && stride == 8);
  return view.mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 &&
         stride <= max_meshopt_stride && filter_fits;
}

class Decompressor {
 public:
  explicit Decompressor(Model& model) : model_(model) {}

  Status run() {
    for (int index = 0; index < std::ssize(model_.views); ++index) {
      if (item_at(model_.views, index)->mode.empty()) continue;
      if (Status status = decode_meshopt(index); !status) {
        return at_place(fmt::format("buffer view {}", index), status.error());
      }
    }
    for (std::size_t mesh = 0; mesh < model_.meshes.size(); ++mesh) {
      for (Primitive& primitive : model_.meshes[mesh]) {
        if (primitive.draco_view == absent || primitive.draco_positions == absent) continue;
        if (Status status = decode_draco(primitive); !status) {
          return at_place(fmt::format("mesh {}", mesh), status.error());
        }
      }
    }
    return {};
  }

 private:
  /// A small file can claim a great deal.
  Status count_bytes(std::size_t count, std::size_t size) {
    total_ += std::min<std::uintmax_t>(count, max_level_size + 1) * size;
    if (Status status = check_size(total_, max_level_size); !status) {
      return at_place("decompressed", status.error());
    }
    return {};
  }

  BufferView add_buffer(std::string bytes, std::size_t stride) {
    model_.buffers.push_back(std::move(bytes));
    return {static_cast<int>(model_.buffers.size()) - 1, 0, model_.buffers.back().size(), stride};
  }

  template <class Number>
  int add_accessor(const std::vector<Number>& numbers, ComponentType component, std::size_t width) {
    const auto* const bytes = reinterpret_cast<const char*>(numbers.data());
    model_.views.push_back(add_buffer({bytes, bytes + std::span(numbers).size_bytes()}, 0));
    const int view = static_cast<int>(model_.views.size()) - 1;
    model_.accessors.push_back(
        {{view, 0, numbers.size() / width, component}, width == 1 ? "SCALAR" : "VEC3"});
    return static_cast<int>(model_.accessors.size()) - 1;
  }

  Status decode_meshopt(int index) {
    BufferView& view = model_.views[static_cast<std::size_t>(index)];
    const Result<std::string_view> packed = bytes_of(model_, index);
    if (!packed) return packed.error();
    if (!follows_rules(view))
      return bad_data("its meshopt mode, filter, count and stride disagree");
    if (Status status = count_bytes(view.count, view.stride); !status) return status;
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decode triangles = meshopt_decodeIndexBuffer;
    const Decode indices = meshopt_decodeIndexSequence;
    const Decode decode = view.mode == "ATTRIBUTES"  ? meshopt_decodeVertexBuffer
                          : view.mode == "TRIANGLES" ? triangles
                                                     : indices;
    std::string plain(view.count * view.stride, '\0');
    if (decode(plain.data(), view.count, view.stride,
               reinterpret_cast<const unsigned char*>(packed->data()), packed->size()) != 0) {
      return bad_data("its meshopt data is corrupt, or of a newer version");
    }
    if (view.filter != "NONE") {
      const auto filter = view.filter == "EXPONENTIAL"  ? meshopt_decodeFilterExp
                          : view.filter == "OCTAHEDRAL" ? meshopt_decodeFilterOct
                                                        : meshopt_decodeFilterQuat;
      filter(plain.data(), view.count, view.stride);
    }
    view = add_buffer(std::move(plain), view.stride);
    return {};
  }

  Status decode_draco(Primitive& primitive) {
    const Result<std::string_view> packed = bytes_of(model_, primitive.draco_view);
    if (!packed) return packed.error();
    draco::DecoderBuffer buffer;
    buffer.Init(packed->data(), packed->size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
      return bad_data("its Draco data is corrupt: " + decoded.status().error_msg_string());
    }
    const draco::Mesh& mesh = *decoded.value();
    const draco::PointAttribute* const points =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(primitive.draco_positions));
    if (points == nullptr) return no_such("Draco attribute", primitive.draco_positions);
    Status status = count_bytes(std::size_t{mesh.num_points()} + mesh.num_faces(), sizeof(Vec3));
    if (!status) return status;
    std::vector<float> coordinates(std::size_t{3} * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      points->ConvertValue(points->mapped_index(point), 3,
                           &coordinates[std::size_t{3} * point.value()]);
    }
    std::vector<std::uint32_t> corners;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
      for (const draco::PointIndex& corner : mesh.face(face)) corners.push_back(corner.value());
    }
    primitive.mode = triangles;
    primitive.positions = add_accessor(coordinates, float32, 3);
    primitive.indices = add_accessor(corners, uint32, 1);
    return {};
  }

  Model& model_;
  std::uintmax_t total_ = 0;
};

}  // namespace

Status decompress(Model& model) { return Decompressor(model).run(); }

}  // namespace throng::io::gltf
