// The calls that read, add or send many agents at once. The core works on the host's own arrays.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

namespace {

// The core copies these as bytes. On a little-endian processor a handle's index is the low half.
static_assert(sizeof(AgentId) == sizeof(throng_agent_id) && offsetof(AgentId, index) == 0);
static_assert(sizeof(AgentState) == sizeof(uint32_t));

template <class T, class C>
StridedSpan<const T> input_span(const Items<C>& given, uint32_t stride = 0) {
  const auto items = from_c<std::span<const T>>(given);
  return {items.data(), items.size(), stride};
}

/// Empty for null.
template <class T>
StridedSpan<T> output_span(void* first, uint32_t count, uint32_t stride = 0) {
  return {static_cast<T*>(first), first != nullptr ? count : 0, stride};
}

AgentArrays arrays_with_room(const HostArrays& given, uint32_t count) {
  AgentArrays arrays;
  const auto point = [count]<class T>(StridedSpan<T>& to, const throng_strided_span& from) {
    to = output_span<T>(from.first, count, from.stride);
  };
  point(arrays.ids, given.ids);
  point(arrays.positions, given.positions);
  point(arrays.velocities, given.velocities);
  point(arrays.facings, given.facings);
  point(arrays.states, given.states);
  point(arrays.orders, given.orders);
  point(arrays.user_data, given.user_data);
  return arrays;
}

template <class T>
throng_result read_one_array(const throng_crowd* crowd, StridedSpan<T> AgentArrays::*which,
                             void* place, uint32_t capacity, uint32_t* count) {
  return run(crowd, Length(place, capacity, count), [&](const Crowd& core) {
    AgentArrays arrays;
    arrays.*which = output_span<T>(place, capacity);
    return core.read_all(arrays);
  });
}

}  // namespace

throng_result throng_crowd_ids(const throng_crowd* crowd, throng_agent_id* ids, uint32_t capacity,
                               uint32_t* count) {
  return read_one_array(crowd, &AgentArrays::ids, ids, capacity, count);
}

throng_result throng_crowd_positions(const throng_crowd* crowd, throng_vec3* positions,
                                     uint32_t capacity, uint32_t* count) {
  return read_one_array(crowd, &AgentArrays::positions, positions, capacity, count);
}

throng_result throng_crowd_velocities(const throng_crowd* crowd, throng_vec3* velocities,
                                      uint32_t capacity, uint32_t* count) {
  return read_one_array(crowd, &AgentArrays::velocities, velocities, capacity, count);
}

throng_result throng_crowd_facings(const throng_crowd* crowd, throng_vec3* facings,
                                   uint32_t capacity, uint32_t* count) {
  return read_one_array(crowd, &AgentArrays::facings, facings, capacity, count);
}

throng_result throng_crowd_states(const throng_crowd* crowd, uint32_t* states, uint32_t capacity,
                                  uint32_t* count) {
  return read_one_array(crowd, &AgentArrays::states, states, capacity, count);
}

throng_result throng_crowd_read_all(const throng_crowd* crowd, const throng_agent_arrays* arrays,
                                    uint32_t capacity, uint32_t* count) {
  return run(crowd, Length(arrays, capacity, count), [&](const Crowd& core) {
    return core.read_all(arrays_with_room(from_c<HostArrays>(arrays), capacity));
  });
}

throng_result throng_crowd_read_many(const throng_crowd* crowd, const throng_agent_id* agents,
                                     uint32_t agent_count, const throng_agent_arrays* arrays) {
  return run(crowd, NoOutput(), [&](const Crowd& core) {
    return core.read_many(input_span<AgentId>(Items(agents, agent_count, "agents")),
                          arrays_with_room(from_c<HostArrays>(Needed(arrays)), agent_count));
  });
}

throng_result throng_crowd_add_many(throng_crowd* crowd, const throng_vec3* positions,
                                    uint32_t position_stride, uint32_t position_count,
                                    const throng_agent_def* defs, uint32_t def_count,
                                    throng_agent_id* agents) {
  return run(crowd, NoOutput(), [&](Crowd& core) {
    return core.add_many(
        input_span<Vec3>(Items(positions, position_count, "positions"), position_stride),
        from_c<std::vector<AgentDef>>(Items(defs, def_count, "defs")),
        output_span<AgentId>(agents, position_count));
  });
}

throng_result throng_crowd_move_many(throng_crowd* crowd, const throng_agent_id* agents,
                                     uint32_t agent_count, const throng_vec3* goals,
                                     uint32_t goal_stride, const throng_move_options* options,
                                     throng_order_id* orders) {
  return run(crowd, NoOutput(), [&](Crowd& core) {
    return core.move_many(input_span<AgentId>(Items(agents, agent_count, "agents")),
                          input_span<Vec3>(Items(goals, agent_count, "goals"), goal_stride),
                          from_c<MoveOptions>(options), output_span<OrderId>(orders, agent_count));
  });
}
