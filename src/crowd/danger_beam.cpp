#include "crowd/danger_beam.hpp"

#include <bit>

#include "crowd/danger_fan.hpp"
#include "crowd/grid_scan.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using influence::Probe;

// The lines of play that are kept at each step.
constexpr std::uint32_t beam_width = 6;
// Danger that moves is blended over the cells round it and may yet turn away, so it counts this
// much against danger that lasts.
constexpr float passing_share = 0.46F;
// Each later step counts this much of the one before, since the forecast grows less sure.
constexpr float discount = 0.95F;
// A line is ranked with this share of the danger that one more step would meet. Without it, lines
// that are about to run into danger crowd out those that have begun to turn.
constexpr float preview = 0.5F;
// Seconds that a change of velocity by the whole top speed costs. Turning loses speed, and a
// line that keeps its course is one that neighbours can count on.
constexpr float change_cost = 0.6F;
// Lines that end within this share of a stride of each other count as one.
constexpr float distinct_share = 0.26F;
// A step that ends on another agent's line costs this many seconds, fading out at this many times
// their two radii. Those who all plan for one gap would otherwise push each other into danger.
constexpr float crowding_cost = 0.3F;
constexpr float crowding_radii = 2.5F;
// It minds this many others, within this many radii.
constexpr std::uint32_t most_others = 4;
constexpr float others_range = 10;

/// Where one line of play has got to.
struct Play {
  Vec2 at;
  Vec2 velocity;
  float cost;  ///< Seconds so far, with danger counted as time.
  float rank;  ///< With what is still to come.
  nav::PolyIndex poly;
  float y;
  std::uint32_t corner;  ///< Of the guide. Past the last once it has arrived.
  std::uint32_t parent;
  std::uint32_t move;
};

using Beam = SmallList<Play, beam_width>;

class Search {
 public:
  Search(const World& world, const Body& body, const Guide& guide, Probe& probe, Nerve nerve)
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
      worst_ = huge;
      for (std::uint32_t k = 0; k < passers_.size(); ++k) passers_[k].at += strides_[k];
      for (std::uint32_t parent = 0; parent < beams_[step_ - 1].size(); ++parent) expand(parent);
      if (beams_[step_].empty()) return {};
      // With the best first, the next step can pass over more moves unread.
      std::swap(beams_[step_][0], *std::ranges::min_element(beams_[step_], {}, &Play::rank));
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
    Dodge dodge{.fresh = 1};
    const Play* play = beams_.back().begin();
    for (std::uint32_t step = Dodge::steps; step > 0; --step) {
      dodge.way[step - 1] = play->at;
      dodge.active = play->move != 0 ? 1 : 0;
      dodge.velocity = play->velocity;
      play = &beams_[step - 1][play->parent];
    }
    return dodge;
  }

  FanStart fan_start(const Play& from) const {
    const std::uint32_t after = std::min(from.corner + 1, guide_.corners.size() - 1);
    const Vec2 corner = guide_.corners[from.corner];
    return {.at = from.at,
            .velocity = from.velocity,
            .ahead = unit_or(corner - from.at, body_.wanted) * speed_,
            .cost = from.cost,
            .corner = corner,
            .inbound = corner - (from.corner > 0 ? guide_.corners[from.corner - 1] : guide_.start),
            .onward = guide_.corners[after],
            .rest = guide_.rest[from.corner],
            .onward_rest = guide_.rest[after]};
  }

  float danger_at(Vec2 point, float y, Probe::Moment moment) {
    return std::max(probe_.at(point, y, moment) - accepted_, 0.0F) * weight_;
  }

  /// Returns whether the play has arrived, or does in this step.
  bool finish(std::uint32_t parent) {
    Play play = beams_[step_ - 1][parent];
    const std::uint32_t last = guide_.corners.size() - 1;
    if (play.corner == last) {
      const Vec2 offset = guide_.corners[last] - play.at;
      const float left = std::max(length(offset) + guide_.rest[last], 0.0F);
      if (left > stride_) return false;
      play.at += limit_length(offset, left);
      play.cost += left / speed_ + danger_at(play.at, play.y, now_);
      play.rank = play.cost;
      play.move = 0;
      ++play.corner;
    }
    play.parent = parent;
    if (play.corner > last) keep(play);
    return beams_[step_ - 1][parent].corner > last;
  }

  void expand(std::uint32_t parent) {
    if (finish(parent)) return;
    const Play& from = beams_[step_ - 1][parent];
    Fan fan;
    fan_out(fan_start(from), rules_, fan);
    std::uint32_t hopeful = 0;
    for (std::uint32_t move = 0; move < Fan::moves; ++move)
      hopeful |= (fan.bound[move] < worst_ ? 1U : 0U) << move;
    for (; hopeful != 0; hopeful &= hopeful - 1) {
      const auto move = static_cast<std::uint32_t>(std::countr_zero(hopeful));
      if (fan.bound[move] >= worst_) continue;
      const Vec2 at{fan.x[move], fan.z[move]};
      const float danger = danger_at(at, from.y, now_);
      if (fan.bound[move] + danger >= worst_) continue;
      const float rank =
          fan.bound[move] + danger +
          preview * danger_at({fan.glance_x[move], fan.glance_z[move]}, from.y, next_);
      if (rank >= worst_) continue;
      const bool passes = fan.beyond[move] >= 0 && from.corner + 1 < guide_.corners.size();
      Play play{at,
                {fan.velocity_x[move], fan.velocity_z[move]},
                fan.cost[move] + danger,
                rank,
                from.poly,
                from.y,
                from.corner + (passes ? 1 : 0),
                parent,
                move};
      if (walk(from, play)) keep(play);
    }
  }

  /// Takes the step on the mesh. Returns false at a wall.
  bool walk(const Play& from, Play& play) const {
    if (from.poly == body_.place.poly && length_squared(play.at - guide_.start) < square(room_))
      return true;
    const influence::Terrain& terrain = danger_.terrain();
    const nav::Mesh& mesh = world_.mesh;
    const nav::Rules rules = world_.rules(body_);
    const Vec2 to = terrain.to_local(play.at);
    const nav::Place end = nav::slide(mesh, rules, {terrain.to_local(from.at), from.poly}, to);
    // The guide touches the walls that it goes round, so the way along it may slide.
    if (end.at != to && play.move != 0) return false;
    if (play.move != 0) {
      const float dearer =
          rules.cost(mesh.poly(end.poly)) / rules.cost(mesh.poly(body_.place.poly));
      const float extra = std::max(dearer - 1, 0.0F) * Dodge::step_time;
      play.cost += extra;
      play.rank += extra;
    } else if (end.at != to) {
      play.rank += danger_.cells(distance(end.at, to)) / speed_;
      play.at = terrain.to_cells(end.at);
    }
    play.poly = end.poly;
    play.y = mesh.height(end);
    return true;
  }

  /// Puts a play in the beam, instead of the worst or of a worse one close by.
  void keep(const Play& play) {
    Beam& beam = beams_[step_];
    const float same = square(distinct_share * stride_);
    std::uint32_t place = beam.full() ? worst_place_ : beam.size();
    for (std::uint32_t k = 0; k < beam.size(); ++k)
      place = length_squared(beam[k].at - play.at) < same ? k : place;
    if (place == beam.size()) {
      beam.push_back(play);
    } else if (play.rank < beam[place].rank) {
      beam[place] = play;
    } else {
      return;
    }
    if (!beam.full()) return;
    worst_ = beam[0].rank;
    worst_place_ = 0;
    for (std::uint32_t k = 1; k < beam_width; ++k) {
      worst_place_ = beam[k].rank > worst_ ? k : worst_place_;
      worst_ = std::max(worst_, beam[k].rank);
    }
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
  float worst_ = huge;  ///< The rank that a play must beat.
  std::uint32_t worst_place_ = 0;
  Probe::Moment now_;
  Probe::Moment next_;
};

}  // namespace

Dodge search_dodge(const World& world, const Body& body, const Guide& guide, Probe& probe,
                   Nerve nerve) {
  return Search(world, body, guide, probe, nerve).run();
}

}  // namespace throng::sim
