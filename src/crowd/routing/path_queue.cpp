#include "crowd/routing/path_queue.hpp"

#include <tuple>

#include "base/parallel.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t agents_per_worker = 1024;
constexpr std::uint32_t most_workers = 16;
// In search nodes, each of which costs about a third of an agent's step. So a burst of orders makes
// a few steps up to three times as long, and a small crowd still gets a long path at once.
constexpr std::uint32_t base_budget = 2000;
constexpr float budget_per_agent = 4;
// The step that takes in a burst of orders has their own cost to bear too, and gets this share.
constexpr float first_step_share = 0.4F;
// If the queue has not run dry after this many seconds, the goals are far and agents would stand
// about for long. The budget then rises by this many times itself a second, up to a limit.
constexpr float tolerated_wait = 0.6F;
constexpr float budget_growth = 40;
constexpr float most_growth = 10;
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

std::uint32_t PathQueue::add(const HotAgent& agent, nav::Place goal, float width) {
  last_ticket_ = std::max(last_ticket_ + 1, 1U);
  const bool is_far = distance(agent.place.at, goal.at) > near_goal * agent.height;
  push({agent.handle, last_ticket_, goal, width, is_far ? 1U : 0U});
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
  return busy_time_ >= 0 && are_modest(busy_time_) && std::ranges::all_of(lanes_, is_lane) &&
         std::ranges::all_of(incoming_,
                             [&](const PathRequest& one) { return one.is_sound(handles); });
}

std::uint32_t PathQueue::step_budget(const Store& store) const {
  if (store.settings.path_budget != 0) return store.settings.path_budget;
  const float late = std::max(busy_time_ - tolerated_wait, 0.0F);
  const float growth =
      busy_time_ == 0 ? first_step_share : std::min(1 + budget_growth * late, most_growth);
  return base_budget + static_cast<std::uint32_t>(budget_per_agent * growth *
                                                  static_cast<float>(store.agent_count));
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
  std::ranges::sort(incoming_, {}, [](const PathRequest& request) {
    return std::tuple(request.goal.poly, request.goal.at.x, request.goal.at.z, request.width,
                      request.ticket);
  });
  for (auto first = incoming_.begin(); first != incoming_.end();) {
    const auto last = std::find_if(first + 1, incoming_.end(),
                                   [&](const PathRequest& one) { return one.goal != first->goal; });
    const bool is_long =
        std::any_of(first, last, [](const PathRequest& one) { return one.is_long != 0; });
    PathWorker& worker =
        *std::ranges::min_element(lanes_[is_long ? 1 : 0], {}, &PathWorker::waiting);
    for (; first != last; ++first) worker.push(*first);
  }
  give_back_burst(incoming_, store.agent_count);
}

/// Returns false if there was nothing to do.
bool PathQueue::search(const Routing& routing, Store& store) {
  auto& [quick, slow] = lanes_;
  store.stats.planning = 0;
  deal(store);
  const bool has_long = busy_workers(slow) != 0;
  if (!has_long && busy_workers(quick) == 0) return false;

  const std::uint32_t budget = step_budget(store);
  const std::uint32_t kept = has_long ? budget / long_searches_part : 0;
  const std::uint32_t spent = search_lane(quick, routing, store, budget - kept, short_search);
  for (const PathWorker& worker : quick) {
    for (const PathAnswer& answer : worker.answers()) {
      if (!answer.is_overdue()) continue;
      push(worker.request(answer));
      incoming_.back().is_long = 1;
    }
  }
  deal(store);
  search_lane(slow, routing, store, budget - std::min(spent, budget), none);
  return true;
}

void PathQueue::end_step(Store& store) {
  for (Lane& lane : lanes_) {
    for (PathWorker& worker : lane) worker.end_step(store.agent_count / count_of(lane));
  }
  busy_time_ = store.stats.planning == 0 ? 0 : busy_time_ + store.clock.dt;
}

}  // namespace throng::sim
