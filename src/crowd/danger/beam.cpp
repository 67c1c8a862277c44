#include "crowd/danger/beam.hpp"

#include <bitset>

#include "crowd/danger/expansion.hpp"
#include "crowd/space/grid_scan.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using influence::Probe;

static_assert(std::tuple_size_v<Expansion::Column> <= influence::Points::capacity);

// Danger that moves is blended over the cells around it and may yet turn away, so it counts this
// much against danger that lasts.
constexpr float passing_share = 0.35F;
// A line is ranked with this share of the danger that one more step would meet. Without it, lines
// that are about to run into danger crowd out those that have begun to turn.
constexpr float preview = 0.8F;
// After the last step that danger stands for all that is out of sight, so it counts for more.
constexpr float last_preview = 2.6F;
// Seconds that a change of velocity by the whole top speed costs. Turning loses speed, and a
// line that keeps its course is one that neighbours can count on.
constexpr float change_cost = 0.9F;
// Lines that end within this share of a stride of each other count as one.
constexpr float distinct_share = 0.22F;
// A step that ends on another agent's line costs this many seconds, fading out at this many times
// their two radii. Those who all plan for one gap would otherwise push each other into danger.
constexpr float crowding_cost = 0.28F;
constexpr float crowding_radii = 4;
// It looks out for this many others, within this many radii.
constexpr std::uint32_t most_others = 8;
constexpr float others_range = 15;

/// Where one line has got to.
struct BeamNode {
  Vec2 at;
  Vec2 velocity;
  float cost;    ///< Seconds so far, with danger counted as time.
  float danger;  ///< Where it is.
  nav::PolyIndex poly;
  float y;
  std::uint32_t corner;  ///< Of the guide. Past the last once it has arrived.
  std::uint32_t parent;
  std::uint32_t move;
};

using Beam = SmallList<BeamNode, Expansion::most_lines>;

class BeamSearch {
 public:
  BeamSearch(const Danger& danger, const HotAgent& agent, const Guide& guide, Probe& probe,
             Caution caution)
      : danger_(danger),
        agent_(agent),
        guide_(guide),
        probe_(probe),
        accepted_(caution.accepted),
        weight_(caution.share * passing_share * Dodge::step_time),
        speed_(danger_.cells(agent.max_speed)),
        stride_(speed_ * Dodge::step_time),
        room_(danger_.cells(agent.edge_distance)) {
    find_others();
    rules_ = {Dodge::step_time,     1 / speed_,    1 / danger_.cells(agent.acceleration),
              change_cost / speed_, crowding_cost, {passers_.begin(), passers_.end()}};
  }

  Dodge run() {
    beams_[0].push_back({guide_.start, agent_.velocity * danger_.cells(1), 0, 0, agent_.place.poly,
                         agent_.y, 0, 0, 0});
    for (step_ = 1; step_ <= Dodge::steps; ++step_) {
      const float time = static_cast<float>(step_) * Dodge::step_time;
      now_ = probe_.moment(time);
      next_ = probe_.moment(time + Dodge::step_time);
      for (std::uint32_t k = 0; k < passers_.size(); ++k) passers_[k].at += strides_[k];
      rank_moves();
      keep_best(step_ < Dodge::steps ? Expansion::most_lines : 1);
      if (beams_[step_].empty()) return {};
    }
    return best_line();
  }

 private:
  void find_others() {
    Found found;
    find_near(danger_.space.grid, agent_, danger_.store.cold_of(agent_).index,
              others_range * agent_.radius, most_others, found);
    sort_by_gap(found, agent_.radius);
    for (std::uint32_t k = 0; k < found.count; ++k) {
      const HotAgent& other = danger_.store.hot[found.indices[k]];
      const float room = danger_.cells(crowding_radii * (agent_.radius + other.radius));
      passers_.push_back({danger_.point_of(other), 1 / square(room)});
      strides_.push_back(other.velocity * danger_.cells(Dodge::step_time));
    }
  }

  Dodge best_line() const {
    Dodge dodge{.found = 1, .start = guide_.start};
    const BeamNode* node = beams_.back().begin();
    for (std::uint32_t step = Dodge::steps; step > 0; --step) {
      dodge.way[step - 1] = node->at;
      dodge.velocities[step - 1] = node->velocity;
      dodge.swerves |= (node->move != 0 ? 1U : 0U) << (step - 1);
      dodge.danger += step <= Dodge::sure_steps ? node->danger : 0;
      node = &beams_[step - 1][node->parent];
    }
    return dodge;
  }

  std::uint32_t last_corner() const { return guide_.corners.size() - 1; }

  ExpansionStart expansion_start(const BeamNode& from) const {
    const std::uint32_t next = std::min(from.corner, last_corner());
    const std::uint32_t after = std::min(next + 1, last_corner());
    const Vec2 corner = guide_.corners[next];
    return {.at = from.at,
            .velocity = from.velocity,
            .ahead = unit_or(corner - from.at, guide_.heading) * speed_,
            .cost = from.cost,
            .corner = corner,
            .inbound = corner - (next > 0 ? guide_.corners[next - 1] : guide_.start),
            .onward = guide_.corners[after],
            .rest = guide_.rest[next],
            .onward_rest = guide_.rest[after]};
  }

  void rank_moves() {
    const Beam& lines = beams_[step_ - 1];
    expansion_.count = 0;
    for (const BeamNode& from : lines) expand(expansion_start(from), rules_, expansion_);
    // Lines at one height are read together.
    for (std::uint32_t line = 0, end = 0; line < lines.size(); line = end) {
      const float y = lines[line].y;
      while (end < lines.size() && lines[end].y == y) ++end;
      const std::uint32_t first = line * Expansion::moves;
      const std::uint32_t count = (end - line) * Expansion::moves;
      probe_.at_each({&expansion_.x[first], &expansion_.z[first], count}, y, now_,
                     &expansion_.danger[first]);
      probe_.at_each({&expansion_.preview_x[first], &expansion_.preview_z[first], count}, y, next_,
                     &expansion_.preview_danger[first]);
    }
    charge_danger({accepted_, weight_, (step_ < Dodge::steps ? preview : last_preview) * weight_},
                  expansion_);
    for (std::uint32_t line = 0; line < lines.size(); ++line)
      arrives_[line] = finish(lines[line], line * Expansion::moves);
  }

  /// If a line has arrived, or does in this step, that becomes its only move.
  bool finish(const BeamNode& from, std::uint32_t first) {
    if (from.corner < last_corner()) return false;
    Vec2 at = from.at;
    float cost = from.cost;
    if (from.corner == last_corner()) {
      const Vec2 offset = guide_.corners[from.corner] - at;
      const float left = std::max(length(offset) + guide_.rest[from.corner], 0.0F);
      if (left > stride_) return false;
      at += limit_length(offset, left);
      cost += left / speed_ + std::max(probe_.at(at, from.y, now_) - accepted_, 0.0F) * weight_;
    }
    std::fill_n(&expansion_.rank[first], Expansion::moves, huge);
    expansion_.x[first] = at.x;
    expansion_.z[first] = at.z;
    expansion_.rank[first] = expansion_.cost[first] = cost;
    return true;
  }

  BeamNode node_of(std::uint32_t index) const {
    const std::uint32_t parent = index / Expansion::moves;
    const BeamNode& from = beams_[step_ - 1][parent];
    const bool passes = from.corner < last_corner() && expansion_.beyond[index] >= 0;
    return {{expansion_.x[index], expansion_.z[index]},
            {expansion_.velocity_x[index], expansion_.velocity_z[index]},
            expansion_.cost[index],
            expansion_.danger[index],
            from.poly,
            from.y,
            arrives_[parent] ? last_corner() + 1 : from.corner + (passes ? 1 : 0),
            parent,
            index % Expansion::moves};
  }

  /// Fills the beam, best first. Only a move that is about to be kept is tried on the mesh.
  void keep_best(std::uint32_t width) {
    Beam& beam = beams_[step_];
    std::bitset<Expansion::most_lines * Expansion::moves> set_back;
    Vec2 taken;
    float room = 0;
    while (beam.size() < width) {
      const std::uint32_t index = best_move_apart(taken, room, expansion_);
      if (index == none) return;
      BeamNode node = node_of(index);
      const float extra = arrives_[node.parent] ? 0 : walk(beams_[step_ - 1][node.parent], node);
      if (extra > 0 && !set_back[index]) {
        set_back[index] = true;
        expansion_.rank[index] = std::min(expansion_.rank[index] + extra, huge);
        continue;
      }
      beam.push_back(node);
      expansion_.rank[index] = huge;
      taken = node.at;
      room = distinct_share * stride_;
    }
  }

  /// Takes the step on the mesh. Returns what that adds to its rank, which is `huge` at a wall.
  float walk(const BeamNode& from, BeamNode& node) const {
    if (from.poly == agent_.place.poly && length_squared(node.at - guide_.start) < square(room_))
      return 0;
    const influence::Terrain& terrain = danger_.terrain();
    const nav::Mesh& mesh = danger_.mesh;
    const nav::Rules rules = danger_.space.rules(agent_);
    const Vec2 to = terrain.to_local(node.at);
    const nav::Place end = nav::slide(mesh, rules, {terrain.to_local(from.at), from.poly}, to);
    // The guide touches the walls that it goes around, so the way along it may slide.
    if (end.at != to && node.move != 0) return huge;
    float extra = 0;
    if (node.move != 0) {
      const float costlier =
          rules.cost(mesh.poly(end.poly)) / rules.cost(mesh.poly(agent_.place.poly));
      extra = std::max(costlier - 1, 0.0F) * Dodge::step_time;
      node.cost += extra;
    } else if (end.at != to) {
      extra = danger_.cells(distance(end.at, to)) / speed_;
      node.at = terrain.to_cells(end.at);
    }
    node.poly = end.poly;
    node.y = mesh.height(end);
    return extra;
  }

  const Danger& danger_;
  const HotAgent& agent_;
  const Guide& guide_;
  Probe& probe_;
  float accepted_;
  float weight_;
  float speed_;
  float stride_;
  float room_;  ///< It can go this far without leaving its polygon.
  SmallList<Passer, most_others> passers_;
  SmallList<Vec2, most_others> strides_;  ///< What each passer goes in a step.
  ExpansionRules rules_;
  std::array<Beam, Dodge::steps + 1> beams_;

  // The step in hand.
  std::uint32_t step_ = 0;
  Expansion expansion_;
  std::array<bool, Expansion::most_lines> arrives_{};
  Probe::Moment now_;
  Probe::Moment next_;
};

}  // namespace

Dodge search_dodge(const Danger& danger, const HotAgent& agent, const Guide& guide, Probe& probe,
                   Caution caution) {
  return BeamSearch(danger, agent, guide, probe, caution).run();
}

}  // namespace throng::sim
