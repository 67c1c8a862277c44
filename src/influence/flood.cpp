#include "influence/flood.hpp"

namespace throng::influence {

namespace {

/// Lengths of moves in twelfths of a cell. They are integers, so that a walk in the open has a
/// detour of exactly zero.
constexpr std::uint32_t straight_length = 12;
constexpr std::uint32_t diagonal_length = 17;
constexpr std::uint32_t unreached = 0x7fffffff;
/// Set on a walked length while its cell is in the queue.
constexpr std::uint32_t queued = 0x80000000;

/// The octile distance, which is the length of a walk with no walls.
std::uint32_t open_length(Coord offset) {
  const auto x = static_cast<std::uint32_t>(std::abs(offset.x));
  const auto z = static_cast<std::uint32_t>(std::abs(offset.z));
  return straight_length * std::max(x, z) + (diagonal_length - straight_length) * std::min(x, z);
}

std::uint32_t index_of(const Flood::Job& job, Cell cell) {
  return cell.sheet * job.window.area() + job.window.index_of(cell.at);
}

/// The detour in cells by which the stamp gets to a cell, or nothing if it does not get there.
std::optional<float> detour_to(const Terrain& terrain, const Flood::Job& job, const Footing& source,
                               Coord offset, Vec3 point, std::uint32_t walked) {
  const float detour = static_cast<float>(walked - open_length(offset)) / straight_length;
  const bool reached = walked != unreached;
  if (job.brush->spread == Spread::walking) return reached ? std::optional(detour) : std::nullopt;
  // A slope that leads straight there is the same storey, however high it gets.
  const bool near = std::fabs(point.y - source.point.y) < terrain.storey() ||
                    (reached && walked == open_length(offset));
  return near ? std::optional(0.0F) : std::nullopt;
}

}  // namespace

void Flood::prepare(const Job& job) {
  const auto grow = [](auto& items, std::size_t size) {
    if (items.size() < size) items.resize(size);
  };
  grow(walked_, std::size_t{job.window.area()} * job.sheets);
  grow(queue_, walked_.size() + 1);
  grow(columns_, job.window.columns().area());
}

/// Bellman-Ford with a first-in, first-out queue. With only two lengths of move, few cells are
/// queued twice.
void Flood::walk(const Ground& ground, const Job& job, const Footing& source) {
  const auto longest_detour = static_cast<std::uint32_t>((job.brush->outer + 1) * straight_length);
  std::fill_n(walked_.begin(), job.window.area() * job.sheets, unreached);
  const auto after = [&](std::size_t place) { return place + 1 < queue_.size() ? place + 1 : 0; };
  std::size_t tail = 0;
  const auto seed = [&](Cell cell) {
    walked_[index_of(job, cell)] = open_length(cell.at - job.source.at) | queued;
    queue_[tail++] = cell;
  };
  if (job.perch == none) {
    seed(job.source);
  } else {
    job.window.each([&](Coord at) {
      const Column& column = column_at(job, at);
      for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
        const Page& page = ground.page(column.first_page + sheet);
        if ((page.flags[slot_of(at)] & Page::present) != 0 &&
            ground.terrain().opens_onto(source, page.footings[slot_of(at)])) {
          seed({at, sheet});
        }
      }
    });
  }
  for (std::size_t head = 0; head != tail; head = after(head)) {
    const Cell cell = queue_[head];
    const std::uint32_t so_far = walked_[index_of(job, cell)] &= ~queued;
    if (so_far > open_length(cell.at - job.source.at) + longest_detour) continue;
    const auto relax = [&](Cell next, std::uint32_t step) {
      if (!next || !job.window.holds(next.at)) return;
      const std::uint32_t length = so_far + step;
      std::uint32_t& known = walked_[index_of(job, next)];
      if (length >= (known & ~queued)) return;
      if ((known & queued) == 0) {
        queue_[tail] = next;
        tail = after(tail);
      }
      known = length | queued;
    };
    const Column& column = column_at(job, cell.at);
    ground.each_move(column, cell.sheet, slot_of(cell.at),
                     [&](std::uint32_t move, std::uint32_t sheet) {
                       relax({cell.at + move_offsets[move], sheet},
                             move < straight_moves ? straight_length : diagonal_length);
                     });
    for (const Jump& jump : ground.jumps(column)) {
      if (jump.from != cell || (jump.ways & nav::Edge::out) == 0 || !job.window.holds(jump.to))
        continue;
      const auto length = static_cast<std::uint32_t>(floor_to_int(jump.length * straight_length));
      relax(ground.landing_of(jump), std::max(length, open_length(jump.to - cell.at)));
    }
  }
}

std::uint64_t Flood::run(const Ground& ground, const Job& job, std::span<std::int16_t> values) {
  const Window columns = job.window.columns();
  columns.each([&](Coord at) { columns_[columns.index_of(at)] = ground.find(at); });
  const Terrain& terrain = ground.terrain();
  const Footing source =
      job.perch == none ? ground.page(ground.page_of(job.source)).footings[slot_of(job.source.at)]
                        : terrain.footing_on(job.perch, job.source.at);
  const bool by_sight = job.brush->spread == Spread::sight;
  if (!by_sight) walk(ground, job, source);
  const float rise = static_cast<float>(job.form.rise) * rise_step * terrain.cell_size();
  Eye eye = terrain.eye_on(source, job.brush->eye_height);
  eye.y += rise;
  eye.feet += rise;
  std::uint64_t used = 0;
  job.window.each([&](Coord at) {
    const Column& column = column_at(job, at);
    const Coord offset = at - job.source.at;
    for (std::uint32_t sheet = 0; sheet < column.sheets; ++sheet) {
      const Page& page = ground.page(column.first_page + sheet);
      if ((page.flags[slot_of(at)] & Page::present) == 0) break;
      const Footing& footing = page.footings[slot_of(at)];
      const std::uint32_t index = index_of(job, {at, sheet});
      const auto detour =
          by_sight ? 0 : detour_to(terrain, job, source, offset, footing.point, walked_[index]);
      const std::int16_t value =
          detour ? job.brush->value(job.form, offset, *detour) : std::int16_t{0};
      if (value == 0 || (by_sight && !terrain.sees_for_stamp(
                                         eye, terrain.eye_on(footing, job.brush->eye_height))))
        continue;
      values[index] = value;
      used |= 1ULL << sheet;
    }
  });
  return used;
}

}  // namespace throng::influence
