// Which kind of formation a group's options ask for.
#pragma once

#include "throng/agent.hpp"

namespace throng::detail {

/// Whether it is a formation that has a front, and turns.
inline bool wheels(const GroupOptions& options) {
  return options.shape != FormationShape::present || !options.slots.empty() ||
         options.facing != Vec3{};
}

inline bool is_formation(const GroupOptions& options) {
  return options.keep_formation || wheels(options);
}

}  // namespace throng::detail
