// The proximity grid: a spatial hash, with agents sorted by cell in arrays that SIMD kernels scan.
//
// Cells wrap around a table whose size follows the number of agents, so neither the size of the
// world nor the spread of the crowd costs memory. Each row of a query is one run of entries. Giants
// have a coarser table of their own, so that they do not widen everybody's search. The grid is a
// pure function of the agents.
#pragma once

#include <array>
#include <span>

#include "crowd/store/store.hpp"

namespace throng::sim {

/// One of the grid's two tables.
struct GridLevel {
  /// Lines count from this far below zero, so that a plain conversion rounds down.
  static constexpr float far = 1 << 20;

  static std::uint32_t line(float cells) {
    return static_cast<std::uint32_t>(std::min(std::max(cells + far, 0.0F), 2 * far));
  }
  std::uint32_t column(float at) const { return line(at * per_cell.x); }
  std::uint32_t row(float at) const { return line(at * per_cell.z); }

  Vec2 per_cell;     ///< Cells to a unit of length.
  float widest = 0;  ///< The largest radius in it.
  std::uint32_t row_length = 0;
  std::uint32_t first_cell = 0;
  std::uint32_t cell_count = 0;  ///< A power of two.
};

class ProximityGrid {
 public:
  /// Kernels read this many entries at a time, and so up to this far past the last.
  static constexpr std::uint32_t block = 8;
  /// A query with more rows than this reads a whole table as one run.
  static constexpr std::uint32_t most_rows = 62;

  /// Ranges of entries, none of them empty. One more that may be read follows the last.
  struct Runs {
    struct Run {
      std::uint32_t begin;
      std::uint32_t end;
    };
    std::uint32_t count = 0;
    std::array<Run, 2 * (most_rows + 1) + 1> items;

    void add(std::uint32_t begin, std::uint32_t end) {
      items[count] = {begin, end};
      count += begin < end ? 1 : 0;
    }
  };

  explicit ProximityGrid(const Allocator& hook) : memory(hook) {}

  /// Whether it shows the agents as they are.
  bool is_current(const Store& store) const {
    return seen_.sizes == store.revisions().sizes && seen_.poses == store.revisions().poses;
  }
  /// Calls `visit(agent)` for every agent that reaches into the rectangle, and others besides, some
  /// perhaps twice. The grid need not be current.
  template <class Visit>
  void each_agent_in(const Store& store, Vec2 centre, Vec2 reach, Visit visit) const {
    const auto at_index = [&](std::uint32_t at) {
      if (store.hot[at].handle != none) visit(store.hot[at]);
    };
    const auto changed = store.changed_since(seen_.poses);
    if (!changed) {
      for (std::uint32_t at = 0; at < store.hot.size(); ++at) at_index(at);
      return;
    }
    const auto at_entry = [&](std::uint32_t entry) { at_index(index[entry]); };
    each_entry(centre, reach, at_entry);
    for (std::uint32_t entry = first_off_floor(); entry < starts_.back(); ++entry) at_entry(entry);
    std::ranges::for_each(*changed, at_index);
  }

  /// Makes it current. Returns whether the number of agents may have changed since the last time.
  bool update(const Store& store, const Tasks& tasks);

  /// About how far on in the hot data an agent's neighbours may lie, which is a few rows of cells.
  std::uint32_t neighbour_lead() const {
    return static_cast<std::uint32_t>(4 * std::sqrt(static_cast<float>(index.size())));
  }
  /// Starts loading what scans read. An agent's entry is about its index.
  void prefetch_entries(std::uint32_t begin, std::uint32_t end) const;

  /// Finds runs that hold, once each, every agent on the floor that reaches into the rectangle, and
  /// others besides.
  void find_runs(Vec2 centre, Vec2 reach, Runs& runs) const {
    find_runs_by_size(centre, runs, [reach](float /*largest*/) { return reach; });
  }
  /// The same with a rectangle of `reach_for(radius)` for agents of up to that radius.
  template <class Reach>
  void find_runs_by_size(Vec2 centre, Runs& runs, Reach reach_for) const {
    const auto& [usual, giants] = levels_;
    add_runs(usual, centre, reach_for(usual.widest), runs);
    if (giants.cell_count != 0) add_runs(giants, centre, reach_for(giants.widest), runs);
    runs.add(0, 0);
  }

  float widest_radius() const { return std::max(levels_[0].widest, levels_[1].widest); }
  std::uint32_t first_off_floor() const { return starts_[starts_.size() - 3]; }

  /// Calls `visit(entry)` for the entries of those runs.
  template <class Visit>
  void each_entry(Vec2 centre, Vec2 reach, Visit visit) const {
    Runs runs;
    find_runs(centre, reach, runs);
    for (const Runs::Run& run : std::span(runs.items).first(runs.count)) {
      for (std::uint32_t entry = run.begin; entry < run.end; ++entry) visit(entry);
    }
  }

  Vec2 centre_of(std::uint32_t entry) const { return {x[entry], z[entry]}; }
  Vec2 heading_of(std::uint32_t entry) const { return {heading_x[entry], heading_z[entry]}; }
  bool stands(std::uint32_t entry) const { return heading_of(entry) == Vec2{}; }
  /// Whether the agent would collide with an entry's, which may be itself, if they met.
  bool is_solid_to(const HotAgent& agent, std::uint32_t entry) const {
    return (layers[entry] & agent.mask) != 0 && low[entry] < agent.y + agent.height &&
           high[entry] > agent.y;
  }

  Allocator memory;
  // The entries. Those who are not on the floor come last, where no query reads.
  Array<std::uint32_t> index{memory};  ///< In `Store::hot`.
  Array<std::uint32_t> layers{memory};
  Array<float> x{memory};
  Array<float> z{memory};
  Array<float> radius{memory};
  Array<float> low{memory};
  Array<float> high{memory};
  Array<float> heading_x{memory};  ///< `Intent::heading`, or zero for one that does not walk.
  Array<float> heading_z{memory};

 private:
  void add_runs(const GridLevel& level, Vec2 centre, Vec2 reach, Runs& runs) const {
    reach += Vec2{level.widest, level.widest};
    const std::uint32_t column = level.column(centre.x - reach.x);
    const std::uint32_t columns = level.column(centre.x + reach.x) - column + 1;
    const std::uint32_t row = level.row(centre.z - reach.z);
    const std::uint32_t rows = level.row(centre.z + reach.z) - row + 1;
    const std::uint32_t* starts = starts_.data() + level.first_cell;
    const std::uint32_t cell_count = level.cell_count;
    const std::uint32_t row_length = level.row_length;
    if (columns > row_length || rows > most_rows || rows * row_length > cell_count) {
      runs.add(starts[0], starts[cell_count]);
      return;
    }
    for (std::uint32_t k = 0; k < rows; ++k) {
      const std::uint32_t first = ((row + k) * row_length + column) & (cell_count - 1);
      const std::uint32_t last = first + columns;
      runs.add(starts[first], starts[std::min(last, cell_count)]);
      if (last > cell_count) [[unlikely]] {
        runs.add(starts[0], starts[last - cell_count]);
      }
    }
  }

  void lay_out(std::span<const HotAgent> agents, const nav::Box& bounds);
  void build(std::span<const HotAgent> agents, const Tasks& tasks);

  Revisions seen_{0, 0, 0};
  std::array<GridLevel, 2> levels_;
  Array<std::uint32_t> cells_{memory};         ///< Each agent's.
  Array<std::uint32_t> starts_{3, 0, memory};  ///< Each cell's first entry.
};

}  // namespace throng::sim
