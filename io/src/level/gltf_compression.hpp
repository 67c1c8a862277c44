// The compressed forms of glTF, which meshoptimizer and Draco decode.
#pragma once

#include "level/gltf_model.hpp"

namespace throng::io::gltf {

/// Replaces each compressed view and primitive with a plain one.
Status decompress(Model& model);

}  // namespace throng::io::gltf
