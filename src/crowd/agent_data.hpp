// What a crowd keeps for each agent. All of it is state, saved and hashed as bytes, so no struct
// here has padding.
#pragma once

#include <cstdint>

#include "crowd/corridor_pool.hpp"
#include "nav/funnel.hpp"
#include "nav/walls.hpp"
#include "throng/agent.hpp"

namespace throng::sim {

/// What moves a body.
enum class Drive : std::uint8_t {
  coast,     ///< Nothing: it brakes, and can be pushed.
  path,      ///< Its corridor.
  velocity,  ///< A velocity, held in `wanted` and `wanted_speed`.
  link,      ///< An off-mesh link. It touches nobody meanwhile.
  absent,    ///< It is off the mesh.
};

/// What parallel phases leave for the serial one at the end of the step.
namespace news {
inline constexpr std::uint8_t at_goal = 1;
inline constexpr std::uint8_t at_link = 2;
inline constexpr std::uint8_t in_narrows = 4;
inline constexpr std::uint8_t corridor_full = 8;
inline constexpr std::uint8_t corridor_lost = 16;
inline constexpr std::uint8_t displaced = 32;  ///< It has come to rest too far from its goal.
inline constexpr std::uint8_t hit_wall = 64;
}  // namespace news

namespace trait {
// The switches of `AgentDef`.
inline constexpr std::uint32_t anticipates = 1U << 0;
inline constexpr std::uint32_t avoids = 1U << 1;
inline constexpr std::uint32_t separates = 1U << 2;
inline constexpr std::uint32_t takes_shortcuts = 1U << 3;
inline constexpr std::uint32_t improves_topology = 1U << 4;
inline constexpr std::uint32_t takes_turns = 1U << 5;
inline constexpr std::uint32_t goes_round = 1U << 6;
inline constexpr std::uint32_t set_immovable = 1U << 7;
inline constexpr std::uint32_t host_moved = 1U << 8;
inline constexpr std::uint32_t holds_post = 1U << 9;
inline constexpr std::uint32_t manual_links = 1U << 10;
inline constexpr std::uint32_t immovable = set_immovable | host_moved;

// What follows from its settings and its situation.
inline constexpr std::uint32_t oversize = 1U << 11;       ///< Larger than the mesh was made for.
inline constexpr std::uint32_t packed = 1U << 12;         ///< At rest in a crowd round its goal.
inline constexpr std::uint32_t closes_in = 1U << 13;      ///< It walks right up to its quarry.
inline constexpr std::uint32_t near_solid = 1U << 14;     ///< It may touch an obstacle.
inline constexpr std::uint32_t narrow_ahead = 1U << 15;   ///< There may soon be no room to pass.
inline constexpr std::uint32_t has_turn = 1U << 16;       ///< It holds a passage.
inline constexpr std::uint32_t detours = 1U << 17;        ///< A `Detour` gives it its corners,
inline constexpr std::uint32_t aside = 1U << 18;          ///< which takes it out of another's way.
inline constexpr std::uint32_t way_unchecked = 1U << 19;  ///< For blockers.
inline constexpr std::uint32_t dodges_danger = 1U << 31;  ///< Danger decides its side for now.

// What stops it for a while, whatever drives it.
inline constexpr std::uint32_t paused = 1U << 20;
inline constexpr std::uint32_t knocked = 1U << 21;
inline constexpr std::uint32_t waits = 1U << 22;
inline constexpr std::uint32_t halted = paused | knocked | waits;
}  // namespace trait

/// A body that is this many times another's radius is a giant to it.
inline constexpr float giant_ratio = 2;

/// What every step needs of an agent. Bodies lie in one array, roughly in the order of their cells.
/// A removed agent's stays there, `absent` and with no slot, until they are next put in order.
struct alignas(64) Body {
  static constexpr std::uint8_t near_capacity = 10;
  /// A `near_count` that means that there is no list, and the grid is searched on every step.
  static constexpr std::uint8_t unlisted = 255;

  // What others read fits one cache line.
  nav::Place place;
  float y = 0;
  Vec2 velocity;
  float radius = 0;
  float height = 0;
  Vec2 wanted{0, 1};  ///< The unit direction that it would take if alone, or face if it stands.
  std::uint32_t layers = 1;
  std::uint32_t mask = 0;
  float mass = 1;
  float held_up = 0;  ///< Seconds for which it has made little progress.
  std::uint32_t traits = 0;
  std::int16_t priority = 0;
  Drive drive = Drive::coast;
  std::uint8_t wakeful = 0;  ///< Steps until it may sleep. At 0 it sleeps, and costs no work.

  std::uint32_t slot = none;  ///< Its handle's index, and its mind's.
  float wanted_speed = 0;
  float to_corner = 0;
  Vec2 corner;       ///< For one that the host moves, where it stood after the last step.
  Vec2 onward;       ///< The unit direction after the corner. Zero if there is no turn.
  float margin = 0;  ///< How wide to pass the corner: positive if that is on its right.
  float run_on = 0;  ///< How far past the corner it may be before it must have stopped.
  /// The turn from `wanted` that it chose to avoid others, scaled by its share of the wanted speed.
  Vec2 dodge{1, 0};
  float max_speed = 0;
  float acceleration = 0;
  float braking = 0;
  float inside = 0;    ///< It can move this far without leaving its polygon.
  float think_in = 0;  ///< Seconds until it next chooses a dodge.

  Vec2 facing{0, 1};
  float turn_speed = 0;
  std::uint16_t filter = 0;
  std::uint8_t thoughts = 0;  ///< Counts its turns to think, some of which do more.
  std::uint8_t near_count = unlisted;
  std::uint8_t news = 0;
  std::uint8_t corners_stale = 0;
  std::uint16_t spare = 0;
  std::uint32_t changed_in = 0;  ///< The last `State::frame` in which the host could see it change.
  /// The bodies that it may touch or follow before it next thinks.
  std::array<std::uint32_t, near_capacity> near{};

  bool has(std::uint32_t trait) const { return (traits & trait) != 0; }
  void set(std::uint32_t trait, bool on) { traits = on ? traits | trait : traits & ~trait; }
  bool walks() const {
    return (drive == Drive::path || drive == Drive::velocity) && !has(trait::halted);
  }
  bool on_floor() const { return drive <= Drive::velocity; }
  bool minds(const Body& other) const { return (mask & other.layers) != 0; }
  bool shares_floor(const Body& other) const {
    return other.y < y + height && y < other.y + other.height;
  }
  /// Whether it keeps its line, and the other makes way.
  bool outranks(const Body& other) const {
    if (other.has(trait::immovable) || !other.has(trait::avoids)) return false;
    if (has(trait::has_turn) && other.has(trait::waits)) return true;
    return priority != other.priority ? priority > other.priority
                                      : radius >= giant_ratio * other.radius;
  }
  /// Among equals in priority, it also keeps its line against one with far less of this.
  float bulk() const { return radius * radius * mass; }
  bool outweighs(const Body& other) const {
    return priority == other.priority && bulk() >= square(giant_ratio) * other.bulk() &&
           !other.has(trait::immovable);
  }
  Vec3 position() const { return lift(place.at, y); }
};
static_assert(sizeof(Body) == 192);

enum class OrderKind : std::uint32_t { nothing, move, chase, velocity };

/// Where an agent stops in relation to its goal or quarry.
enum class Placing : std::uint16_t { on_it, in_ring, behind, in_formation };

/// An order, or one leg of a route. The legs of a route share an id, and so does a group.
struct Order {
  OrderId id = 0;
  OrderKind kind = OrderKind::nothing;
  Vec3 point;  ///< The goal, the velocity, or a leash's post.
  AgentId quarry;
  float stop_distance = 0;
  float pass_distance = 0;  ///< Above zero for a leg that ends without stopping.
  float max_length = 0;
  Vec2 offset;  ///< In a formation or behind a leader. For a ring, the arc's direction.
  float arc = 0;
  float leash = 0;
  float pace = huge;  ///< The group's top speed,
  float width = 0;    ///< and the gap that its largest needs.
  Placing placing = Placing::on_it;
  std::uint8_t partial = 1;
  std::uint8_t ends_on_arrival = 1;
  std::uint32_t next = none;  ///< In `World::queued_orders`.
  std::uint32_t spare = 0;
};

/// What an agent needs only now and then. Minds stay where their handles point.
struct Mind {
  // What steering reads.
  CorridorSpan corridor;
  nav::CornerKind corner_kind = nav::CornerKind::end;
  nav::Place end;          ///< Where its corridor ends: the goal, or as near as it can get.
  Vec2 shortcut_tried_at;  ///< The corner that it last tried to cut.
  float shortcut_range = 0;
  std::uint32_t strays = 0;   ///< Polygons entered off its corridor since that was last improved.
  std::uint32_t body = none;  ///< `none` in a free slot.
  std::uint32_t generation = 0;
  AgentState state = AgentState::idle;
  std::uint32_t ticket = 0;  ///< Its request in the path queue, or 0.
  float rest_distance = 0;   ///< How far from `stop_point` it came to rest.

  // What thinking reads.
  std::uint32_t avoidance = 0;
  float neighbour_range = 0;
  float search_range = huge;  ///< The gap within which it has about ten neighbours.
  float pressed_for = 0;      ///< Seconds for which it has pressed on those who rest at its goal.
  Vec2 keep_right{1, 0};      ///< The turn that oncoming traffic gives it.
  Vec2 walls_centre{huge, huge};
  nav::Walls walls;
  float separation_weight = 0;

  Order order;

  std::uint64_t user_data = 0;
  nav::Place goal;  ///< Where it was sent.
  /// The settings that may be 0 for "derive it", as they were given.
  float given_braking = 0;
  float given_neighbour_range = 0;
  float given_shortcut_range = 0;
  float given_max_speed = 0;  ///< A group's pace can make the body's lower.
  /// Its own place near `end`, which it makes for once it sees it. Huge if it has none.
  Vec2 stand{huge, huge};
  std::uint32_t detour = none;  ///< In `World::detours`, while its body has that trait.
  std::uint32_t dead_ends = 0;  ///< Ways in a row that blockers have shut.
  std::uint32_t spare = 0;

  bool has_stand() const { return stand.x != huge; }
  Vec2 stop_point() const { return has_stand() ? stand : end.at; }
  float stop_distance() const { return has_stand() ? 0 : order.stop_distance; }
};

}  // namespace throng::sim
