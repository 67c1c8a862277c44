// Saving a dtCrowd: its own fields, a checksum of those, then the snapshot of the crowd beneath.
//
// This is a stored format. Every field is written by itself, so that padding and the sizes of refs
// and pointers do not matter.
#include <algorithm>
#include <cstring>

#include "bridge.hpp"
#include "settings.hpp"
#include "throng/detail/fnv1a.hpp"

namespace throng::detour {
namespace {

constexpr std::array<char, 4> mark{'T', 'H', 'D', 'C'};
constexpr std::uint32_t format = 1;

class Writer {
 public:
  template <class... Plain>
  void operator()(const Plain&... values) {
    (append(std::as_bytes(std::span(&values, 1))), ...);
  }
  void append(std::span<const std::byte> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  }

  std::vector<std::byte> bytes;
};

/// Past the end it reads nothing, and `ok` is false.
class Reader {
 public:
  template <class... Plain>
  void operator()(Plain&... values) {
    (take(&values, sizeof values), ...);
  }

  std::span<const std::byte> rest;
  bool ok = true;

 private:
  void take(void* value, std::size_t size) {
    ok = ok && size <= rest.size();
    if (!ok) return;
    std::memcpy(value, rest.data(), size);
    rest = rest.subspan(size);
  }
};

template <class Stored, class Archive, class Value>
void store_as(Archive& archive, Value& value) {
  auto stored = static_cast<Stored>(value);
  archive(stored);
  value = static_cast<Value>(stored);
}

template <class Archive>
void each_field(Archive& archive, dtCrowdAgentParams& params) {
  auto user_data = reinterpret_cast<std::uintptr_t>(params.userData);
  archive(params.radius, params.height, params.maxAcceleration, params.maxSpeed,
          params.collisionQueryRange, params.pathOptimizationRange, params.separationWeight,
          params.updateFlags, params.obstacleAvoidanceType, params.queryFilterType);
  store_as<std::uint64_t>(archive, user_data);
  std::memcpy(&params.userData, &user_data, sizeof user_data);
}

template <class Archive>
void each_field(Archive& archive, Target& target) {
  archive(target.state, target.point);
  store_as<std::uint64_t>(archive, target.ref);
}

template <class Archive>
void each_field(Archive& archive, Record& kept) {
  Course& course = kept.course;
  archive(kept.id, kept.order, kept.position, kept.velocity, kept.state, kept.goal,
          kept.ways_when_ordered, kept.raised_speed, kept.usual_speed, kept.short_by, course.aim_x,
          course.aim_z, course.end, course.corridor_size, course.state);
  each_field(archive, kept.params);
  each_field(archive, kept.target);
  bool has_end = kept.last_end.has_value();
  Vec3 end = kept.last_end.value_or(Vec3{});
  for (bool* flag : {&kept.lost_floor, &kept.is_held, &kept.was_immovable, &has_end}) {
    store_as<std::uint8_t>(archive, *flag);
  }
  archive(end);
  kept.last_end = has_end ? std::optional(end) : std::nullopt;
}

/// All but the corridor and the boundary, which are filled when they are read.
template <class Archive>
void each_field(Archive& archive, dtCrowdAgent& agent) {
  archive(agent.state, agent.neis, agent.nneis, agent.desiredSpeed, agent.npos, agent.dvel,
          agent.nvel, agent.vel, agent.cornerVerts, agent.cornerFlags, agent.ncorners,
          agent.targetState, agent.targetPos, agent.targetReplanTime);
  each_field(archive, agent.params);
  for (bool* flag : {&agent.active, &agent.partial, &agent.targetReplan}) {
    store_as<std::uint8_t>(archive, *flag);
  }
  for (dtPolyRef& ref : agent.cornerPolys) store_as<std::uint64_t>(archive, ref);
  store_as<std::uint64_t>(archive, agent.targetRef);
}

template <class Archive>
void each_field(Archive& archive, dtQueryFilter& filter) {
  unsigned short include = filter.getIncludeFlags();
  unsigned short exclude = filter.getExcludeFlags();
  archive(include, exclude);
  filter.setIncludeFlags(include);
  filter.setExcludeFlags(exclude);
  for (int area = 0; area < DT_MAX_AREAS; ++area) {
    float cost = filter.getAreaCost(area);
    archive(cost);
    filter.setAreaCost(area, cost);
  }
}

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  detail::Fnv1a digest;
  for (const std::byte byte : bytes) digest.add(byte);
  return digest.value();
}

Error bad_save(const std::string& cause) {
  return {ErrorCode::bad_data, "the saved dtCrowd " + cause};
}

}  // namespace

/// What a save holds apart from its agents.
struct Bridge::Saved {
  template <class Archive>
  void each(Archive& archive) {
    archive(used, updates, ways_version, check_requests_in, presets);
    for (dtQueryFilter& filter : filters) each_field(archive, filter);
  }

  std::int32_t used = 0;
  std::uint32_t updates = 0;
  std::uint32_t ways_version = 0;
  float check_requests_in = 0;
  std::array<dtObstacleAvoidanceParams, DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS> presets{};
  std::array<dtQueryFilter, DT_CROWD_MAX_QUERY_FILTER_TYPE> filters;
};

std::vector<std::byte> Bridge::save() {
  const SharedMesh::Reading reading = mesh_->read();
  Saved saved{used(), updates_, ways_version_, check_requests_in_};
  std::ranges::copy(owner_.m_presets, saved.presets.begin());
  std::ranges::copy(owner_.m_filters, saved.filters.begin());
  Writer writer;
  writer(mark, format);
  saved.each(writer);
  for (int index = 0; index < used(); ++index) {
    each_field(writer, record(index));
    each_field(writer, agent(index));
  }
  writer(checksum_of(writer.bytes));
  writer.append(crowd_.save());
  return std::move(writer.bytes);
}

Status Bridge::restore(std::span<const std::byte> bytes) {
  Reader reader{bytes};
  std::array<char, 4> found_mark{};
  std::uint32_t found_format = 0;
  reader(found_mark, found_format);
  if (found_mark != mark) return Error{ErrorCode::bad_data, "this is not a saved dtCrowd"};
  if (found_format > format) return bad_save("is of a newer release");
  Saved saved;
  saved.each(reader);
  if (saved.used < 0 || saved.used > capacity_) {
    return bad_save("needs a maxAgents of " + std::to_string(saved.used));
  }
  // The agents are read twice, so that a refusal changes nothing.
  const Reader at_agents = reader;
  bool is_sound = true;
  for (int index = 0; index < saved.used && reader.ok; ++index) {
    Record kept;
    dtCrowdAgent shown{};
    each_field(reader, kept);
    each_field(reader, shown);
    is_sound = is_sound && check_params(kept.params) && shown.ncorners >= 0 &&
               shown.ncorners <= DT_CROWDAGENT_MAX_CORNERS;
  }
  const std::uint64_t expected = checksum_of(bytes.first(bytes.size() - reader.rest.size()));
  std::uint64_t checksum = 0;
  reader(checksum);
  if (!reader.ok) return bad_save("is truncated");
  if (checksum != expected || !is_sound) return bad_save("is corrupt");

  const SharedMesh::Reading reading = follow_mesh({}, Scan::all);
  if (const auto restored = crowd_.restore(reader.rest); !restored) return restored.error();
  for (dtCrowdAgent& each : agents()) each.active = false;
  records_.assign(static_cast<std::size_t>(saved.used), {});
  holders_.clear();
  reader = at_agents;
  for (int index = 0; index < used(); ++index) {
    each_field(reader, record(index));
    each_field(reader, agent(index));
    adopt_restored(index);
  }
  take_on(saved);
  return {};
}

void Bridge::adopt_restored(int index) {
  Record& kept = record(index);
  dtCrowdAgent& shown = agent(index);
  write(kept.position, shown.corridor.m_position);
  shown.corridor.m_retargeted = false;
  shown.corridor.m_placedOn = 0;
  if (!crowd_.contains(kept.id) || index_of(kept.id) >= 0) {
    shown.active = shown.active && !kept.id;
    kept = {};
    return;
  }
  hold_handle(index, kept.id);
  // Refs differ between one loading of a mesh and the next.
  const bool is_unedited = Target::of(shown) == kept.target;
  if (is_unedited && kept.order != 0 && kept.target.is_place() &&
      level_distance(goal_of(kept.target), kept.goal) > corner_reach) {
    const auto under = static_cast<dtPolyRef>(locate(kept.goal, kept.params).polygon);
    show_target(index, {kept.target.state, under, kept.target.point});
  }
}

void Bridge::take_on(const Saved& saved) {
  std::ranges::copy(saved.presets, owner_.m_presets);
  std::ranges::copy(saved.filters, owner_.m_filters);
  presets_ = saved.presets;
  filters_ = saved.filters;
  reclaim_presets();
  note_closed_doors();
  updates_ = saved.updates;
  ways_version_ = saved.ways_version;
  check_requests_in_ = saved.check_requests_in;
  first_free_ = 0;
  has_grid_ = false;
}

}  // namespace throng::detour
