// Queueing at off-mesh links, and crossing them.
#pragma once

#include "crowd/traffic/traffic.hpp"

namespace throng::sim {

/// The agent has come to the link that is next in its corridor, and waits for its turn there.
void queue_at_link(Traffic& traffic, HotAgent& agent);

/// Moves one who is on a link, or lets one who waits start. Returns whether it has come to the end.
bool advance_crossing(Traffic& traffic, Crossing& crossing);
void drop_ended_crossings(Traffic& traffic);
/// Call it when tiles may have been replaced.
void check_link_exits(Traffic& traffic);

/// What shuts the link that is next on the agent's path, by standing on one of its ends. Its reason
/// is `none` if nothing does.
Cause link_occupant(const Traffic& traffic, const HotAgent& agent);
/// If that link is shut, has the agent look for another way.
void avoid_shut_link(Traffic& traffic, HotAgent& agent);
/// Has it look for a way without the first link after position `from` of its corridor. Returns
/// false if there is no link.
bool shut_next_link(Traffic& traffic, HotAgent& agent, std::uint32_t from);
/// Ends the wait of one who queues at a link that is no longer the next on its path.
void check_link_wait(Traffic& traffic, HotAgent& agent);

/// Null unless the agent is on a link.
const Crossing* crossing_of(const Traffic& traffic, const HotAgent& agent);

/// Puts a restored agent back on its link.
void put_on_link(Traffic& traffic, HotAgent& agent, Vec3 point, const Crossing& crossing);

/// Puts an agent that is on a link at its end. Returns whether its corridor leads on from there.
bool finish_crossing(Traffic& traffic, HotAgent& agent);

/// Reports that an agent has left its link. The caller then puts it on the floor.
void leave_link(Traffic& traffic, const HotAgent& agent);

enum class LinkTry { taken, not_yet, gone };
/// Has an agent take a link that is not on its path, if it has come near and the link is free. It
/// begins its order afresh on landing.
LinkTry try_link(Traffic& traffic, HotAgent& agent, Vec3 entry, Vec3 exit);

}  // namespace throng::sim
