#include "crowd/danger/escape.hpp"

#include "crowd/danger/route.hpp"

namespace throng::sim {

namespace {

using influence::Node;
using influence::Reading;

// The search covers this many seconds of running, within these bounds in cells.
constexpr float run_time = 7;
constexpr float shortest_run = 16;
constexpr float longest_run = 40;
// A cell that a threat could reach first costs this many cells for each cell of its lead, squared.
constexpr float lead_cost = 0.25F;
// In cells: the lead that it wants over a threat's reach. It covers what turning and replanning
// lose.
constexpr float wanted_lead = 3;
// These five say what an end is worth, in cells of distance from the threats.
constexpr float way_on_worth = 6;       // For having a way on from it.
constexpr float run_worth = -0.05F;     // For each cell of running to it.
constexpr float risk_worth = -0.2F;     // For each cell's worth of danger on the way.
constexpr float end_danger_worth = -3;  // For each unit of danger there.
constexpr float onward_worth = 4;       // For lying the way that it runs, which stops dithering.
// Seconds of the run for which the layer's forecast counts too.
constexpr float foresight = 2;
// With a threat this many seconds away, it must run half of the full length if it can. Every way
// out is then a risk, and standing still would look like none.
constexpr float last_moment = 2.25F;
// For one who wants a line of fire, a cell without one costs this many cells more, within this many
// cells. Beyond those, the threat will have moved.
constexpr float hidden_cost = 10;
constexpr float sight_range = 6;
// One who rests gets up when the gap has shrunk to this share of the safe one.
constexpr float waking_share = 0.8F;

class Escape {
 public:
  Escape(Danger& danger, const HotAgent& agent, const Threats& threats)
      : danger_(danger),
        region_(danger_.region),
        threats_(threats),
        at_(danger_.point_of(agent)),
        heading_(agent.velocity * (1 / agent.max_speed)),
        speed_(danger_.cells(agent.max_speed)),
        run_(std::clamp(run_time * danger_.cells(agent.max_speed), shortest_run, longest_run)),
        threat_pace_(threats.speed / danger_.cells(agent.max_speed)),
        open_(is_open(agent)) {}

  /// Walking distances from the threats. In the open they are straight lines, and need no search.
  void measure_gaps() {
    influence::Dijkstra& dijkstra = danger_.threat_dijkstra;
    dijkstra.start(region_);
    if (open_) return;
    for (const Threat& threat : threats_.nearest)
      longest_reach_ = std::max(longest_reach_, threat.reach);
    for (const Threat& threat : threats_.nearest) {
      const Node node = region_.node_near(threat.footing);
      if (node != none) dijkstra.seed(node, longest_reach_ - threat.reach);
    }
    const float widest =
        longest_reach_ + std::max(threats_.safe_gap, threat_pace_ * run_) + wanted_lead;
    for (Node node = 0;
         node != none && (dijkstra.settled_count() == 0 || dijkstra[node].cost <= widest);) {
      node = dijkstra.settle([](Node, float) { return 1.0F; });
    }
    danger_.credit -= dijkstra.settled_count();
  }

  /// It stops only well clear of danger, so that a nudge does not set it going again.
  bool is_safe(Node node) { return gap(node) >= threats_.safe_gap && danger_around(node) == 0; }
  bool may_rest_on(Node node) {
    return gap(node) >= waking_share * threats_.safe_gap && region_.value(node) <= 0;
  }

  /// Leaves the settled nodes in `Danger::nodes`, and returns the best end.
  Node search(Node start) {
    influence::Dijkstra& dijkstra = danger_.dijkstra;
    dijkstra.start(region_);
    dijkstra.seed(start);
    danger_.nodes.clear();
    const auto price = [&](Node next, float length) {
      if (length > run_) return huge;
      const float lead = std::max(threat_pace_ * length + wanted_lead - gap(next), 0.0F);
      return region_.price(next) + lead_cost * square(lead) + foreseen(next, length) +
             hidden(next, length);
    };
    for (Node node = dijkstra.settle(price); node != none; node = dijkstra.settle(price)) {
      danger_.nodes.push_back(node);
      // In the open every place has a way on, so the first safe one will do.
      if (open_ && is_safe(node)) break;
    }
    danger_.credit -= dijkstra.settled_count();
    if (open_ && is_safe(danger_.nodes.back())) return danger_.nodes.back();
    mark_ways_on();
    return best_end(start);
  }

 private:
  Node best_end(Node start) {
    const bool pressed = threats_.speed > 0 && gap(start) < last_moment * threats_.speed;
    float longest = 0;
    for (const Node node : danger_.nodes)
      longest = std::max(longest, danger_.dijkstra[node].length);
    const float shortest = pressed ? longest / 2 : 0;
    Node best = start;
    float best_worth = -huge;
    for (const Node node : danger_.nodes) {
      if (danger_.dijkstra[node].length < shortest) continue;
      const float own = worth(node);
      if (own > best_worth) best = node;
      best_worth = std::max(best_worth, own);
    }
    return best;
  }

  bool is_open(const HotAgent& agent) const {
    using influence::Window;
    Window window = Window::around(influence::coord_of(at_), floor_to_int(run_));
    bool open = true;
    for (const Threat& threat : threats_.nearest) {
      window = window.including(influence::coord_of(flat(threat.footing.point)));
      open = open && std::fabs(threat.footing.point.y - agent.y) < danger_.terrain().storey();
    }
    window.columns().each(
        [&](influence::Coord at) { open = open && danger_.map.ground().need(at).open; });
    return open;
  }

  /// How far the nearest threat has to walk until it reaches the cell.
  float gap(Node node) const {
    if (!open_) return danger_.threat_dijkstra[node].cost - longest_reach_;
    const Vec2 point = region_.point(node);
    float least = huge;
    for (const Threat& threat : threats_.nearest) {
      least = std::min(least, distance(point, flat(threat.footing.point)) - threat.reach);
    }
    return least;
  }

  /// The danger that a cell will hold on getting there. When every way is one that a threat could
  /// cut, this finds the one that it is not about to.
  float foreseen(Node node, float length) const {
    if (length > foresight * speed_ || threats_.nearest.empty()) return 0;
    return std::max(region_.reading().at(region_.cell_of(node), length / speed_), 0.0F);
  }

  float hidden(Node node, float length) const {
    if (!threats_.keeps_sight || length > sight_range) return 0;
    const Vec3 threat = threats_.nearest[0].footing.point;
    return danger_.terrain().sees(region_.footing(node), threat) ? 0 : hidden_cost;
  }

  float danger_around(Node node) {
    float highest = std::max(region_.value(node), 0.0F);
    region_.each_neighbour(
        node, [&](Node next, float) { highest = std::max(highest, region_.value(next)); });
    return highest;
  }

  /// A cell has a way on if a run of the full length, ahead of every threat, goes through it.
  void mark_ways_on() {
    danger_.leads_on.assign(region_.node_count(), 0);
    for (auto node = danger_.nodes.rbegin(); node != danger_.nodes.rend(); ++node) {
      const influence::Dijkstra::Visit visit = danger_.dijkstra[*node];
      std::uint8_t& leads_on = danger_.leads_on[*node];
      if (visit.length > run_ - influence::diagonal) leads_on = 1;
      if (gap(*node) <= threat_pace_ * visit.length) leads_on = 0;
      if (visit.parent != none) danger_.leads_on[visit.parent] |= leads_on;
    }
  }

  float worth(Node node) {
    const influence::Dijkstra::Visit visit = danger_.dijkstra[node];
    const float onward =
        threats_.nearest.empty() ? 0 : dot(unit_or(region_.point(node) - at_, {}), heading_);
    return std::min(gap(node), threats_.safe_gap) + way_on_worth * danger_.leads_on[node] +
           run_worth * visit.length + risk_worth * (visit.cost - visit.length) +
           end_danger_worth * danger_around(node) + onward_worth * onward;
  }

  Danger& danger_;
  influence::Region& region_;
  const Threats& threats_;
  Vec2 at_;
  Vec2 heading_;
  float speed_;
  float run_;
  float threat_pace_;  ///< Cells that a threat goes for each of the agent's.
  bool open_;
  float longest_reach_ = 0;
};

}  // namespace

void plan_escape(Danger& danger, HotAgent& agent, const LayerWeights& weights,
                 const Threats& threats) {
  const bool resting = !agent.has(flag::around_danger);
  PathOverrides::end(agent, flag::around_danger);
  const Reading reading = weights.reading();
  if (agent.max_speed <= 0) return;
  if (resting && threats.nearest.empty() &&
      reading.at(danger.footing_of(agent), Reading::soon) <= 0)
    return;
  // The foreseen tracks of threats would make it weave, and their gaps already account for them.
  start_region(danger, agent, reading, threats.nearest.empty() ? Reading::soon : Reading::lasting);
  const Node start = danger.region.node_near(danger.footing_of(agent));
  if (start == none) return;
  Escape escape(danger, agent, threats);
  escape.measure_gaps();
  if (resting ? escape.may_rest_on(start) : escape.is_safe(start)) return;
  const Node end = escape.search(start);
  if (end == start) return;
  take_route_to(danger, agent, end);
}

}  // namespace throng::sim
