// The cells that a spot query has scored, given out best first. Nothing is sorted: each page knows
// its own best, and looks for the next only when that has been taken.
#pragma once

#include <optional>
#include <vector>

#include "influence/reading.hpp"

namespace throng::influence {

/// Some whole rows of one page.
struct ScoredPage {
  ScoredPage() {}  // NOLINT(modernize-use-equals-default): it leaves the arrays unset.

  std::size_t count() const { return rows * page_side; }

  Cell first;
  std::size_t rows = 0;
  float least = 0;  ///< No score is lower.
  alignas(64) PageValues values;
  PageValues lengths;  ///< In cells. `huge` for a cell that is out of the running.
  PageValues scores;   ///< The lower the better.
};

class SpotRanking {
 public:
  struct Entry {
    Cell cell;
    float value = 0;
    float length = 0;
  };

  /// A cell's score is its value and its length, each times a weight.
  void start(float value_weight, float length_weight);
  /// The caller fills its values and lengths, calls `score`, and may then add to the scores.
  ScoredPage& add_page(Cell first, std::size_t rows);
  void score(ScoredPage& page) const;
  /// This cell scores better by a bonus, and wins every tie. Call it after the last page.
  void prefer(Cell cell, float bonus);
  /// Of equal scores, the nearest comes first.
  std::optional<Entry> take_best();

 private:
  struct Best {
    bool operator<(const Best& other) const;  ///< Worse.

    float score = 0;
    float length = 0;
    std::uint32_t page = 0;
    std::uint32_t slot = none;  ///< With none, the score is only a bound.
  };

  void offer(std::uint32_t page);

  float value_weight_ = 0;
  float length_weight_ = 0;
  std::vector<ScoredPage> pages_;
  std::vector<Best> heap_;
  std::uint32_t taken_from_ = none;  ///< This page is yet to be offered again.
};

}  // namespace throng::influence
