// Showing a mesh, a crowd or a map in the game's own renderer. Throng says what each shape means,
// and the game chooses how it looks.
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
  obstacle,         ///< A volume.
  cell,             ///< A square polygon with a layer's value there.
  source,           ///< A point that stamps a layer.
  agent,            ///< A volume: the body.
  facing,           ///< A line from an agent to its rim.
  velocity,         ///< A line from an agent to where one second takes it,
  wanted_velocity,  ///< to where it would with nobody about,
  chosen_velocity,  ///< and to where it has chosen to go among the others.
  velocity_sample,  ///< A point to which a candidate leads in one second. The value is its cost.
  corridor,         ///< A polygon that an agent has yet to cross.
  path,             ///< A line to the next corner, or from one corner to the next.
  corner,           ///< A point at which an agent turns, takes a link or stops.
  neighbour,        ///< A line from an agent to one that it minds. The value is their gap.
  near_wall,        ///< A line along a wall that an agent minds.
  danger_route,     ///< A line of a detour or an escape.
  danger_dodge,     ///< A line of a dodge: half a second of it.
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
  bool both_ways = false;  ///< Of a link.

  DoorId door;
  bool open = false;
  ObstacleId obstacle;

  LayerId layer;  ///< For cells and sources.
  SourceId source;

  float value = 0;
  /// The value on a scale for choosing a colour. A cell: over the layer's cap, from -1 to 1. A
  /// velocity sample: from 0 for the agent's cheapest to 1 for its dearest.
  float share = 0;
  std::uint64_t user_data = 0;  ///< The agent's, the source's or the link's.
};

/// The game overrides what it can draw. Every function, in later releases too, does nothing by
/// default. Points lie on the floor. A drawer must not change what it is drawing.
class DebugDrawer {
 public:
  virtual ~DebugDrawer() = default;

  virtual void point(Vec3 /*position*/, const DebugMeaning& /*meaning*/) {}
  virtual void line(Vec3 /*start*/, Vec3 /*end*/, const DebugMeaning& /*meaning*/) {}
  /// Convex from above. The corners are valid during the call.
  virtual void polygon(std::span<const Vec3> /*corners*/, const DebugMeaning& /*meaning*/) {}
  virtual void volume(const Volume& /*volume*/, const DebugMeaning& /*meaning*/) {}
  /// Comes after the last shape of each `debug_draw`.
  virtual void finish() {}
};

struct DebugDrawOptions {
  bool mesh = true;       ///< Floors, walls and links.
  bool barriers = true;   ///< Doors and obstacles.
  bool influence = true;  ///< Cells that are not 0, and sources.
  bool bodies = true;     ///< Agents, with their facing and velocity.

  // These cost far more for each agent than a step does, so choose the agents.
  bool paths = false;         ///< Corridors, paths and corners.
  bool surroundings = false;  ///< Neighbours and near walls.
  bool avoidance = false;     ///< Velocity samples, and the wanted and chosen velocities.
  bool danger_plans = false;

  std::optional<std::vector<AgentId>> agents;  ///< By default, all.
  std::optional<std::vector<LayerId>> layers;  ///< By default, all.
  /// Leaves out the agents that stand outside it, and the other shapes that do not reach into it.
  std::optional<Bounds> region;
  float ahead = 0;  ///< Shows the cells as they are foreseen this many seconds from now.
};

/// None of these affects a result. If the options are refused, nothing has been drawn.
Status debug_draw(const NavMesh& mesh, DebugDrawer& drawer, const DebugDrawOptions& options = {});
Status debug_draw(const InfluenceMap& map, DebugDrawer& drawer,
                  const DebugDrawOptions& options = {});
/// With its mesh and its map.
Status debug_draw(const Crowd& crowd, DebugDrawer& drawer, const DebugDrawOptions& options = {});

}  // namespace throng
