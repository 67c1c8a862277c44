// A map's exact part in snapshots, which is also what its hash covers.
#pragma once

#include "base/archive.hpp"
#include "influence/map.hpp"

namespace throng::influence {

/// For a hasher or a writer, which change nothing.
template <class Archive>
void write_exact(Archive& archive, const Map& map) {
  static_assert(!Archive::reads);
  // One list of fields serves reading and writing.
  archive(const_cast<MapState&>(map.state()));
  archive.value(map.terrain().frame());
  archive.items(map.terrain().blocked());
}

/// Gives a map the layers and sources of another. It does nothing if their floors differ.
void copy_contents(const Map& from, Map& to);

/// A saved map that has been read but not yet applied, so that a bad one changes nothing.
class SavedMap {
 public:
  /// The cell size is the one that the durable part gives.
  SavedMap(Reader& reader, const Map& map, float cell_size)
      : cell_size_(cell_size), state_(map.allocator()), blocked_(map.allocator()) {
    reader(state_, frame_, blocked_);
  }

  /// Call it once the reader has had all of its bytes.
  Status check(const Reader& reader, const Map& map) const;
  void give_to(Map& map) { map.adopt(std::move(state_), frame_, blocked_); }

 private:
  float cell_size_;
  MapState state_;
  Frame frame_;
  Array<std::uint8_t> blocked_;
};

}  // namespace throng::influence
