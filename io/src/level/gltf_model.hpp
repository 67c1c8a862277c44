// Loads the geometry's part of a glTF or GLB file with TinyGLTF.
#pragma once

#include <tiny_gltf.h>

#include <string_view>
#include <vector>

#include "level/named_files.hpp"

namespace throng::io {

/// None of the model's indices or offsets has been checked.
Status load_gltf_model(std::string_view content, NamedFiles& files, tinygltf::Model& model);

/// Null for an index that is out of range.
template <class Item>
const Item* item_at(const std::vector<Item>& items, int index) {
  const auto place = static_cast<std::size_t>(index);
  return index >= 0 && place < items.size() ? &items[place] : nullptr;
}

Error no_such(const char* kind, int index);

}  // namespace throng::io
