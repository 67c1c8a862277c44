// The rules of the battle. Throng moves everybody, and this decides who is sent where and who
// falls.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <random>
#include <throng/throng.hpp>
#include <vector>

namespace battle {

using namespace throng;

inline constexpr float half_length = 90;
inline constexpr float half_width = 60;
inline constexpr int ticks_a_second = 30;
inline constexpr Volume rocks[] = {{.base = {-22, 0, 14}, .radius = 2.5F},
                                   {.base = {21, 0, -16}, .half_x = 2, .half_z = 3, .yaw = 0.5F},
                                   {.base = {4, 0, 33}, .radius = 3},
                                   {.base = {-8, 0, -35}, .half_x = 4, .half_z = 1.5F}};

enum class Arm { infantry, archers, cavalry };
enum class Stance { advancing, holding, charging, fighting, routed };

struct Unit {
  int side = 0;  ///< 0 starts in the west, and 1 in the east.
  Arm arm = Arm::infantry;
  std::vector<AgentId> soldiers;
  std::size_t full_strength = 0;
  Stance stance = Stance::advancing;

  float forward() const { return side == 0 ? 1 : -1; }
};

inline float apart(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

class Battle {
 public:
  Battle() {
    for (const Volume& rock : rocks) crowd.add_obstacle(rock).value();
    for (const int side : {0, 1}) {
      const float x = side == 0 ? -1 : 1;
      for (const float z : {-12.0F, 12.0F}) {
        advance(raise(side, Arm::infantry, {60 * x, 0, z}, side == 0 ? 64 : 56), {7 * x, 0, z}, 16);
      }
      advance(raise(side, Arm::archers, {74 * x, 0, 0}, 40), {36 * x, 0, 0}, 20);
      // The riders go round the enemy's flank, and turn in toward its archers.
      const Unit& riders = raise(side, Arm::cavalry, {70 * x, 0, 46 * x}, 15);
      crowd
          .move_group(riders.soldiers, {-30 * x, 0, 40 * x},
                      {.speed = 4.5F, .shape = FormationShape::wedge})
          .value();
    }
  }

  void step() {
    crowd.step(1.0F / ticks_a_second);
    if (++tick % (ticks_a_second / 2) != 0) return;
    for (Unit& unit : units) command(unit);
    for (const Unit& unit : units) strike(unit);
    for (Unit& unit : units) {
      std::erase_if(unit.soldiers, [&](AgentId id) { return !crowd.contains(id); });
    }
  }

  /// Those of a side who are neither fallen nor routed.
  std::size_t strength(int side) const {
    std::size_t count = 0;
    for (const Unit& unit : units) {
      if (unit.side == side && unit.stance != Stance::routed) count += unit.soldiers.size();
    }
    return count;
  }

  Crowd crowd{make_field()};
  std::vector<Unit> units;
  int tick = 0;

 private:
  static NavMesh make_field() {
    const Vec3 corners[] = {{-half_length, 0, -half_width},
                            {-half_length, 0, half_width},
                            {half_length, 0, half_width},
                            {half_length, 0, -half_width}};
    const std::uint32_t indices[] = {0, 1, 2, 3};
    const PolygonDef polygon{0, 4};
    const TileDef tile{{}, corners, indices, {&polygon, 1}};
    return NavMesh::create({.agent_radius = 0.4F}, {&tile, 1}).value();
  }

  Unit& raise(int side, Arm arm, Vec3 centre, std::size_t count) {
    AgentDef def{.radius = 0.4F, .max_speed = 3, .turn_speed = 8, .user_data = units.size()};
    if (arm == Arm::cavalry) {
      def.radius = 0.8F;
      def.max_speed = 9;
      def.acceleration = 6;
      def.turn_radius = 3;
      def.reverse_speed = 1.5F;
    }
    Unit& unit = units.emplace_back(Unit{side, arm, {}, count});
    const std::size_t files = arm == Arm::cavalry ? 5 : 8;
    for (std::size_t k = 0; k < count; ++k) {
      const std::size_t rank = k / files;
      const float ahead = 4 * def.radius * (3 - static_cast<float>(rank));
      const float aside =
          4 * def.radius * (static_cast<float>(k % files) - static_cast<float>(files - 1) / 2);
      unit.soldiers.push_back(
          crowd.add({centre.x + ahead * unit.forward(), 0, centre.z + aside}, def).value());
      crowd.face(unit.soldiers.back(), {unit.forward(), 0, 0});
    }
    return unit;
  }

  void advance(const Unit& unit, Vec3 goal, std::uint32_t files) {
    crowd
        .move_group(
            unit.soldiers, goal,
            {.shape = FormationShape::line, .files = files, .facing = {unit.forward(), 0, 0}})
        .value();
  }

  Vec3 centre_of(const Unit& unit) const {
    Vec3 centre;
    for (const AgentId id : unit.soldiers) {
      centre.x += crowd.agent(id)->position.x / static_cast<float>(unit.soldiers.size());
      centre.z += crowd.agent(id)->position.z / static_cast<float>(unit.soldiers.size());
    }
    return centre;
  }

  /// The nearest soldier of the other side within a range. Routed ones count only if `any`.
  std::optional<AgentInfo> enemy_near(const Unit& unit, Vec3 point, float range, bool any = false) {
    crowd.find_agents({.base = point, .radius = range}, found_);
    std::optional<AgentInfo> nearest;
    for (const AgentId id : found_) {
      const AgentInfo other = *crowd.agent(id);
      const Unit& theirs = units[other.user_data];
      if (theirs.side == unit.side || (theirs.stance == Stance::routed && !any)) continue;
      if (!nearest || apart(other.position, point) < apart(nearest->position, point))
        nearest = other;
    }
    return nearest;
  }

  void command(Unit& unit) {
    if (unit.soldiers.empty() || unit.stance == Stance::routed) return;
    if (5 * unit.soldiers.size() < 2 * unit.full_strength) {
      unit.stance = Stance::routed;
      crowd.move_group(unit.soldiers, {-78 * unit.forward(), 0, centre_of(unit).z * 0.8F}).value();
      return;
    }
    const auto has_order = [&](AgentId id) { return crowd.agent(id)->order != 0; };
    const bool stands =
        4 * std::ranges::count_if(unit.soldiers, has_order) < std::ssize(unit.soldiers);
    if (unit.arm == Arm::cavalry) {
      if (stands) charge(unit);
    } else if (unit.arm == Arm::archers) {
      if (stands) unit.stance = Stance::holding;
    } else if (stands || unit.stance == Stance::fighting) {
      fight(unit);
    }
  }

  /// The wedge rides through the nearest enemy, and on beyond.
  void charge(Unit& unit) {
    const Vec3 from = centre_of(unit);
    const std::optional<AgentInfo> enemy = enemy_near(unit, from, 2 * half_length);
    if (!enemy) return;
    const Vec3 at = centre_of(units[enemy->user_data]);
    const float beyond = 1 + 22 / std::max(apart(from, at), 1.0F);
    const Vec3 goal{
        std::clamp(from.x + (at.x - from.x) * beyond, 20 - half_length, half_length - 20), 0,
        std::clamp(from.z + (at.z - from.z) * beyond, 20 - half_width, half_width - 20)};
    crowd.move_group(unit.soldiers, goal, {.shape = FormationShape::wedge}).value();
    unit.stance = Stance::charging;
  }

  /// Near the enemy each picks a foe. Further off, the unit forms up and marches on it.
  void fight(Unit& unit) {
    const Vec3 centre = centre_of(unit);
    const std::optional<AgentInfo> nearest = enemy_near(unit, centre, 2 * half_length);
    if (nearest && apart(nearest->position, centre) < 16) {
      unit.stance = Stance::fighting;
      for (const AgentId id : unit.soldiers) {
        const AgentInfo soldier = *crowd.agent(id);
        const std::optional<AgentInfo> foe = enemy_near(unit, soldier.position, 30);
        const bool is_engaged = soldier.order != 0 && soldier.state == AgentState::arrived;
        if (foe && !is_engaged) crowd.chase(id, foe->id, {.reach = 1.1F}).value();
      }
    } else if (nearest || unit.stance == Stance::fighting) {
      unit.stance = Stance::advancing;
      crowd
          .move_group(unit.soldiers, nearest ? halfway(centre, nearest->position) : centre,
                      {.shape = FormationShape::line, .files = 12})
          .value();
    }
  }

  static Vec3 halfway(Vec3 a, Vec3 b) { return {(a.x + b.x) / 2, 0, (a.z + b.z) / 2}; }

  void strike(const Unit& unit) {
    if (unit.stance == Stance::routed) return;
    for (const AgentId id : unit.soldiers) {
      const Result<AgentInfo> soldier = crowd.agent(id);
      if (!soldier) continue;
      const bool shoots = unit.stance == Stance::holding;
      const bool rides = unit.arm == Arm::cavalry && apart(soldier->velocity, {}) > 2;
      // Of a thousand blows or arrows, this many fell somebody.
      if (dice_() % 1000 >= (shoots ? 12U : rides ? 450U : 50U)) continue;
      const std::optional<AgentInfo> foe =
          enemy_near(unit, soldier->position, shoots ? 55 : soldier->radius + 0.8F, !shoots);
      // A rider takes three times as much to fell.
      if (foe && (units[foe->user_data].arm != Arm::cavalry || dice_() % 3 == 0))
        crowd.remove(foe->id);
    }
  }

  std::mt19937 dice_{1};
  std::vector<AgentId> found_;
};

}  // namespace battle
