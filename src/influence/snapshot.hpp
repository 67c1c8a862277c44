// A map's part in snapshots and hashes.
#pragma once

#include "base/archive.hpp"
#include "influence/map.hpp"

namespace throng::influence {

/// For a hasher or a writer, which change nothing.
template <class Archive>
void write_map(Archive& archive, const Map& map) {
  static_assert(!Archive::reads);
  auto& own = const_cast<Map&>(map);  // One list of fields serves reading and writing.
  archive(own.state(), own.terrain());
}

/// A saved map that has been read but not yet taken on, so that a bad one changes nothing.
class SavedMap {
 public:
  SavedMap(Reader& reader, const Map& map) : state_(map.allocator()), terrain_(map.terrain()) {
    reader(state_, terrain_);
  }

  bool is_consistent() const { return state_.is_consistent() && terrain_.is_consistent(); }

  bool has_layers() const { return !state_.layers.empty(); }

  void give_to(Map& map) {
    map.terrain().take_state(terrain_);
    map.adopt(std::move(state_));
  }

 private:
  MapState state_;
  Terrain terrain_;
};

}  // namespace throng::influence
