// Bringing a map's sums up to date with its sources.
#include "influence/decay.hpp"
#include "influence/map.hpp"

namespace throng::influence {

namespace {

/// In cells a second. A slower source would not leave its cell in the time that is predicted.
constexpr float still_speed = 0.15F;
/// Seconds for which a source must be still to count as standing, so that a brief stop does not.
constexpr double settling_time = 1;
/// In cells: how far ahead a source is followed, whatever its speed.
constexpr float longest_prediction = 256;
constexpr float highest_rise = 255;  ///< What `Form::rise` holds.
/// Wiping a plane costs about as much as this many edits.
constexpr std::size_t edits_for_a_plane = 1;

/// From 0 to 1, evenly spread over any run of indices, so that sources take their turns evenly
/// (Fibonacci hashing).
double phase_of(std::uint32_t index) {
  constexpr std::uint32_t golden_ratio = 0x9e3779b9;
  return static_cast<double>(index * golden_ratio) / 4294967296.0;
}

/// The slices on which a source counts. Each later one stands for the time around it.
std::uint32_t slices_for(const Source& source, const Layer& layer, double now) {
  const double start = source.starts - now;
  const double end = source.ends - now;
  if (start <= 0 && (source.ends == never || end > layer.predict + layer.slice_period() / 2)) {
    return now - source.moved_at >= settling_time ? standing_bit : (1U << layer.slices()) - 1;
  }
  const double period = layer.slice_period();
  std::uint32_t slices = start <= 0 ? 1 : 0;
  for (std::uint32_t slice = 1; slice < layer.slices(); ++slice) {
    const double from = slice == 1 ? 0 : (slice - 0.5) * period;
    if (end > from && start < (slice + 0.5) * period) slices |= 1U << slice;
  }
  return slices;
}

/// A timed source is updated in every step while its start or end is within the predicted time.
double next_turn(const Source& source, const Layer& layer, double now, std::uint32_t index) {
  const double in_view = layer.predict + layer.slice_period();
  const double change = (source.starts > now ? source.starts : source.ends) - in_view;
  if (layer.refresh <= 0) return now;
  const double phase = phase_of(index);
  const double turn = (std::floor(now / layer.refresh - phase) + 1 + phase) * layer.refresh;
  return std::min(turn, change);
}

/// Follows a source along its velocity from cell to cell, as far as the first wall.
class Prediction {
 public:
  Prediction(Ground& ground, Cell start, const Pose& pose, float seconds)
      : cell_(start),
        from_(flat(pose.point)),
        travel_(limit_length(pose.velocity * seconds, longest_prediction)),
        line_(start.at, from_, from_ + travel_),
        in_the_open_(start && travel_ != Vec2{} &&
                     length_squared(travel_) < square(float{page_side - 1}) &&
                     ground.need_with_neighbourhood(column_of(start.at)).neighbourhood ==
                         Neighbourhood::open) {}

  /// Fractions of the whole time must come in rising order.
  Cell at(Ground& ground, float fraction) {
    if (in_the_open_) return {coord_of(from_ + travel_ * fraction), 0};
    while (!stopped_ && line_.leaves_at() < fraction) {
      ground.need(column_of(cell_.at));
      const Cell next = ground.after(cell_, line_.take_move());
      stopped_ = !next;
      if (next) cell_ = next;
    }
    return cell_;
  }

 private:
  Cell cell_;
  Vec2 from_;
  Vec2 travel_;
  GridTraversal line_;
  bool in_the_open_;  ///< It travels, and no wall is within that distance.
  bool stopped_ = false;
};

}  // namespace

void Map::step(float dt) {
  state_.now += dt;
  update(false);
}

void Map::refresh() { update(true); }

void Map::update(bool everything) {
  if (state_.layers.empty()) return;
  follow_terrain();
  for (std::uint32_t index = 0; index < state_.sources.size(); ++index) {
    const Source& source = state_.sources[index];
    if (source.due <= state_.now || (everything && source.layer != none)) update_source(index);
  }
  apply_edits();
  update_decay_of_layers(everything);
  patches_.trim(state_.brushes);
  trim_ground();
}

void Map::update_source(std::uint32_t index) {
  Source& source = state_.sources[index];
  Layer& own = state_.layers[source.layer];
  const double now = state_.now;
  // However short it is, a source shows for one step.
  if (now >= source.ends && (source.shown_slices & (standing_bit | 1)) != 0) {
    release_source(index);
    return;
  }
  if (length_squared(source.pose.velocity) > square(still_speed)) source.moved_at = now;
  if (source.due <= now) source.due = next_turn(source, own, now, index);
  const std::uint32_t slices = slices_for(source, own, now);
  const std::uint32_t old_slices = std::exchange(source.shown_slices, slices);
  const bool same_brush = source.brush == source.shown_brush;
  if (same_brush && slices == old_slices && source.pose == source.shown) return;
  if (!same_brush) {
    state_.brushes.add_user(source.brush);
    state_.brushes.release(std::exchange(source.shown_brush, source.brush));
  }
  source.shown = source.pose;
  if ((old_slices & (standing_bit | 1)) == 0) own.decay_due = now;

  SourceMarks& placed = source_marks_[index];
  if (placed.standing != (slices == standing_bit)) {
    lift_marks(index);
    placed.standing = slices == standing_bit;
    own.standing_count = placed.standing ? own.standing_count + 1 : own.standing_count - 1;
    ++own.standing_revision;
  }
  const bool has_changed = place_marks(index, same_brush && source.ends == never);
  own.standing_revision += has_changed && placed.standing ? 1 : 0;
}

inline std::pair<Cell, Perch> Map::start_of(const Source& source, std::int32_t reach) {
  const Vec3 point = source.shown.point;
  const Coord square = coord_of(flat(point));
  const Column& column = ground_.need(column_of(square));
  const Cell own{square, ground_.sheet_at(column, square, {point})};
  const float roof = point.y + terrain_.storey();
  if (own && !column.has_cover && (column.highest < roof || ground_.footing(own).point.y < roof)) {
    return {own, {}};
  }
  const Perch perch = terrain_.find_perch(point, static_cast<float>(reach + 1));
  if (!perch.is_open) return {{}, perch};
  return {ground_.cell_near({lift(flat(point), perch.footing.point.y)}), {}};
}

template <class Visit>
void Map::each_mark(const Source& source, Visit visit) {
  const Layer& own = layer(source.layer);
  const std::uint32_t slices = source.shown_slices;
  const Brush& brush = state_.brushes[source.shown_brush].brush;
  Form form = brush.is_directed() ? brush.form(source.shown.velocity, source.shown.facing) : Form{};
  const auto [start, perch] = start_of(source, brush.reach(form));
  if (brush.spread == Spread::sight && (start || perch)) {
    const Footing floor = start ? ground_.footing(start) : perch.footing;
    const float above = source.shown.point.y - floor.point.y - terrain_.eye_height(own.eye_height);
    form.rise = static_cast<std::uint8_t>(
        std::clamp(above / (rise_step * terrain_.cell_size()) + 0.5F, 0.0F, highest_rise));
  }
  if (perch) {
    const Mark mark = patches_.mark_from_perch(
        ground_, brush, form, coord_of(flat(source.shown.point)), perch.footing.poly);
    const std::uint32_t shown = slices == standing_bit ? 1 : slices;
    for (std::uint32_t slice = 0; slice < (slices == standing_bit ? 1 : own.slices()); ++slice) {
      visit(slice, (shown >> slice & 1) != 0 ? mark : Mark{});
    }
    return;
  }
  const bool shows_now = start && (slices & (standing_bit | 1)) != 0;
  visit(0, shows_now ? patches_.mark(ground_, brush, form, start) : Mark{});
  if (slices == standing_bit || own.slices() == 1) return;
  // A slice is read until the source's next turn, so it is made for the middle of that wait.
  const float lead = std::min(own.refresh, own.slice_period()) / 2;
  const float whole = own.predict + lead;
  Prediction prediction(ground_, start, source.shown, whole);
  for (std::uint32_t slice = 1; slice < slice_count; ++slice) {
    const float ahead = static_cast<float>(slice) * own.slice_period() + lead;
    const bool shows = start && (slices >> slice & 1) != 0;
    visit(slice, shows ? patches_.mark(ground_, brush, form, prediction.at(ground_, ahead / whole))
                       : Mark{});
  }
}

std::int32_t Map::reach_of(const Source& source) const {
  const Layer& own = layer(source.layer);
  const Brush& brush = state_.brushes[source.shown_brush].brush;
  const Form form =
      brush.is_directed() ? brush.form(source.shown.velocity, source.shown.facing) : Form{};
  const float travel = length(source.shown.velocity) * (own.predict + own.slice_period());
  // Its cell may lie beside its own square, and a patch reads a border of one.
  constexpr std::int32_t spare = 3;
  return brush.reach(form) + floor_to_int(std::min(longest_prediction, travel)) + spare;
}

const SourceIndex& Map::source_index() const {
  source_index_.catch_up([&](std::uint32_t index) -> std::optional<Window> {
    const Source& source = state_.sources[index];
    if (source.shown_slices == 0) return {};
    return Window::around(coord_of(flat(source.shown.point)), reach_of(source));
  });
  return source_index_;
}

inline void Map::add_edit(Mark mark, std::uint32_t layer, std::uint32_t slice, bool erases) {
  if (!mark) return;
  MarkEdit& edit = edits_.emplace_back();
  edit.mark = mark;
  edit.layer = static_cast<std::uint16_t>(layer);
  edit.slice = static_cast<std::uint8_t>(slice);
  edit.erases = erases;
  mark_count_ = erases ? mark_count_ - 1 : mark_count_ + 1;
}

bool Map::place_marks(std::uint32_t index, bool moves_on) {
  const Source& source = state_.sources[index];
  SourceMarks& placed = source_marks_[index];
  if (source.shown_slices == 0) {
    lift_marks(index);
    return false;
  }
  source_index_.note_move(index);
  bool has_changed = false;
  each_mark(source, [&](std::uint32_t slice, Mark after) {
    const Mark before = std::exchange(placed.marks[slice], after);
    if (before == after) return;
    if (before) patches_.remove_user(before, moves_on);
    if (after) patches_.add_user(after);
    add_edit(before, source.layer, placed.standing ? MarkEdit::standing : slice, true);
    add_edit(after, source.layer, placed.standing ? MarkEdit::standing : slice, false);
    has_changed = true;
  });
  return has_changed;
}

void Map::lift_marks(std::uint32_t index) {
  SourceMarks& placed = source_marks_[index];
  for (std::uint32_t slice = 0; slice < slice_count; ++slice) {
    const Mark mark = std::exchange(placed.marks[slice], {});
    if (!mark) continue;
    patches_.remove_user(mark, false);
    add_edit(mark, state_.sources[index].layer, placed.standing ? MarkEdit::standing : slice, true);
  }
  source_index_.remove(index);
}

void Map::apply_edits() {
  if (edits_.empty()) return;
  // When most marks have moved, it is quicker to start from nothing.
  if (edits_.size() > mark_count_ + canvas_.plane_count() * edits_for_a_plane) {
    repaint();
    return;
  }
  patches_.finish(ground_, tasks_);
  canvas_.paint(edits_, state_.layers, ground_, patches_, tasks_);
  edits_.clear();
}

void Map::repaint() {
  edits_.clear();
  mark_count_ = 0;
  canvas_.wipe(state_.layers);
  for (Layer& own : state_.layers) show_paint(own, 1);
  for (std::uint32_t index = 0; index < source_marks_.size(); ++index) {
    const SourceMarks& placed = source_marks_[index];
    const std::uint32_t own = state_.sources[index].layer;
    if (own == none) continue;
    const std::uint32_t slices = placed.standing ? 1 : layer(own).slices();
    for (std::uint32_t slice = 0; slice < slices; ++slice) {
      add_edit(placed.marks[slice], own, placed.standing ? MarkEdit::standing : slice, false);
    }
  }
  apply_edits();
}

void Map::update_decay_of_layers(bool everything) {
  for (Layer& own : state_.layers) {
    if (own.live == 0 || !own.decays()) continue;
    update_decay(own, state_.now, ground_, canvas_);
    if (state_.now < own.decay_due && !everything) continue;
    own.standing_revision += own.decay_pages.empty() ? 0 : 1;
    own.decay_due = state_.now + own.refresh;
  }
}

}  // namespace throng::influence
