// A flat field for a recipe, and its picture.
#pragma once

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <throng/throng.hpp>
#include <vector>

inline float apart(throng::Vec3 a, throng::Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

class Battlefield : public throng::Crowd {
 public:
  static constexpr std::uint32_t width = 48;
  static constexpr std::uint32_t depth = 28;
  /// The collision layers of the two sides.
  static constexpr std::uint32_t ours = 1;
  static constexpr std::uint32_t theirs = 2;

  /// With no path, nothing is drawn.
  explicit Battlefield(std::string picture_path)
      : Crowd(make_floor()), path_(std::move(picture_path)) {}

  throng::AgentId soldier(std::uint32_t side, throng::Vec3 at) {
    return add(at, {.radius = 0.4F, .collision_layers = side}).value();
  }
  throng::Vec3 at(throng::AgentId id) const { return agent(id)->position; }

  /// Steps the crowd, and draws where everyone goes. It calls `watch` after each step.
  template <class Watch>
  void play(int seconds, Watch watch) {
    for (int tick = 0; tick < 10 * seconds; ++tick) {
      step(0.1F);
      watch();
      for (const throng::AgentInfo& one : agents()) {
        if (tick % 3 == 0 && one.state == throng::AgentState::moving)
          disc(marks_, one.position, 0.12F, "#333", "none");
      }
    }
  }
  void play(int seconds) {
    play(seconds, [] {});
  }

  void mark(throng::Vec3 point, float radius, const char* colour = "#080") {
    disc(marks_, point, radius, "none", colour);
  }

  /// Writes an SVG file, with the blend in red where it is above zero and in blue below.
  void draw(const throng::Blend& blend) const {
    if (path_.empty()) return;
    std::ofstream svg(path_);
    svg.precision(3);
    svg << R"(<svg xmlns="http://www.w3.org/2000/svg" width="576" viewBox="0 0 48 28">)"
        << R"(<rect width="48" height="28" fill="#f4f1e8"/>)";
    draw_heat(svg, influence().sample(blend.normalise(), {width, depth}).value());
    for (const throng::ObstacleId id : obstacles()) {
      const throng::Volume box = obstacle(id).value();
      svg << R"(<path d="M)" << box.base.x - box.half_x << ' ' << box.base.z - box.half_z << 'h'
          << 2 * box.half_x << 'v' << 2 * box.half_z << 'h' << -2 * box.half_x << R"(z" fill=")"
          << (box.height < 2 ? "#aaa" : "#444") << "\"/>\n";
    }
    svg << marks_.str();
    for (const throng::AgentInfo& one : agents()) {
      disc(svg, one.position, one.radius, def(one.id)->collision_layers == ours ? "#15c" : "#900",
           "#fff");
    }
    svg << "</svg>\n";
  }

 private:
  static throng::NavMesh make_floor() {
    const throng::Vec3 corners[] = {{0, 0, 0}, {0, 0, depth}, {width, 0, depth}, {width, 0, 0}};
    const std::uint32_t indices[] = {0, 1, 2, 3};
    const throng::PolygonDef polygon{0, 4};
    const throng::TileDef tile{{}, corners, indices, {&polygon, 1}};
    return throng::NavMesh::create({.agent_radius = 0.4F}, {&tile, 1}).value();
  }

  static void disc(std::ostream& svg, throng::Vec3 centre, float radius, const char* fill,
                   const char* rim) {
    svg.precision(3);
    svg << R"(<circle cx=")" << centre.x << R"(" cy=")" << centre.z << R"(" r=")" << radius
        << R"(" fill=")" << fill << R"(" stroke=")" << rim << "\" stroke-width=\".15\"/>\n";
  }

  /// One path for each of some shades. The values are from -1 to 1.
  static void draw_heat(std::ostream& svg, const std::vector<float>& values) {
    constexpr int shades = 8;
    for (int shade = -shades; shade <= shades; ++shade) {
      if (shade == 0) continue;
      svg << R"(<path fill=")" << (shade > 0 ? "#e42" : "#48f") << R"(" opacity=")"
          << 0.7 * std::abs(shade) / shades << R"(" d="M0 0)";
      for (std::size_t index = 0; index < values.size(); ++index) {
        if (std::lround(values[index] * shades) == shade)
          svg << 'M' << index % width << ' ' << index / width << "h1v1h-1z";
      }
      svg << "\"/>\n";
    }
  }

  std::string path_;
  std::ostringstream marks_;
};
