// Debug drawing: the mesh, the barriers and the influence. It asks only the public API.
#include "throng/debug_draw.hpp"

#include <algorithm>
#include <array>

#include "base/check.hpp"
#include "debug/agents.hpp"
#include "debug/pen.hpp"

namespace throng {
namespace debug {
namespace {

Status check_region(const DebugDrawOptions& options) {
  if (!options.region) return {};
  const auto& [low, high] = *options.region;
  if (low.x <= high.x && low.y <= high.y && low.z <= high.z) return {};
  return fail(ErrorCode::invalid_argument, "region: low must be at most high along each axis");
}

Status check_map(const InfluenceMap& map, const DebugDrawOptions& options) {
  if (Status status = map.status(); !status) return status;
  if (Check check; check.within("ahead", options.ahead, 0, InfluenceMap::max_seconds).failed()) {
    return check.error();
  }
  for (const LayerId layer : options.layers.value_or(std::vector<LayerId>{})) {
    if (const Result<LayerDef> def = map.layer(layer); !def) return def.error();
  }
  return check_region(options);
}

Status check_crowd(const Crowd& crowd, const DebugDrawOptions& options) {
  if (Status status = crowd.status(); !status) return status;
  for (const AgentId agent : options.agents.value_or(std::vector<AgentId>{})) {
    if (const Result<AgentInfo> info = crowd.agent(agent); !info) return info.error();
  }
  return check_map(crowd.influence(), options);
}

void draw_mesh(const NavMesh& mesh, Pen& pen) {
  const std::vector<PolygonInfo> polygons = mesh.polygons();
  for (const PolygonInfo& polygon : polygons) pen.polygon(polygon, {.kind = DebugKind::floor});
  for (const PolygonInfo& polygon : polygons) {
    const std::vector<PolygonEdge>& edges = polygon.edges;
    const DebugMeaning wall = about(polygon, {.kind = DebugKind::wall});
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (edges[i].neighbour != 0) continue;
      pen.line(edges[i].start, edges[(i + 1) % edges.size()].start, wall);
    }
  }
  for (const LinkDef& link : mesh.links()) {
    pen.line(link.start, link.end,
             {.kind = DebugKind::link,
              .polygon = link.ref,
              .area = link.area,
              .flags = link.flags,
              .both_ways = link.both_ways,
              .user_data = link.user_data});
  }
}

void draw_barriers(const Crowd& crowd, Pen& pen) {
  for (const DoorId id : crowd.doors()) {
    const DoorInfo door = *crowd.door(id);
    pen.polygons(crowd.mesh(), door.polygons,
                 {.kind = DebugKind::door, .door = id, .open = door.open});
  }
  for (const ObstacleId id : crowd.obstacles()) {
    pen.volume(*crowd.obstacle(id), {.kind = DebugKind::obstacle, .obstacle = id});
  }
}

void draw_cells(const InfluenceMap& map, LayerId layer, float ahead, Pen& pen) {
  const float half = map.cell_size() / 2;
  const float cap = map.layer(layer)->cap;
  for (const auto& [centre, value] : *map.cells(layer, {.ahead = ahead})) {
    const auto [x, y, z] = centre;
    const std::array<Vec3, 4> square{{{x - half, y, z - half},
                                      {x - half, y, z + half},
                                      {x + half, y, z + half},
                                      {x + half, y, z - half}}};
    pen.polygon(square,
                {.kind = DebugKind::cell, .layer = layer, .value = value, .share = value / cap});
  }
}

void draw_influence(const InfluenceMap& map, const DebugDrawOptions& options, Pen& pen) {
  const std::vector<LayerId> layers = options.layers ? *options.layers : map.layers();
  for (const LayerId layer : layers) draw_cells(map, layer, options.ahead, pen);
  for (const SourceId id : map.sources()) {
    const SourceInfo source = *map.source(id);
    if (std::find(layers.begin(), layers.end(), source.layer) == layers.end()) continue;
    pen.point(source.position, {.kind = DebugKind::source,
                                .layer = source.layer,
                                .source = id,
                                .user_data = source.user_data});
  }
}

}  // namespace
}  // namespace debug

Status debug_draw(const NavMesh& mesh, DebugDrawer& drawer, const DebugDrawOptions& options) {
  if (Status status = debug::check_region(options); !status) return status;
  debug::Pen pen(drawer, options.region);
  if (options.mesh) debug::draw_mesh(mesh, pen);
  drawer.finish();
  return {};
}

Status debug_draw(const InfluenceMap& map, DebugDrawer& drawer, const DebugDrawOptions& options) {
  if (Status status = debug::check_map(map, options); !status) return status;
  debug::Pen pen(drawer, options.region);
  if (options.influence) debug::draw_influence(map, options, pen);
  drawer.finish();
  return {};
}

Status debug_draw(const Crowd& crowd, DebugDrawer& drawer, const DebugDrawOptions& options) {
  if (Status status = debug::check_crowd(crowd, options); !status) return status;
  debug::Pen pen(drawer, options.region);
  if (options.mesh) debug::draw_mesh(crowd.mesh(), pen);
  if (options.influence) debug::draw_influence(crowd.influence(), options, pen);
  if (options.barriers) debug::draw_barriers(crowd, pen);
  debug::draw_agents(crowd, options, drawer);
  drawer.finish();
  return {};
}

}  // namespace throng
