// dtCrowd itself: it checks arguments, hands on to the bridge, and keeps the last error.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>

#include "DetourCrowd.h"
#include "bridge.hpp"
#include "settings.hpp"

namespace {

using throng::Error;
using throng::ErrorCode;
using throng::Result;
using throng::Status;
using throng::detour::Bridge;
using throng::detour::SharedMesh;
using throng::detour::to_vec;

/// Returns whether it is ok, and writes the cause to `error` if not.
template <class Outcome>
bool accept(const Outcome& outcome, std::span<char> error) {
  if (!outcome) std::snprintf(error.data(), error.size(), "%s", outcome.error().message.c_str());
  return outcome.ok();
}

Status invalid(std::string message) {
  return Error{ErrorCode::invalid_argument, std::move(message)};
}

Status check_given(const char* name, const void* pointer) {
  return pointer != nullptr ? Status{} : invalid(std::string(name) + " is null");
}

Status check_ready(const Bridge* bridge) {
  return bridge != nullptr ? Status{} : invalid("the dtCrowd has not been initialised");
}

bool is_below(int index, int count) { return index >= 0 && index < count; }

Status check_index(int index, int count) {
  if (is_below(index, count)) return {};
  return invalid("idx is " + std::to_string(index) + ", but must be from 0 to below " +
                 std::to_string(count));
}

Status check_sizes(int max_agents, float max_radius) {
  constexpr auto most_agents = static_cast<int>(throng::Crowd::max_agents);
  if (max_agents < 1 || max_agents > most_agents) {
    return invalid("maxAgents is " + std::to_string(max_agents) + ", but must be from 1 to " +
                   std::to_string(most_agents));
  }
  if (max_radius > 0 && max_radius <= throng::max_coordinate) return {};
  return invalid("maxAgentRadius is " + std::to_string(max_radius) +
                 ", but must be finite and above 0");
}

throng::CrowdDef given_or_default(const throng::CrowdDef* def) {
  return def != nullptr ? *def : throng::CrowdDef{};
}

}  // namespace

dtCrowd* dtAllocCrowd() { return throng::detour::create<dtCrowd>(); }

void dtFreeCrowd(dtCrowd* ptr) { throng::detour::destroy(ptr); }

dtCrowd::dtCrowd() : m_bridge(nullptr), m_halfExtents(), m_error() {
  std::ranges::fill(m_presets, throng::detour::default_preset);
}

dtCrowd::~dtCrowd() { throng::detour::destroy(m_bridge); }

bool dtCrowd::init(int maxAgents, float maxAgentRadius, dtNavMesh* nav) {
  return init(maxAgents, maxAgentRadius, nav, nullptr);
}

bool dtCrowd::init(int maxAgents, float maxAgentRadius, dtNavMesh* nav,
                   const throng::CrowdDef* def) {
  if (!accept(check_sizes(maxAgents, maxAgentRadius), m_error) ||
      !accept(check_given("nav", nav), m_error)) {
    return false;
  }
  const Result<std::shared_ptr<SharedMesh>> mesh = SharedMesh::follow(*nav, maxAgentRadius);
  return accept(mesh, m_error) &&
         accept(Bridge::install(*this, maxAgents, maxAgentRadius, *mesh, given_or_default(def)),
                m_error);
}

bool dtCrowd::init(int maxAgents, float maxAgentRadius, const dtCrowd& sibling,
                   const throng::CrowdDef* def) {
  if (!accept(check_sizes(maxAgents, maxAgentRadius), m_error)) return false;
  if (sibling.m_bridge == nullptr) {
    return accept(invalid("the sibling has not been initialised"), m_error);
  }
  return accept(Bridge::install(*this, maxAgents, maxAgentRadius, sibling.m_bridge->mesh(),
                                given_or_default(def)),
                m_error);
}

int dtCrowd::addAgent(const float* pos, const dtCrowdAgentParams* params) {
  if (!accept(check_ready(m_bridge), m_error) || !accept(check_given("pos", pos), m_error) ||
      !accept(check_given("params", params), m_error)) {
    return -1;
  }
  const Result<int> index = m_bridge->add(to_vec(pos), *params);
  return accept(index, m_error) ? *index : -1;
}

void dtCrowd::updateAgentParameters(int idx, const dtCrowdAgentParams* params) {
  if (accept(check_index(idx, getAgentCount()), m_error) &&
      accept(check_given("params", params), m_error)) {
    accept(m_bridge->set_params(idx, *params), m_error);
  }
}

void dtCrowd::removeAgent(int idx) {
  if (accept(check_index(idx, getAgentCount()), m_error)) m_bridge->remove(idx);
}

int dtCrowd::getAgentCount() const { return m_bridge != nullptr ? m_bridge->capacity() : 0; }

const dtCrowdAgent* dtCrowd::getAgent(int idx) { return getEditableAgent(idx); }

dtCrowdAgent* dtCrowd::getEditableAgent(int idx) {
  return is_below(idx, getAgentCount()) ? &m_bridge->agent(idx) : nullptr;
}

int dtCrowd::getActiveAgents(dtCrowdAgent** agents, int maxAgents) {
  if (m_bridge == nullptr) return 0;
  int count = 0;
  for (dtCrowdAgent& agent : m_bridge->agents()) {
    if (agent.active && count < maxAgents) agents[count++] = &agent;
  }
  return count;
}

bool dtCrowd::requestMoveTarget(int idx, dtPolyRef ref, const float* pos) {
  if (ref == 0) return accept(invalid("ref is 0, which names no polygon"), m_error);
  return accept(check_index(idx, getAgentCount()), m_error) &&
         accept(check_given("pos", pos), m_error) &&
         accept(m_bridge->request(idx, {DT_CROWDAGENT_TARGET_REQUESTING, ref, to_vec(pos)}),
                m_error);
}

bool dtCrowd::requestMoveVelocity(int idx, const float* vel) {
  return accept(check_index(idx, getAgentCount()), m_error) &&
         accept(check_given("vel", vel), m_error) &&
         accept(m_bridge->request(idx, {DT_CROWDAGENT_TARGET_VELOCITY, 0, to_vec(vel)}), m_error);
}

bool dtCrowd::resetMoveTarget(int idx) {
  if (!accept(check_index(idx, getAgentCount()), m_error)) return false;
  throng::detour::write({}, m_bridge->agent(idx).dvel);
  return accept(m_bridge->request(idx, {}), m_error);
}

void dtCrowd::update(float dt, dtCrowdAgentDebugInfo* debug) {
  if (accept(check_ready(m_bridge), m_error)) accept(m_bridge->update(dt, debug), m_error);
}

const dtQueryFilter* dtCrowd::getFilter(int i) const {
  return is_below(i, DT_CROWD_MAX_QUERY_FILTER_TYPE) ? &m_filters[i] : nullptr;
}

dtQueryFilter* dtCrowd::getEditableFilter(int i) {
  return is_below(i, DT_CROWD_MAX_QUERY_FILTER_TYPE) ? &m_filters[i] : nullptr;
}

const dtObstacleAvoidanceParams* dtCrowd::getObstacleAvoidanceParams(int idx) const {
  return is_below(idx, DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS) ? &m_presets[idx] : nullptr;
}

void dtCrowd::setObstacleAvoidanceParams(int idx, const dtObstacleAvoidanceParams* params) {
  if (accept(check_index(idx, DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS), m_error) &&
      accept(check_given("params", params), m_error)) {
    m_presets[idx] = *params;
  }
}

int dtCrowd::getVelocitySampleCount() const {
  return m_bridge != nullptr ? m_bridge->count_samples() : 0;
}

const dtProximityGrid* dtCrowd::getGrid() const {
  return m_bridge != nullptr ? &m_bridge->grid() : nullptr;
}

const dtNavMeshQuery* dtCrowd::getNavMeshQuery() const {
  return m_bridge != nullptr ? &m_bridge->query() : nullptr;
}

throng::Crowd* dtCrowd::getThrongCrowd() {
  if (!accept(check_ready(m_bridge), m_error)) return nullptr;
  const Result<throng::Crowd*> crowd = m_bridge->crowd();
  return accept(crowd, m_error) ? *crowd : nullptr;
}

size_t dtCrowd::save(void* buffer, size_t capacity) {
  if (!accept(check_ready(m_bridge), m_error)) return 0;
  const std::vector<std::byte> bytes = m_bridge->save();
  if (buffer != nullptr && bytes.size() <= capacity)
    std::memcpy(buffer, bytes.data(), bytes.size());
  return bytes.size();
}

bool dtCrowd::restore(const void* bytes, size_t size) {
  return accept(check_ready(m_bridge), m_error) && accept(check_given("bytes", bytes), m_error) &&
         accept(m_bridge->restore({static_cast<const std::byte*>(bytes), size}), m_error);
}

throng::AgentId dtCrowd::getThrongAgent(int idx) const {
  return is_below(idx, getAgentCount()) ? m_bridge->id_of(idx) : throng::AgentId{};
}
