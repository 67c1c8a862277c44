// The kernels that build the grid. Each may write up to a block past its last item.
#pragma once

#include "crowd/space/grid.hpp"

namespace throng::sim {

/// Writes each agent's cell, or `off_floor`.
void find_cells(std::span<const HotAgent> agents, const std::array<GridLevel, 2>& levels,
                std::uint32_t off_floor, std::uint32_t* cells);

/// Fills in a range of entries from their `index`.
void fill_entries(std::span<const HotAgent> agents, std::uint32_t begin, std::uint32_t end,
                  ProximityGrid& grid);

}  // namespace throng::sim
