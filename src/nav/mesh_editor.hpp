// Adding and removing tiles, and bringing what follows from them up to date nearby.
#pragma once

#include "nav/shared_mesh.hpp"

namespace throng::nav {

/// Makes one change, and is then thrown away. The mesh that results depends on its tiles and their
/// slots alone. A tile keeps its slot when it is replaced, so putting it back undoes all.
class MeshEditor {
 public:
  explicit MeshEditor(SharedMesh& mesh)
      : mesh_(mesh),
        table_(mesh.table_),
        tiles_(mesh.own_tiling_.tiles),
        memory_(mesh.def().allocator) {}

  Status change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove);

 private:
  Status plan(std::span<const TileDef> add, std::span<const TileKey> remove);
  Status check_refs() const;
  /// `none` if there is no such tile.
  std::uint32_t slot_of(const TileKey& key) const;
  void choose_origin();

  void take_out(std::uint32_t slot);
  void claim_slots();
  std::uint32_t claim_empty_slot();
  void fit_pages(Array<std::uint32_t>& pages, std::uint32_t count);
  void put_in(const TileDef& def, std::uint32_t slot);
  void choose_refs();

  void attach_links();
  void append_jumps(PolyIndex index, Array<Edge>& edges) const;
  void rebuild_edges();
  void rebuild_bottlenecks();
  void update_parts(bool has_changed);
  void touch(PolyIndex index) { touched_.push_back({index, mesh_.detail(index).box}); }

  SharedMesh& mesh_;
  PolyTable& table_;
  Array<Tile>& tiles_;
  Allocator memory_;
  Array<const TileDef*> added_{memory_};       ///< In the order of their keys.
  Array<std::uint32_t> added_slots_{memory_};  ///< In the same order.
  Array<std::uint32_t> removed_{memory_};      ///< Slots, sorted. Replaced tiles are among them.
  Array<Box> changed_{memory_};      ///< Of the tiles that came or went, and of new links.
  Array<Box> new_walls_{memory_};    ///< Of the tiles, and of others' changed polygons.
  Array<PolyIndex> stale_{memory_};  ///< Their edges are to be made again.
  Array<Touched> touched_{memory_};
};

}  // namespace throng::nav
