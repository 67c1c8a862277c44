// Keeping a map's caches true to the floor, and bounded in size.
#include "base/assert.hpp"
#include "influence/decay.hpp"
#include "influence/map.hpp"

namespace throng::influence {

namespace {

/// The caches are trimmed to what is in use once they exceed twice their size after the last trim
/// by this many bytes.
constexpr std::size_t spare_bytes = std::size_t{64} << 20;

/// A set of columns.
class Columns {
 public:
  explicit Columns(const Allocator& memory) : table_(memory) {}

  bool holds(Coord column) const { return table_.find(column) != none; }
  void add(Coord column) {
    if (!holds(column)) table_.insert(column, 0);
  }

 private:
  Table<Coord> table_;
};

}  // namespace

void Map::rebuild() {
  ground_.renew(find_changed_columns());
  source_marks_.resize(state_.sources.size());
  for (std::uint32_t index = 0; index < source_marks_.size(); ++index) {
    find_marks(state_.sources[index], source_marks_[index]);
  }
  canvas_.discard(state_.layers);
  repaint();
  for (Layer& own : state_.layers) link_decay_pages(own, ground_);
}

Array<Coord> Map::find_changed_columns() {
  Array<Window> changes(allocator_);
  const Vec3 shift = lift(terrain_.follow_origin());
  terrain_.take_changes(changes);
  for (Source& source : state_.sources) {
    if (shift == Vec3{}) break;
    source.pose.point = source.pose.point + shift;
    source.shown.point = source.shown.point + shift;
  }
  Array<Coord> changed(allocator_);
  Columns checked(allocator_);
  const auto check = [&](Coord at) {
    const Column* column = ground_.find(at);
    if (column == nullptr || checked.holds(at)) return;
    checked.add(at);
    if (column->fingerprint != terrain_.fingerprint(Raster::window_of(at))) changed.push_back(at);
  };
  for (const Window& squares : changes) {
    const Window columns = squares.grown().columns();
    if (std::uint64_t{columns.width()} * columns.depth() <= ground_.columns().size()) {
      columns.each(check);
      continue;
    }
    for (const Column& column : ground_.columns()) {
      if (columns.holds(column.at)) check(column.at);
    }
  }
  return changed;
}

void Map::follow_terrain() {
  if (!terrain_.has_changed()) return;
  if (terrain_.lags_origin()) {
    rebuild();
    return;
  }
  const Array<Coord> changed = find_changed_columns();
  if (changed.empty()) return;
  Array<std::uint32_t> touched(allocator_);
  for (std::uint32_t index = 0; index < source_marks_.size(); ++index) {
    const Source& source = state_.sources[index];
    if (source.layer == none || source.shown_slices == 0) continue;
    const Window columns =
        Window::around(coord_of(flat(source.shown.point)), reach_of(source)).columns();
    if (std::ranges::none_of(changed, [&](Coord at) { return columns.holds(at); })) continue;
    touched.push_back(index);
    add_edits(index, true);
    source_marks_[index].marks = {};
  }
  apply_edits();
  show_paint_in(changed, -1);
  const bool keeps_pages = ground_.renew(changed);
  show_paint_in(changed, 1);
  for (const std::uint32_t index : touched) {
    find_marks(state_.sources[index], source_marks_[index]);
    add_edits(index, false);
  }
  apply_edits();
  if (keeps_pages) return;
  for (Layer& own : state_.layers) link_decay_pages(own, ground_);
}

void Map::trim_caches() {
  const auto bytes = [&] {
    return patches_.bytes() + ground_.bytes() + canvas_.plane_count() * sizeof(Plane);
  };
  if (bytes() <= 2 * trimmed_bytes_ + spare_bytes) return;
  Array<std::uint8_t> in_use(patches_.count(), 0, allocator_);
  Columns covered(allocator_);
  for (const SourceMarks& placed : source_marks_) {
    for (const Mark& mark : placed.marks) {
      if (!mark) continue;
      in_use[mark.patch] = 1;
      const Window columns = Window::around(mark.at, patches_[mark.patch].reach + 1).columns();
      columns.each([&](Coord at) { covered.add(at); });
    }
  }
  patches_.keep_if([&](std::uint32_t index) { return in_use[index] != 0; });
  ground_.keep_if([&](const Column& column) { return covered.holds(column.at); });
  rebuild();
  trimmed_bytes_ = bytes();
}

void Map::set_sight_test(const SightTest& test) {
  terrain_.set_sight_test(test);
  patches_.keep_if([&](std::uint32_t index) { return !patches_[index].by_sight; });
  rebuild();
}

void Map::adopt(MapState&& state, const Frame& frame, std::span<const std::uint8_t> blocked) {
  THRONG_ASSERT(terrain_.fits(blocked));
  const bool same_frame = frame == terrain_.frame();
  terrain_.set_frame(frame);
  terrain_.set_blocked(blocked);
  if (!same_frame || terrain_.lags_origin()) {
    ground_.keep_if([](const Column&) { return false; });
    patches_.keep_if([](std::uint32_t) { return false; });
  }
  state_ = std::move(state);
  make_room(state_.free_sources, state_.sources.size());
  if (!state_.layers.empty()) canvas_.open();
  if (!terrain_.lags_origin()) {
    rebuild();
    return;
  }
  // The saved map had yet to see its mesh's first tile, so nothing shows until the next update.
  source_marks_.assign(state_.sources.size(), {});
  canvas_.discard(state_.layers);
  mark_count_ = 0;
}

void Map::take_over(Map& other) {
  adopt(std::move(other.state_), other.terrain_.frame(), other.terrain_.blocked());
  refresh();
}

}  // namespace throng::influence
