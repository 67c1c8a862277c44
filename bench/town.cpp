// A town of square blocks, each with one house of a random size in a random place.
#include <algorithm>
#include <cmath>
#include <random>

#include "scenario.hpp"
#include "throng/io/level.hpp"

namespace throng::bench {
namespace {

// In metres.
constexpr int block_size = 20;
constexpr int smallest_house = 6;
constexpr int largest_house = 12;
constexpr int narrowest_verge = 2;  ///< Between a house and the edge of its block.
constexpr float nearest_goal = 70;
constexpr float farthest_goal = 100;
constexpr float radius = 0.4F;

constexpr double floor_for_an_agent = 5;
constexpr double mean_house = (smallest_house + largest_house) / 2.0;
constexpr double floor_in_a_block = block_size * block_size - mean_house * mean_house;
/// A small town is long and thin, so that even its middle has goals far enough away.
constexpr int fewest_columns = 8;

struct Rectangle {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

class Town {
 public:
  explicit Town(std::uint32_t agent_count) {
    const double blocks = agent_count * floor_for_an_agent / floor_in_a_block;
    const int columns = std::max(fewest_columns, static_cast<int>(std::lround(std::sqrt(blocks))));
    const int rows = std::max(1, static_cast<int>(std::lround(blocks / columns)));
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        add_block(column * block_size, row * block_size);
      }
    }
  }

  const io::Level& level() const { return level_; }

  /// A spot that no earlier call gave.
  Vec3 take_start() {
    std::swap(spots_[taken_], spots_[taken_ + random_() % (spots_.size() - taken_)]);
    return spots_[taken_++];
  }

  Vec3 goal_for(Vec3 start) {
    while (true) {
      const Vec3 spot = spots_[random_() % spots_.size()];
      const float distance = std::hypot(spot.x - start.x, spot.z - start.z);
      if (distance >= nearest_goal && distance <= farthest_goal) return spot;
    }
  }

 private:
  /// The standard's distributions differ between platforms, though its engines do not.
  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<std::uint32_t>(high - low + 1));
  }

  static Vec3 point(double x, double z) {
    return {static_cast<float>(x), 0, static_cast<float>(z)};
  }

  void pave(const Rectangle& area) {
    const auto first = static_cast<std::uint32_t>(level_.vertices.size());
    level_.vertices.insert(level_.vertices.end(),
                           {point(area.left, area.top), point(area.left, area.bottom),
                            point(area.right, area.bottom), point(area.right, area.top)});
    level_.triangles.push_back({first, first + 1, first + 2});
    level_.triangles.push_back({first, first + 2, first + 3});
  }

  void add_block(int left, int top) {
    const Rectangle block{left, top, left + block_size, top + block_size};
    const int width = between(smallest_house, largest_house);
    const int depth = between(smallest_house, largest_house);
    const int x = left + between(narrowest_verge, block_size - narrowest_verge - width);
    const int z = top + between(narrowest_verge, block_size - narrowest_verge - depth);
    const Rectangle house{x, z, x + width, z + depth};
    pave({block.left, block.top, block.right, house.top});
    pave({block.left, house.bottom, block.right, block.bottom});
    pave({block.left, house.top, house.left, house.bottom});
    pave({house.right, house.top, block.right, house.bottom});
    add_spots(block, house);
  }

  /// One in each square metre that touches neither the house nor the block's edge, loosely placed
  /// but never overlapping.
  void add_spots(const Rectangle& block, const Rectangle& house) {
    const auto loose = [this](int cell) { return cell + between(41, 59) / 100.0; };
    for (int z = block.top + 1; z < block.bottom - 1; ++z) {
      for (int x = block.left + 1; x < block.right - 1; ++x) {
        if (x >= house.left - 1 && x <= house.right && z >= house.top - 1 && z <= house.bottom) {
          continue;
        }
        const double across = loose(x);
        spots_.push_back(point(across, loose(z)));
      }
    }
  }

  std::mt19937 random_;
  io::Level level_;
  std::vector<Vec3> spots_;
  std::size_t taken_ = 0;
};

}  // namespace

Result<Workload> make_town(std::uint32_t agent_count) {
  Town town(agent_count);
  Result<std::vector<std::byte>> bytes =
      io::bake(town.level(), {.agent_radius = radius, .cell_size = radius, .tile_size = 96});
  const Result<NavMesh> mesh = bytes ? read_navmesh(*bytes) : bytes.error();
  if (!mesh) return mesh.error();
  io::Scene scene(*mesh);
  for (std::uint32_t i = 0; i < agent_count; ++i) {
    const Vec3 start = town.take_start();
    scene.agents.push_back({start, {.radius = radius}, {io::GoalOrder{town.goal_for(start)}}});
  }
  return Workload{std::move(*bytes), std::move(scene)};
}

}  // namespace throng::bench
