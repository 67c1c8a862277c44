#include "level/gltf_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>

#include "files/base64.hpp"
#include "level/text.hpp"

namespace throng::io::gltf {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_message_length = 200;
constexpr std::size_t glb_header_size = 20;
constexpr std::size_t chunk_header_size = 8;
constexpr const char* meshopt = "EXT_meshopt_compression";
constexpr const char* draco = "KHR_draco_mesh_compression";
constexpr const char* instancing = "EXT_mesh_gpu_instancing";

/// The starts of the names of those that are read here, or that leave geometry as it is.
constexpr std::array<std::string_view, 12> known_extensions{
    meshopt,          draco,          instancing,        "KHR_mesh_quantization",
    "KHR_materials_", "KHR_texture_", "EXT_texture_",    "MSFT_texture_",
    "KHR_lights_",    "EXT_lights_",  "KHR_techniques_", "KHR_animation_"};

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

std::uint64_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + at, sizeof word);
  return word;
}

Result<Chunks> split_glb(std::string_view file) {
  if (file.size() < glb_header_size) return bad_data("the file ends inside its GLB header");
  if (word_at(file, 4) != 2) {
    return bad_data(fmt::format("this is GLB version {}, but only 2 is read", word_at(file, 4)));
  }
  const std::uint64_t size = word_at(file, 8);
  if (size > file.size()) {
    return bad_data(fmt::format("the file is cut short: it has {} of {} bytes", file.size(), size));
  }
  const std::uint64_t json_end = glb_header_size + word_at(file, 12);
  const std::uint64_t data_start = json_end + chunk_header_size;
  const std::string_view json = file.substr(glb_header_size, word_at(file, 12));
  if (json_end == size) return Chunks{json, {}};
  if (data_start > size || data_start + word_at(file, json_end) > size) {
    return bad_data("a chunk of the GLB file ends past the file's end");
  }
  return Chunks{json, file.substr(data_start, word_at(file, json_end))};
}

/// A null value if there is no such member. That has no members or items itself.
const Json& member(const Json& object, const char* key) {
  static const Json missing;
  const auto found = object.find(key);
  return found != object.end() ? *found : missing;
}

const Json& extension(const Json& object, const char* name) {
  return member(member(object, "extensions"), name);
}

template <class Value>
Value value_or(const Json& object, const char* key, Value otherwise) {
  const Json& value = member(object, key);
  return value.is_null() ? otherwise : value.get<Value>();
}

/// Exporters write 64 as 64.0 too.
template <class Integer>
Integer whole(const Json& value, const char* key) {
  const auto number = value.get<double>();
  // A double holds this exactly, which it does not the largest 64-bit number.
  const double most =
      std::min<double>(0x1p62, static_cast<double>(std::numeric_limits<Integer>::max()));
  if (number == std::floor(number) && number >= 0 && number <= most) {
    return static_cast<Integer>(number);
  }
  throw std::invalid_argument(
      fmt::format("{} is {}, but must be a whole number from 0 to {:g}", key, value.dump(), most));
}

template <class Integer>
Integer whole_or(const Json& object, const char* key, Integer otherwise) {
  const Json& value = member(object, key);
  return value.is_null() ? otherwise : whole<Integer>(value, key);
}

int index_of(const Json& object, const char* key) { return whole_or(object, key, absent); }
std::size_t size_of(const Json& object, const char* key) {
  return whole_or<std::size_t>(object, key, 0);
}

template <class Read>
auto each_of(const Json& object, const char* key, Read read) {
  std::vector<decltype(read(object))> items;
  for (const Json& item : member(object, key)) items.push_back(read(item));
  return items;
}

std::vector<int> indices_of(const Json& object, const char* key) {
  return each_of(object, key, [key](const Json& item) { return whole<int>(item, key); });
}

BufferView read_view(const Json& json) {
  const Json& packed = extension(json, meshopt);
  const Json& own = packed.is_null() ? json : packed;
  return {index_of(own, "buffer"),
          size_of(own, "byteOffset"),
          size_of(own, "byteLength"),
          size_of(own, "byteStride"),
          value_or<std::string>(packed, "mode", ""),
          value_or<std::string>(packed, "filter", "NONE"),
          size_of(packed, "count")};
}

Accessor read_accessor(const Json& json) {
  const auto elements = [](const Json& place, const Json& counted, const Json& typed) {
    return Elements{index_of(place, "bufferView"), size_of(place, "byteOffset"),
                    size_of(counted, "count"), whole_or(typed, "componentType", 0)};
  };
  const Json& sparse = member(json, "sparse");
  const Json& indices = member(sparse, "indices");
  return {elements(json, json, json), value_or<std::string>(json, "type", ""),
          value_or(json, "normalized", false), elements(indices, sparse, indices),
          elements(member(sparse, "values"), sparse, json)};
}

Primitive read_primitive(const Json& json) {
  const Json& packed = extension(json, draco);
  return {whole_or<int>(json, "mode", triangles),
          index_of(member(json, "attributes"), "POSITION"),
          index_of(json, "indices"),
          index_of(json, "material"),
          index_of(packed, "bufferView"),
          index_of(member(packed, "attributes"), "POSITION")};
}

Node read_node(const Json& json) {
  const auto numbers = [&](const char* key) { return value_or(json, key, std::vector<double>()); };
  const Json& instances = member(extension(json, instancing), "attributes");
  return {index_of(json, "mesh"),
          indices_of(json, "children"),
          numbers("matrix"),
          numbers("translation"),
          numbers("rotation"),
          numbers("scale"),
          {index_of(instances, "TRANSLATION"), index_of(instances, "ROTATION"),
           index_of(instances, "SCALE")}};
}

/// The file's name in a relative URI, which has %20 for a space.
std::string file_name_of(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char code = 0;
    const char* const digits = uri.data() + at + 1;
    const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    name += escaped ? static_cast<char>(code) : uri[at];
    at += escaped ? 2 : 0;
  }
  return name;
}

Result<std::string> read_buffer(const Json& json, std::string_view binary, NamedFiles& files) {
  // It only stands in for compressed data, where that cannot be read.
  if (value_or(extension(json, meshopt), "fallback", false)) return std::string();
  const auto uri = value_or<std::string>(json, "uri", "");
  Result<std::string> bytes = std::string(uri.empty() ? binary : "");
  if (uri.starts_with("data:")) {
    bytes = from_base64(std::string_view(uri).substr(uri.find(',') + 1));
  } else if (!uri.empty()) {
    bytes = files.read(file_name_of(uri));
  }
  if (bytes) bytes->resize(std::min(bytes->size(), size_of(json, "byteLength")));
  return bytes;
}

Status check_features(const Json& json) {
  if (value_or<std::string>(member(json, "asset"), "version", "").starts_with("1.")) {
    return bad_data("this is glTF 1, but only 2 is read: export it again");
  }
  for (const std::string& name : value_or(json, "extensionsRequired", std::vector<std::string>())) {
    const auto is_named = [&name](std::string_view start) { return name.starts_with(start); };
    if (std::ranges::any_of(known_extensions, is_named)) continue;
    return bad_word(name, "is an extension that the file needs but is not read: export without it");
  }
  return {};
}

/// Throws if a member has the wrong type.
Result<Model> read_model(const Chunks& chunks, NamedFiles& files) {
  const Json json = Json::parse(chunks.json);
  if (Status status = check_features(json); !status) return status.error();
  Model model{whole_or(json, "scene", 0),
              each_of(json, "scenes", [](const Json& scene) { return indices_of(scene, "nodes"); }),
              each_of(json, "nodes", read_node),
              each_of(json, "meshes",
                      [](const Json& mesh) { return each_of(mesh, "primitives", read_primitive); }),
              each_of(json, "materials",
                      [](const Json& one) { return value_or(one, "doubleSided", false) ? 1 : 0; }),
              each_of(json, "accessors", read_accessor),
              each_of(json, "bufferViews", read_view)};
  for (const Json& buffer : member(json, "buffers")) {
    Result<std::string> bytes =
        read_buffer(buffer, model.buffers.empty() ? chunks.binary : "", files);
    if (!bytes) return bytes.error();
    model.buffers.push_back(std::move(*bytes));
  }
  return model;
}

/// Without the megabytes of a data URI.
Error not_valid(std::string_view cause) {
  return bad_data(fmt::format("the glTF is not valid: {}", cause.substr(0, max_message_length)));
}

}  // namespace

Result<Model> load_model(std::string_view content, NamedFiles& files) {
  const Result<Chunks> chunks =
      content.starts_with("glTF") ? split_glb(content) : Chunks{content, {}};
  if (!chunks) return chunks.error();
  try {
    return read_model(*chunks, files);
  } catch (const Json::exception& fault) {
    // Its message starts with an id in brackets.
    const std::string_view message = fault.what();
    return not_valid(message.substr(message.find(' ') + 1));
  } catch (const std::invalid_argument& fault) {
    return not_valid(fault.what());
  }
}

Result<std::string_view> bytes_of(const Model& model, int view) {
  const BufferView* range = item_at(model.views, view);
  if (range == nullptr) return no_such("buffer view", view);
  const std::string* buffer = item_at(model.buffers, range->buffer);
  if (buffer == nullptr) return no_such("buffer", range->buffer);
  if (range->offset > buffer->size() || range->length > buffer->size() - range->offset) {
    return bad_data(
        fmt::format("buffer view {} ends past the {} bytes of its buffer", view, buffer->size()));
  }
  return std::string_view(*buffer).substr(range->offset, range->length);
}

Error no_such(const char* kind, int index) {
  return bad_data(fmt::format("it names {} {}, which is not there", kind, index));
}

}  // namespace throng::io::gltf
