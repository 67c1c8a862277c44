// A zone of an online game, at 10 ticks a second: zone_server examples/market/market.obj [FILM.gif]
#include <cstdio>
#include <fstream>
#include <throng/io/film.hpp>
#include <throng/io/floor.hpp>

#include "zone.hpp"

namespace {

constexpr int tick_count = 50 * zone::tick_rate;

/// A film takes the level, and each body's size and colour, from a scene.
throng::io::Scene scene_of(const zone::Zone& game) {
  throng::io::Scene scene(game.crowd.mesh());
  scene.tick_rate = zone::tick_rate;
  scene.tick_count = tick_count;
  for (const zone::Hero& hero : game.heroes) {
    scene.agents.push_back({hero.client.trip.front(), game.crowd.def(hero.id).value()});
  }
  for (const zone::Camp& camp : zone::camps) scene.group_names.emplace_back(camp.name);
  for (const zone::Monster& monster : game.monsters) {
    const auto group = static_cast<std::uint32_t>(monster.camp - zone::camps.data());
    scene.agents.push_back({monster.home, {.radius = monster.breed.radius}, {}, group});
  }
  return scene;
}

throng::io::Frame frame_of(const zone::Zone& game) {
  throng::io::Frame frame{.tick = static_cast<std::uint32_t>(game.now)};
  const auto add = [&](throng::AgentId id) {
    frame.positions.push_back(id ? std::optional(game.crowd.agent(id)->position) : std::nullopt);
  };
  for (const zone::Hero& hero : game.heroes) add(hero.id);
  for (const zone::Monster& monster : game.monsters) add(monster.id);
  return frame;
}

int fail(const char* message) {
  std::fprintf(stderr, "%s\n", message);
  return 1;
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 2) return fail("usage: zone_server examples/market/market.obj [FILM.gif]");
  const auto level = throng::io::load_floor(arguments[1], {.settings = {.agent_radius = 0.4F}});
  if (!level) return fail(level.error().message.c_str());

  zone::Zone game(level->mesh);
  const throng::io::Scene scene = scene_of(game);
  throng::io::Film film = throng::io::Film::create(scene, {.sides = {"zone server"}}).value();
  while (game.now < tick_count) {
    game.tick();
    if (count > 2) film.record(frame_of(game));
  }

  const zone::Tally& tally = game.tally;
  std::printf(
      "%d strikes, %d by the boss; %d slain; %d went home; %zu updates a tick for %zu bodies\n",
      tally.strikes, tally.boss_strikes, tally.slain, tally.went_home, tally.updates / tick_count,
      scene.agents.size());
  if (count > 2 && !(std::ofstream(arguments[2], std::ios::binary) << film.gif().value())) {
    return fail("the film cannot be written");
  }
}
