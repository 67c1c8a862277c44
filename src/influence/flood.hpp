// A flood fill that spreads a stamp over a floor that has walls or storeys.
#pragma once

#include <span>

#include "influence/brush.hpp"
#include "influence/ground.hpp"

namespace throng::influence {

/// The working memory of one thread.
class Flood {
 public:
  struct Job {
    const Brush* brush = nullptr;
    Form form;
    Cell source;
    Window window;             ///< All of its columns must have been rasterised.
    std::uint32_t sheets = 0;  ///< The most in any column of the window.
    nav::PolyIndex perch =
        none;  ///< If set, the source has no cell, and this is its nearest floor.
  };

  explicit Flood(const Allocator& memory) : walked_(memory), queue_(memory), columns_(memory) {}

  /// After this, `run` allocates nothing for the job.
  void prepare(const Job& job);
  /// Fills a square of values for each sheet. Returns the sheets that got any, one bit each.
  std::uint64_t run(const Ground& ground, const Job& job, std::span<std::int16_t> values);

 private:
  void walk(const Ground& ground, const Job& job, const Footing& source);
  const Column& column_at(const Job& job, Coord at) const {
    return *columns_[job.window.columns().index_of(column_of(at))];
  }

  Array<std::uint32_t> walked_;  ///< For each sheet and square, in twelfths of a cell.
  Array<Cell> queue_;
  Array<const Column*> columns_;
};

}  // namespace throng::influence
