// A leash, which ties an attacker to a post, and the walk back there.
#pragma once

#include "crowd/orders/move.hpp"

namespace throng::sim {

struct Pursuer;

struct Leash {
  Status check() const;

  float length = 0;  ///< As a walk from the post. 0 means no leash.
  Vec3 post;
  bool goes_home = false;
};

/// What is left of an order whose leash has run out, if that leads home.
struct GoHome : Move {};

/// Ends the attack, or turns it home, if the walk back to the post is longer than its leash. It
/// searches only now and then.
void check_leash(Orders& orders, HotAgent& agent, Pursuer& pursuer);

}  // namespace throng::sim
