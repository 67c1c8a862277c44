#include "nav/way_around.hpp"

#include "nav/walk.hpp"

namespace throng::nav {

namespace {

// Enough to cover a disc of about 30 radii.
constexpr std::uint32_t most_nodes = 4000;
constexpr std::uint32_t table_size = 8192;
// Weighted A* expands far fewer nodes, and string pulling takes out most of the extra length.
constexpr float heuristic_weight = 1.25F;
// A path rejoins the corridor this many radii past the blockage, so that it need not hug the
// blocker.
constexpr float rejoin_distance = 12;
// In cells: half a cell's diagonal.
constexpr float cell_reach = 0.71F;

/// Which of the corridor's polygons from `low` to `high` holds the point best.
std::uint32_t holder(const Mesh& mesh, Corridor corridor, std::uint32_t low, std::uint32_t high,
                     Vec2 at) {
  std::uint32_t best = high;
  for (std::uint32_t index = low; index < high; ++index) {
    if (mesh.depth(corridor[index], at) > mesh.depth(corridor[best], at)) best = index;
  }
  return best;
}

}  // namespace

Blockage find_blockage(const Mesh& mesh, const Filter& filter, const Blockers& blockers,
                       const Walker& walker, Corridor corridor, Vec2 from, Vec2 end, float range) {
  Blockage blockage;
  std::uint32_t high = count_of(corridor) - 1;
  float free_run = 0;
  each_stretch(mesh, filter, corridor, from, end, [&](Vec2 start, const Corner& corner) {
    const std::uint32_t low = corner.kind == CornerKind::end ? 0 : corner.index + 1;
    const std::uint32_t first = std::exchange(high, corner.index);
    const float size = distance(start, corner.at);
    Vec3 last = lift(start, mesh.height({start, corridor[first]}));
    const Vec3 finish = lift(corner.at, mesh.height({corner.at, corridor[std::min(low, first)]}));
    const bool goes_on = corner.kind == CornerKind::turn;
    if (!blockage.found && !blockers.stop(walker, last, finish)) {
      range -= size;
      return goes_on && range > 0;
    }
    const float pieces =
        std::min(std::ceil(size / std::max(walker.radius, mesh.tolerance())), 4096.0F);
    std::uint32_t last_index = first;
    for (float piece = 1; piece <= pieces; ++piece) {
      const Vec2 at = mix(start, corner.at, piece / pieces);
      const std::uint32_t index = holder(mesh, corridor, std::min(low, last_index), last_index, at);
      const Place place{at, corridor[index]};
      const Vec3 point = lift(at, mesh.height(place));
      if (blockers.stop(walker, last, point) || (blockage.found && blockers.cover(walker, point))) {
        if (!blockage.found) blockage = {true, {flat(last), corridor[last_index]}, last_index};
        blockage.rejoin = {};
        free_run = 0;
      } else if (blockage.found) {
        blockage.rejoin = place;
        blockage.rejoin_index = index;
        free_run += size / pieces;
        if (free_run >= rejoin_distance * walker.radius) return false;
      }
      last = point;
      last_index = index;
    }
    return goes_on;
  });
  return blockage;
}

CongestionCost congestion_cost_after(Corridor corridor, std::uint32_t index, float cost) {
  if (corridor.size() < 2) return {};
  index = std::max(index, 1U);
  return {CongestionCost::key_of(corridor[index], corridor[index - 1]), cost};
}

struct WayAround::Task {
  const Mesh& mesh;
  const Rules& rules;
  const Blockers& blockers;
  const Walker& walker;
  Place to;
  float cell;

  Vec2 centre(std::int32_t x, std::int32_t z) const {
    return to.at + Vec2{static_cast<float>(x), static_cast<float>(z)} * cell;
  }
};

WayAround::Outcome WayAround::search(const Mesh& mesh, const Rules& rules, const Blockers& blockers,
                                     const Walker& walker, Place from, Place to) {
  nodes_.clear();
  nodes_.reserve(most_nodes + 64);
  open_.clear();
  open_.reserve(2 * most_nodes);
  table_.assign(table_size, none);
  corners_.clear();
  const Task task{mesh,   rules, blockers,
                  walker, to,    std::max(walker.radius, 0.2F * mesh.def().agent_height)};
  // The grid is laid so that the end is the centre of cell (0, 0).
  const Vec2 cells = (from.at - to.at) * (1 / task.cell);
  relax(task, none, {from, 0, floor_to_int(cells.x + 0.5F), floor_to_int(cells.z + 0.5F)});
  while (!open_.empty()) {
    const std::uint32_t index = open_.top();
    open_.pop();
    Node& node = nodes_[index];
    if (std::exchange(node.closed, true)) continue;
    if (node.x == 0 && node.z == 0 && node.place.poly == to.poly) {
      pull_string(task, index);
      return Outcome::found;
    }
    if (nodes_.size() >= most_nodes) return Outcome::too_far;
    expand(task, index);
  }
  return Outcome::sealed;
}

bool WayAround::is_passable(const Task& task, const Node& from, const Node& to) const {
  if (task.blockers.stop(task.walker, from.point(), to.point())) return false;
  if (task.rules.width == 0) return true;
  if (task.mesh.is_too_narrow(task.rules, from.place.poly, from.place.at, to.place.at))
    return false;
  // A large body needs room between a blocker and a wall too.
  Walker wide = task.walker;
  wide.radius += task.rules.width / 2;
  const auto sides = task.mesh.sides(to.place.poly);
  return !task.blockers.cover(wide, to.point()) ||
         std::none_of(sides.begin(), sides.end(), [&](const Edge& side) {
           return side.neighbour == none && segment_distance_squared(to.place.at, side.a, side.b) <
                                                square(0.45F * task.rules.width);
         });
}

void WayAround::relax(const Task& task, std::uint32_t parent, Node node) {
  const std::uint64_t cell =
      std::uint64_t{static_cast<std::uint32_t>(node.x)} << 32 | static_cast<std::uint32_t>(node.z);
  std::size_t place = scramble(cell * 31 + node.place.poly) % table_size;
  for (; table_[place] != none; place = (place + 1) % table_size) {
    const Node& other = nodes_[table_[place]];
    if (other.x == node.x && other.z == node.z && other.place.poly == node.place.poly) break;
  }
  std::uint32_t& entry = table_[place];
  node.parent = parent;
  if (parent != none) {
    const Node& from = nodes_[parent];
    node.cost = from.cost + task.rules.cost(task.mesh.poly(from.place.poly)) *
                                distance(from.place.at, node.place.at);
    if (entry != none && (nodes_[entry].closed || nodes_[entry].cost <= node.cost)) return;
  }
  node.y = task.mesh.height(node.place);
  if (parent != none && !is_passable(task, nodes_[parent], node)) return;
  if (entry == none) {
    if (nodes_.size() >= table_size - 1) return;
    entry = count_of(nodes_);
    nodes_.emplace_back();
  }
  nodes_[entry] = node;
  open_.push(node.cost + heuristic_weight * distance(node.place.at, task.to.at), entry);
}

void WayAround::expand(const Task& task, std::uint32_t index) {
  const Node node = nodes_[index];
  const float reach = square(cell_reach * task.cell);
  for (std::int32_t k = 0; k < 9; ++k) {
    const std::int32_t x = node.x + k % 3 - 1;
    const std::int32_t z = node.z + k / 3 - 1;
    const Vec2 at = task.mesh.clamp(node.place.poly, task.centre(x, z));
    if (length_squared(at - task.centre(x, z)) <= reach) {
      relax(task, index, {{at, node.place.poly}, 0, x, z});
    }
  }
  const Vec2 centre = task.centre(node.x, node.z);
  for (const Edge& side : task.mesh.sides(node.place.poly)) {
    const Vec2 at = nearest_on_segment(centre, side.a, side.b);
    if (length_squared(at - centre) <= reach && task.mesh.admits(task.rules, side.neighbour)) {
      relax(task, index, {{at, side.neighbour}, 0, node.x, node.z});
    }
  }
}

/// String pulling. It goes back from the end, each time to the earliest node that a straight walk
/// joins at no more cost.
void WayAround::pull_string(const Task& task, std::uint32_t last) {
  Rules rules = task.rules;
  rules.congestion = {};
  corners_.push_back(task.to);
  for (std::uint32_t anchor = last; nodes_[anchor].parent != none;) {
    const Node& end = nodes_[anchor];
    for (anchor = end.parent; nodes_[anchor].parent != none; anchor = nodes_[anchor].parent) {
      const Node& start = nodes_[nodes_[anchor].parent];
      const Ray ray = raycast(task.mesh, rules, start.place, end.place.at);
      if (!ray.reached() || ray.cost > 1.001F * (end.cost - start.cost) + task.mesh.tolerance() ||
          task.blockers.stop(task.walker, start.point(), end.point())) {
        break;
      }
    }
    if (nodes_[anchor].parent != none) corners_.push_back(nodes_[anchor].place);
  }
  std::reverse(corners_.begin(), corners_.end());
}

}  // namespace throng::nav
