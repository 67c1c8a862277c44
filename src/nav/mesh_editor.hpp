// Adding and removing tiles, and bringing everything that follows from them up to date.
#pragma once

#include "nav/mesh.hpp"

namespace throng::nav {

/// Makes one change, and is then thrown away.
class MeshEditor {
 public:
  explicit MeshEditor(Mesh& mesh) : mesh_(mesh), memory_(mesh.def().allocator) {}

  Status change_tiles(std::span<const TileDef> add, std::span<const TileKey> remove);

 private:
  Status plan(std::span<const TileDef> add, std::span<const TileKey> remove);
  Status check_refs() const;
  bool is_removed(std::uint32_t slot) const;
  void choose_origin();
  void remove_tile(Tile& tile);
  PolyIndex allocate_polys(std::uint32_t count);
  void add_tile(const TileDef& def);
  void index_refs();
  void index_tiles();
  Array<std::uint8_t> tiles_near_changes(Vec3 reach) const;
  void rebuild_sides();
  void rebuild_bottlenecks();
  void close_one_way_sides();
  void attach_links();
  void label_parts();
  void update_landmarks();

  Mesh& mesh_;
  Allocator memory_;
  Array<const TileDef*> added_{memory_};   ///< In the order of their keys.
  Array<std::uint32_t> removed_{memory_};  ///< Slots, sorted.
  Array<Box> changed_{memory_};            ///< Of the tiles that came or went, and of new links.
  std::uint32_t next_slot_ = 0;            ///< No free tile slot lies before this.
  PolyIndex next_poly_ = 0;                ///< The search for unused polygons starts here.
};

}  // namespace throng::nav
