// What goes with saving and restoring a crowd or a map.
//
// A snapshot has a durable part, which every later release opens, and an exact part, with which the
// same `simulation_version` goes on bit for bit.
#pragma once

#include <cstdint>
#include <string>

namespace throng {

/// The format that this release writes, and the newest that it reads.
inline constexpr std::uint32_t snapshot_version = 2;

struct SaveOptions {
  bool exact = true;  ///< Without the exact part a snapshot is much smaller.
};

struct RestoreOptions {
  bool exact = true;  ///< Off, the exact part is left out even if it could be taken on.
  /// Takes a snapshot of another navmesh too, such as an earlier bake of the same level. Agents,
  /// goals, doors and sources are then found by their positions.
  bool any_mesh = false;
};

struct RestoreInfo {
  /// If not, the durable part alone was taken on, and the agents plan afresh.
  bool exact = false;
  std::string note;  ///< Why the exact part was left out.
};

}  // namespace throng
