// Cuts a face with any number of corners into triangles.
#pragma once

#include <span>

#include "throng/io/level.hpp"

namespace throng::io {

/// Adds triangles that cover the face, and face the way that it does. It may be concave, and may
/// have holes that are joined to its outline by a slit. Where it crosses itself, a vertex is added.
void add_face(std::span<const std::uint32_t> corners, Level& level);

}  // namespace throng::io
