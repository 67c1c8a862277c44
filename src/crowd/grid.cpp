#include "crowd/grid.hpp"

#include <bit>
#include <numeric>

#include "base/parallel.hpp"

namespace throng::sim {

namespace {

// In radii. Tall cells make few runs, and narrow ones waste little at the ends of each.
constexpr float cell_width = 3;
constexpr float cell_height = 9;
// One who goes the same way is expected to make up this share of what it lacks of its wanted
// velocity, so that a queue follows its leader rather than spill round it. Hope fades over this
// many seconds of its being held up.
constexpr float optimism = 0.5F;
constexpr float hope_time = 1;
constexpr std::uint32_t cells_per_body = 2;
constexpr std::uint32_t fewest_cells = 256;
constexpr std::uint32_t bodies_per_job = 2048;

/// About the geometric mean. It sums bits, so the order of the bodies cannot change it.
template <class Wanted>
float typical_radius(std::span<const Body> bodies, Wanted wanted) {
  std::uint64_t sum = 0;
  std::uint64_t count = 0;
  for (const Body& body : bodies) {
    if (!wanted(body)) continue;
    sum += std::bit_cast<std::uint32_t>(body.radius);
    ++count;
  }
  return count == 0 ? 1 : std::bit_cast<float>(static_cast<std::uint32_t>(sum / count));
}

}  // namespace

void Grid::lay_out(std::span<const Body> bodies, const nav::Box& bounds) {
  const float limit = giant_ratio * typical_radius(bodies, [](const Body&) { return true; });
  std::uint32_t cell_total = 0;
  for (const bool giants : {false, true}) {
    const auto belongs = [&](const Body& of) { return (of.radius > limit) == giants; };
    Level& level = levels_[giants ? 1 : 0];
    level = {
        .per_cell = Vec2{1 / cell_width, 1 / cell_height} * (1 / typical_radius(bodies, belongs)),
        .first_cell = cell_total};
    std::uint32_t count = 0;
    for (const Body& of : bodies) {
      if (!belongs(of)) continue;
      level.widest = std::max(level.widest, of.radius);
      ++count;
    }
    if (giants && count == 0) break;
    level.cell_count = std::bit_ceil(std::max(count * cells_per_body, fewest_cells));
    // Rows are as long as the mesh is wide if all of it then fits. Otherwise it covers a square.
    const float columns = std::max(bounds.high.x - bounds.low.x, 0.0F) * level.per_cell.x + 8;
    const float rows = std::max(bounds.high.z - bounds.low.z, 0.0F) * level.per_cell.z + 4;
    const auto cells = static_cast<float>(level.cell_count);
    level.row_length =
        static_cast<std::uint32_t>(columns * rows <= cells ? columns : std::sqrt(2 * cells));
    cell_total += level.cell_count;
  }
  starts_.resize(cell_total + 3);
  for (Array<float>* lane : {&x, &z, &radius, &bulk, &low, &high, &rank, &heading_x, &heading_z,
                             &velocity_x, &velocity_z, &hope_x, &hope_z}) {
    lane->resize(bodies.size() + block);
  }
  body.resize(bodies.size() + block);
  layers.resize(bodies.size() + block);
  cells_.resize(bodies.size());
}

std::uint32_t Grid::cell_of(const Body& of) const {
  if (!of.on_floor()) return count_of(starts_) - 3;
  const Level& level = levels_[of.radius > levels_[0].widest ? 1 : 0];
  const std::uint32_t cell =
      level.row(of.place.at.z) * level.row_length + level.column(of.place.at.x);
  return level.first_cell + (cell & (level.cell_count - 1));
}

void Grid::build(std::span<const Body> bodies, const Tasks& tasks) {
  const std::uint32_t count = count_of(bodies);
  run_ranges(tasks, count, bodies_per_job, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t index = begin; index < end; ++index) cells_[index] = cell_of(bodies[index]);
  });

  // A counting sort. Counts go two places on, so that filling moves each start into its own place.
  std::fill(starts_.begin(), starts_.end(), 0);
  for (const std::uint32_t cell : cells_) ++starts_[cell + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t index = 0; index < count; ++index) body[starts_[cells_[index] + 1]++] = index;

  run_ranges(tasks, count, bodies_per_job, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t entry = begin; entry < end; ++entry) {
      fill_entry(entry, bodies[body[entry]]);
    }
  });
}

void Grid::fill_entry(std::uint32_t entry, const Body& of) {
  const auto walks = static_cast<float>(of.walks());
  const Vec2 heading = of.wanted * walks;
  const float hope = walks * optimism * std::max(1 - of.held_up / hope_time, 0.0F);
  const Vec2 hoped = mix(of.velocity, of.wanted * of.wanted_speed, hope);
  const bool makes_way = of.has(trait::avoids) && !of.has(trait::immovable);
  layers[entry] = of.layers;
  x[entry] = of.place.at.x;
  z[entry] = of.place.at.z;
  radius[entry] = of.radius;
  bulk[entry] = of.bulk();
  low[entry] = of.y;
  high[entry] = of.y + of.height;
  rank[entry] = makes_way ? static_cast<float>(of.priority) : huge;
  heading_x[entry] = heading.x;
  heading_z[entry] = heading.z;
  velocity_x[entry] = of.velocity.x;
  velocity_z[entry] = of.velocity.z;
  hope_x[entry] = hoped.x;
  hope_z[entry] = hoped.z;
}

}  // namespace throng::sim
