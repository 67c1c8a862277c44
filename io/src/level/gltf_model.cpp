#include "level/gltf_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <stdexcept>

#include "level/json_outline.hpp"
#include "level/text.hpp"

namespace throng::io {
namespace {

/// TinyGLTF copies extensions and extras by recursion.
constexpr std::size_t max_depth = 64;
constexpr std::size_t max_message_length = 200;
constexpr std::size_t glb_header_size = 20;
constexpr std::size_t chunk_header_size = 8;

constexpr std::array<std::string_view, 10> geometry_keys{
    "materials", "asset",     "scene",       "scenes",  "nodes",
    "meshes",    "accessors", "bufferViews", "buffers", "extensionsRequired"};

/// The starts of the names of those that are read here, or that leave geometry as it is.
constexpr std::array<std::string_view, 10> harmless_extensions{
    "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_materials_", "KHR_texture_",
    "EXT_texture_",          "MSFT_texture_",           "KHR_lights_",    "EXT_lights_",
    "KHR_techniques_",       "KHR_animation_"};

std::uint64_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + at, sizeof word);
  return word;
}

/// The JSON of a GLB file. TinyGLTF would let the binary chunk end past the file.
Result<std::string_view> check_glb(std::string_view file) {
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
  const bool fits =
      json_end == size || (data_start <= size && data_start + word_at(file, json_end) <= size);
  if (!fits) return bad_data("a chunk of the GLB file ends past the file's end");
  return file.substr(glb_header_size, json_end - glb_header_size);
}

void overwrite(std::string& file, std::string_view part, char letter) {
  std::fill_n(file.begin() + (part.data() - file.data()), part.size(), letter);
}

/// TinyGLTF silently takes the default for an integer that it cannot read, such as 64.0 or -4.
Status mend_number(std::string_view key, std::string_view number, std::string& file) {
  const std::size_t point = number.find('.');
  if (point != std::string_view::npos && number.find_last_not_of('0') == point) {
    overwrite(file, number.substr(point), ' ');
    number = number.substr(0, point);
  }
  std::uint64_t bytes = 0;
  if ((key != "byteOffset" && key != "byteStride") || parse_number(number, bytes)) return {};
  return bad_word(number, fmt::format("is no number of bytes, for a {}", key));
}

/// Mends numbers, and renames the keys that are not geometry, so that no fault in an image, a
/// texture or an animation matters. `json` lies within `file`.
Status prepare_json(std::string_view json, std::string& file) {
  Status status;
  const JsonOutline outline = outline_json(json, [&](auto key, auto number) {
    if (status) status = mend_number(key, number, file);
  });
  if (outline.depth > max_depth) {
    return Error{ErrorCode::limit, fmt::format("its JSON is nested {} deep, but the limit is {}",
                                               outline.depth, max_depth)};
  }
  for (const std::string_view key : outline.keys) {
    if (std::find(geometry_keys.begin(), geometry_keys.end(), key) == geometry_keys.end()) {
      overwrite(file, key, '_');
    }
  }
  return status;
}

/// TinyGLTF's way to the level's other files.
struct Buffers {
  tinygltf::FsCallbacks callbacks() {
    const auto exists = [](const std::string& /*name*/, void* /*self*/) { return true; };
    const auto expand = [](const std::string& name, void* /*self*/) { return name; };
    tinygltf::FsCallbacks hooks{};
    hooks.FileExists = exists;
    hooks.ExpandFilePath = expand;
    hooks.ReadWholeFile = read;
    hooks.user_data = this;
    return hooks;
  }

  static bool read(std::vector<unsigned char>* bytes, std::string* /*error*/,
                   const std::string& name, void* self) {
    Buffers& buffers = *static_cast<Buffers*>(self);
    const Result<std::string> content = buffers.files.read(name);
    if (content) {
      bytes->assign(content->begin(), content->end());
    } else {
      buffers.fault = content.error();
    }
    return content.ok();
  }

  NamedFiles& files;
  std::optional<Error> fault;
};

/// On one line, and without the megabytes of a data URI.
Error library_error(std::string message) {
  message.resize(std::min(message.size(), max_message_length));
  std::replace_if(
      message.begin(), message.end(), [](char letter) { return letter < ' ' || letter > '~'; },
      ' ');
  return bad_data(fmt::format("the glTF is not valid: {}", trimmed(message)));
}

Status parse(const std::string& file, bool binary, NamedFiles& files, tinygltf::Model& model) {
  Buffers buffers{files, {}};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(buffers.callbacks());
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(file.size());
  const auto* const bytes = reinterpret_cast<const unsigned char*>(file.data());
  try {
    const bool loaded =
        binary ? loader.LoadBinaryFromMemory(&model, &error, &warning, bytes, size)
               : loader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, "");
    if (loaded) return {};
  } catch (const std::out_of_range&) {
    error = "a buffer is empty";
  }
  return buffers.fault ? *buffers.fault : library_error(error);
}

Status check_features(const tinygltf::Model& model) {
  if (model.asset.version.starts_with("1.")) {
    return bad_data("this is glTF 1, but only 2 is read: export it again");
  }
  for (const std::string_view name : model.extensionsRequired) {
    const auto is_named = [name](std::string_view start) { return name.starts_with(start); };
    if (std::any_of(harmless_extensions.begin(), harmless_extensions.end(), is_named)) continue;
    if (name == "KHR_draco_mesh_compression") {
      return bad_data("its meshes are compressed with Draco: export it without compression");
    }
    return bad_word(name, "is an extension that the file needs but is not read: export without it");
  }
  return {};
}

}  // namespace

Status load_gltf_model(std::string_view content, NamedFiles& files, tinygltf::Model& model) {
  std::string file(content);
  const bool binary = file.starts_with("glTF");
  const Result<std::string_view> json = binary ? check_glb(file) : std::string_view(file);
  if (!json) return json.error();
  if (Status status = prepare_json(*json, file); !status) return status;
  Status parsed = parse(file, binary, files, model);
  // A missing feature is the cause of whatever else went wrong.
  Status features = check_features(model);
  return features ? parsed : features;
}

Error no_such(const char* kind, int index) {
  return bad_data(fmt::format("it names {} {}, which is not there", kind, index));
}

}  // namespace throng::io
