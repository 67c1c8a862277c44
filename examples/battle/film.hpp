// Records the battle as an SVG animation, which any browser plays.
#pragma once

#include <ostream>
#include <string>

#include "battle.hpp"

namespace battle {

class Film {
 public:
  static constexpr int frames_a_second = 5;

  void record(const Battle& game) {
    for (const AgentInfo& soldier : game.crowd.agents()) {
      if (figures_.size() <= soldier.id.index) figures_.resize(soldier.id.index + 1);
      Figure& figure = figures_[soldier.id.index];
      figure.unit = &game.units[soldier.user_data];
      figure.places += decimetres(soldier.position.x) + ' ' + decimetres(soldier.position.z) + ';';
      // The nearest equal angle, or it would spin round between two frames.
      const float degrees = std::atan2(soldier.facing.z, soldier.facing.x) * 57.296F;
      figure.angle += std::remainder(degrees - figure.angle, 360.0F);
      figure.angles += std::to_string(std::lround(figure.angle)) + ';';
      ++figure.frames;
    }
    ++frames_;
  }

  void write(std::ostream& svg) const {
    svg << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-900 -600 1800 1200'>\n"
        << "<rect x='-900' y='-600' width='1800' height='1200' fill='#dfe5c8'/>\n";
    for (const Volume& rock : rocks) {
      const float half_x = 10 * (rock.half_x + rock.radius);
      const float half_z = 10 * (rock.half_z + rock.radius);
      svg << "<rect fill='#8d8a80' x='" << -half_x << "' y='" << -half_z << "' width='"
          << 2 * half_x << "' height='" << 2 * half_z << "' rx='" << 10 * rock.radius
          << "' transform='translate(" << 10 * rock.base.x << ' ' << 10 * rock.base.z << ") rotate("
          << -57.296F * rock.yaw << ")'/>\n";
    }
    for (const Figure& figure : figures_) write(svg, figure);
    svg << "</svg>\n";
  }

 private:
  struct Figure {
    const Unit* unit = nullptr;
    std::string places;
    std::string angles;
    float angle = 0;
    int frames = 0;
  };

  static std::string decimetres(float metres) { return std::to_string(std::lround(10 * metres)); }

  void write(std::ostream& svg, const Figure& figure) const {
    const float seconds = static_cast<float>(figure.frames) / frames_a_second;
    const auto animate = [&](const char* type, const std::string& values) {
      svg << "<animateTransform attributeName='transform' additive='sum' fill='freeze' type='"
          << type << "' dur='" << seconds << "' values='" << values.substr(0, values.size() - 1)
          << "'/>";
    };
    const Arm arm = figure.unit->arm;
    svg << "<path fill='" << (figure.unit->side == 0 ? "#b5352b" : "#27579e") << "' d='"
        << (arm == Arm::cavalry   ? "M12 0 3 6-10 4V-4L3-6Z"
            : arm == Arm::archers ? "M5 0-3 4V-4Z"
                                  : "M4 4H-3V-4H4Z")
        << "'>";
    animate("translate", figure.places);
    animate("rotate", figure.angles);
    if (figure.frames < frames_)
      svg << "<set attributeName='opacity' to='.15' begin='" << seconds << "'/>";
    svg << "</path>\n";
  }

  std::vector<Figure> figures_;
  int frames_ = 0;
};

}  // namespace battle
