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
  /// Every value of the durable part is checked, but the exact part is guarded only against
  /// accidents, by a checksum. Turn this off for bytes that someone may have forged.
  bool exact = true;
};

struct RestoreInfo {
  /// If not, the durable part alone was taken on, and the agents plan afresh.
  bool exact = false;
  std::string note;  ///< Why the exact part was left out.
};

}  // namespace throng
