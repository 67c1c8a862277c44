#include "crowd/routing/path_worker.hpp"

#include "crowd/routing/routing.hpp"
#include "nav/locate.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using nav::Search;

// Finding the floor nearest an island takes about as long as this many nodes.
constexpr std::uint32_t island_charge = 100;
// So does taking up a path, with its first corners and shortcuts.
constexpr std::uint32_t answer_charge = 6;
// A ray or a funnel passes this many polygons in the time of one node.
constexpr std::uint32_t polygons_per_node = 4;
constexpr std::uint32_t most_doublings = 6;
// Between these two counts of nodes, a request floods the floor around the agent.
constexpr std::uint32_t probe_start = 2048;
constexpr std::uint32_t probe_end = 2560;

}  // namespace

struct PathWorker::Job {
  const nav::Mesh& mesh;
  nav::Rules rules;
  std::uint32_t handle;
  SearchKind kind;
  nav::Place start;
  nav::Place goal;
};

void PathWorker::push(const PathRequest& request) {
  make_room(queue_, queue_.size() + 1);
  queue_.push_back(request);
}

void PathWorker::forget() {
  stage_ = Stage::fresh;
  has_tree_ = 0;
  region_kind_ = RegionKind::unknown;
  outdated_ = 0;
}

void PathWorker::follow_changes(const Space& space) {
  const auto has_changed = [&](nav::PolyIndex poly) {
    return !space.survives(poly) || space.changes.meet(space.mesh.detail(poly).box);
  };
  if (stage_ != Stage::fresh) {
    const bool has_region = floods() || region_kind_ != RegionKind::unknown;
    // A tile anywhere can join the goal's island to the rest.
    const bool may_be_joined = space.tiles_changed() && space.survives(goal_.poly) &&
                               space.survives(tree_.root().poly) && !has_region &&
                               tree_.root() != goal_ &&
                               space.mesh.part(tree_.root().poly) == space.mesh.part(goal_.poly);
    if (!may_be_joined && !has_changed(goal_.poly) && !tree_.any_reached(has_changed) &&
        !(has_region && region_.any_reached(has_changed))) {
      outdate();
      return;
    }
    restarts_ = std::min(restarts_ + 1, most_doublings);
  }
  forget();
}

bool PathWorker::is_sound(const nav::Mesh& mesh, std::uint32_t handles) const {
  const bool is_under_way = stage_ != Stage::fresh;
  return next_ <= queue_.size() && stage_ <= Stage::to_flooded && restarts_ <= most_doublings &&
         std::ranges::all_of(queue_,
                             [&](const PathRequest& one) { return one.is_sound(handles); }) &&
         mesh.could_hold(goal_) && mesh.could_hold(stand_in_) && tree_.is_sound(mesh) &&
         region_.is_sound(mesh) && (!is_under_way || (goal_ && has_tree_ != 0)) &&
         (has_tree_ == 0 || tree_.root()) && (!floods() || region_.root()) &&
         (region_kind_ == RegionKind::unknown || stand_in_);
}

void PathWorker::begin_step(std::uint32_t budget, std::uint32_t allowance) {
  budget_ = step_budget_ = std::min(budget, none >> most_doublings) << restarts_;
  extra_budget_ = budget_ - (budget_ >> restarts_);
  allowance_ = allowance;
  searches_ = 0;
  answers_.clear();
  polys_.clear();
  if (next_ >= waiting()) {
    queue_.erase(queue_.begin(), queue_.begin() + next_);
    next_ = 0;
  }
  make_room(answers_, std::min(waiting(), budget_ / answer_charge + 1));
}

void PathWorker::end_step(std::uint32_t agents) {
  if (waiting() != 0) return;
  next_ = 0;
  give_back_burst(queue_, agents);
  give_back_burst(answers_, agents);
  give_back_burst(polys_, 4 * std::size_t{agents});
}

void PathWorker::serve(const Routing& routing) {
  wants_room_ = false;
  for (; next_ < queue_.size(); go_to_next()) {
    const PathRequest& request = queue_[next_];
    const Route& route = routing.routes[request.agent()];
    if (route.ticket != request.ticket) continue;
    const HotAgent& agent = routing.store.agent(request.agent());
    const nav::Rules rules = routing.rules(agent);
    const SearchKind kind{agent.filter, agent.has(flag::goes_around) ? 1U : 0U, rules.width};
    const Job job{routing.mesh, rules, request.agent(), kind, agent.place, route.goal};
    if (!advance(job)) return;
  }
}

void PathWorker::go_to_next() {
  ++next_;
  stage_ = Stage::fresh;
  used_ = restarts_ = 0;
  const std::uint32_t unused = std::min(budget_, std::exchange(extra_budget_, 0));
  budget_ -= unused;
  step_budget_ -= unused;
}

void PathWorker::grow() {
  if (polys_wanted_ != 0) {
    make_room(polys_, std::exchange(polys_wanted_, 0));
    make_room(answers_, answers_.size() + 1);
  } else {
    (floods() ? region_ : tree_).grow();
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
    const Search::Outcome outcome = run(job);
    if (outcome == Search::Outcome::out_of_room) return false;
    if (outcome == Search::Outcome::out_of_budget) {
      if (stage_ == Stage::to_goal && used_ == probe_start) {
        flood(job, Stage::probing);
        continue;
      }
      if (stage_ == Stage::probing && used_ >= probe_end) {
        stage_ = Stage::to_goal;
        continue;
      }
      if (used_ < allowance_ || !has_room(0)) return false;
      answers_.push_back({.handle = job.handle, .first = next_});
      return true;
    }
    if (outcome == Search::Outcome::found) {
      const std::uint32_t size = tree_.corridor_size();
      if (!has_room(size)) return false;
      tree_.write_corridor(answer(job, tree_.root(), size));
      return true;
    }
    if (stage_ == Stage::to_flooded) {
      // The agent has left the flooded floor by a one-way link. It stays where it is.
      if (!has_room(1)) return false;
      answer(job, job.start, 1).front() = job.start.poly;
      return true;
    }
    widen(job);
  }
}

/// Goes on to the next stage, as the search of this one has run out.
void PathWorker::widen(const Job& job) {
  if (floods()) {
    region_kind_ = RegionKind::flood;
    stand_in_ = region_.aim_at_nearest(job.mesh, job.rules, job.mesh.point(goal_));
    search_from(job, stand_in_, Stage::to_flooded);
    return;
  }
  region_kind_ = RegionKind::unknown;
  if (stage_ == Stage::to_goal) {
    charge(island_charge);
    stand_in_ = nav::nearest_in_part(
        job.mesh, job.rules, job.mesh.point(goal_), job.mesh.part(job.start.poly),
        [this](nav::PolyIndex poly) { return tree_.has_reached(poly); });
    if (stand_in_) {
      std::swap(tree_, region_);
      has_tree_ = 0;
      region_kind_ = RegionKind::pocket;
      search_from(job, stand_in_, Stage::to_outside);
      return;
    }
  }
  flood(job, Stage::flooding);
}

void PathWorker::flood(const Job& job, Stage stage) {
  region_kind_ = RegionKind::unknown;
  region_.start(job.start, Search::Direction::from_root);
  region_.aim(job.mesh, job.rules, {});
  stage_ = stage;
}

/// A straight line at the lowest rate needs no search.
bool PathWorker::try_straight(const Job& job) {
  nav::Trail trail;
  trail.push_back(job.start.poly);
  const nav::Ray ray = nav::raycast(job.mesh, job.rules, job.start, job.goal.at, &trail);
  charge(1 + trail.size() / polygons_per_node);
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
  const bool suits = tree_.suits(job.rules.height) &&
                     (region_kind_ == RegionKind::unknown || region_.suits(job.rules.height));
  if (goal_ != job.goal || kind_ != job.kind || outdated_ != 0 || !suits) forget();
  goal_ = job.goal;
  kind_ = job.kind;
  const std::uint32_t part = job.mesh.part(job.start.poly);
  nav::Place end = goal_;
  if (region_kind_ != RegionKind::unknown &&
      region_.has_reached(job.start.poly) == (region_kind_ == RegionKind::flood) &&
      job.mesh.part(stand_in_.poly) == part) {
    search_from(job, stand_in_, Stage::to_outside);
    return;
  }
  if (has_tree_ != 0 && job.mesh.part(goal_.poly) != part &&
      job.mesh.part(tree_.root().poly) == part && region_kind_ == RegionKind::unknown) {
    end = tree_.root();
  } else if (job.mesh.part(goal_.poly) != part || !job.mesh.admits(job.rules, goal_.poly)) {
    charge(island_charge);
    end = nav::stand_in_for(job.mesh, job.rules, goal_, job.start);
  }
  search_from(job, end ? end : job.start, Stage::to_goal);
}

void PathWorker::search_from(const Job& job, nav::Place end, Stage stage) {
  if (has_tree_ == 0 || tree_.root() != end) {
    tree_.start(end, Search::Direction::to_root);
    has_tree_ = 1;
    ++searches_;
  }
  charge(tree_.aim(job.mesh, job.rules, job.start));
  stage_ = stage;
}

Search::Outcome PathWorker::run(const Job& job) {
  Search& search = floods() ? region_ : tree_;
  // The agent may have walked or been pushed since the search began.
  if (&search == &tree_ &&
      (search.target().poly != job.start.poly ||
       job.mesh.is_too_narrow(job.rules, job.start.poly, job.start.at, search.target().at))) {
    // It is not charged, or the search for one who keeps moving might never get on.
    search.aim(job.mesh, job.rules, job.start);
  }
  std::uint32_t limit = allowance_;
  if (stage_ == Stage::to_goal && used_ <= probe_start) limit = std::min(limit, probe_start);
  if (stage_ == Stage::probing) limit = std::min(limit, probe_end);
  const std::uint32_t granted = std::min(budget_, limit - std::min(used_, limit));
  std::uint32_t left = granted;
  const Search::Outcome outcome = search.run(job.mesh, job.rules, left);
  budget_ -= granted - left;
  used_ += granted - left;
  wants_room_ = outcome == Search::Outcome::out_of_room;
  return outcome;
}

bool PathWorker::has_room(std::uint32_t polys) {
  wants_room_ = polys_.size() + polys > polys_.capacity() || answers_.size() == answers_.capacity();
  polys_wanted_ = wants_room_ ? count_of(polys_) + polys : 0;
  return !wants_room_;
}

std::span<nav::PolyIndex> PathWorker::answer(const Job& job, nav::Place end, std::uint32_t size) {
  charge(answer_charge + size / polygons_per_node);
  answers_.push_back({job.handle, goal_, end, count_of(polys_), size});
  polys_.resize(polys_.size() + size);
  return std::span(polys_).last(size);
}

}  // namespace throng::sim
