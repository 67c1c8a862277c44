// The geometry's part of a glTF 2 or GLB file. The members are the standard's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "level/named_files.hpp"

namespace throng::io::gltf {

/// Stands for an index that the file does not give.
inline constexpr int absent = -1;

enum ComponentType : int { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };
enum Mode : int { triangles = 4, triangle_strip, triangle_fan };

/// A range of a buffer. With a `mode`, it is compressed by EXT_meshopt_compression.
struct BufferView {
  int buffer = absent;
  std::size_t offset = 0;
  std::size_t length = 0;
  std::size_t stride = 0;
  std::string mode;
  std::string filter;
  std::size_t count = 0;
};

/// Where the elements of an accessor, or of its sparse part, lie.
struct Elements {
  int view = absent;
  std::size_t offset = 0;
  std::size_t count = 0;
  int component_type = 0;
};

struct Accessor {
  Elements values;
  std::string type;
  bool normalised = false;
  Elements sparse_indices;  ///< Their count is 0 unless it is sparse.
  Elements sparse_values;
};

struct Primitive {
  int mode = triangles;
  int positions = absent;
  int indices = absent;
  int material = absent;
  int draco_view = absent;  ///< These two are of KHR_draco_mesh_compression.
  int draco_positions = absent;
};

struct Node {
  int mesh = absent;
  std::vector<int> children;
  std::vector<double> matrix;
  std::vector<double> translation;
  std::vector<double> rotation;
  std::vector<double> scale;
  /// The accessors of each instance's translation, rotation and scale, by EXT_mesh_gpu_instancing.
  std::array<int, 3> instances{absent, absent, absent};
};

/// None of its indices or offsets has been checked.
struct Model {
  int scene = 0;
  std::vector<std::vector<int>> scenes;  ///< The roots of each.
  std::vector<Node> nodes;
  std::vector<std::vector<Primitive>> meshes;
  std::vector<int> double_sided;  ///< 1 or 0 for each material.
  std::vector<Accessor> accessors;
  std::vector<BufferView> views;
  std::vector<std::string> buffers;
};

Result<Model> load_model(std::string_view content, NamedFiles& files);

/// The bytes of a view, if it lies within its buffer.
Result<std::string_view> bytes_of(const Model& model, int view);

/// Null for an index that is out of range.
template <class Item>
const Item* item_at(const std::vector<Item>& items, int index) {
  const auto place = static_cast<std::size_t>(index);
  return index >= 0 && place < items.size() ? &items[place] : nullptr;
}

Error no_such(const char* kind, int index);

}  // namespace throng::io::gltf
