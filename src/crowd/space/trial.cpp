#include "crowd/space/trial.hpp"

#include <tuple>

#include "nav/free_side.hpp"
#include "nav/locate.hpp"
#include "nav/search.hpp"
#include "nav/shortcut.hpp"

namespace throng::sim {

namespace {

// A goal within a building is reached from any side that is at most this many agent heights further
// from it than the nearest.
constexpr float side_slack = 1;
// At most this many closed pockets around such a goal are tried.
constexpr std::size_t most_pockets = 16;

/// The ways to one goal, which all walkers of one kind share.
class GoalTrees {
 public:
  /// A way counts if it ends within `reach` of the goal.
  GoalTrees(const nav::Mesh& mesh, const nav::Rules& rules, nav::Place goal, float reach)
      : mesh_(mesh), rules_(rules), goal_(goal), reach_(reach) {}

  /// The tree that has found the way from a place, or null.
  const nav::Search* search_from(nav::Place start) {
    if (mesh_.part(start.poly) != mesh_.part(goal_.poly)) return nullptr;
    for (std::size_t k = 0; k < trees_.size() || plant(); ++k) {
      trees_[k].aim(mesh_, rules_, start);
      std::uint32_t budget = none;
      if (trees_[k].finish(mesh_, rules_, budget) == nav::Search::Outcome::found) return &trees_[k];
    }
    return nullptr;
  }

  std::optional<float> distance_from(nav::Place start) {
    const nav::Search* tree = search_from(start);
    if (tree == nullptr) return std::nullopt;
    corridor_.resize(tree->corridor_size());
    tree->write_corridor(corridor_);
    nav::straighten(mesh_, rules_, corridor_, start.at, tree->root().at);
    return nav::describe_path(mesh_, *rules_.filter, corridor_, mesh_.point(start), tree->root().at)
        .length;
  }

 private:
  /// Starts a tree at the floor nearest the goal that the others, which have run out, lack.
  bool plant() {
    if (is_complete_) return false;
    nav::Place root = goal_;
    if (!trees_.empty() || !mesh_.admits(rules_, goal_.poly)) {
      const auto is_known = [&](nav::PolyIndex poly) {
        return std::ranges::any_of(trees_,
                                   [&](const nav::Search& one) { return one.has_reached(poly); });
      };
      root = reach_ > 0 ? nav::nearest_in_part(mesh_, rules_, mesh_.point(goal_),
                                               mesh_.part(goal_.poly), is_known)
                        : nav::Place{};
    }
    is_complete_ = !root || distance(root.at, goal_.at) > reach_ || trees_.size() == most_pockets;
    if (is_complete_) return false;
    trees_.emplace_back(mesh_.def().allocator).start(root, nav::Search::Direction::to_root);
    return true;
  }

  const nav::Mesh& mesh_;
  nav::Rules rules_;
  nav::Place goal_;
  float reach_;
  bool is_complete_ = false;
  Array<nav::Search> trees_{mesh_.def().allocator};
  Array<nav::PolyIndex> corridor_{mesh_.def().allocator};
};

auto kind_of(const TrialLeg& leg) {
  return std::tuple(leg.goal.poly, leg.goal.at.x, leg.goal.at.z, leg.rules.filter, leg.rules.width,
                    leg.rules.height, leg.stop_distance);
}

float reach_of(const nav::Mesh& mesh, const TrialLeg& leg) {
  if (mesh.admits(leg.rules, leg.goal.poly)) return 0;
  const nav::Place side =
      nav::nearest_in_part(mesh, leg.rules, mesh.point(leg.goal), mesh.part(leg.goal.poly));
  const float nearest = side ? distance(side.at, leg.goal.at) : 0;
  return std::max(leg.stop_distance, nearest + side_slack * mesh.def().agent_height);
}

void try_kind(const nav::Mesh& mesh, const nav::CutMesh& tried, std::span<const TrialLeg> legs) {
  const TrialLeg& first = legs.front();
  const Allocator& memory = mesh.def().allocator;
  const float reach = reach_of(mesh, first);
  GoalTrees before(mesh, first.rules, first.goal, reach);
  GoalTrees after(tried, first.rules, tried.on_piece(first.goal), reach);
  for (const TrialLeg& leg : legs) {
    const nav::Place from = nav::free_side(mesh, leg.rules, leg.from, memory);
    nav::Place start = from ? tried.on_piece(from) : from;
    if (start && leg.may_step_out) start = nav::free_side(tried, leg.rules, start, memory);
    const std::optional<float> length =
        tried.admits(leg.rules, start.poly) ? after.distance_from(start) : std::nullopt;
    WayInfo& way = *leg.way;
    way.is_open = way.is_open && length.has_value();
    way.distance = way.is_open ? way.distance + length.value_or(0) : 0;
    if (!length && from && before.search_from(from) != nullptr) way.is_cut_off = true;
  }
}

}  // namespace

void try_obstacles(const Space& space, std::span<const Volume> volumes, std::span<TrialLeg> legs) {
  if (legs.empty()) return;
  nav::CutMesh tried(space.mesh, space.store.memory);
  for (std::uint32_t id = 0; id < volumes.size(); ++id) {
    tried.add_obstacle(id, obstacle_solid(space.mesh, volumes[id]));
  }
  std::ranges::stable_sort(legs, {}, kind_of);
  for (auto first = legs.begin(); first != legs.end();) {
    const auto last = std::find_if(
        first, legs.end(), [&](const TrialLeg& leg) { return kind_of(leg) != kind_of(*first); });
    try_kind(space.mesh, tried, {first, last});
    first = last;
  }
}

}  // namespace throng::sim
