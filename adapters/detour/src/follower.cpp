#include "follower.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace throng::detour {
namespace {

template <class T>
void sort_distinct(List<T>& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

template <class T>
std::uint32_t count_of(const List<T>& list) {
  return static_cast<std::uint32_t>(list.size());
}

}  // namespace

LiveMesh::Follower::Follower(const dtNavMesh& source, const NavMesh& mesh, const Allocator& memory)
    : source_(source),
      mesh_(mesh),
      memory_(memory),
      copies_(memory),
      held_(memory),
      columns_(memory),
      spots_(memory) {
  follow_new_slots();
}

Status LiveMesh::Follower::note_polygon(PolygonRef polygon) {
  follow_new_slots();
  const auto ref = static_cast<dtPolyRef>(polygon);
  const Spot spot{source_.decodePolyIdTile(ref), source_.decodePolyIdPoly(ref)};
  if (ref == 0 || ref != polygon || spot.slot >= copies_.size()) {
    return Error{ErrorCode::invalid_argument,
                 std::to_string(polygon) + " cannot be a polygon ref of this dtNavMesh"};
  }
  spots_.push_back(spot);
  return {};
}

bool LiveMesh::Follower::look(const Scan& scan) {
  follow_new_slots();
  std::erase_if(spots_, [&](Spot spot) {
    const List<Marks>& held = copies_[spot.slot].marks;
    return check_slot(spot.slot) &&
           (spot.polygon >= held.size() || held[spot.polygon] == marks_at(spot));
  });
  scan_tiles(scan.tiles);
  scan_polygons(scan.polygons);
  // Each look before an update succeeds finds the same again, and must not pile it up.
  sort_distinct(columns_);
  sort_distinct(spots_);
  return !columns_.empty() || !spots_.empty();
}

Result<Changes> LiveMesh::Follower::update(const Scan& scan) {
  if (!look(scan)) return Changes{};
  const Result<std::uint32_t> tiles = take_tiles();
  if (!tiles) return tiles.error();
  const Result<std::uint32_t> polygons = take_marks();
  if (!polygons) return polygons.error();
  return Changes{*tiles, *polygons};
}

/// A dtNavMesh that is initialised again may have other slots, and other refs for every tile.
void LiveMesh::Follower::follow_new_slots() {
  const dtNavMeshParams& now = *source_.getParams();
  if (now.maxTiles == params_.maxTiles && now.maxPolys == params_.maxPolys) return;
  params_ = now;
  copies_.resize(std::max(copies_.size(), static_cast<std::size_t>(source_.getMaxTiles())),
                 Copy{.marks = List<Marks>(memory_)});
  scan_tiles(Scan::all);
}

const dtMeshTile& LiveMesh::Follower::tile_in(std::uint32_t slot) const {
  return *source_.getTile(static_cast<int>(slot));
}

/// Null for a slot that is empty, or that the dtNavMesh no longer has.
const dtMeshHeader* LiveMesh::Follower::header_in(std::uint32_t slot) const {
  return slot < static_cast<std::uint32_t>(source_.getMaxTiles()) ? tile_in(slot).header : nullptr;
}

LiveMesh::Follower::Marks LiveMesh::Follower::marks_at(Spot spot) const {
  const dtPoly& polygon = tile_in(spot.slot).polys[spot.polygon];
  return {polygon.flags, polygon.getArea()};
}

bool LiveMesh::Follower::looks_current(std::uint32_t slot) const {
  const Copy& copy = copies_[slot];
  if (header_in(slot) == nullptr) return copy.first_ref == 0;
  const dtMeshTile& tile = tile_in(slot);
  return copy.first_ref == source_.getPolyRefBase(&tile) && copy.key == key_of(*tile.header) &&
         copy.address == reinterpret_cast<std::uintptr_t>(tile.header) &&
         copy.marks.size() == static_cast<std::size_t>(tile.header->polyCount);
}

/// Whether the slot looks current. If not, notes where its old tile was and where its new one is.
bool LiveMesh::Follower::check_slot(std::uint32_t slot) {
  if (looks_current(slot)) return true;
  if (const Copy& copy = copies_[slot]; copy.first_ref != 0) note_tiles(copy.key.x, copy.key.z);
  if (const dtMeshHeader* header = header_in(slot)) note_tiles(header->x, header->y);
  return false;
}

void LiveMesh::Follower::check_polygons(std::uint32_t slot, std::uint32_t first,
                                        std::uint32_t end) {
  const dtPoly* polygons = tile_in(slot).polys;
  for (std::uint32_t index = first; index < end; ++index) {
    if (copies_[slot].marks[index] != Marks{polygons[index].flags, polygons[index].getArea()}) {
      spots_.push_back({slot, index});
    }
  }
}

void LiveMesh::Follower::scan_tiles(std::uint32_t count) {
  for (std::uint32_t left = std::min(count, count_of(copies_)); left > 0; --left) {
    check_slot(next_slot_);
    if (++next_slot_ == copies_.size()) next_slot_ = 0;
  }
}

void LiveMesh::Follower::scan_polygons(std::uint32_t count) {
  if (held_.empty()) return;
  // One visit more than there are tiles, since the first may start in the middle of one.
  for (std::size_t visits = 0; visits <= held_.size() && count > 0; ++visits) {
    next_held_ %= count_of(held_);
    const std::uint32_t slot = held_[next_held_].slot;
    const std::uint32_t total = count_of(copies_[slot].marks);
    const std::uint32_t first = std::min(next_polygon_, total);
    next_polygon_ = first + std::min(count, total - first);
    count -= next_polygon_ - first;
    if (check_slot(slot)) check_polygons(slot, first, next_polygon_);
    if (next_polygon_ == total) {
      next_polygon_ = 0;
      ++next_held_;
    }
  }
}

List<std::uint32_t> LiveMesh::Follower::live_slots(Column column) const {
  List<const dtMeshTile*> tiles(memory_);
  std::size_t found = 0;
  while (found == tiles.size()) {
    tiles.resize(2 * found + 4);
    found = static_cast<std::size_t>(
        source_.getTilesAt(column.x, column.y, tiles.data(), static_cast<int>(tiles.size())));
  }
  List<std::uint32_t> slots(memory_);
  for (const dtMeshTile* tile : std::span(tiles).first(found)) {
    slots.push_back(source_.decodePolyIdTile(source_.getPolyRefBase(tile)));
  }
  return slots;
}

/// The slots that hold or held a tile of a noted column. Where a slot has passed from one column to
/// another, both columns count.
List<std::uint32_t> LiveMesh::Follower::slots_to_compare() {
  List<std::uint32_t> slots(memory_);
  if (columns_.empty()) return slots;
  List<bool> taken(copies_.size(), false, memory_);
  const auto take = [&](std::uint32_t slot) {
    if (taken[slot]) return;
    taken[slot] = true;
    slots.push_back(slot);
    check_slot(slot);
  };
  sort_distinct(columns_);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (std::size_t k = 0; k < columns_.size(); ++k) {
    const Column column = columns_[k];
    for (const std::uint32_t slot : live_slots(column)) take(slot);
    auto held = std::lower_bound(held_.begin(), held_.end(), Held{column, 0});
    for (; held != held_.end() && held->column == column; ++held) take(held->slot);
  }
  return slots;
}

Result<std::uint32_t> LiveMesh::Follower::take_tiles() {
  List<Arrival> arrivals(memory_);
  List<std::uint32_t> leaving(memory_);
  for (const std::uint32_t slot : slots_to_compare()) {
    Copy& copy = copies_[slot];
    if (header_in(slot) != nullptr) {
      const dtMeshTile& tile = tile_in(slot);
      Result<ConvertedTile> converted = ConvertedTile::of(source_, tile, memory_);
      if (!converted) return converted.error();
      const std::uint64_t shape = converted->shape();
      if (copy.first_ref != 0 && copy.key == key_of(*tile.header) && copy.shape == shape) {
        copy.address = reinterpret_cast<std::uintptr_t>(tile.header);
        if (looks_current(slot)) {
          check_polygons(slot, 0, count_of(copy.marks));
          continue;
        }
      }
      arrivals.push_back({slot, std::move(*converted), shape});
    }
    if (copy.first_ref != 0) leaving.push_back(slot);
  }

  List<TileDef> add(memory_);
  List<TileKey> remove(memory_);
  for (const Arrival& arrival : arrivals) add.push_back(arrival.tile.def());
  for (const std::uint32_t slot : leaving) remove.push_back(copies_[slot].key);
  if (add.empty() && remove.empty()) {
    columns_.clear();
    return 0;
  }
  if (const Status status = mesh_.change_tiles(add, remove); !status) return status.error();

  columns_.clear();
  for (const std::uint32_t slot : leaving) copies_[slot] = {.marks = List<Marks>(memory_)};
  std::erase_if(held_, [&](const Held& held) { return copies_[held.slot].first_ref == 0; });
  for (const Arrival& arrival : arrivals) remember(arrival);
  std::sort(held_.begin(), held_.end());
  const auto is_gone = [&](const TileKey& key) {
    return source_.getTileAt(key.x, key.z, key.layer) == nullptr;
  };
  return count_of(add) +
         static_cast<std::uint32_t>(std::count_if(remove.begin(), remove.end(), is_gone));
}

void LiveMesh::Follower::remember(const Arrival& arrival) {
  const dtMeshTile& tile = tile_in(arrival.slot);
  Copy& copy = copies_[arrival.slot];
  copy.first_ref = source_.getPolyRefBase(&tile);
  copy.key = key_of(*tile.header);
  copy.address = reinterpret_cast<std::uintptr_t>(tile.header);
  copy.shape = arrival.shape;
  for (int index = 0; index < tile.header->polyCount; ++index) {
    copy.marks.push_back({tile.polys[index].flags, tile.polys[index].getArea()});
  }
  held_.push_back({{copy.key.x, copy.key.z}, arrival.slot});
}

/// By now, the slot of every spot is current.
Result<std::uint32_t> LiveMesh::Follower::take_marks() {
  std::uint32_t changed = 0;
  for (const auto [slot, index] : spots_) {
    Copy& copy = copies_[slot];
    if (index >= copy.marks.size()) continue;
    const Marks now = marks_at({slot, index});
    Marks& held = copy.marks[index];
    if (now == held) continue;
    Status status;
    if (now.flags != held.flags) status = mesh_.set_flags(copy.first_ref + index, now.flags);
    if (status && now.area != held.area) status = mesh_.set_area(copy.first_ref + index, now.area);
    if (!status) return status.error();
    held = now;
    ++changed;
  }
  spots_.clear();
  return changed;
}

}  // namespace throng::detour
