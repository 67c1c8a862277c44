// Finds room on the floor for the agents of a group.
#pragma once

#include <cstdint>
#include <optional>
#include <random>

#include "body_grid.hpp"
#include "throng/agent.hpp"
#include "throng/navmesh.hpp"

namespace throng::io {

/// A box, or the upright cylinder that fits in one.
struct Region {
  Bounds box;
  bool is_disc = false;
};

/// The standard's distributions differ between platforms, though its engines do not.
inline float random_between(std::mt19937_64& random, float low, float high) {
  const float share = static_cast<float>(random() >> 40) * 0x1p-24F;
  return low + (high - low) * share;
}

/// Gives places that are evenly spread over a region's floor. The same seed gives the same places.
class Placer {
 public:
  Placer(const NavMesh& mesh, const Filter& filter, const Region& region, std::uint64_t seed);

  /// Adds a body to `taken` where it overlaps no other. Empty when the region is full.
  std::optional<Vec3> place(const AgentDef& def, BodyGrid& taken);

 private:
  std::optional<Vec3> throw_dart();

  NavMesh mesh_;
  Region region_;
  Bounds target_;  ///< The part of the region's box that the mesh reaches.
  QueryOptions query_;
  std::mt19937_64 random_;
};

}  // namespace throng::io
