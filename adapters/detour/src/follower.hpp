// Finds how a dtNavMesh differs from our copy, and takes that over.
//
// Tiles are compared a column at a time: all layers at one place of the tile grid. A rebuilt tile
// may come back in another slot, and this way it never leaves a hole between two slices of a scan.
#pragma once

#include <compare>
#include <cstdint>

#include "converted_tile.hpp"
#include "list.hpp"
#include "throng/detour/live_mesh.hpp"

namespace throng::detour {

class LiveMesh::Follower {
 public:
  /// `mesh` has no tiles yet.
  Follower(const dtNavMesh& source, const NavMesh& mesh, const Allocator& memory);

  const NavMesh& mesh() const { return mesh_; }
  const Allocator& memory() const { return memory_; }

  void note_tiles(int x, int y) { columns_.push_back({x, y}); }
  Status note_polygon(PolygonRef polygon);
  bool look(const Scan& scan);
  Result<Changes> update(const Scan& scan);

 private:
  struct Column {
    int x = 0;
    int y = 0;
    friend auto operator<=>(const Column&, const Column&) = default;
  };
  struct Marks {
    std::uint32_t flags = 0;
    std::uint32_t area = 0;
    friend bool operator==(const Marks&, const Marks&) = default;
  };
  /// What we hold of the tile in one of Detour's slots.
  struct Copy {
    PolygonRef first_ref = 0;  ///< With the salt. 0 in an empty slot.
    TileKey key;
    std::uintptr_t address = 0;  ///< Tells most tiles apart that were given the same ref.
    std::uint64_t shape = 0;
    List<Marks> marks;  ///< One for each polygon.
  };
  struct Held {
    Column column;
    std::uint32_t slot = 0;
    friend auto operator<=>(const Held&, const Held&) = default;
  };
  struct Spot {
    std::uint32_t slot = 0;
    std::uint32_t polygon = 0;
    friend auto operator<=>(const Spot&, const Spot&) = default;
  };
  struct Arrival {
    std::uint32_t slot = 0;
    ConvertedTile tile;
    std::uint64_t shape = 0;
  };

  void follow_new_slots();
  const dtMeshTile& tile_in(std::uint32_t slot) const;
  const dtMeshHeader* header_in(std::uint32_t slot) const;
  Marks marks_at(Spot spot) const;
  bool looks_current(std::uint32_t slot) const;
  bool check_slot(std::uint32_t slot);
  void check_polygons(std::uint32_t slot, std::uint32_t first, std::uint32_t end);
  void scan_tiles(std::uint32_t count);
  void scan_polygons(std::uint32_t count);

  List<std::uint32_t> live_slots(Column column) const;
  List<std::uint32_t> slots_to_compare();
  Result<std::uint32_t> take_tiles();
  void remember(const Arrival& arrival);
  Result<std::uint32_t> take_marks();

  const dtNavMesh& source_;
  NavMesh mesh_;
  Allocator memory_;
  dtNavMeshParams params_{};  ///< The source's, as last seen.
  List<Copy> copies_;         ///< By slot. It never shrinks.
  List<Held> held_;           ///< The slots that are not empty, sorted.

  // What the next update has to look at.
  List<Column> columns_;
  List<Spot> spots_;

  // Where the scans go on.
  std::uint32_t next_slot_ = 0;
  std::uint32_t next_held_ = 0;
  std::uint32_t next_polygon_ = 0;
};

}  // namespace throng::detour
