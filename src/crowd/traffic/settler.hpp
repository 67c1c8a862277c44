// Serving the parties to the crushes of one district. priority.hpp has the method.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// A fellow who heads at an agent within this angle merges with it, and does not follow it.
inline constexpr float merging_cosine = -0.5F;

/// Which district each point belongs to: stripes that run along x take turns.
struct Stripes {
  std::uint32_t district_at(Vec2 point) const {
    return count == 1 ? 0 : GridLevel::line(point.z * per_length + shift) % count;
  }

  std::uint32_t count = 1;
  float per_length = 0;
  float shift = 0;
};

/// Members of a formation have a slot each, and let each other by like strangers. So does a
/// pack for one who would else have to rest in a passage, and a pursuer for one who is greater or
/// whose slot lies further in.
bool are_pack_mates(const Traffic& traffic, const HotAgent& agent, const HotAgent& other);

/// Makes the district's parties from its seeds, and gives them their rulings. It writes only the
/// district, and its agents' `Motion::ruling_of`, which then numbers the parties. It allocates
/// nothing: if the district lacks room, it undoes that and leaves `is_settled` false.
void settle_district(Traffic& traffic, const Stripes& stripes, std::uint32_t number);

}  // namespace throng::sim
