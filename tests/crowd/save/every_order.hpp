// The crowd of the pinned files orders-N, so it must stay as it is.
#pragma once

#include "crowd/two_yards.hpp"
#include "throng/crowd.hpp"

namespace throng::test {

/// One agent has no default setting, and a queue of every kind of order with no default option.
/// The crowd is never stepped, so no change of movement changes it.
struct EveryOrder : Crowd {
  EveryOrder() : Crowd(TwoYards{}.mesh()) {
    const LayerId fire = *influence().add_layer({.name = "fire"});
    leader = *add({9, 0, 3});
    busy = *add({-9, 0, 1}, unusual_def());
    emit(busy, fire, Stamp::cone(3, 0.5F, 4)).value();
    avoid(busy, fire, 2);
    move_to(busy, {-5, 0, 5}, {1, 70, false, true}).value();
    follow_route(busy, std::array<Vec3, 2>{{{-6, 0, 2}, {7, 0, 8}}}, {2, 3, 80, false, true})
        .value();
    move_group(std::array{busy, leader}, {8, 0, 4}, {true, false, 90, false, true}).value();
    move_group(std::array{busy, leader}, {8, 0, -4}, {false, true, 95, true, true}).value();
    chase(busy, leader, {4, 50, true, 2, {0, 0, -3}, 25, Vec3{-8, 0, 6}, true, false, true})
        .value();
    chase(busy, leader, {.surround = false, .queue = true}).value();
    follow(busy, leader, {2, -1, true}).value();
    hold_velocity(busy, {1, 0, -2}, {true}).value();
    flee(busy, fire, {7, true}).value();
    engage(busy, leader, {3, 6, false, true}).value();
  }

  AgentDef unusual_def() {
    return {.radius = 0.75F,
            .height = 1.5F,
            .max_speed = 2.5F,
            .acceleration = 9,
            .braking = 20,
            .mass = 3,
            .neighbour_range = 4,
            .shortcut_range = 30,
            .separation_weight = 1.25F,
            .priority = -7,
            .collision_layers = 6,
            .collision_mask = 12,
            .turn_speed = 5,
            .filter = *add_filter({.include = 3, .exclude = 8}),
            .avoidance = *add_avoidance({.directions = 9, .horizon = 2}),
            .user_data = 0x0123456789abcdef,
            .anticipate_turns = false,
            .avoid_others = false,
            .separate = true,
            .take_shortcuts = false,
            .improve_topology = false,
            .take_turns = false,
            .go_round = false,
            .immovable = true,
            .holds_post = true,
            .manual_links = true};
  }

  AgentId leader;
  AgentId busy;
};

}  // namespace throng::test
