#include "crowd/routing/path_worker.hpp"

#include "crowd/routing/routing.hpp"
#include "nav/locate.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using nav::Search;

// Finding the floor nearest an island takes about as long as this many nodes.
constexpr std::uint32_t island_charge = 100;

}  // namespace

struct PathWorker::Job {
  const nav::Mesh& mesh;
  nav::Rules rules;
  std::uint32_t handle;
  SearchKind kind;
  nav::Place start;
  nav::Place goal;

  Vec3 point(nav::Place place) const { return lift(place.at, mesh.height(place)); }
};

void PathWorker::push(const PathRequest& request) {
  make_room(queue_, queue_.size() + 1);
  queue_.push_back(request);
}

void PathWorker::forget() {
  stage_ = Stage::fresh;
  has_tree_ = 0;
  has_flood_ = 0;
  outdated_ = 0;
}

bool PathWorker::is_sound(const nav::Mesh& mesh, std::uint32_t handles) const {
  const bool is_under_way = stage_ != Stage::fresh;
  return next_ <= queue_.size() && stage_ <= Stage::to_stand_in &&
         std::ranges::all_of(queue_,
                             [&](const PathRequest& one) { return one.is_sound(handles); }) &&
         mesh.could_hold(goal_) && mesh.could_hold(stand_in_) && tree_.is_sound(mesh) &&
         flood_.is_sound(mesh) && (!is_under_way || (goal_ && has_tree_ != 0)) &&
         (has_tree_ == 0 || tree_.root()) && (stage_ != Stage::flooding || flood_.root()) &&
         (has_flood_ == 0 || stand_in_);
}

void PathWorker::begin_step(std::uint32_t budget) {
  budget_ = budget;
  searches_ = 0;
  answers_.clear();
  polys_.clear();
  if (next_ >= waiting()) {
    queue_.erase(queue_.begin(), queue_.begin() + next_);
    next_ = 0;
  }
  make_room(answers_, std::min(waiting(), budget));
}

void PathWorker::end_step(std::uint32_t agents) {
  if (waiting() != 0) return;
  next_ = 0;
  give_back_burst(queue_, agents);
  give_back_burst(answers_, agents);
}

void PathWorker::serve(const Routing& routing) {
  wants_room_ = false;
  for (; next_ < queue_.size(); ++next_, stage_ = Stage::fresh) {
    const PathRequest& request = queue_[next_];
    const Route& route = routing.routes[request.handle];
    if (route.ticket != request.ticket) continue;
    const HotAgent& agent = routing.store.agent(request.handle);
    const nav::Rules rules = routing.rules(agent);
    const SearchKind kind{agent.filter, agent.has(flag::goes_around) ? 1U : 0U, rules.width};
    const Job job{routing.mesh, rules, request.handle, kind, agent.place, route.goal};
    if (!advance(job)) return;
  }
}

void PathWorker::grow() {
  if (polys_wanted_ != 0) {
    make_room(polys_, std::exchange(polys_wanted_, 0));
    make_room(answers_, answers_.size() + 1);
  } else {
    (stage_ == Stage::flooding ? flood_ : tree_).grow();
  }
}

/// Returns whether the request has been answered.
bool PathWorker::advance(const Job& job) {
  if (stage_ == Stage::fresh) {
    if (budget_ == 0 || !has_room(nav::Trail::capacity)) return false;
    if (try_straight(job)) return true;
    begin(job);
  }
  while (true) {
    Search::Outcome outcome{};
    if (!run(job, stage_ == Stage::flooding ? flood_ : tree_, outcome)) return false;
    if (stage_ == Stage::flooding) {
      has_flood_ = 1;
      stand_in_ = flood_.nearest_reached(job.mesh, job.point(goal_));
      search_from(job, stand_in_, Stage::to_stand_in);
    } else if (outcome == Search::Outcome::found) {
      const std::uint32_t size = tree_.corridor_size(job.start.poly);
      if (!has_room(size)) return false;
      tree_.write_corridor(job.start.poly, answer(job, tree_.root(), size));
      return true;
    } else if (stage_ == Stage::to_goal) {
      flood_.start(job.start, Search::Direction::from_root);
      flood_.aim(job.mesh, job.rules, goal_);
      has_flood_ = 0;
      stage_ = Stage::flooding;
    } else {
      // The agent has left the flooded floor by a one-way link. It stays where it is.
      if (!has_room(1)) return false;
      answer(job, job.start, 1).front() = job.start.poly;
      return true;
    }
  }
}

/// A straight line at the lowest rate needs no search.
bool PathWorker::try_straight(const Job& job) {
  nav::Trail trail;
  trail.push_back(job.start.poly);
  const nav::Ray ray = nav::raycast(job.mesh, job.rules, job.start, job.goal.at, &trail);
  budget_ -= std::min(budget_, trail.size());
  if (!ray.reached() || ray.end.poly != job.goal.poly) return false;
  const auto& costs = job.rules.filter->area_costs;
  const float cheapest = *std::min_element(costs.begin(), costs.end());
  if (ray.cost > 1.0001F * cheapest * distance(job.start.at, job.goal.at)) return false;
  if (goal_ != job.goal) forget();
  goal_ = job.goal;
  std::reverse_copy(trail.begin(), trail.end(), answer(job, job.goal, trail.size()).begin());
  return true;
}

void PathWorker::begin(const Job& job) {
  if (goal_ != job.goal || kind_ != job.kind || outdated_ != 0) forget();
  goal_ = job.goal;
  kind_ = job.kind;
  const std::uint32_t part = job.mesh.detail(job.start.poly).part;
  nav::Place end = goal_;
  if (has_flood_ != 0 && flood_.has_reached(job.start.poly)) {
    end = stand_in_;
  } else if (has_tree_ != 0 && job.mesh.detail(goal_.poly).part != part &&
             job.mesh.detail(tree_.root().poly).part == part && has_flood_ == 0) {
    end = tree_.root();
  } else if (job.mesh.detail(goal_.poly).part != part || !job.mesh.admits(job.rules, goal_.poly)) {
    budget_ -= std::min(budget_, island_charge);
    end = nav::nearest_in_part(job.mesh, job.rules, job.point(goal_), part);
  }
  search_from(job, end ? end : job.start, Stage::to_goal);
}

void PathWorker::search_from(const Job& job, nav::Place end, Stage stage) {
  if (has_tree_ == 0 || tree_.root() != end) {
    tree_.start(end, Search::Direction::to_root);
    has_tree_ = 1;
    ++searches_;
  }
  tree_.aim(job.mesh, job.rules, job.start);
  stage_ = stage;
}

/// Returns whether the search has ended.
bool PathWorker::run(const Job& job, Search& search, Search::Outcome& outcome) {
  // The agent may have walked or been pushed since the search began.
  if (&search == &tree_ && search.target().poly != job.start.poly) {
    search.aim(job.mesh, job.rules, job.start);
  }
  outcome = search.run(job.mesh, job.rules, budget_);
  wants_room_ = outcome == Search::Outcome::out_of_room;
  return outcome == Search::Outcome::found || outcome == Search::Outcome::exhausted;
}

bool PathWorker::has_room(std::uint32_t polys) {
  wants_room_ = polys_.size() + polys > polys_.capacity() || answers_.size() == answers_.capacity();
  polys_wanted_ = wants_room_ ? count_of(polys_) + polys : 0;
  return !wants_room_;
}

std::span<nav::PolyIndex> PathWorker::answer(const Job& job, nav::Place end, std::uint32_t size) {
  answers_.push_back({job.handle, goal_, end, count_of(polys_), size});
  polys_.resize(polys_.size() + size);
  return std::span(polys_).last(size);
}

}  // namespace throng::sim
