// Debug drawing of a mesh, a crowd or a map in the game's own renderer. Throng says what each shape
// means, and the game chooses how it looks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "throng/crowd.hpp"

namespace throng {

/// What a shape stands for. Later releases may add kinds.
enum class DebugKind : std::uint32_t {
  floor,            ///< A polygon of the mesh.
  wall,             ///< A line along an edge of the floor.
  link,             ///< A line from an off-mesh link's start to its end.
  door,             ///< A polygon of a door.
  obstacle,         ///< The volume of an obstacle.
  cell,             ///< A square polygon with a layer's value there.
  source,           ///< A point that stamps a layer.
  agent,            ///< The cylinder of an agent.
  facing,           ///< A line from an agent's centre to its edge, along its facing.
  velocity,         ///< A line for one second of an agent's actual velocity.
  wanted_velocity,  ///< A line for one second of an agent's desired velocity.
  chosen_velocity,  ///< A line for one second of an agent's avoidance velocity.
  velocity_sample,  ///< A point one second along a candidate velocity. The value is its cost.
  corridor,         ///< A polygon that an agent has yet to cross.
  path,             ///< A line to the next corner, or from one corner to the next.
  corner,           ///< A point at which an agent turns, takes a link or stops.
  neighbour,        ///< A line from an agent to a neighbour. The value is their gap.
  near_wall,        ///< A line along a wall that is near an agent.
  danger_route,     ///< A line of a route around danger or away from it.
  danger_dodge,     ///< A line for half a second of a dodge.
};

/// Fields that do not apply to the kind keep their defaults.
struct DebugMeaning {
  DebugKind kind = DebugKind::floor;

  AgentId agent;  ///< For `agent` and the kinds after it.
  AgentState state = AgentState::idle;

  /// For floors, walls, links, doors and corridors. At a corner, the link that starts there.
  PolygonRef polygon = 0;
  std::uint32_t area = 0;
  std::uint32_t flags = 0;
  bool both_ways = false;  ///< Whether a link can be crossed in both directions.

  DoorId door;
  bool open = false;
  ObstacleId obstacle;

  LayerId layer;  ///< For cells and sources.
  SourceId source;

  float value = 0;
  /// The value, scaled for choosing a colour. For a cell, it is divided by the layer's cap, from -1
  /// to 1. For a velocity sample, it goes from 0 for the cheapest to 1 for the most costly.
  float share = 0;
  std::uint64_t user_data = 0;  ///< The user data of the agent, source or link.
};

/// The game overrides what it can draw. Every function, in later releases too, does nothing by
/// default. Points lie on the floor. A drawer must not change what it is drawing.
class DebugDrawer {
 public:
  virtual ~DebugDrawer() = default;

  virtual void point(Vec3 /*position*/, const DebugMeaning& /*meaning*/) {}
  virtual void line(Vec3 /*start*/, Vec3 /*end*/, const DebugMeaning& /*meaning*/) {}
  /// The polygon is convex from above. The corners are valid during the call.
  virtual void polygon(std::span<const Vec3> /*corners*/, const DebugMeaning& /*meaning*/) {}
  virtual void volume(const Volume& /*volume*/, const DebugMeaning& /*meaning*/) {}
  /// Called after the last shape of each `debug_draw`.
  virtual void finish() {}
};

struct DebugDrawOptions {
  bool mesh = true;       ///< Floors, walls and links.
  bool barriers = true;   ///< Doors and obstacles.
  bool influence = true;  ///< Cells that are not 0, and sources.
  bool bodies = true;     ///< Agents, with their facing and velocity.

  // The next four cost far more per agent than a step does, so limit them with `agents`.
  bool paths = false;         ///< Corridors, paths and corners.
  bool surroundings = false;  ///< Neighbours and near walls.
  bool avoidance = false;     ///< Velocity samples, and desired and avoidance velocities.
  bool danger_plans = false;

  std::optional<std::vector<AgentId>> agents;  ///< By default, all.
  std::optional<std::vector<LayerId>> layers;  ///< By default, all.
  /// Leaves out the agents that stand outside it, and the other shapes that do not reach into it.
  std::optional<Bounds> region;
  float ahead = 0;  ///< Shows the cells as predicted this many seconds from now.
};

/// Drawing never changes the simulation. If the options are refused, nothing is drawn.
Status debug_draw(const NavMesh& mesh, DebugDrawer& drawer, const DebugDrawOptions& options = {});
Status debug_draw(const InfluenceMap& map, DebugDrawer& drawer,
                  const DebugDrawOptions& options = {});
/// Draws the crowd together with its mesh and its influence map.
Status debug_draw(const Crowd& crowd, DebugDrawer& drawer, const DebugDrawOptions& options = {});

}  // namespace throng
