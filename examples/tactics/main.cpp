// Recipes for influence maps. Each one checks what it promises.
//
// With a folder's name, it also draws each as SVG.
#include <cstdio>
#include <string>

#include "battlefield.hpp"

using namespace throng;

namespace {

constexpr std::uint32_t ours = Battlefield::ours;
constexpr std::uint32_t theirs = Battlefield::theirs;

LayerId add_army(Battlefield& field, std::uint32_t side, const std::vector<Vec3>& places,
                 const Stamp& stamp, const LayerDef& def = {.cap = 40}) {
  const LayerId layer = field.influence().add_layer(def).value();
  for (const Vec3 place : places) field.emit(field.soldier(side, place), layer, stamp).value();
  field.influence().refresh();
  return layer;
}

std::vector<Vec3> rank_of(Vec3 first, Vec3 step, int count) {
  std::vector<Vec3> places{first};
  while (std::ssize(places) < count)
    places.push_back({places.back().x + step.x, 0, places.back().z + step.z});
  return places;
}

/// Both sides are strong on the front line, so the lesser of the two peaks there.
bool front_line(Battlefield& field) {
  const LayerId blue =
      add_army(field, ours, rank_of({14, 0, 3}, {1, 0, 3}, 8), Stamp::disc(12, 10));
  const LayerId red =
      add_army(field, theirs, rank_of({26, 0, 3}, {1, 0, 3}, 8), Stamp::disc(12, 10));
  const Blend contested = Blend(blue).minimum(red);
  const auto line =
      field.influence()
          .best_spots(contested, {24, 0, 14}, 6, {.highest = true, .spacing = 4, .cast_range = 30})
          .value();

  for (const Spot& spot : line) field.mark(spot.position, 0.6F);
  field.draw(Blend(red).plus(blue, -1));
  return line.size() == 6 && std::ranges::all_of(line, [](const Spot& spot) {
           return std::fabs(spot.position.x - (19 + spot.position.z / 3)) < 1.5F;
         });
}

/// Each stamps 1 wherever a blast would hit it. A stamp snaps to its cell, so it is made smaller
/// for enemies and larger for friends by half a cell's diagonal.
bool area_spell(Battlefield& field) {
  constexpr float blast = 4;
  const float slack = 0.71F * field.influence().cell_size();
  const LayerDef counts{.cap = 100, .refresh = 0, .predict = 0, .spread = Spread::straight};
  std::vector<Vec3> horde = rank_of({24, 0, 5}, {0.9F, 0, 0.8F}, 5);
  for (const float x : {19.0F, 20.5F})
    std::ranges::copy(rank_of({x, 0, 19}, {0.3F, 0, 1.3F}, 3), std::back_inserter(horde));
  const LayerId hits =
      add_army(field, theirs, horde, Stamp::disc(blast - slack, 1, Falloff::constant), counts);
  const Vec3 caster{8, 0, 12};
  const LayerId friends = add_army(field, ours, {caster, {20, 0, 20.5F}},
                                   Stamp::disc(blast + slack, 1, Falloff::constant), counts);
  const Spot aim =
      field.influence()
          .best_spot(Blend(hits).plus(friends, -10), caster, {.highest = true, .cast_range = 20})
          .value();

  field.mark(aim.position, blast);
  field.draw(Blend(hits).plus(friends, -2));
  const auto is_hit = [&](Vec3 point) { return apart(point, aim.position) <= blast; };
  return aim.value == 5 && std::ranges::count_if(horde, is_hit) >= 5 && !is_hit({20, 0, 20.5F});
}

/// The calmest spot is behind the enemy's line. The danger on the way there rules it out.
bool retreat(Battlefield& field) {
  const LayerId swords =
      add_army(field, theirs, rank_of({26, 0, 1}, {0, 0, 2.9F}, 10), Stamp::disc(5, 10));
  InfluenceMap& map = field.influence();
  const LayerId arrows = map.add_layer().value();
  map.add_source(arrows, {26, 0, 14}, Stamp::cone(26, 1.55F, 8), {.motion = {.facing = {-1, 0, 0}}})
      .value();
  map.refresh();
  const Blend danger = Blend(swords).plus(arrows);
  const Vec3 from{21, 0, 14};
  const Spot rash = map.best_spot(danger, from, {.walk_distance = 12}).value();
  const Spot spot =
      map.best_spot(danger, from, {.walk_distance = 12, .exposure_cost = 1, .danger = swords})
          .value();

  field.soldier(ours, from);
  field.mark(rash.position, 0.8F, "#000");
  field.mark(spot.position, 0.8F);
  field.draw(danger);
  return rash.position.x > 26 && spot.position.x < 15;
}

/// A spot that hides one who crouches, and from which one who stands can shoot.
bool cover(Battlefield& field) {
  field.add_obstacle({.base = {28, 0, 9}, .height = 4, .half_x = 1, .half_z = 2}).value();
  field.add_obstacle({.base = {26, 0, 19}, .height = 1.3F, .half_x = 0.3F, .half_z = 2.5F}).value();
  const Vec3 sniper{5, 0, 14};
  const LayerId view =
      add_army(field, theirs, {sniper}, Stamp::disc(60, 1), {.spread = Spread::sight});
  const InfluenceMap& map = field.influence();
  const Vec3 from{33, 0, 12.5F};
  const auto spots =
      map.best_spots(
             Blend(view, 0), from, 100,
             {.walk_distance = 15, .target = sniper, .sight = SightRule::hidden, .height = 1})
          .value();
  const auto post = std::ranges::find_if(
      spots, [&](const Spot& spot) { return *map.sees(spot.position, sniper); });
  if (post == spots.end()) return false;

  field.soldier(ours, from);
  field.mark(post->position, 0.8F);
  field.draw(view);
  return post->position.x > 26 && post->position.z > 16.5F;
}

/// A spot within range that is out of the enemy's view, and a way there that keeps out of it too.
bool flank(Battlefield& field) {
  const AgentId guard = field.soldier(theirs, {30, 0, 16});
  const LayerId view = field.influence().add_layer().value();
  field.face(guard, {-1, 0, 0});
  field.emit(guard, view, Stamp::cone(13, 1.2F, 10, Falloff::constant)).value();
  field.play(1);
  const AgentId rogue = field.soldier(ours, {8, 0, 14});
  const SpotOptions beside{.walk_distance = 45,
                           .distance_cost = 0.01F,
                           .target = field.at(guard),
                           .min_range = 4,
                           .max_range = 6,
                           .sight = SightRule::visible,
                           .exposure_cost = 1};
  const Spot spot = field.influence().best_spot(view, field.at(rogue), beside).value();
  field.avoid(rogue, view);
  field.move_to(rogue, spot.position).value();

  bool was_seen = false;
  field.play(14,
             [&] { was_seen = was_seen || *field.influence().value(view, field.at(rogue)) > 0; });
  field.draw(view);
  return !was_seen && apart(field.at(rogue), field.at(guard)) < 6.5F;
}

/// Each tower stamps its range from within. Creeps who avoid the layer take the longer lane.
bool safer_lane(Battlefield& field) {
  field.add_obstacle({.base = {24, 0, 14}, .half_x = 12, .half_z = 6}).value();
  const LayerId fire = field.influence().add_layer({.spread = Spread::straight}).value();
  for (const Vec3 tower : {Vec3{18, 0, 1.5F}, Vec3{30, 0, 1.5F}, Vec3{24, 0, 26.5F}}) {
    field.add_obstacle({.base = tower, .height = 6, .half_x = 1, .half_z = 1}).value();
    field.influence().add_source(fire, tower, Stamp::disc(8, 4, Falloff::constant)).value();
  }
  for (const Vec3 start : rank_of({2, 0, 5}, {0, 0, 1.5F}, 4)) {
    const AgentId creep = field.soldier(ours, start);
    field.avoid(creep, fire);
    field.move_to(creep, {46, 0, start.z}).value();
  }

  bool took_top_lane = false;
  field.play(22, [&] {
    for (const AgentInfo& creep : field.agents()) {
      took_top_lane =
          took_top_lane || (std::fabs(creep.position.x - 24) < 2 && creep.position.z < 14);
    }
  });
  field.draw(fire);
  return !took_top_lane && std::ranges::all_of(field.agents(), [](const AgentInfo& creep) {
    return creep.position.x > 44;
  });
}

/// Each attacks if its side is the stronger where the fight would be.
bool attack_or_flee(Battlefield& field) {
  const Stamp power = Stamp::disc(14, 5);
  const LayerId blue = add_army(field, ours, {{9, 0, 4}, {9, 0, 6}, {9, 0, 8}, {22, 0, 22}}, power);
  const LayerId red =
      add_army(field, theirs, {{15, 0, 6}, {28, 0, 20}, {28, 0, 22}, {28, 0, 24}}, power);
  std::vector<AgentId> fleeing;
  std::vector<AgentId> enemies;
  for (const AgentInfo& soldier : field.agents()) {
    field.find_agents({.base = soldier.position, .radius = 8}, enemies, {.collision_mask = theirs});
    if (field.def(soldier.id)->collision_layers != ours || enemies.empty()) continue;
    if (*field.influence().value(Blend(blue).plus(red, -1), field.at(enemies.front())) > 0) {
      field.chase(soldier.id, enemies.front()).value();
    } else {
      field.flee(soldier.id, red).value();
      fleeing.push_back(soldier.id);
    }
  }

  field.play(3);
  field.draw(Blend(red).plus(blue, -1));
  return fleeing.size() == 1 && apart(field.at(fleeing.front()), {28, 0, 22}) > 10;
}

}  // namespace

int main(int argc, char** argv) {
  const std::pair<std::string, bool (*)(Battlefield&)> recipes[] = {
      {"front-line", front_line},
      {"area-spell", area_spell},
      {"retreat", retreat},
      {"cover", cover},
      {"flank", flank},
      {"safer-lane", safer_lane},
      {"attack-or-flee", attack_or_flee}};
  int failures = 0;
  for (const auto& [name, recipe] : recipes) {
    Battlefield field(argc > 1 ? argv[1] + ("/" + name + ".svg") : "");
    const bool holds = recipe(field);
    std::printf("%-15s %s\n", name.c_str(), holds ? "holds" : "FAILS");
    failures += holds ? 0 : 1;
  }
  return failures;
}
