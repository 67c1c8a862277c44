// Keeping a map's caches true to the floor, and bounded in size.
#include "base/assert.hpp"
#include "influence/decay.hpp"
#include "influence/map.hpp"

namespace throng::influence {

namespace {

/// Unused ground is dropped once all of it exceeds twice the used by this many pages. They hold
/// some 700 x 700 cells, which sources that come back need not rasterise again.
constexpr std::size_t spare_pages = (std::size_t{8} << 20) / sizeof(Page);
/// The same for ground that has been searched. Rasterising it costs several times the search.
constexpr std::size_t spare_searched_pages = (std::size_t{64} << 20) / sizeof(Page);
/// `trim_ground` looks at this many columns for each column or set of planes that is added, and
/// each source that is removed. A look is cheap beside those, and few planes are then left blank.
constexpr std::size_t looks_for_a_change = 16;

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

void Map::forget_marks() {
  for (const SourceMarks& placed : source_marks_) {
    for (const Mark mark : placed.marks) {
      if (mark) patches_.remove_user(mark, false);
    }
  }
  source_marks_.assign(state_.sources.size(), {});
  source_index_.clear();
  source_index_.resize(source_marks_.size());
  canvas_.discard(state_.layers);
  mark_count_ = 0;
}

void Map::rebuild() {
  forget_marks();
  renew_columns(find_changed_columns());
  for (std::uint32_t index = 0; index < source_marks_.size(); ++index) {
    source_marks_[index].standing = state_.sources[index].shown_slices == standing_bit;
    place_marks(index);
  }
  apply_edits();
  for (Layer& own : state_.layers) {
    show_paint(own, 1);
    link_decay_pages(own, ground_);
  }
}

void Map::release_planes(const Column& column) {
  for (Layer& own : state_.layers) {
    for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
      canvas_.release(own, column.first_page + sheet);
    }
  }
}

/// Nothing may show in them.
void Map::renew_columns(std::span<const Coord> columns) {
  for (const Coord at : columns) {
    release_planes(*ground_.find(at));
    ground_.drop(at);
    ground_.need(at);
    for (Layer& own : state_.layers) link_decay_pages(own, ground_, at);
  }
}

Array<Coord> Map::find_changed_columns() {
  Array<Window> changes(allocator_);
  const Vec3 shift = lift(terrain_.follow_origin());
  terrain_.take_changes(changes);
  if (!changes.empty() || shift != Vec3{}) ground_.note_change();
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
  for (const Coord at : changed) {
    const std::size_t first = touched.size();
    source_index().each_in(Window::of_column(at),
                           [&](std::uint32_t index) { touched.push_back(index); });
    // That takes them out of the index, so the next column does not find them again.
    for (const std::uint32_t index : std::span(touched).subspan(first)) lift_marks(index);
  }
  apply_edits();
  renew_columns(changed);
  show_paint_in(changed);
  for (const std::uint32_t index : touched) place_marks(index);
  apply_edits();
}

bool Map::is_in_use(Coord column) const {
  const Window around = Window::of_column(column).grown(page_side);
  bool found = source_index().any_in(around, [](std::uint32_t) { return true; });
  for (const Layer& own : state_.layers) {
    if (found || (own.decay_pages.empty() && own.paint_pages.empty())) continue;
    around.columns().each([&](Coord at) {
      found = found || own.decay_pages.first_in(at) != none || own.paint_pages.first_in(at) != none;
    });
  }
  return found;
}

/// Goes on around the columns, in step with what has come and gone. Those not in use lose their
/// planes, which are blank, and are dropped if the ground is too large.
void Map::trim_ground() {
  const std::uint64_t additions = ground_.additions() + canvas_.additions();
  const std::uint64_t changes =
      additions - std::exchange(round_.additions, additions) + std::exchange(round_.removals, 0);
  for (auto looks = std::min<std::uint64_t>(looks_for_a_change * changes, ground_.columns().size());
       looks > 0; --looks) {
    // Backward, so that the column which fills a gap is one that has had its turn.
    if (round_.left == 0) {
      round_.left = ground_.columns().size();
      round_.used_before = std::exchange(round_.used_pages, 0);
    }
    const Column& column = ground_.columns()[--round_.left];
    if (is_in_use(column.at)) {
      round_.used_pages += std::max(column.sheets, 1U);
      continue;
    }
    release_planes(column);
    const std::size_t size = std::max<std::size_t>(ground_.page_count(), ground_.columns().size());
    const std::size_t used = std::max(round_.used_before, round_.used_pages);
    const std::size_t spare = column.is_searched ? spare_searched_pages : spare_pages;
    if (size > 2 * used + spare) ground_.drop(column.at);
  }
}

void Map::set_sight_test(const SightTest& test) {
  follow_terrain();
  terrain_.set_sight_test(test);
  Array<std::uint32_t> touched(allocator_);
  for (std::uint32_t index = 0; index < source_marks_.size(); ++index) {
    const std::uint32_t own = state_.sources[index].layer;
    if (own == none || layer(own).spread != Spread::sight) continue;
    touched.push_back(index);
    lift_marks(index);
  }
  apply_edits();
  patches_.drop_those_by_sight();
  for (const std::uint32_t index : touched) place_marks(index);
  apply_edits();
}

void Map::adopt(MapState&& state, const Frame& frame, std::span<const std::uint8_t> blocked) {
  THRONG_ASSERT(terrain_.fits(blocked));
  const bool same_frame = frame == terrain_.frame();
  terrain_.set_frame(frame);
  terrain_.set_blocked(blocked);
  if (!same_frame || terrain_.lags_origin()) {
    source_marks_.clear();
    ground_ = Ground(terrain_, allocator_);
    patches_ = Patches(allocator_);
    round_ = {.additions = canvas_.additions()};
  }
  state_ = std::move(state);
  make_room(state_.free_sources, state_.sources.size());
  if (!terrain_.lags_origin()) {
    rebuild();
    return;
  }
  // The saved map had yet to see its mesh's first tile, so nothing shows until the next update.
  forget_marks();
}

void Map::take_over(Map& other) {
  adopt(std::move(other.state_), other.terrain_.frame(), other.terrain_.blocked());
  refresh();
}

}  // namespace throng::influence
