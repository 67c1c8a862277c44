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

/// A saved map that has been read but not yet applied, so that a bad one changes nothing.
class SavedMap {
 public:
  SavedMap(Reader& reader, const Map& map) : state_(map.allocator()), blocked_(map.allocator()) {
    reader(state_, frame_, blocked_);
  }

  bool fits(const Map& map) const { return state_.is_consistent() && map.terrain().fits(blocked_); }
  void give_to(Map& map) { map.adopt(std::move(state_), frame_, blocked_); }

 private:
  MapState state_;
  Frame frame_;
  Array<std::uint8_t> blocked_;
};

}  // namespace throng::influence
