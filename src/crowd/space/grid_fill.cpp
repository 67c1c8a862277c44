#include "crowd/space/grid_fill.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/space/grid_fill.cpp"
#include <hwy/foreach_target.h>

#include "crowd/space/simd_agents.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

HWY_INLINE Words line_of(Vector cells) {
  const Vector line = lesser(not_negative(cells + all(GridLevel::far)), all(2 * GridLevel::far));
  return hn::BitCast(Indices(), hn::ConvertTo(Integers(), line));
}

HWY_INLINE Words cell_in(const GridLevel& level, const Vector2& at) {
  const Words cell = line_of(at.z * all(level.per_cell.z)) * words(level.row_length) +
                     line_of(at.x * all(level.per_cell.x));
  return words(level.first_cell) + (cell & words(level.cell_count - 1));
}

void locate_all(const HotAgent* hot, std::uint32_t count, std::array<GridLevel, 2> levels,
                std::uint32_t off_floor, std::uint32_t* cells) {
  for (std::uint32_t at = 0; at < count; at += lanes) {
    const AgentRows agents(hot, hn::Min(hn::Iota(Indices(), 0) + words(at), words(count - 1)));
    agents.prefetch_ahead(4 * lanes, 1);
    const Vector2 centre = agents.position().at;
    Words cell = cell_in(levels[0], centre);
    if (levels[1].cell_count != 0) {
      cell = pick(agents.body().radius > all(levels[0].widest), cell_in(levels[1], centre), cell);
    }
    store(pick(agents.activity().on_floor(), cell, words(off_floor)), cells + at);
  }
}

void fill_all(const HotAgent* hot, std::uint32_t begin, std::uint32_t end, ProximityGrid& grid) {
  const std::uint32_t lead = grid.neighbour_lead();
  for (std::uint32_t at = begin; at < end; at += lanes) {
    const AgentRows agents(hot, Block(grid.index.data(), at, end).items);
    agents.prefetch_ahead(lead, 1);
    const Position position = agents.position();
    const Body body = agents.body();
    const Activity activity = agents.activity();
    store(agents.presence().layers, &grid.layers[at]);
    store(position.at, &grid.x[at], &grid.z[at]);
    store(body.radius, &grid.radius[at]);
    store(position.y, &grid.low[at]);
    store(position.y + body.height, &grid.high[at]);
    store(only(activity.walks(), activity.heading), &grid.heading_x[at], &grid.heading_z[at]);
  }
}

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::sim {

HWY_EXPORT(locate_all);
HWY_EXPORT(fill_all);

void find_cells(std::span<const HotAgent> agents, const std::array<GridLevel, 2>& levels,
                std::uint32_t off_floor, std::uint32_t* cells) {
  HWY_DYNAMIC_DISPATCH(locate_all)(agents.data(), count_of(agents), levels, off_floor, cells);
}

void fill_entries(std::span<const HotAgent> agents, std::uint32_t begin, std::uint32_t end,
                  ProximityGrid& grid) {
  HWY_DYNAMIC_DISPATCH(fill_all)(agents.data(), begin, end, grid);
}

}  // namespace throng::sim
#endif
