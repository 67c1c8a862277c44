// The game's rules: monsters idle, notice, chase, strike, go home, die and come back.
#pragma once

#include <utility>

#include "camps.hpp"
#include "clients.hpp"

namespace zone {

inline constexpr int tick_rate = 10;
inline constexpr float dt = 1.0F / tick_rate;

struct Monster {
  const Camp* camp = nullptr;
  Breed breed;
  throng::Vec3 home;
  throng::AgentId id;
  throng::OrderId attack = 0;  ///< It lasts until the monster is home again.
  bool evades = false;         ///< It is on its way home, and cannot be hurt.
  int health = 0;
  int next_strike = 0;  ///< These two are ticks.
  int respawn = 0;
};

struct Hero {
  Client client;
  throng::AgentId id;
  int next_strike = 0;
};

struct Tally {
  int strikes = 0;
  int boss_strikes = 0;
  int slain = 0;
  int went_home = 0;
  std::size_t updates = 0;  ///< Sent to the clients.
};

class Zone {
 public:
  explicit Zone(const throng::NavMesh& mesh) : crowd(mesh) {
    for (const Client& client : clients) {
      const throng::AgentDef def{.radius = 0.5F,
                                 .collision_layers = player_layer,
                                 .collision_mask = monster_layer,
                                 .host_moved = true};
      heroes.push_back({client, crowd.add(client.trip.front(), def).value()});
    }
    for (const Camp& camp : camps) {
      for (const Breed& breed : camp.members) {
        const throng::Vec3 home =
            mesh.random_point_near(camp.points[0], 4, monsters.size()).value().position;
        monsters.push_back({&camp, breed, home});
      }
    }
  }

  void tick() {
    for (Monster& monster : monsters) {
      if (!monster.id && now >= monster.respawn) spawn(monster);
    }
    if (now % ticks_between_packets == 0) {
      for (Hero& hero : heroes) take_packet(hero);
    }
    crowd.step(dt);
    for (const throng::Event& event : crowd.events()) react(event);
    for (Monster& monster : monsters) strike(monster);
    for (Hero& hero : heroes) strike(hero);

    crowd.find_changed(found_);
    tally.updates += found_.size();
    ++now;
  }

  throng::Crowd crowd;
  std::vector<Hero> heroes;
  std::vector<Monster> monsters;
  Tally tally;
  int now = 0;

 private:
  static constexpr int ticks_between_packets = tick_rate / 2;

  void spawn(Monster& monster) {
    const Breed& breed = monster.breed;
    monster.health = breed.health;
    monster.id = crowd
                     .add(monster.home,
                          {.radius = breed.radius,
                           .max_speed = breed.run_speed,
                           .priority = breed.priority,
                           .collision_layers = monster_layer,
                           .turn_speed = 8,
                           .user_data = static_cast<std::uint64_t>(&monster - monsters.data())})
                     .value();
    crowd.watch(monster.id,
                {.range = 8, .mask = player_layer, .view_angle = monster.camp->view_angle});
    idle(monster);
  }

  void idle(Monster& monster) {
    monster.attack = 0;
    monster.evades = false;
    const std::vector<throng::Vec3>& points = monster.camp->points;
    if (points.size() == 1) {
      crowd.wander(monster.id, points[0], {.range = 5, .speed = 1.1F});
    } else {
      crowd.patrol(monster.id, points,
                   {.to_and_fro = points.size() == 3, .from_nearest = true, .speed = 1.6F});
    }
  }

  void attack(Monster& monster, throng::AgentId target) {
    constexpr float leash = 20;
    const Breed& breed = monster.breed;
    monster.attack = breed.min_range > 0
                         ? *crowd.engage(monster.id, target,
                                         {.min_range = breed.min_range,
                                          .max_range = breed.reach,
                                          .leash = leash,
                                          .go_home = true})
                         : *crowd.chase(monster.id, target,
                                        {.reach = breed.reach, .leash = leash, .go_home = true});
  }

  void alert(const Camp& camp, throng::AgentId intruder) {
    for (Monster& monster : monsters) {
      if (monster.id && monster.camp == &camp && monster.attack == 0) attack(monster, intruder);
    }
  }

  /// Only monsters watch and have orders, so every event is a monster's.
  void react(const throng::Event& event) {
    Monster& monster = monsters[event.user_data];
    if (event.agent != monster.id) return;
    if (event.type == throng::EventType::noticed) {
      alert(*monster.camp, event.other);
    } else if (event.type == throng::EventType::turned_home) {
      monster.evades = true;
    } else if (throng::ends_order(event.type) && event.order == monster.attack) {
      tally.went_home += monster.evades ? 1 : 0;
      monster.health = monster.breed.health;
      idle(monster);
    }
  }

  /// Under an attack, `arrived` means within reach.
  void strike(Monster& monster) {
    if (!monster.id || monster.attack == 0 || now < monster.next_strike) return;
    if (crowd.agent(monster.id)->state != throng::AgentState::arrived) return;
    monster.next_strike = now + tick_rate;
    ++tally.strikes;
    tally.boss_strikes += monster.breed.priority > 0 ? 1 : 0;
  }

  /// Null if no monster that can be hurt is near enough.
  Monster* victim_of(const Hero& hero) {
    if (!hero.client.fights) return nullptr;
    crowd.find_agents({.base = crowd.agent(hero.id)->position, .radius = 2}, found_,
                      {monster_layer, true});
    Monster* weakest = nullptr;
    for (const throng::AgentId id : found_) {
      Monster& monster = monsters[crowd.agent(id)->user_data];
      if (!monster.evades && (weakest == nullptr || monster.health < weakest->health))
        weakest = &monster;
    }
    return weakest;
  }

  void strike(Hero& hero) {
    Monster* victim = now >= hero.next_strike ? victim_of(hero) : nullptr;
    if (victim == nullptr) return;
    hero.next_strike = now + 7 * tick_rate / 10;
    alert(*victim->camp, hero.id);
    if (--victim->health > 0) return;
    crowd.remove(std::exchange(victim->id, {}));
    victim->respawn = now + 60 * tick_rate;
    ++tally.slain;
  }

  /// Monsters block a player's move. Between packets, the crowd moves the body on by itself.
  void take_packet(Hero& hero) {
    constexpr float seconds = ticks_between_packets * dt;
    const throng::Vec3 at = crowd.agent(hero.id)->position;
    const throng::Vec3 wanted =
        victim_of(hero) != nullptr ? at : hero.client.steer(crowd, at, seconds);
    const throng::Vec3 allowed = crowd.slide(hero.id, wanted).value().end.position;
    crowd.set_velocity(hero.id, {(allowed.x - at.x) / seconds, 0, (allowed.z - at.z) / seconds});
  }

  std::vector<throng::AgentId> found_;
};

}  // namespace zone
