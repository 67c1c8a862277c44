// A town of square blocks, each with one house of a random size in a random place.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "throng/io/level.hpp"

namespace throng::bench {

/// Lengths are in metres.
struct TownPlan {
  int columns = 0;
  int rows = 0;
  int block_size = 20;
  int smallest_house = 6;
  int largest_house = 12;
  int narrowest_verge = 2;  ///< Between a house and the edge of its block.
};

/// The usual blocks, as many as give this much street.
TownPlan plan_with_floor(double square_metres);

float level_distance(Vec3 from, Vec3 to);

class Town {
 public:
  explicit Town(const TownPlan& plan);

  const io::Level& level() const { return level_; }

  Vec3 any_spot();
  /// A spot that is not taken, which it then is. One must be left.
  Vec3 take_start();
  Vec3 take_start_near(Vec3 centre, float range);
  void free_starts() { taken_ = 0; }
  /// The town must have a spot at such a distance.
  Vec3 goal_for(Vec3 start, float nearest, float farthest);

 private:
  struct Rectangle {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
  };

  int between(int low, int high);
  std::uint32_t& spot_in_cell(int x, int z);
  void pave(const Rectangle& area);
  void add_block(const TownPlan& plan, int left, int top);
  void add_spots(const Rectangle& block, const Rectangle& house);

  std::mt19937 random_;
  io::Level level_;
  int width_;
  int depth_;
  std::vector<Vec3> spots_;
  // These two hold indices of spots.
  std::vector<std::uint32_t> spot_in_cell_;  ///< For each square metre, row by row.
  std::vector<std::uint32_t> starts_;        ///< The taken ones come first.
  std::size_t taken_ = 0;
};

}  // namespace throng::bench
