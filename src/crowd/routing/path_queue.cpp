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

}  // namespace

std::uint32_t PathQueue::add(std::uint32_t handle, nav::Place goal, float width) {
  last_ticket_ = std::max(last_ticket_ + 1, 1U);
  make_room(incoming_, incoming_.size() + 1);
  incoming_.push_back({handle, last_ticket_, goal, width});
  return last_ticket_;
}

void PathQueue::forget_searches() {
  for (PathWorker& worker : workers_) worker.forget();
}

void PathQueue::outdate_searches() {
  for (PathWorker& worker : workers_) worker.outdate();
}

bool PathQueue::is_sound(const nav::Mesh& mesh, std::uint32_t handles) const {
  return workers_.size() <= most_workers && busy_time_ >= 0 && are_modest(busy_time_) &&
         std::ranges::all_of(incoming_,
                             [&](const PathRequest& one) { return one.is_sound(handles); }) &&
         std::ranges::all_of(workers_,
                             [&](const PathWorker& one) { return one.is_sound(mesh, handles); });
}

std::uint32_t PathQueue::step_budget(const Store& store) const {
  if (store.settings.path_budget != 0) return store.settings.path_budget;
  const float late = std::max(busy_time_ - tolerated_wait, 0.0F);
  const float growth =
      busy_time_ == 0 ? first_step_share : std::min(1 + budget_growth * late, most_growth);
  return base_budget + static_cast<std::uint32_t>(budget_per_agent * growth *
                                                  static_cast<float>(store.agent_count));
}

/// Equal goals go to one worker, next to each other.
void PathQueue::deal(const Store& store) {
  const std::uint32_t wanted = std::min(count_of(store.hot) / agents_per_worker + 1, most_workers);
  while (workers_.size() < wanted) workers_.emplace_back(store.memory);
  std::ranges::sort(incoming_, {}, [](const PathRequest& request) {
    return std::tuple(request.goal.poly, request.goal.at.x, request.goal.at.z, request.width,
                      request.ticket);
  });
  PathWorker* worker = nullptr;
  nav::Place goal;
  for (const PathRequest& request : incoming_) {
    if (worker == nullptr || request.goal != goal) {
      worker = &*std::ranges::min_element(workers_, {}, &PathWorker::waiting);
    }
    goal = request.goal;
    worker->push(request);
  }
  give_back_burst(incoming_, store.agent_count);
}

/// Returns false if there was nothing to do.
bool PathQueue::search(const Routing& routing, Store& store) {
  if (!incoming_.empty()) deal(store);
  const auto busy = static_cast<std::uint32_t>(
      std::ranges::count_if(workers_, [](const PathWorker& one) { return one.waiting() > 0; }));
  store.stats.planning = 0;
  if (busy == 0) return false;

  const std::uint32_t share = std::max(step_budget(store) / busy, 1U);
  for (PathWorker& worker : workers_) worker.begin_step(share);
  for (bool again = true; again;) {
    run_jobs(store.tasks, count_of(workers_),
             [&](std::uint32_t index) { workers_[index].serve(routing); });
    again = false;
    for (PathWorker& worker : workers_) {
      if (!worker.wants_room()) continue;
      worker.grow();
      again = true;
    }
  }
  for (const PathWorker& worker : workers_) {
    store.stats.planning += worker.waiting();
    store.stats.searches += worker.searches();
    store.stats.search_nodes += share - worker.budget_left();
  }
  return true;
}

void PathQueue::end_step(Store& store) {
  for (PathWorker& worker : workers_) worker.end_step(store.agent_count / count_of(workers_));
  busy_time_ = store.stats.planning == 0 ? 0 : busy_time_ + store.clock.dt;
}

}  // namespace throng::sim
