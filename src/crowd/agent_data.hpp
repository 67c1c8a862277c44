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
inline constexpr std::uint8_t over_link = 4;
inline constexpr std::uint8_t corridor_full = 8;
inline constexpr std::uint8_t corridor_lost = 16;
inline constexpr std::uint8_t displaced = 32;  ///< It has come to rest too far from its goal.
}  // namespace news

/// The switches of `AgentDef`.
namespace trait {
inline constexpr std::uint16_t anticipates = 1;
inline constexpr std::uint16_t avoids = 2;
inline constexpr std::uint16_t separates = 4;
inline constexpr std::uint16_t takes_shortcuts = 8;
inline constexpr std::uint16_t improves_topology = 16;
inline constexpr std::uint16_t immovable = 64;
/// Its order is a chase. This one is not a setting.
inline constexpr std::uint16_t closes_in = 128;
/// It came to rest in a crowd round its goal. This one is not a setting.
inline constexpr std::uint16_t packed = 32;
}  // namespace trait

/// A body that is this many times another's radius is a giant to it.
inline constexpr float giant_ratio = 2;

/// What every step needs of an agent. Bodies lie in one array, roughly in the order of their cells.
/// A removed agent's stays there, `absent` and with no slot, until they are next put in order.
struct alignas(64) Body {
  static constexpr std::uint8_t near_capacity = 12;
  /// A `near_count` that means that there is no list, and the grid is searched on every step.
  static constexpr std::uint8_t unlisted = 255;

  // What others read fits one cache line.
  nav::Place place;
  float y = 0;
  Vec2 velocity;
  float radius = 0;
  float height = 0;
  Vec2 wanted{0, 1};  ///< The unit direction that it would take if it were alone.
  std::uint32_t layers = 1;
  std::uint32_t mask = 0;
  float mass = 1;
  float held_up = 0;  ///< Seconds for which it has made little progress.
  std::uint16_t traits = 0;
  std::int16_t priority = 0;
  Drive drive = Drive::coast;
  std::uint8_t wakeful = 0;  ///< Steps until it may sleep. At 0 it sleeps, and costs no work.
  std::uint8_t news = 0;
  std::uint8_t corners_stale = 0;

  std::uint32_t slot = none;  ///< Its handle's index, and its mind's.
  float wanted_speed = 0;
  float to_corner = 0;
  Vec2 corner;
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
  /// The bodies that it may touch or follow before it next thinks.
  std::array<std::uint32_t, near_capacity> near{};

  bool has(std::uint16_t trait) const { return (traits & trait) != 0; }
  bool walks() const { return drive == Drive::path || drive == Drive::velocity; }
  bool on_floor() const { return drive <= Drive::velocity; }
  bool minds(const Body& other) const { return (mask & other.layers) != 0; }
  bool shares_floor(const Body& other) const {
    return other.y < y + height && y < other.y + other.height;
  }
  /// Whether it keeps its line, and the other makes way.
  bool outranks(const Body& other) const {
    if (other.has(trait::immovable) || !other.has(trait::avoids)) return false;
    return priority != other.priority ? priority > other.priority
                                      : radius >= giant_ratio * other.radius;
  }
  Vec3 position() const { return lift(place.at, y); }
};
static_assert(sizeof(Body) == 192);

enum class OrderKind : std::uint32_t { nothing, move, chase, velocity };

/// An order, or one leg of a route. The legs of a route share an id.
struct Order {
  OrderId id = 0;
  OrderKind kind = OrderKind::nothing;
  Vec3 point;  ///< The goal, or the velocity.
  AgentId quarry;
  float stop_distance = 0;
  float pass_distance = 0;  ///< Above zero for a leg that ends without stopping.
  float max_length = 0;
  std::uint16_t partial = 1;
  std::uint16_t ends_on_arrival = 1;
  std::uint32_t next = none;  ///< In `World::queued_orders`.
  std::uint32_t spare = 0;
};

/// The crossing of an off-mesh link: to its entry, then to its exit.
struct Crossing {
  PolygonRef link = 0;
  Vec3 entry;
  Vec3 exit;
  nav::PolyIndex exit_poly = none;
  std::uint32_t entered = 0;
};

/// What an agent needs only now and then. Minds stay where their handles point.
struct alignas(64) Mind {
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
  float rest_distance = 0;   ///< How far from `end` it came to rest.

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
  Crossing crossing;
  std::uint64_t user_data = 0;
  nav::Place goal;  ///< Where it was sent.
  /// The settings that may be 0 for "derive it", as they were given.
  float given_braking = 0;
  float given_neighbour_range = 0;
  float given_shortcut_range = 0;
  std::array<std::uint32_t, 6> spare{};
};

}  // namespace throng::sim
