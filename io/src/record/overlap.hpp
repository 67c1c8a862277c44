// How far agents stand in each other.
#pragma once

#include <vector>

#include "throng/io/frame.hpp"

namespace throng::io {

/// Of the two radii. Anything shallower passes for touching.
inline constexpr float visible_overlap = 0.1F;

/// Each agent's worst overlap as a share of the two radii: 1 is exactly on another.
std::vector<float> find_overlaps(const Scene& scene, const Frame& frame);

}  // namespace throng::io
