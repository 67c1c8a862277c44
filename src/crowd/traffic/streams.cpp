#include "crowd/traffic/streams.hpp"

#include "nav/walk.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t updates_between_looks = 12;
// The rest is in radii. Others are counted in a row of squares with this side, up to the first that
// is empty.
constexpr float square_side = 8;
constexpr int most_squares = 16;
// The distance between centres at which a stream flows freely.
constexpr float free_spacing = 3;
// A stream is not spread over less floor than this, nor by less than this.
constexpr float least_room = 16;
constexpr float least_shift = 1;
// An agent looks this many squares ahead for a pack, which has at least this many in one.
constexpr float squares_ahead = 3;
constexpr float pack_count = 5;
// After this many seconds of stuck time, it makes for its corner again.
constexpr float via_patience = 1.5F;
// Above this share of its top speed toward its via point, no wall is in the way.
constexpr float on_course_share = 0.8F;
// The line across a turn leans toward the way in, so that it is not endless in a hairpin.
constexpr float inbound_weight = 1.3F;
// A stream closes up to this share of its width at a waypoint.
constexpr float waypoint_share = 0.75F;
// An agent tries this many other sides of its own pack. Without a limit, it can circle for ever.
constexpr std::uint16_t most_sides = 2;
// Headings within this angle belong to one stream.
constexpr float stream_cosine = 0.7F;

struct Via {
  Vec2 at;
  Vec2 through;  ///< The unit direction in which it is passed.
};

/// What a row of squares holds.
struct Row {
  float area = 0;    ///< The sum of the squared radii.
  float extent = 0;  ///< How far along the row the last body reaches.
};

class Survey {
 public:
  Survey(const Traffic& traffic, const HotAgent& agent)
      : traffic_(traffic),
        grid_(traffic.space.grid),
        agent_(agent),
        route_(traffic.routing.route(agent)),
        rules_(traffic.space.footing(agent)),
        side_(square_side * agent.radius) {}

  std::optional<Via> around_pack() const {
    const Vec2 ahead = agent_.intent.heading;
    const auto rests = [&](std::uint32_t entry) {
      // The grid still shows as standing those who have set off in this step.
      return grid_.stands(entry) && !agent_of(entry).walks() && !shares_goal(entry) &&
             traffic_.store.state(agent_of(entry)) != AgentState::planning;
    };
    const float along = (agent_.stuck_time > 0 ? 0.5F : squares_ahead) * side_;
    const Vec2 middle = agent_.place.at + ahead * along;
    if (along + side_ > agent_.intent.distance ||
        count_square(middle, ahead, rests).area < pack_count * square(agent_.radius)) {
      return std::nullopt;
    }
    // Its first square is seldom its widest.
    const auto edge = [&](Vec2 side) {
      return std::max(count_row(middle, side, rests).extent,
                      count_row(middle + ahead * side_, side, rests).extent);
    };
    const Vec2 right = right_of(ahead);
    std::array<float, 2> shifts{edge(right), -edge(-right)};
    if (shifts[0] > -shifts[1]) std::swap(shifts[0], shifts[1]);
    for (const float shift : shifts) {
      const Vec2 at = middle + right * (shift + std::copysign(2 * agent_.radius, shift));
      const nav::Ray ray = nav::raycast(traffic_.mesh, rules_, agent_.place, at);
      if (ray.reached() && sees(ray.end, at + ahead * side_)) return Via{at, ahead};
    }
    return std::nullopt;
  }

  std::optional<Via> around_corner() const {
    const auto is_fellow = [&](std::uint32_t entry) {
      return dot(grid_.heading_of(entry), agent_.intent.heading) > stream_cosine;
    };
    // Beside a door there is plenty of room, but all must come together to pass it.
    const float least = least_room * agent_.radius;
    if (traffic_.routing.narrowest_ahead(agent_) < least) return std::nullopt;
    const float outward = agent_.corner.margin > 0 ? -1 : 1;
    const Vec2 outside = right_of(agent_.intent.heading) * outward;
    const float inner = width_of(-outside, is_fellow);
    if (inner < least_shift * agent_.radius) return std::nullopt;
    const Vec2 through = across_turn(agent_.corner.onward);
    const Vec2 out = right_of(through) * outward;
    // A corridor can also bend at a vertex in the open floor, until a shortcut is found.
    const Vec2 inside = unit_or(agent_.corner.onward - agent_.intent.heading, -out);
    if (sees(agent_.place, agent_.corner.at + inside * agent_.radius)) return std::nullopt;
    const float stretch = 1 / dot(through, agent_.intent.heading);
    const float margin = std::fabs(agent_.corner.margin);
    const Vec2 pivot = agent_.corner.at + out * margin;
    const float abreast = inner + width_of(outside, is_fellow);
    // The ends of a horde are narrower than its middle. They spread as wide, or its inner lanes
    // would be the fullest.
    float whole = abreast;
    if (abreast > least) {
      const Vec2 ahead = agent_.intent.heading;
      whole = std::max(whole, width_of(ahead, is_fellow) + width_of(-ahead, is_fellow));
    }
    const float room = room_at(pivot, out, std::max(whole * stretch, least) + agent_.radius);
    if (room < least) return std::nullopt;
    const float shift = inner / abreast * std::min(room - agent_.radius, whole * stretch);
    return Via{pivot + out * shift, through};
  }

  std::optional<Via> past_waypoint() const {
    const auto is_fellow = [&](std::uint32_t entry) {
      return !grid_.stands(entry) && shares_goal(entry);
    };
    const Vec2 right = right_of(agent_.intent.heading);
    const float on_left = width_of(-right, is_fellow);
    const float on_right = width_of(right, is_fellow);
    if (on_left + on_right < least_shift * agent_.radius) return std::nullopt;
    const Vec2 through =
        across_turn(unit_or(traffic_.routing.terms(agent_).next_goal - route_.end.at, {}));
    const Vec2 out = right_of(through) * (on_left > on_right ? 1 : -1);
    const float shift =
        waypoint_share * std::fabs(on_left - on_right) / (2 * dot(through, agent_.intent.heading));
    return Via{route_.end.at + out * room_at(route_.end.at, out, shift), through};
  }

  /// A pack grows toward where its members come from, unless they make for its thinner sides.
  std::optional<Via> beside_own_pack() const {
    const auto rests = [&](std::uint32_t entry) {
      return grid_.stands(entry) && shares_goal(entry);
    };
    if (agent_.intent.distance > most_squares * side_ || traffic_.routing.stop_distance(agent_) > 0)
      return std::nullopt;
    const Vec2 goal = route_.end.at;
    const Vec2 ahead = agent_.intent.heading;
    const float front = count_row(goal, -ahead, rests).extent;
    if (front < side_ || agent_.intent.distance > front + side_) return std::nullopt;
    const float on_right = count_row(goal, right_of(ahead), rests).extent;
    const float on_left = count_row(goal, -right_of(ahead), rests).extent;
    if (front - std::min(on_left, on_right) < 2 * agent_.radius) return std::nullopt;
    const Vec2 out = unit_or(right_of(ahead) * (on_right < on_left ? 1 : -1) - ahead * 0.5F, ahead);
    const Vec2 at = goal + out * (front + agent_.radius);
    return Via{at, unit_or(at - agent_.place.at, ahead)};
  }

  bool can_walk_to(const Via& via) const {
    return dot(via.at - agent_.place.at, via.through) > 0 && sees(agent_.place, via.at);
  }

 private:
  const HotAgent& agent_of(std::uint32_t entry) const {
    return traffic_.store.hot[grid_.index[entry]];
  }

  bool shares_goal(std::uint32_t entry) const {
    return traffic_.routing.share_goal(agent_, agent_of(entry));
  }

  bool sees(nav::Place from, Vec2 to) const {
    return nav::raycast(traffic_.mesh, rules_, from, to).reached();
  }

  /// How far the floor goes on from a point in sight, up to `most`.
  float room_at(Vec2 point, Vec2 direction, float most) const {
    const nav::Ray there = nav::raycast(traffic_.mesh, rules_, agent_.place, point);
    if (distance(there.end.at, point) > agent_.radius) return 0;
    return most * nav::raycast(traffic_.mesh, rules_, there.end, point + direction * most).fraction;
  }

  Vec2 across_turn(Vec2 onward) const {
    return unit_or(agent_.intent.heading * inbound_weight + onward, agent_.intent.heading);
  }

  template <class Counts>
  Row count_square(Vec2 middle, Vec2 axis, Counts counts) const {
    const float half = side_ / 2;
    const float reach = half * (std::fabs(axis.x) + std::fabs(axis.z));
    Row row;
    grid_.each_entry(middle, {reach, reach}, [&](std::uint32_t entry) {
      const Vec2 offset = grid_.centre_of(entry) - middle;
      const bool inside =
          (std::fabs(dot(offset, axis)) < half) && (std::fabs(cross(offset, axis)) < half);
      if (!inside || !counts(entry) || !grid_.is_solid_to(agent_, entry)) return;
      if (&agent_of(entry) == &agent_) return;
      row.area += square(grid_.radius[entry]);
      row.extent = std::max(row.extent, half + dot(offset, axis) + grid_.radius[entry]);
    });
    return row;
  }

  template <class Counts>
  Row count_row(Vec2 from, Vec2 axis, Counts counts) const {
    Row row;
    for (int k = 0; k < most_squares; ++k) {
      const float start = static_cast<float>(k) * side_;
      const Row part = count_square(from + axis * (start + side_ / 2), axis, counts);
      if (part.area == 0) break;
      row = {row.area + part.area, start + part.extent};
    }
    return row;
  }

  /// The width that those abreast of the agent, on one side, need.
  template <class Counts>
  float width_of(Vec2 side, Counts counts) const {
    return count_row(agent_.place.at, side, counts).area * square(free_spacing) / side_;
  }

  const Traffic& traffic_;
  const ProximityGrid& grid_;
  const HotAgent& agent_;
  const Route& route_;
  nav::Rules rules_;
  float side_;
};

}  // namespace

void keep_width(Traffic& traffic, HotAgent& agent) {
  if (agent.update_count % updates_between_looks != 1 || !agent.has(flag::avoids)) return;
  if (agent.has(flag::overridden | flag::has_slot | flag::has_turn | flag::pursues | flag::vehicle |
                flag::marches))
    return;
  const bool on_course =
      dot(agent.velocity, agent.intent.heading) > on_course_share * agent.max_speed;
  if (agent.has(flag::has_via) && on_course) return;
  const Route& route = traffic.routing.route(agent);
  if (route.is_coarse != 0) return;
  const Survey survey(traffic, agent);
  if (agent.has(flag::has_via)) {
    const Via via{agent.corner.at, agent.corner.onward};
    if (agent.stuck_time > via_patience || !survey.can_walk_to(via)) agent.drop_via();
    return;
  }
  std::uint32_t kind = flag::via_on_way;
  std::optional<Via> via = agent.has(flag::goes_around) ? survey.around_pack() : std::nullopt;
  if (!via && route.corner_kind == nav::CornerKind::turn) {
    via = survey.around_corner();
  } else if (!via && route.corner_kind == nav::CornerKind::end) {
    if (traffic.routing.terms(agent).leads_on()) {
      kind = flag::via_at_goal;
      via = survey.past_waypoint();
    } else if (std::uint16_t& tried = traffic.progress[agent.handle].sides_tried;
               tried < most_sides) {
      via = survey.beside_own_pack();
      if (via) ++tried;
    }
  }
  if (!via || !survey.can_walk_to(*via)) return;
  agent.corner = {.at = via->at, .onward = via->through, .run_on = huge};
  agent.set(kind, true);
}

}  // namespace throng::sim
