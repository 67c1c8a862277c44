#include "crowd/motion/manoeuvre.hpp"

#include <bit>
#include <functional>

#include "nav/walk.hpp"

namespace throng::sim {

namespace {

// A search is a long one after trying this many arcs.
constexpr std::uint32_t long_search = 120;
// An arc turns by at most this many radians. One that meets a wall is halved, up to this often.
constexpr float arc_angle = 0.4F;
constexpr std::uint8_t most_halvings = 2;
// A straight arc lasts at least this many seconds at top speed.
constexpr float stride_time = 0.25F;
// The factor on the heuristic.
constexpr float greed = 1.6F;
// What a unit of length in reverse costs, and a change of gear, in turning radii.
constexpr float reverse_cost = 2;
constexpr float gear_cost = 1.5F;
// What a unit of length costs more: at full lock, and right along a wall.
constexpr float steering_cost = 0.05F;
constexpr float wall_cost = 1;
// What it costs more at twice the curvature that the speed allows, and how much is let pass.
constexpr float swerving_cost = 6;
constexpr float bend_allowance = 1.1F;
// A wall costs within this many radii.
constexpr float wall_margin = 0.7F;
// In radii. One that is too near a wall already may get so much nearer, down to so much too near.
constexpr float brushing_step = 0.05F;
constexpr float brushing = 0.15F;
// What it costs to stop a unit of length beside the goal.
constexpr float miss_cost = 4;

/// The length of a full turn to one side (1 for right) and a straight line, to a point that is
/// `offset.x` ahead and `offset.z` to the right. `huge` if the point lies in that circle.
float turn_and_line(Vec2 offset, float side, float radius, float reach) {
  const Vec2 from_centre{offset.x, offset.z * side - radius};
  const float far = length(from_centre);
  if (far < radius - reach) return huge;
  const float line = std::sqrt(std::max(square(far) - square(radius), 0.0F));
  // The direction in which it leaves the circle.
  const float angle = angle_of(rotate(from_centre, {line, radius}));
  constexpr float rounding = 0.01F;
  return line + radius * (angle < -rounding ? angle + 2 * pi : std::max(angle, 0.0F));
}

class ArcSearch {
 public:
  ArcSearch(const Motion& motion, const HotAgent& agent, const Forecast* forecast, bool reverses,
            const WayAhead& way, ManoeuvreScratch& scratch)
      : mesh_(motion.mesh),
        agent_(agent),
        forecast_(forecast),
        way_(way),
        rules_(motion.space.footing(agent)),
        radius_(std::max(motion.store.cold_of(agent).settings.turn_radius, agent.radius / 2)),
        stride_(std::max(arc_angle * radius_, stride_time * agent.max_speed)),
        excess_(motion.space.excess(agent.radius)),
        reverses_(reverses),
        nodes_(scratch.nodes),
        open_(scratch.open) {
    nodes_.shrink_to(0);
    open_.shrink_to(0);
    for (std::uint32_t k = way.count; k-- > 1;) {
      beyond_[k - 1] = beyond_[k] + distance(way.points[k - 1].at, way.points[k].at);
    }
  }

  /// The last node of the best plan.
  std::uint32_t run() {
    Node start{.place = agent_.place, .facing = agent_.facing, .is_checked = true};
    start.arc.length = dot(agent_.velocity, agent_.facing);
    const float clearance = clearance_at(agent_.place);
    least_clearance_ = std::min(
        {excess_, clearance,
         std::max(clearance - brushing_step * agent_.radius, excess_ - brushing * agent_.radius)});
    pass_points(start, start.place.at);
    offer(start);
    std::uint32_t best = 0;
    while (!open_.empty() && nodes_.size() + 8 < ManoeuvreScratch::most_nodes) {
      const std::uint32_t index = take_cheapest();
      Node& node = nodes_[index];
      if (!node.is_checked && !check(index)) continue;
      if (node.next == way_.count) return index;
      if (node.has_aimed) {
        expand(index);
        continue;
      }
      close(node);
      if (node.left + node.penalty < nodes_[best].left + nodes_[best].penalty && can_go_on(node))
        best = index;
      // Its other arcs are made only if this one proves worse than the best that they could be.
      aim(index, 1);
      node.has_aimed = true;
      reopen(index);
    }
    return best;
  }

  void write(std::uint32_t last, Vehicle& vehicle) const {
    std::uint32_t depth = 0;
    for (std::uint32_t at = last; at != 0; at = nodes_[at].parent) ++depth;
    vehicle.is_whole = is_whole(last) ? 1 : 0;
    vehicle.next = 0;
    vehicle.count = std::min(depth, Vehicle::most_arcs);
    for (std::uint32_t at = last; at != 0; at = nodes_[at].parent) {
      if (--depth < vehicle.count) vehicle.arcs[depth] = nodes_[at].arc;
    }
  }

  bool is_whole(std::uint32_t last) const { return nodes_[last].next == way_.count; }
  bool was_long() const { return checks_ > long_search; }

 private:
  using Node = ManoeuvreScratch::Node;

  /// The keys are all different, so the order does not depend on the library's heap.
  std::uint32_t take_cheapest() {
    std::pop_heap(open_.begin(), open_.end(), std::greater());
    const auto index = static_cast<std::uint32_t>(open_.back());
    open_.shrink_to(open_.size() - 1);
    return index;
  }

  std::uint64_t key_of(std::uint32_t index) const {
    const Node& node = nodes_[index];
    const float gain =
        node.has_aimed ? (greed - 1 - steering_cost) * std::min(stride_, node.left) : 0;
    const float estimate = std::max(node.cost + greed * node.left - gain, 0.0F);
    return std::uint64_t{std::bit_cast<std::uint32_t>(estimate)} << 32 | index;
  }

  void reopen(std::uint32_t index) {
    open_.push_back(key_of(index));
    std::push_heap(open_.begin(), open_.end(), std::greater());
  }

  void offer(Node node) {
    node.left = estimate(node);
    nodes_.push_back(node);
    reopen(nodes_.size() - 1);
  }

  std::uint32_t cell_of(const Node& node) const {
    const Vec2 cell = (node.place.at - agent_.place.at) * (2 / (arc_angle * radius_));
    const Vec2 direction = node.facing * (2.5F / arc_angle);
    std::uint64_t hash = node.next;
    for (const float part : {cell.x, cell.z, direction.x, direction.z}) {
      hash = hash * 1021 + static_cast<std::uint32_t>(floor_to_int(part + 0.5F));
    }
    return static_cast<std::uint32_t>(scramble(hash)) | 1U << 31;
  }
  void close(const Node& node) {
    const std::uint32_t cell = cell_of(node);
    closed_[cell % closed_.size()] = cell;
  }
  bool is_closed(const Node& node) const {
    const std::uint32_t cell = cell_of(node);
    return closed_[cell % closed_.size()] == cell;
  }

  static Vec2 offset_to(const Pose& pose, Vec2 point) {
    return {dot(pose.facing, point - pose.at), cross(pose.facing, point - pose.at)};
  }

  bool stops_at(std::uint32_t point) const { return way_.stops != 0 && point + 1 == way_.count; }

  float estimate(const Node& node) const {
    if (node.next == way_.count) return 0;
    const WayAhead::Point& point = way_.points[node.next];
    const Vec2 offset = offset_to(node.pose(), point.at);
    const float reach = point.reach > 0 ? point.reach : radius_;
    const auto shortest = [&](Vec2 to) {
      return std::min(turn_and_line(to, 1, radius_, reach), turn_and_line(to, -1, radius_, reach));
    };
    float own = shortest(offset);
    if (reverses_ && stops_at(node.next)) own = std::min(own, reverse_cost * shortest(-offset));
    return own + beyond_[node.next];
  }

  /// Counts the points that a node has passed, on its way from `from`. Not the one that it stops
  /// at.
  void pass_points(Node& node, Vec2 from) const {
    for (; node.next < way_.count && !stops_at(node.next); ++node.next) {
      const WayAhead::Point& point = way_.points[node.next];
      const Vec2 before = node.next > 0 ? way_.points[node.next - 1].at : agent_.place.at;
      const Vec2 inbound = unit_or(point.at - before, {});
      const Vec2 onward = node.next + 1U < way_.count
                              ? unit_or(way_.points[node.next + 1].at - point.at, {})
                              : Vec2{};
      const bool is_passed =
          point.reach > 0
              ? segment_distance_squared(point.at, from, node.place.at) <= square(point.reach)
              : dot(node.place.at - point.at, inbound + onward * 0.9F) >= 0 &&
                    distance(node.place.at, point.at) < 2 * radius_ + stride_;
      if (!is_passed) return;
    }
  }

  /// The most curvature that it can have braked for by a node.
  float sharpest_at(const Node& node) const {
    const float squared_speed =
        length_squared(agent_.velocity) - 2 * planned_braking(agent_) * node.travelled;
    return 1 / std::max(squared_speed / (bend_allowance * agent_.acceleration), radius_);
  }

  void add_child(std::uint32_t index, const Arc& arc, std::uint8_t halvings, float miss = -1) {
    const Node& parent = nodes_[index];
    const Pose pose = arc.from(parent.pose());
    const float span = std::fabs(arc.length);
    const float too_sharp = saturate(std::fabs(arc.curvature) / sharpest_at(parent) - 1);
    const float rate = (arc.length < 0 ? reverse_cost : 1) +
                       steering_cost * radius_ * std::fabs(arc.curvature) +
                       swerving_cost * too_sharp;
    const bool changes_gear =
        parent.arc.length != 0 ? (arc.length < 0) != (parent.arc.length < 0) : arc.length < 0;
    Node child{{pose.at},
               pose.facing,
               arc,
               parent.travelled + span,
               parent.cost + span * rate + (changes_gear ? gear_cost * radius_ : 0),
               parent.penalty,
               0,
               index,
               parent.next,
               halvings,
               false};
    pass_points(child, parent.place.at);
    if (miss >= 0) {
      child.cost += miss_cost * miss;
      ++child.next;
    }
    offer(child);
  }

  /// Offers the arc that leads most straight to the next point, and stops there if it can.
  void aim(std::uint32_t index, float gear) {
    const Node& node = nodes_[index];
    const WayAhead::Point& point = way_.points[node.next];
    const Vec2 offset = offset_to(node.pose(), point.at);
    const float far = length(offset);
    if (offset.x * gear <= 0) return;
    // Pure pursuit (Coulter, 1992): the circle through a point that lies a little way along.
    const float near = std::min(far, 2 * stride_);
    const float sharpest = sharpest_at(node);
    const float curvature = std::clamp(2 * offset.z / (far * near), -sharpest, sharpest);
    const float longest = std::min(stride_, arc_angle / std::max(std::fabs(curvature), 1 / huge));
    if (stops_at(node.next) && far < 1.5F * longest) {
      const float angle = angle_of({1 - curvature * offset.z, curvature * offset.x});
      const Arc arc{curvature, std::fabs(angle) > 1e-3F ? angle / curvature : offset.x};
      const float miss = distance(arc.from(node.pose()).at, point.at);
      if (miss <= point.reach) return add_child(index, arc, most_halvings, miss);
    }
    add_child(index, {curvature, gear * longest}, 0);
  }

  void expand(std::uint32_t index) {
    for (const float gear : {1.0F, -1.0F}) {
      if (gear < 0 && !reverses_) break;
      if (gear < 0) aim(index, gear);
      for (const float lock : {0.0F, 1.0F, -1.0F}) {
        add_child(index, {lock / radius_, gear * (lock == 0 ? stride_ : arc_angle * radius_)}, 0);
      }
    }
  }

  float clearance_at(nav::Place place) const {
    const float range = excess_ + wall_margin * agent_.radius;
    if (mesh_.depth(place.poly, place.at) >= range) return range;
    nav::Walls walls;
    return nav::find_walls(mesh_, rules_, place, range, walls);
  }

  /// Walks a node's arc over the floor. Returns what walls and costly ground add to its cost, or
  /// `huge`.
  float walk(Node& node) const {
    const Node& parent = nodes_[node.parent];
    const float span = std::fabs(node.arc.length);
    const float usual = std::max(rules_.cost(mesh_.poly(agent_.place.poly)),
                                 rules_.filter->area_costs[agent_.costliest_area]);
    // The first arc is about to be driven, and must not clip a corner that its chord misses.
    const int pieces = node.parent == 0 ? 8
                       : excess_ > 0    ? std::clamp(floor_to_int(span / excess_) + 1, 2, 6)
                                        : 2;
    const float piece = span / static_cast<float>(pieces);
    nav::Place place = parent.place;
    float extra = 0;
    for (int k = 1; k <= pieces; ++k) {
      const Vec2 to =
          node.arc
              .from(parent.pose(), std::copysign(piece * static_cast<float>(k), node.arc.length))
              .at;
      const nav::Ray ray = nav::raycast(mesh_, rules_, place, to);
      if (!ray.reached()) return huge;
      place = ray.end;
      const float clearance = clearance_at(place);
      if (clearance < least_clearance_) return huge;
      extra +=
          std::max(ray.cost / usual - piece, 0.0F) +
          wall_cost * piece * saturate(1 - (clearance - excess_) / (wall_margin * agent_.radius));
    }
    node.place = place;
    return extra;
  }

  /// An arc is tested only when its turn comes. Returns whether the node is still the cheapest.
  bool check(std::uint32_t index) {
    Node& node = nodes_[index];
    if (node.next != way_.count && is_closed(node)) return false;
    ++checks_;
    const float extra = walk(node);
    if (extra == huge) {
      if (node.halvings < most_halvings) {
        add_child(node.parent, {node.arc.curvature, node.arc.length / 2}, node.halvings + 1);
      }
      return false;
    }
    const Node& parent = nodes_[node.parent];
    const float penalty = forecast_ != nullptr
                              ? forecast_->cost(parent.place.at, node.place.at, parent.travelled)
                              : 0;
    node.is_checked = true;
    node.penalty += penalty;
    node.cost += extra + penalty;
    if (open_.empty() || key_of(index) < open_[0]) return true;
    reopen(index);
    return false;
  }

  /// One that cannot reverse must not end a plan with its nose to a wall.
  bool can_go_on(const Node& node) const {
    return reverses_ ||
           nav::raycast(mesh_, rules_, node.place, node.place.at + node.facing * (2 * radius_))
               .reached();
  }

  const nav::Mesh& mesh_;
  const HotAgent& agent_;
  const Forecast* forecast_;  ///< Null if others do not count.
  const WayAhead& way_;
  nav::Rules rules_;
  float radius_;  ///< Of its tightest turn.
  float stride_;  ///< The length of a straight arc.
  float excess_;
  bool reverses_;
  float least_clearance_ = 0;
  std::uint32_t checks_ = 0;
  std::array<float, WayAhead::capacity> beyond_{};  ///< The length of the way after each point.
  decltype(ManoeuvreScratch::nodes)& nodes_;
  decltype(ManoeuvreScratch::open)& open_;
  /// Hashes of the poses that have been expanded. One that is overwritten is only expanded again.
  std::array<std::uint32_t, 1024> closed_{};
};

}  // namespace

bool find_manoeuvre(const Motion& motion, const HotAgent& agent, const Forecast& forecast,
                    bool reverses, Vehicle& vehicle, ManoeuvreScratch& scratch) {
  const WayAhead& way = vehicle.way;
  // It is all but there, and to get nearer it would have to come round again.
  if (way.count == 1 && way.stops != 0) {
    const Vec2 offset = way.points[0].at - agent.place.at;
    if (length(offset) <= way.points[0].reach &&
        dot(offset, agent.facing) <= std::fabs(cross(offset, agent.facing)) / 4) {
      vehicle.forget_plan();
      return false;
    }
  }
  // Where others shut every way, it takes the one that it would take alone, and waits for them.
  bool was_long = false;
  for (const Forecast* others : {&forecast, static_cast<const Forecast*>(nullptr)}) {
    ArcSearch search(motion, agent, others, reverses, way, scratch);
    const std::uint32_t last = search.run();
    was_long = was_long || search.was_long();
    // The rest of a plan that was whole is safer than a new one that is not.
    if (search.is_whole(last) ||
        (others == nullptr && (vehicle.is_whole == 0 || vehicle.rest().empty())))
      search.write(last, vehicle);
    if (search.is_whole(last)) break;
  }
  return was_long;
}

}  // namespace throng::sim
