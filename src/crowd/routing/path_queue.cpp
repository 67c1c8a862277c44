#include "crowd/routing/path_queue.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "crowd/routing/routing.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t agents_per_worker = 2048;
constexpr std::uint32_t most_workers = 16;
// In search nodes, each of which costs about as much as an agent's step. So a burst of orders makes
// steps about twice as long, and a small crowd still gets a long path at once.
constexpr std::uint32_t least_budget = 5000;
constexpr float budget_per_agent = 0.9F;
// An order has cost about this many nodes before it gets here.
constexpr std::uint32_t order_charge = 2;
// Searches and starts each keep at least this part of the budget.
constexpr std::uint32_t least_part = 8;
// A coarse route and its start take about this many nodes.
constexpr std::uint32_t usual_start = 4;
// A goal is near within this many of the agent's heights, and its search is short up to this many
// nodes. Short searches leave a part of the budget to long ones.
constexpr float near_goal = 25;
constexpr std::uint32_t short_search = 256;
constexpr std::uint32_t long_searches_part = 4;

std::uint32_t busy_workers(std::span<const PathWorker> lane) {
  return static_cast<std::uint32_t>(
      std::ranges::count_if(lane, [](const PathWorker& one) { return one.waiting() > 0; }));
}

/// Returns the nodes that it has spent.
std::uint32_t search_lane(std::span<PathWorker> lane, const Routing& routing, Store& store,
                          std::uint32_t budget, std::uint32_t allowance) {
  const std::uint32_t busy = busy_workers(lane);
  const std::uint32_t share = std::max(budget / std::max(busy, 1U), 1U);
  for (PathWorker& worker : lane) worker.begin_step(share, allowance);
  for (bool again = busy != 0; again;) {
    run_jobs(store.tasks, count_of(lane), [&](std::uint32_t index) { lane[index].serve(routing); });
    again = false;
    for (PathWorker& worker : lane) {
      if (!worker.wants_room()) continue;
      worker.grow();
      again = true;
    }
  }
  std::uint32_t spent = 0;
  for (const PathWorker& worker : lane) {
    store.stats.planning += worker.waiting();
    store.stats.searches += worker.searches();
    spent += worker.spent();
  }
  store.stats.search_nodes += spent;
  return spent;
}

}  // namespace

std::uint32_t PathQueue::add(const HotAgent& agent, const Route& route, float width) {
  last_ticket_ = std::max(last_ticket_ + 1, 1U);
  const bool is_far = distance(agent.place.at, route.goal.at) > near_goal * agent.height;
  // Goals in one polygon stay together too, since their searches read the same part of the mesh.
  const auto point =
      static_cast<std::uint32_t>(scramble(std::bit_cast<std::uint64_t>(route.goal.at)));
  push({.group = std::uint64_t{route.goal.poly} << 32 | (point & ~PathRequest::size_bits) |
                 (std::bit_cast<std::uint32_t>(width) >> 20 & PathRequest::size_bits),
        .handle = agent.handle | (is_far ? PathRequest::long_bit : 0),
        .ticket = last_ticket_});
  if (!route.has_corridor()) {
    make_room(unstarted_, unstarted_.size() + 1);
    unstarted_.push_back(agent.handle);
  }
  return last_ticket_;
}

void PathQueue::follow_changes(const Space& space) {
  for (Lane& lane : lanes_) {
    for (PathWorker& worker : lane) worker.follow_changes(space);
  }
}

void PathQueue::outdate_searches() {
  for (Lane& lane : lanes_) {
    for (PathWorker& worker : lane) worker.outdate();
  }
}

bool PathQueue::is_sound(const nav::Mesh& mesh, std::uint32_t handles) const {
  const auto is_lane = [&](const Lane& lane) {
    return lane.size() <= most_workers && std::ranges::all_of(lane, [&](const PathWorker& one) {
             return one.is_sound(mesh, handles);
           });
  };
  const auto is_handle = [handles](std::uint32_t handle) { return handle < handles; };
  return std::ranges::all_of(unstarted_, is_handle) && std::ranges::all_of(lanes_, is_lane) &&
         std::ranges::all_of(incoming_,
                             [&](const PathRequest& one) { return one.is_sound(handles); });
}

/// Searches come first, until it shows that they cannot serve everybody.
PathQueue::Budget PathQueue::step_budget(const Store& store) const {
  const std::uint32_t whole = std::max(
      least_budget,
      static_cast<std::uint32_t>(budget_per_agent * static_cast<float>(store.agent_count)));
  const std::uint32_t least = whole / least_part;
  const std::uint32_t left = whole - std::min(order_charge * count_of(incoming_), whole - least);
  const std::uint32_t wanted = is_behind() ? usual_start * count_of(unstarted_) : 0;
  const std::uint32_t starts = std::min(wanted, left - least);
  const std::uint32_t given = store.settings.path_budget;
  return {given != 0 ? given : left - starts, std::max(starts, std::min(left, least_budget))};
}

void PathQueue::push(const PathRequest& request) {
  make_room(incoming_, incoming_.size() + 1);
  incoming_.push_back(request);
}

/// Equal goals go to one worker, next to each other, and all count as long if one does.
void PathQueue::deal(const Store& store) {
  if (incoming_.empty()) return;
  const std::uint32_t wanted = std::min(count_of(store.hot) / agents_per_worker + 1, most_workers);
  for (Lane& lane : lanes_) {
    while (lane.size() < wanted) lane.emplace_back(store.memory);
  }
  std::ranges::sort(incoming_, [](const PathRequest& a, const PathRequest& b) {
    return (a.group < b.group) | ((a.group == b.group) & (a.ticket < b.ticket));
  });
  for (auto first = incoming_.begin(); first != incoming_.end();) {
    const auto last = std::find_if(first + 1, incoming_.end(), [&](const PathRequest& one) {
      return (one.group ^ first->group) > PathRequest::size_bits;
    });
    const bool is_long =
        std::any_of(first, last, [](const PathRequest& one) { return one.is_long(); });
    PathWorker& worker =
        *std::ranges::min_element(lanes_[is_long ? 1 : 0], {}, &PathWorker::waiting);
    for (; first != last; ++first) worker.push(*first);
  }
  give_back_burst(incoming_, store.agent_count);
}

/// Returns false if there was nothing to do.
bool PathQueue::search(const Routing& routing, Store& store, std::uint32_t budget) {
  auto& [quick, slow] = lanes_;
  store.stats.planning = 0;
  if (incoming_.empty() && !is_behind()) return false;
  deal(store);
  const bool has_long = busy_workers(slow) != 0;
  if (!has_long && busy_workers(quick) == 0) return false;

  const std::uint32_t kept = has_long ? budget / long_searches_part : 0;
  const std::uint32_t spent = search_lane(quick, routing, store, budget - kept, short_search);
  for (const PathWorker& worker : quick) {
    for (const PathAnswer& answer : worker.answers()) {
      if (!answer.is_overdue()) continue;
      push(worker.request(answer));
      incoming_.back().handle |= PathRequest::long_bit;
    }
  }
  deal(store);
  search_lane(slow, routing, store, budget - std::min(spent, budget), none);
  return true;
}

HotAgent* PathQueue::next_unstarted(const Routing& routing, Store& store) {
  while (!unstarted_.empty()) {
    const std::uint32_t handle = unstarted_.back();
    unstarted_.pop_back();
    const Route& route = routing.routes[handle];
    if (route.ticket != 0 && !route.has_corridor()) return &store.agent(handle);
  }
  return nullptr;
}

void PathQueue::end_step(Store& store) {
  for (Lane& lane : lanes_) {
    for (PathWorker& worker : lane) worker.end_step(store.agent_count / count_of(lane));
  }
  is_behind_ = store.stats.planning != 0 ? 1 : 0;
  if (!is_behind()) give_back_burst(unstarted_, store.agent_count);
}

}  // namespace throng::sim
