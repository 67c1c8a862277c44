#include "town.hpp"

#include <algorithm>
#include <cmath>

namespace throng::bench {
namespace {

/// A small town is long and thin, so that even its middle has goals far enough away.
constexpr int fewest_columns = 8;
constexpr std::uint32_t no_spot = 0xffffffff;

Vec3 point(double x, double z) { return {static_cast<float>(x), 0, static_cast<float>(z)}; }

}  // namespace

TownPlan plan_with_floor(double square_metres) {
  TownPlan plan;
  const double mean_house = (plan.smallest_house + plan.largest_house) / 2.0;
  const double blocks =
      square_metres / (plan.block_size * plan.block_size - mean_house * mean_house);
  plan.columns = std::max(fewest_columns, static_cast<int>(std::lround(std::sqrt(blocks))));
  plan.rows = std::max(1, static_cast<int>(std::lround(blocks / plan.columns)));
  return plan;
}

float level_distance(Vec3 from, Vec3 to) { return std::hypot(to.x - from.x, to.z - from.z); }

Town::Town(const TownPlan& plan)
    : width_(plan.columns * plan.block_size),
      depth_(plan.rows * plan.block_size),
      spot_in_cell_(static_cast<std::size_t>(width_) * static_cast<std::size_t>(depth_), no_spot) {
  for (int row = 0; row < plan.rows; ++row) {
    for (int column = 0; column < plan.columns; ++column) {
      add_block(plan, column * plan.block_size, row * plan.block_size);
    }
  }
}

Vec3 Town::any_spot() { return spots_[random_() % spots_.size()]; }

Vec3 Town::take_start() {
  std::swap(starts_[taken_], starts_[taken_ + random_() % (starts_.size() - taken_)]);
  return spots_[starts_[taken_++]];
}

Vec3 Town::take_start_near(Vec3 centre, float range) {
  while (true) {
    const Vec3 spot = take_start();
    if (level_distance(centre, spot) <= range) return spot;
    --taken_;
  }
}

/// Only the cells around the start are drawn, so a goal costs the same in a town of any size.
Vec3 Town::goal_for(Vec3 start, float nearest, float farthest) {
  const auto near = [&](float middle, int cells) {
    return between(std::max(static_cast<int>(middle - farthest), 0),
                   std::min(static_cast<int>(middle + farthest), cells - 1));
  };
  while (true) {
    const int x = near(start.x, width_);
    const std::uint32_t spot = spot_in_cell(x, near(start.z, depth_));
    if (spot == no_spot) continue;
    const float distance = level_distance(start, spots_[spot]);
    if (distance >= nearest && distance <= farthest) return spots_[spot];
  }
}

std::uint32_t& Town::spot_in_cell(int x, int z) {
  return spot_in_cell_[static_cast<std::size_t>(z) * static_cast<std::size_t>(width_) +
                       static_cast<std::size_t>(x)];
}

/// The standard's distributions differ between platforms, though its engines do not.
int Town::between(int low, int high) {
  return low + static_cast<int>(random_() % static_cast<std::uint32_t>(high - low + 1));
}

void Town::pave(const Rectangle& area) {
  const auto first = static_cast<std::uint32_t>(level_.vertices.size());
  level_.vertices.insert(level_.vertices.end(),
                         {point(area.left, area.top), point(area.left, area.bottom),
                          point(area.right, area.bottom), point(area.right, area.top)});
  level_.triangles.push_back({first, first + 1, first + 2});
  level_.triangles.push_back({first, first + 2, first + 3});
}

void Town::add_block(const TownPlan& plan, int left, int top) {
  const Rectangle block{left, top, left + plan.block_size, top + plan.block_size};
  const int width = between(plan.smallest_house, plan.largest_house);
  const int depth = between(plan.smallest_house, plan.largest_house);
  const int verge = plan.narrowest_verge;
  const int x = left + between(verge, plan.block_size - verge - width);
  const int z = top + between(verge, plan.block_size - verge - depth);
  const Rectangle house{x, z, x + width, z + depth};
  pave({block.left, block.top, block.right, house.top});
  pave({block.left, house.bottom, block.right, block.bottom});
  pave({block.left, house.top, house.left, house.bottom});
  pave({house.right, house.top, block.right, house.bottom});
  add_spots(block, house);
}

/// One in each square metre that touches neither the house nor the block's edge, loosely placed
/// but never overlapping.
void Town::add_spots(const Rectangle& block, const Rectangle& house) {
  const auto loose = [this](int cell) { return cell + between(41, 59) / 100.0; };
  for (int z = block.top + 1; z < block.bottom - 1; ++z) {
    for (int x = block.left + 1; x < block.right - 1; ++x) {
      if (x >= house.left - 1 && x <= house.right && z >= house.top - 1 && z <= house.bottom) {
        continue;
      }
      starts_.push_back(static_cast<std::uint32_t>(spots_.size()));
      spot_in_cell(x, z) = starts_.back();
      const double across = loose(x);
      spots_.push_back(point(across, loose(z)));
    }
  }
}

}  // namespace throng::bench
