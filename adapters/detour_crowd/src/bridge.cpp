// The bridge's own life, the order of an update, and following the mesh and the presets.
#include "bridge.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <string>

#include "settings.hpp"

namespace throng::detour {
namespace {

// What games get from Detour's own crowd, and have come to count on.
constexpr int query_nodes = 512;
constexpr int queue_nodes = 4096;
constexpr int queue_polygons = 256;
constexpr Vec3 placement_radii{2, 1.5F, 2};
constexpr float grid_cell_radii = 3;
constexpr int cells_of_agent = 4;
constexpr int most_grid_ids = std::numeric_limits<unsigned short>::max() + 1;

// An update looks at this many tile slots and polygons in turn, and this many more for each agent.
// Each takes a nanosecond or two. Watching one agent's way takes as long as several hundred.
constexpr std::uint32_t least_slice = 4096;
constexpr std::uint32_t slice_of_agent = 64;
constexpr std::size_t polygons_watched = 8;

// In less than this many seconds, nothing moves.
constexpr float shortest_update = 1e-5F;

template <class T>
bool same_bytes(const T& a, const T& b) {
  const void* first = &a;
  const void* second = &b;
  return std::memcmp(first, second, sizeof(T)) == 0;
}

Status named(const char* kind, int type, const Status& status) {
  if (status) return status;
  const Error& error = status.error();
  return Error{error.code, std::string(kind) + " " + std::to_string(type) + ": " + error.message};
}

}  // namespace

Status Bridge::install(dtCrowd& owner, int max_agents, float max_radius,
                       const std::shared_ptr<SharedMesh>& mesh, CrowdDef def) {
  const Vec3 extents{placement_radii.x * max_radius, placement_radii.y * max_radius,
                     placement_radii.z * max_radius};
  if (def.placement_reach == Vec3{}) def.placement_reach = extents;
  if (def.allocator.allocate == nullptr && def.allocator.release == nullptr) {
    def.allocator = detour_allocator();
  }
  SharedMesh::Reading reading = mesh->read();
  Bridge* bridge = create<Bridge>(owner, mesh, def);
  Status status = bridge != nullptr ? bridge->crowd_.status() : Status{};
  if (status && (bridge == nullptr || !bridge->allocate(max_agents, max_radius) ||
                 !owner.m_pathQueue.init(queue_polygons, queue_nodes, &mesh->source()))) {
    status = Error{ErrorCode::limit,
                   "dtAlloc has no room for " + std::to_string(max_agents) + " agents"};
  }
  reading.unlock();
  if (status) {
    std::swap(owner.m_bridge, bridge);
    std::ranges::fill(owner.m_presets, default_preset);
    write(def.placement_reach, owner.m_halfExtents);
  }
  destroy(bridge);
  return status;
}

Bridge::Bridge(dtCrowd& owner, const std::shared_ptr<SharedMesh>& mesh, const CrowdDef& def)
    : owner_(owner),
      mesh_(mesh),
      def_(def),
      crowd_(mesh->mesh(), def),
      on_stand_in_(mesh->is_stand_in()) {
  add_presets();
}

Bridge::~Bridge() {
  std::destroy_n(agents_, capacity_);
  dtFree(agents_);
}

bool Bridge::allocate(int max_agents, float max_radius) {
  if (dtStatusFailed(query_.init(&mesh_->source(), query_nodes)) ||
      !grid_.init(cells_of_agent * std::min(max_agents, most_grid_ids),
                  grid_cell_radii * max_radius) ||
      !reallocate(agents_, max_agents)) {
    return false;
  }
  grid_.m_bridge = this;
  for (; capacity_ < max_agents; ++capacity_) {
    dtCrowdAgent& added = *new (agents_ + capacity_) dtCrowdAgent();
    added.corridor.m_bridge = added.boundary.m_bridge = this;
    added.corridor.m_agent = added.boundary.m_agent = capacity_;
  }
  return true;
}

/// Gives a new crowd a filter and a preset for each of Detour's types, under the same number.
void Bridge::add_presets() {
  mesh_height_ = crowd_.mesh().info().def.agent_height;
  filters_.fill({});
  presets_.fill(default_preset);
  reclaim_presets();
}

/// Undoes whatever a call or a restored snapshot has done to those of the crowd beneath.
void Bridge::reclaim_presets() {
  for (std::uint32_t type = 0; type < filters_.size(); ++type) {
    const Filter own = to_filter(filters_[type]);
    const Result<Filter> found = crowd_.filter({type});
    if (!found) crowd_.add_filter({});
    const bool same_ways = found && found->include == own.include && found->exclude == own.exclude;
    if (crowd_.set_filter({type}, own) && !same_ways) ++ways_version_;
  }
  for (std::uint32_t type = 0; type < presets_.size(); ++type) {
    if (!crowd_.avoidance({type})) crowd_.add_avoidance({});
    crowd_.set_avoidance({type}, to_avoidance(presets_[type]));
  }
}

void Bridge::take_filter(int type) {
  const dtQueryFilter& given = owner_.m_filters[type];
  const auto index = static_cast<std::uint32_t>(type);
  if (same_bytes(filters_[index], given)) return;
  filters_[index] = given;
  ++ways_version_;
  note(named("filter", type, crowd_.set_filter({index}, to_filter(given))));
}

void Bridge::take_preset(int type) {
  const dtObstacleAvoidanceParams& given = owner_.m_presets[type];
  const auto index = static_cast<std::uint32_t>(type);
  if (same_bytes(presets_[index], given)) return;
  presets_[index] = given;
  note(named("avoidance preset", type, crowd_.set_avoidance({index}, to_avoidance(given))));
}

SharedMesh::Reading Bridge::follow_mesh(std::span<const dtPolyRef> watched, std::uint32_t slice) {
  note(mesh_->refresh(watched, slice));
  SharedMesh::Reading reading = mesh_->read();
  if (std::exchange(seen_revision_, mesh_->revision()) != mesh_->revision()) ++ways_version_;
  if (on_stand_in_ && !mesh_->is_stand_in()) {
    // Active agents that have no handle are enlisted by the next update, with their requests.
    on_stand_in_ = false;
    crowd_ = Crowd(mesh_->mesh(), def_);
    add_presets();
    holders_.clear();
    std::ranges::fill(records_, Record{});
  }
  return reading;
}

MeshPoint Bridge::locate(Vec3 point, const dtCrowdAgentParams& params) const {
  std::array<float, 3> centre{};
  write(point, centre.data());
  std::array<float, 3> nearest = centre;
  dtPolyRef polygon = 0;
  query_.findNearestPoly(centre.data(), owner_.m_halfExtents,
                         &owner_.m_filters[params.queryFilterType], &polygon, nearest.data());
  return {polygon != 0 ? to_vec(nearest.data()) : point, polygon};
}

/// Lists the polygons that the agent stands on, may be pushed into, walks next, and is bound for.
void Bridge::watch_agent(int index) {
  const Record& kept = record(index);
  const Result<AgentInfo> info = crowd_.agent(kept.id);
  if (!info) return;
  auto under = static_cast<dtPolyRef>(info->polygon);
  if (const Vec3 position = to_vec(agent(index).npos); under == 0 || position != kept.position) {
    under = static_cast<dtPolyRef>(locate(position, kept.params).polygon);
  }
  watched_.insert(watched_.end(),
                  {under, agent(index).targetRef, agent(index).corridor.m_placedOn});
  const dtMeshTile* tile = nullptr;
  const dtPoly* polygon = nullptr;
  if (dtStatusSucceed(mesh_->source().getTileAndPolyByRef(under, &tile, &polygon))) {
    for (auto link = polygon->firstLink; link != DT_NULL_LINK; link = tile->links[link].next) {
      watched_.push_back(tile->links[link].ref);
    }
  }
  std::array<PolygonRef, polygons_watched> ahead;
  const std::uint32_t count = crowd_.steering(kept.id, {.polygons = ahead})->polygon_count;
  for (const PolygonRef ref : std::span(ahead).first(count)) {
    watched_.push_back(static_cast<dtPolyRef>(ref));
  }
}

void Bridge::watch_agents(std::uint32_t slice) {
  watched_.clear();
  const SharedMesh::Reading reading = mesh_->read();
  if (slice >= mesh_->whole_slice()) return;
  for (int index = 0; index < used(); ++index) {
    if (record(index).id) watch_agent(index);
  }
}

/// Agents are large, and a loop over them reads too little of each for the processor to run ahead.
void Bridge::prefetch_after(int index) const {
  constexpr int lead = 8;
  if (index + lead >= used()) return;
  // All but the boundary, which is only filled when it is read.
  const dtCrowdAgent& later = agent(index + lead);
  prefetch(&later, &later.corridor.m_placedOn);
  prefetch(later.neis, &later.targetReplanTime);
  prefetch(&record(index + lead), &record(index + lead).has_boundary);
}

Result<Crowd*> Bridge::crowd() {
  if (on_stand_in_) note(update(0, nullptr));
  if (on_stand_in_) return Error{ErrorCode::not_found, "the dtNavMesh has not had a tile yet"};
  is_lent_ = true;
  return &crowd_;
}

Status Bridge::update(float dt, dtCrowdAgentDebugInfo* debug) {
  if (std::isnan(dt) || dt < 0) {
    return Error{ErrorCode::invalid_argument,
                 "dt is " + std::to_string(dt) + ", but must be 0 or more"};
  }
  dt = dt < shortest_update ? 0 : std::min(dt, Crowd::max_dt);
  const std::uint32_t slice = least_slice + slice_of_agent * crowd_.agent_count();
  watch_agents(slice);
  const SharedMesh::Reading reading = follow_mesh(watched_, slice);
  for (int type = 0; type < DT_CROWD_MAX_QUERY_FILTER_TYPE; ++type) take_filter(type);
  for (int type = 0; type < DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS; ++type) take_preset(type);
  if (is_lent_) reclaim_presets();
  take_all_edits();

  note(crowd_.step(dt));

  notice_takeovers();
  show_all(dt);
  if (debug != nullptr) fill_debug(*debug);
  keep_requests_alive(dt);
  return std::exchange(fault_, {});
}

}  // namespace throng::detour
