// glTF and GLB levels: the triangles of every mesh, wherever the scene's nodes put it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "level/gltf_accessor.hpp"
#include "level/gltf_compression.hpp"
#include "level/gltf_transform.hpp"
#include "level/readers.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

using gltf::absent;
using gltf::item_at;
using gltf::no_such;

/// The faces of one primitive.
struct Faces {
  std::size_t corner_count() const { return (indices != nullptr ? indices : positions)->count(); }

  std::size_t count() const {
    if (mode == gltf::triangles) return corner_count() / 3;
    return std::max<std::size_t>(corner_count(), 2) - 2;
  }

  std::array<std::size_t, 3> corners(std::size_t face) const {
    if (mode == gltf::triangles) return {3 * face, 3 * face + 1, 3 * face + 2};
    if (mode == gltf::triangle_fan) return {face + 1, face + 2, 0};
    return {face, face + 1 + face % 2, face + 2 - face % 2};
  }

  int mode = gltf::triangles;
  const GltfAccessor* positions = nullptr;
  const GltfAccessor* indices = nullptr;
};

struct Mesh {
  std::vector<Faces> primitives;  ///< Each has a face.
  std::uint64_t face_count = 0;
};

/// A node that has a mesh.
struct Placement {
  int node = 0;
  const Mesh* mesh = nullptr;
  GltfTransform transform;
  std::size_t copy_count = 1;
  /// Each copy's translation, rotation and scale, by EXT_mesh_gpu_instancing.
  std::array<const GltfAccessor*, 3> copy_parts{};
};

Result<GltfTransform> transform_of(const gltf::Node& node) {
  const auto fits = [](const std::vector<double>& numbers, std::size_t count) {
    return numbers.empty() || numbers.size() == count;
  };
  if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) ||
      !fits(node.scale, 3)) {
    return bad_data("its transform has a wrong count of numbers");
  }
  if (!node.matrix.empty()) return GltfTransform::from_matrix(node.matrix);
  return GltfTransform::from_parts(node.translation, node.rotation, node.scale);
}

GltfTransform transform_of(const Placement& placement, std::size_t copy) {
  std::array<std::array<double, 4>, 3> parts{{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
  for (std::size_t k = 0; k < parts.size(); ++k) {
    if (placement.copy_parts[k] != nullptr) parts[k] = placement.copy_parts[k]->at(copy);
  }
  return placement.transform.after(GltfTransform::from_parts(parts[0], parts[1], parts[2]));
}

/// Those of the file's scene. A file with no scene shows every node that is no other's child.
Result<std::vector<int>> roots_of(const gltf::Model& model) {
  if (!model.scenes.empty()) {
    const std::vector<int>* roots = item_at(model.scenes, model.scene);
    if (roots == nullptr) return no_such("scene", model.scene);
    return *roots;
  }
  std::vector<int> roots(model.nodes.size());
  std::iota(roots.begin(), roots.end(), 0);
  for (const gltf::Node& node : model.nodes) {
    for (const int child : node.children) {
      if (item_at(roots, child) != nullptr) roots[static_cast<std::size_t>(child)] = -1;
    }
  }
  std::erase(roots, -1);
  return roots;
}

Status add_faces(const Faces& faces, const GltfTransform& transform, Level& level) {
  // A mirrored node turns its faces inside out.
  const std::uint32_t flip = transform.mirrors() ? 1 : 0;
  for (std::size_t face = 0; face < faces.count(); ++face) {
    const auto first = static_cast<std::uint32_t>(level.vertices.size());
    for (const std::size_t corner : faces.corners(face)) {
      const std::size_t index = faces.indices != nullptr
                                    ? static_cast<std::size_t>(faces.indices->at(corner)[0])
                                    : corner;
      if (index >= faces.positions->count()) {
        return bad_data(fmt::format("a face names vertex {}, but there are {}", index,
                                    faces.positions->count()));
      }
      const std::array<double, 4> local = faces.positions->at(index);
      const auto [x, y, z] = transform.apply({local[0], local[1], local[2]});
      if (!(std::fabs(x) + std::fabs(y) + std::fabs(z) <= max_coordinate)) {
        return bad_data(
            fmt::format("vertex {} must be finite and within {:g}", index, max_coordinate));
      }
      level.vertices.push_back(
          {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    }
    level.triangles.push_back({first, first + 1 + flip, first + 2 - flip});
  }
  return {};
}

/// Counts every face before it makes room for any, since a small file can repeat a mesh often.
class SceneReader {
 public:
  explicit SceneReader(const gltf::Model& model) : model_(model) {}

  Result<Level> read() {
    if (Status status = walk_nodes(); !status) return status.error();
    if (face_count_ == 0) return bad_data("the level has no faces");
    Level level;
    // An artist cannot see which way such faces point, so many point down.
    if (double_sided_) level.settings.winding = Winding::either;
    level.triangles.reserve(face_count_);
    level.vertices.reserve(3 * face_count_);
    for (const Placement& placement : placements_) {
      for (std::size_t copy = 0; copy < placement.copy_count; ++copy) {
        const GltfTransform transform = transform_of(placement, copy);
        for (const Faces& faces : placement.mesh->primitives) {
          const Status status = add_faces(faces, transform, level);
          if (!status) return in_node(placement.node, status.error());
        }
      }
    }
    return level;
  }

 private:
  static Error in_node(int node, const Error& error) {
    return at_place(fmt::format("node {}", node), error);
  }

  Status walk_nodes() {
    const Result<std::vector<int>> roots = roots_of(model_);
    if (!roots) return roots.error();
    std::vector<std::pair<int, GltfTransform>> queue;
    std::vector<bool> seen(model_.nodes.size());
    const auto enqueue = [&](const std::vector<int>& nodes, const GltfTransform& parent) -> Status {
      for (const int index : nodes) {
        if (item_at(model_.nodes, index) == nullptr) return no_such("node", index);
        if (seen[static_cast<std::size_t>(index)]) {
          return bad_data(fmt::format("node {} has two parents, or is its own ancestor", index));
        }
        seen[static_cast<std::size_t>(index)] = true;
        queue.emplace_back(index, parent);
      }
      return {};
    };
    if (Status status = enqueue(*roots, {}); !status) return status;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const int index = queue[next].first;
      const gltf::Node& node = *item_at(model_.nodes, index);
      const Result<GltfTransform> own = transform_of(node);
      if (!own) return in_node(index, own.error());
      const GltfTransform transform = queue[next].second.after(*own);
      Status status = enqueue(node.children, transform);
      if (status && node.mesh != absent)
        status = place(node, {.node = index, .transform = transform});
      if (!status) return in_node(index, status.error());
    }
    return {};
  }

  Status place(const gltf::Node& node, Placement placement) {
    const Result<const Mesh*> mesh = open_mesh(node.mesh);
    if (!mesh) return mesh.error();
    placement.mesh = *mesh;
    if (placement.mesh->face_count == 0) return {};
    if (Status status = open_copies(node, placement); !status) return status;
    face_count_ += placement.mesh->face_count * std::min(placement.copy_count, too_many);
    placements_.push_back(placement);
    return check_count(face_count_, max_level_triangles, "triangles");
  }

  Status open_copies(const gltf::Node& node, Placement& placement) {
    std::optional<std::size_t> count;
    for (std::size_t k = 0; k < node.instances.size(); ++k) {
      if (node.instances[k] == absent) continue;
      const auto part = open_accessor(node.instances[k], k == 1 ? 4 : 3);
      if (!part) return part.error();
      if (count && count != (*part)->count()) return bad_data("its instances' counts differ");
      count = (*part)->count();
      placement.copy_parts[k] = *part;
    }
    placement.copy_count = count.value_or(1);
    return {};
  }

  Result<const Mesh*> open_mesh(int index) {
    const std::vector<gltf::Primitive>* source = item_at(model_.meshes, index);
    if (source == nullptr) return no_such("mesh", index);
    const auto [entry, is_new] = meshes_.try_emplace(index);
    for (std::size_t k = 0; is_new && k < source->size(); ++k) {
      const Status status = add_primitive((*source)[k], entry->second);
      if (!status) return at_place(fmt::format("mesh {}", index), status.error());
    }
    return &entry->second;
  }

  /// Points and lines are passed over.
  Status add_primitive(const gltf::Primitive& primitive, Mesh& mesh) {
    if (primitive.mode > gltf::triangle_fan) {
      return bad_data(fmt::format("{} is no mode of a primitive", primitive.mode));
    }
    if (primitive.mode < gltf::triangles || primitive.positions == absent) return {};
    const auto positions = open_accessor(primitive.positions, 3);
    if (!positions) return positions.error();
    Faces faces{primitive.mode, *positions};
    if (primitive.indices != absent) {
      const auto indices = open_accessor(primitive.indices, 1);
      if (!indices) return indices.error();
      if (!(*indices)->holds_indices()) return bad_data("its indices are not unsigned integers");
      faces.indices = *indices;
    }
    const int* double_sided = item_at(model_.double_sided, primitive.material);
    double_sided_ |= double_sided != nullptr && *double_sided != 0;
    if (faces.count() > 0) mesh.primitives.push_back(faces);
    mesh.face_count += std::min(faces.count(), too_many);
    return check_count(mesh.face_count, max_level_triangles, "triangles");
  }

  Result<const GltfAccessor*> open_accessor(int index, std::size_t components) {
    auto entry = accessors_.find({index, components});
    if (entry == accessors_.end()) {
      const Result<GltfAccessor> accessor = GltfAccessor::open(model_, index, components);
      if (!accessor) return accessor.error();
      entry = accessors_.emplace(std::pair{index, components}, *accessor).first;
    }
    return &entry->second;
  }

  /// Counts stop here, so that their sums and products cannot overflow.
  static constexpr std::size_t too_many = max_level_triangles + 1;

  const gltf::Model& model_;
  std::map<std::pair<int, std::size_t>, GltfAccessor> accessors_;
  std::map<int, Mesh> meshes_;
  std::vector<Placement> placements_;
  std::uint64_t face_count_ = 0;
  bool double_sided_ = false;
};

}  // namespace

Result<Level> read_gltf(std::string_view content, NamedFiles& files) {
  Result<gltf::Model> model = gltf::load_model(content, files);
  if (!model) return model.error();
  if (Status status = gltf::decompress(*model); !status) return status.error();
  return SceneReader(*model).read();
}

}  // namespace throng::io
