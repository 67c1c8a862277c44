#include "crowd/danger_beam.hpp"

#include <bitset>

#include "crowd/danger_fan.hpp"
#include "crowd/grid_scan.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using influence::Probe;

static_assert(std::tuple_size_v<Fan::Lane> <= influence::Points::capacity);

// Danger that moves is blended over the cells round it and may yet turn away, so it counts this
// much against danger that lasts.
constexpr float passing_share = 0.36F;
// Each later step counts this much of the one before, since the forecast grows less sure.
constexpr float discount = 0.96F;
// A line is ranked with this share of the danger that one more step would meet. Without it, lines
// that are about to run into danger crowd out those that have begun to turn.
constexpr float preview = 0.8F;
// After the last step that danger stands for all that is out of sight, so it counts for more.
constexpr float last_preview = 3;
// Seconds that a change of velocity by the whole top speed costs. Turning loses speed, and a
// line that keeps its course is one that neighbours can count on.
constexpr float change_cost = 0.9F;
// Lines that end within this share of a stride of each other count as one.
constexpr float distinct_share = 0.26F;
// A step that ends on another agent's line costs this many seconds, fading out at this many times
// their two radii. Those who all plan for one gap would otherwise push each other into danger.
constexpr float crowding_cost = 0.15F;
constexpr float crowding_radii = 3;
// It minds this many others, within this many radii.
constexpr std::uint32_t most_others = 4;
constexpr float others_range = 10;

/// Where one line of play has got to.
struct Play {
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

using Beam = SmallList<Play, Fan::most_lines>;

class BeamSearch {
 public:
  BeamSearch(const World& world, const Body& body, const Guide& guide, Probe& probe, Nerve nerve)
      : world_(world),
        danger_(*world.danger),
        body_(body),
        guide_(guide),
        probe_(probe),
        accepted_(nerve.accepted),
        weight_(nerve.caution * passing_share * Dodge::step_time),
        speed_(danger_.cells(body.max_speed)),
        stride_(speed_ * Dodge::step_time),
        room_(danger_.cells(body.inside)) {
    find_others();
    rules_ = {Dodge::step_time,     1 / speed_,    1 / danger_.cells(body.acceleration),
              change_cost / speed_, crowding_cost, {passers_.begin(), passers_.end()}};
  }

  Dodge run() {
    beams_[0].push_back({guide_.start, body_.velocity * danger_.cells(1), 0, 0, body_.place.poly,
                         body_.y, 0, 0, 0});
    for (step_ = 1; step_ <= Dodge::steps; ++step_) {
      const float time = static_cast<float>(step_) * Dodge::step_time;
      now_ = probe_.moment(time);
      next_ = probe_.moment(time + Dodge::step_time);
      for (std::uint32_t k = 0; k < passers_.size(); ++k) passers_[k].at += strides_[k];
      rank_moves();
      keep_best(step_ < Dodge::steps ? Fan::most_lines : 1);
      if (beams_[step_].empty()) return {};
      weight_ *= discount;
    }
    return best_line();
  }

 private:
  void find_others() {
    Found found;
    find_near(world_.grid, body_, world_.minds[body_.slot].body, others_range * body_.radius,
              most_others, found);
    sort_by_gap(found, body_.radius);
    for (std::uint32_t k = 0; k < found.count; ++k) {
      const Body& other = world_.bodies[found.bodies[k]];
      const float room = danger_.cells(crowding_radii * (body_.radius + other.radius));
      passers_.push_back({danger_.point_of(other), 1 / square(room)});
      strides_.push_back(other.velocity * danger_.cells(Dodge::step_time));
    }
  }

  Dodge best_line() const {
    Dodge dodge{.found = 1, .start = guide_.start};
    const Play* play = beams_.back().begin();
    for (std::uint32_t step = Dodge::steps; step > 0; --step) {
      dodge.way[step - 1] = play->at;
      dodge.velocities[step - 1] = play->velocity;
      dodge.swerves |= (play->move != 0 ? 1U : 0U) << (step - 1);
      dodge.danger += step <= Dodge::sure_steps ? play->danger : 0;
      play = &beams_[step - 1][play->parent];
    }
    return dodge;
  }

  std::uint32_t last_corner() const { return guide_.corners.size() - 1; }

  FanStart fan_start(const Play& from) const {
    const std::uint32_t next = std::min(from.corner, last_corner());
    const std::uint32_t after = std::min(next + 1, last_corner());
    const Vec2 corner = guide_.corners[next];
    return {.at = from.at,
            .velocity = from.velocity,
            .ahead = unit_or(corner - from.at, body_.wanted) * speed_,
            .cost = from.cost,
            .corner = corner,
            .inbound = corner - (next > 0 ? guide_.corners[next - 1] : guide_.start),
            .onward = guide_.corners[after],
            .rest = guide_.rest[next],
            .onward_rest = guide_.rest[after]};
  }

  void rank_moves() {
    const Beam& lines = beams_[step_ - 1];
    fan_.count = 0;
    for (const Play& from : lines) fan_out(fan_start(from), rules_, fan_);
    // Lines at one height are read together.
    for (std::uint32_t line = 0, end = 0; line < lines.size(); line = end) {
      const float y = lines[line].y;
      while (end < lines.size() && lines[end].y == y) ++end;
      const std::uint32_t first = line * Fan::moves;
      const std::uint32_t count = (end - line) * Fan::moves;
      probe_.at_each({&fan_.x[first], &fan_.z[first], count}, y, now_, &fan_.danger[first]);
      probe_.at_each({&fan_.glance_x[first], &fan_.glance_z[first], count}, y, next_,
                     &fan_.glance_danger[first]);
    }
    charge_danger({accepted_, weight_, (step_ < Dodge::steps ? preview : last_preview) * weight_},
                  fan_);
    for (std::uint32_t line = 0; line < lines.size(); ++line)
      arrives_[line] = finish(lines[line], line * Fan::moves);
  }

  /// If a line has arrived, or does in this step, that becomes its only move.
  bool finish(const Play& from, std::uint32_t first) {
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
    std::fill_n(&fan_.rank[first], Fan::moves, huge);
    fan_.x[first] = at.x;
    fan_.z[first] = at.z;
    fan_.rank[first] = fan_.cost[first] = cost;
    return true;
  }

  Play play_of(std::uint32_t index) const {
    const std::uint32_t parent = index / Fan::moves;
    const Play& from = beams_[step_ - 1][parent];
    const bool passes = from.corner < last_corner() && fan_.beyond[index] >= 0;
    return {{fan_.x[index], fan_.z[index]},
            {fan_.velocity_x[index], fan_.velocity_z[index]},
            fan_.cost[index],
            fan_.danger[index],
            from.poly,
            from.y,
            arrives_[parent] ? last_corner() + 1 : from.corner + (passes ? 1 : 0),
            parent,
            index % Fan::moves};
  }

  /// Fills the beam, best first. Only a move that is about to be kept is tried on the mesh.
  void keep_best(std::uint32_t width) {
    Beam& beam = beams_[step_];
    std::bitset<Fan::most_lines * Fan::moves> set_back;
    Vec2 taken;
    float room = 0;
    while (beam.size() < width) {
      const std::uint32_t index = best_move_apart(taken, room, fan_);
      if (index == none) return;
      Play play = play_of(index);
      const float extra = arrives_[play.parent] ? 0 : walk(beams_[step_ - 1][play.parent], play);
      if (extra > 0 && !set_back[index]) {
        set_back[index] = true;
        fan_.rank[index] = std::min(fan_.rank[index] + extra, huge);
        continue;
      }
      beam.push_back(play);
      fan_.rank[index] = huge;
      taken = play.at;
      room = distinct_share * stride_;
    }
  }

  /// Takes the step on the mesh. Returns what that adds to its rank, which is `huge` at a wall.
  float walk(const Play& from, Play& play) const {
    if (from.poly == body_.place.poly && length_squared(play.at - guide_.start) < square(room_))
      return 0;
    const influence::Terrain& terrain = danger_.terrain();
    const nav::Mesh& mesh = world_.mesh;
    const nav::Rules rules = world_.rules(body_);
    const Vec2 to = terrain.to_local(play.at);
    const nav::Place end = nav::slide(mesh, rules, {terrain.to_local(from.at), from.poly}, to);
    // The guide touches the walls that it goes round, so the way along it may slide.
    if (end.at != to && play.move != 0) return huge;
    float extra = 0;
    if (play.move != 0) {
      const float dearer =
          rules.cost(mesh.poly(end.poly)) / rules.cost(mesh.poly(body_.place.poly));
      extra = std::max(dearer - 1, 0.0F) * Dodge::step_time;
      play.cost += extra;
    } else if (end.at != to) {
      extra = danger_.cells(distance(end.at, to)) / speed_;
      play.at = terrain.to_cells(end.at);
    }
    play.poly = end.poly;
    play.y = mesh.height(end);
    return extra;
  }

  const World& world_;
  const Danger& danger_;
  const Body& body_;
  const Guide& guide_;
  Probe& probe_;
  float accepted_;
  float weight_;
  float speed_;
  float stride_;
  float room_;  ///< It can go this far without leaving its polygon.
  SmallList<Passer, most_others> passers_;
  SmallList<Vec2, most_others> strides_;  ///< What each passer goes in a step.
  FanRules rules_;
  std::array<Beam, Dodge::steps + 1> beams_;

  // The step in hand.
  std::uint32_t step_ = 0;
  Fan fan_;
  std::array<bool, Fan::most_lines> arrives_{};
  Probe::Moment now_;
  Probe::Moment next_;
};

}  // namespace

Dodge search_dodge(const World& world, const Body& body, const Guide& guide, Probe& probe,
                   Nerve nerve) {
  return BeamSearch(world, body, guide, probe, nerve).run();
}

}  // namespace throng::sim
