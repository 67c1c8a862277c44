#include "crowd/traffic/update.hpp"

#include "crowd/traffic/priority.hpp"
#include "crowd/traffic/rest.hpp"
#include "crowd/traffic/streams.hpp"

namespace throng::sim {

void look_at_traffic(Traffic& traffic, const Chunk& chunk) {
  for (const std::uint32_t index : chunk.updating) {
    HotAgent& agent = traffic.store.hot[index];
    agent.set(flag::in_crush, is_in_crush(traffic, index));
    if (agent.drive != Drive::path) continue;
    if (agent.has(flag::bottleneck_ahead)) agent.deferred |= deferred::at_bottleneck;
    keep_width(traffic, agent);
    if (!agent.has(flag::around_blocker) && is_near_enough(traffic, index)) {
      agent.deferred |= deferred::at_goal;
    }
  }
}

}  // namespace throng::sim
