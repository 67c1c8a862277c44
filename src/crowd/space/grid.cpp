#include "crowd/space/grid.hpp"

#include <bit>
#include <numeric>

#include "base/parallel.hpp"

namespace throng::sim {

namespace {

// In radii. Tall cells make few runs, and narrow ones waste little at the ends of each.
constexpr float cell_width = 3;
constexpr float cell_height = 9;
// One who goes the same way is expected to make up this share of what it lacks of its desired
// velocity, so that a queue follows its leader rather than spill around it.
constexpr float optimism = 0.5F;
// That share fades to nothing over this many seconds of stuck time.
constexpr float optimism_time = 1;
constexpr std::uint32_t cells_per_agent = 2;
constexpr std::uint32_t fewest_cells = 256;
constexpr std::uint32_t agents_per_job = 2048;

/// About the geometric mean. It sums bits, so the order of the agents cannot change it.
template <class Wanted>
float typical_radius(std::span<const HotAgent> agents, Wanted wanted) {
  std::uint64_t sum = 0;
  std::uint64_t count = 0;
  for (const HotAgent& agent : agents) {
    if (!wanted(agent)) continue;
    sum += std::bit_cast<std::uint32_t>(agent.radius);
    ++count;
  }
  return count == 0 ? 1 : std::bit_cast<float>(static_cast<std::uint32_t>(sum / count));
}

}  // namespace

bool ProximityGrid::update(const Store& store, const Tasks& tasks) {
  if (is_current(store)) return false;
  const bool resized = seen_.sizes != store.revisions().sizes;
  if (resized) lay_out(store.hot, store.mesh.bounds());
  build(store.hot, tasks);
  seen_ = store.revisions();
  return resized;
}

void ProximityGrid::lay_out(std::span<const HotAgent> agents, const nav::Box& bounds) {
  const float limit = giant_ratio * typical_radius(agents, [](const HotAgent&) { return true; });
  std::uint32_t cell_total = 0;
  for (const bool giants : {false, true}) {
    const auto belongs = [&](const HotAgent& of) { return (of.radius > limit) == giants; };
    Level& level = levels_[giants ? 1 : 0];
    level = {
        .per_cell = Vec2{1 / cell_width, 1 / cell_height} * (1 / typical_radius(agents, belongs)),
        .first_cell = cell_total};
    std::uint32_t count = 0;
    for (const HotAgent& of : agents) {
      if (!belongs(of)) continue;
      level.widest = std::max(level.widest, of.radius);
      ++count;
    }
    if (giants && count == 0) break;
    level.cell_count = std::bit_ceil(std::max(count * cells_per_agent, fewest_cells));
    // Rows are as long as the mesh is wide if all of it then fits. Otherwise it covers a square.
    const float columns = std::max(bounds.high.x - bounds.low.x, 0.0F) * level.per_cell.x + 8;
    const float rows = std::max(bounds.high.z - bounds.low.z, 0.0F) * level.per_cell.z + 4;
    const auto cells = static_cast<float>(level.cell_count);
    level.row_length =
        static_cast<std::uint32_t>(columns * rows <= cells ? columns : std::sqrt(2 * cells));
    cell_total += level.cell_count;
  }
  starts_.resize(cell_total + 3);
  for (Array<float>* column : {&x, &z, &radius, &bulk, &low, &high, &rank, &heading_x, &heading_z,
                               &velocity_x, &velocity_z, &expected_x, &expected_z}) {
    column->resize(agents.size() + block);
  }
  index.resize(agents.size() + block);
  layers.resize(agents.size() + block);
  cells_.resize(agents.size());
}

std::uint32_t ProximityGrid::cell_of(const HotAgent& of) const {
  if (!of.on_floor()) return count_of(starts_) - 3;
  const Level& level = levels_[of.radius > levels_[0].widest ? 1 : 0];
  const std::uint32_t cell =
      level.row(of.place.at.z) * level.row_length + level.column(of.place.at.x);
  return level.first_cell + (cell & (level.cell_count - 1));
}

void ProximityGrid::build(std::span<const HotAgent> agents, const Tasks& tasks) {
  const std::uint32_t count = count_of(agents);
  run_ranges(tasks, count, agents_per_job, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t k = begin; k < end; ++k) cells_[k] = cell_of(agents[k]);
  });

  // A counting sort. Counts go two places on, so that filling moves each start into its own place.
  std::fill(starts_.begin(), starts_.end(), 0);
  for (const std::uint32_t cell : cells_) ++starts_[cell + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t k = 0; k < count; ++k) index[starts_[cells_[k] + 1]++] = k;

  run_ranges(tasks, count, agents_per_job, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t entry = begin; entry < end; ++entry) {
      prefetch_ahead(agents, index[std::min(entry + 8, end - 1)], 0);
      fill_entry(entry, agents[index[entry]]);
    }
  });
}

void ProximityGrid::fill_entry(std::uint32_t entry, const HotAgent& of) {
  const auto walks = static_cast<float>(of.walks());
  const Vec2 heading = of.intent.heading * walks;
  const float share = walks * optimism * std::max(1 - of.stuck_time / optimism_time, 0.0F);
  const Vec2 expected = mix(of.velocity, of.intent.desired_velocity(), share);
  const bool makes_way = of.has(flag::avoids) && !of.has(flag::immovable);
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
  expected_x[entry] = expected.x;
  expected_z[entry] = expected.z;
}

}  // namespace throng::sim
