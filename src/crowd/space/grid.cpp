#include "crowd/space/grid.hpp"

#include <bit>
#include <numeric>

#include "base/parallel.hpp"
#include "crowd/space/grid_fill.hpp"

namespace throng::sim {

namespace {

// In radii. Tall cells make few runs, and narrow ones waste little at the ends of each.
constexpr float cell_width = 3;
constexpr float cell_height = 9;
// The table has at least one and a half cells for each agent, and at least this many.
constexpr std::uint32_t fewest_cells = 64;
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

void ProximityGrid::prefetch_entries(std::uint32_t begin, std::uint32_t end) const {
  constexpr std::uint32_t per_line = 16;
  for (std::uint32_t entry = begin; entry < std::min(end, count_of(index)); entry += per_line) {
    for (const Array<float>* column : {&x, &z, &radius, &low, &high, &heading_x, &heading_z})
      prefetch(&(*column)[entry]);
    prefetch(&index[entry]);
  }
}

void ProximityGrid::lay_out(std::span<const HotAgent> agents, const nav::Box& bounds) {
  const float limit = giant_ratio * typical_radius(agents, [](const HotAgent&) { return true; });
  std::uint32_t cell_total = 0;
  for (const bool giants : {false, true}) {
    const auto belongs = [&](const HotAgent& of) { return (of.radius > limit) == giants; };
    GridLevel& level = levels_[giants ? 1 : 0];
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
    level.cell_count = std::bit_ceil(std::max(count * 3 / 2, fewest_cells));
    // Rows are as long as the mesh is wide if all of it then fits. Otherwise it covers a square.
    const float columns = std::max(bounds.high.x - bounds.low.x, 0.0F) * level.per_cell.x + 8;
    const float rows = std::max(bounds.high.z - bounds.low.z, 0.0F) * level.per_cell.z + 4;
    const auto cells = static_cast<float>(level.cell_count);
    level.row_length =
        static_cast<std::uint32_t>(columns * rows <= cells ? columns : std::sqrt(2 * cells));
    cell_total += level.cell_count;
  }
  starts_.resize(cell_total + 3);
  for (Array<float>* column : {&x, &z, &radius, &low, &high, &heading_x, &heading_z}) {
    column->resize(agents.size() + block);
  }
  index.resize(agents.size() + block);
  layers.resize(agents.size() + block);
  cells_.resize(agents.size() + block);
}

void ProximityGrid::build(std::span<const HotAgent> agents, const Tasks& tasks) {
  const std::uint32_t count = count_of(agents);
  run_ranges(tasks, count, agents_per_job, [&](std::uint32_t begin, std::uint32_t end) {
    find_cells(agents.subspan(begin, end - begin), levels_, count_of(starts_) - 3, &cells_[begin]);
  });

  // A counting sort. Counts go two places on, so that filling moves each start into its own place.
  std::fill(starts_.begin(), starts_.end(), 0);
  std::uint32_t* starts = starts_.data();
  const std::span<const std::uint32_t> cells = std::span(cells_).first(count);
  for (const std::uint32_t cell : cells) ++starts[cell + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t k = 0; k < count; ++k) index[starts[cells[k] + 1]++] = k;

  run_ranges(tasks, count, agents_per_job, [&](std::uint32_t begin, std::uint32_t end) {
    fill_entries(agents, begin, end, *this);
  });
}

}  // namespace throng::sim
