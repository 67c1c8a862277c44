// Seeded fields with rocks and a wall with gaps, which armies cross from west to east.
#pragma once

#include <string>

#include "crowd/levels.hpp"
#include "support/dice.hpp"

namespace throng::test {

/// From x = 0 to 200 and z = 0 to 100. Rocks lie only between x = 60 and 140. With an odd seed they
/// are holes in a grid of polygons, and with an even seed obstacles on one polygon.
class RockyField {
 public:
  explicit RockyField(std::uint32_t seed) : dice(seed), is_grid_(seed % 2 == 1) {
    for (int rock = 0; rock < 12; ++rock) {
      const float x = dice.between(62, 130);
      // None lies where it could shut a gap.
      if (std::fabs(x - wall_x) < 14) continue;
      const Vec3 base{x, 0, dice.between(5, 95)};
      const float half_x = dice.between(1, 4);
      const float half_z = dice.between(1, 4);
      const float yaw = dice.between(0, pi);
      rocks_.push_back(dice.one_in(2)
                           ? Volume{.base = base, .radius = half_x}
                           : Volume{.base = base, .half_x = half_x, .half_z = half_z, .yaw = yaw});
    }
    const std::uint32_t gaps = 1 + dice.below(3);
    float from = -1;
    for (std::uint32_t gap = 0; gap < gaps; ++gap) {
      const float middle =
          (static_cast<float>(gap) + dice.between(0.3F, 0.7F)) * 100 / static_cast<float>(gaps);
      const float half = dice.between(2.5F, 7);
      add_wall(from, middle - half);
      from = middle + half;
    }
    add_wall(from, 101);
  }

  Play play() const {
    Play crowd(is_grid_ ? from_rows(rows(), cell) : slabs({{0, 0, 200, 100}}));
    for (const Volume& rock : rocks_) {
      if (!is_grid_) crowd.add_obstacle(rock).value();
    }
    return crowd;
  }

  /// As `Play::finish`, but it checks the invariants only once a second, which is far quicker.
  static void finish(Play& play, int seconds, const std::function<void()>& watch = {}) {
    for (int second = 0; second < seconds && play.finish(tick, watch) > 0; ++second) {
      for (int step = 1; step < 30; ++step) {
        play.step(tick);
        play.history.insert(play.history.end(), play.events().begin(), play.events().end());
        if (watch) watch();
      }
    }
  }

  Dice dice;

 private:
  static constexpr float wall_x = 100;
  static constexpr float cell = 2;

  void add_wall(float from, float to) {
    rocks_.push_back(
        {.base = {wall_x, 0, (from + to) / 2}, .half_x = 2, .half_z = (to - from) / 2});
  }

  std::vector<std::string> rows() const {
    std::vector<std::string> all(50, std::string(100, '.'));
    for (const Volume& rock : rocks_) {
      for (std::size_t row = 0; row < all.size(); ++row) {
        for (std::size_t column = 0; column < all[row].size(); ++column) {
          const float x = (static_cast<float>(column) + 0.5F) * cell - rock.base.x;
          const float z = (static_cast<float>(row) + 0.5F) * cell - rock.base.z;
          const bool in_box = std::fabs(x) < rock.half_x && std::fabs(z) < rock.half_z;
          if (in_box || std::hypot(x, z) < rock.radius) all[row][column] = '#';
        }
      }
    }
    return all;
  }

  bool is_grid_;
  std::vector<Volume> rocks_;
};

}  // namespace throng::test
