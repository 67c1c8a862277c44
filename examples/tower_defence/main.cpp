// A tower defence: a maze is built and sold while waves walk through it. The build cursor asks
// `would_block` first, so the creeps always have a way.
//
// With a file's name, it also draws the last moment as SVG.
#include <cstdio>
#include <fstream>
#include <map>
#include <throng/throng.hpp>
#include <utility>
#include <vector>

using namespace throng;

namespace {

constexpr int columns = 24;
constexpr int rows = 12;
constexpr float plot = 2;  // Metres.
constexpr float creep_radius = 0.4F;
constexpr int ticks_a_second = 30;
constexpr WayDef lane{{1, 0, 13}, {47, 0, 13}};

using Plot = std::pair<int, int>;

NavMesh make_field() {
  const Vec3 corners[] = {
      {0, 0, 0}, {0, 0, rows * plot}, {columns * plot, 0, rows * plot}, {columns * plot, 0, 0}};
  const std::uint32_t indices[] = {0, 1, 2, 3};
  const PolygonDef polygon{0, 4};
  const TileDef tile{{}, corners, indices, {&polygon, 1}};
  return NavMesh::create({.agent_radius = creep_radius}, {&tile, 1}).value();
}

Volume tower_on(Plot at) {
  const auto middle = [](int number) { return (static_cast<float>(number) + 0.5F) * plot; };
  return {.base = {middle(at.first), 0, middle(at.second)}, .half_x = plot / 2, .half_z = plot / 2};
}

class Game {
 public:
  /// Refuses a tower that would seal the lane, or shut a creep in.
  void build(Plot at) {
    const Volume tower = tower_on(at);
    if (crowd_.would_block({&tower, 1}, {{&lane, 1}, creeps_}).value().blocks) {
      refused_.push_back(at);
    } else {
      towers_[at] = crowd_.add_obstacle(tower).value();
      std::erase(refused_, at);
    }
  }

  void sell(Plot at) { crowd_.remove_obstacle(towers_.extract(at).mapped()); }

  void spawn() {
    creeps_.push_back(crowd_.add(lane.from, {.radius = creep_radius}).value());
    crowd_.move_to(creeps_.back(), lane.to, {.stop_distance = 1});
  }

  void step() {
    crowd_.step(1.0F / ticks_a_second);
    for (const Event& event : crowd_.events()) {
      if (!ends_order(event.type)) continue;
      ++(event.type == EventType::arrived ? through_ : stranded_);
      crowd_.remove(event.agent);
      std::erase(creeps_, event.agent);
    }
  }

  void report() const {
    std::printf(
        "%3zu towers, %zu refused, a lane of %3.0f m, %2zu creeps on it, %3d through, %d "
        "stranded\n",
        towers_.size(), refused_.size(), crowd_.walking_distance(lane.from, lane.to).value(),
        creeps_.size(), through_, stranded_);
  }

  void draw(std::ostream& svg) const {
    svg << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 48 24' width='960'>\n"
        << "<rect width='48' height='24' fill='#e9e4d4'/>\n";
    const auto square = [&](Plot at, const char* style) {
      svg << "<rect x='" << 2 * at.first << "' y='" << 2 * at.second << "' width='2' height='2' "
          << style << "/>\n";
    };
    for (const auto& [at, obstacle] : towers_)
      square(at, "fill='#7a5c3e' stroke='#e9e4d4' stroke-width='.1'");
    for (const Plot& at : refused_)
      square(at, "fill='none' stroke='#c33' stroke-width='.12' stroke-dasharray='.3'");
    const Path path = crowd_.find_path(lane.from, lane.to).value();
    svg << "<polyline fill='none' stroke='#4a8' stroke-width='.12' points='" << path.start.x << ','
        << path.start.z;
    for (const PathCorner& corner : path.corners)
      svg << ' ' << corner.position.x << ',' << corner.position.z;
    svg << "'/>\n";
    for (const AgentInfo& creep : crowd_.agents()) {
      svg << "<circle cx='" << creep.position.x << "' cy='" << creep.position.z << "' r='"
          << creep.radius << "' fill='#247'/>\n";
    }
    svg << "</svg>\n";
  }

 private:
  Crowd crowd_{make_field()};
  std::map<Plot, ObstacleId> towers_;
  std::vector<Plot> refused_;
  std::vector<AgentId> creeps_;
  int through_ = 0;
  int stranded_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  Game game;
  int built = 0;
  for (int tick = 1; tick <= 90 * ticks_a_second; ++tick) {
    // A wave of twelve comes every ten seconds.
    if (tick % (10 * ticks_a_second) < 12 * 8 && tick % 8 == 0) game.spawn();
    // The player tries to close six walls, from alternate sides.
    if (tick % 15 == 0 && built < 6 * rows) {
      const int wall = built / rows;
      const int along = built++ % rows;
      game.build({4 + 3 * wall, wall % 2 == 0 ? along : rows - 1 - along});
    }
    // Later a tower is sold, and the gap that was left is built on.
    if (tick == 70 * ticks_a_second) game.sell({10, 5});
    if (tick == 75 * ticks_a_second) game.build({10, rows - 1});
    game.step();
    if (tick % (15 * ticks_a_second) == 0) game.report();
  }
  if (argc > 1) {
    std::ofstream file(argv[1]);
    game.draw(file);
    return file.flush() ? 0 : 1;
  }
}
