#include "crowd/danger_beam.hpp"

#include "crowd/grid_scan.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using influence::Probe;

// The lines of play that are kept at each step.
constexpr std::uint32_t beam_width = 6;
// Danger that moves is blended over the cells round it and may yet turn away, so it counts this
// much against danger that lasts.
constexpr float passing_share = 0.52F;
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

constexpr std::uint32_t move_count = 12;
template <class T>
using PerMove = std::array<T, move_count>;

/// Turns from the way ahead, the least first. The last is standing still.
constexpr PerMove<Vec2> moves = [] {
  constexpr std::array<float, move_count - 1> angles{0,      0.25F, -0.25F, 0.6F, -0.6F, 1.05F,
                                                     -1.05F, 1.6F,  -1.6F,  2.5F, -2.5F};
  PerMove<Vec2> turns{};
  std::ranges::transform(angles, turns.begin(), turn_by);
  return turns;
}();

/// Where one line of play has got to.
struct Play {
  Vec2 at;
  Vec2 velocity;
  float cost;  ///< Seconds so far, with danger counted as time.
  float rank;  ///< With what is still to come.
  nav::PolyIndex poly;
  float y;
  std::uint8_t corner;  ///< Of the guide. Past the last once it has arrived.
  std::uint8_t parent;
  std::uint8_t move;
};

using Beam = SmallList<Play, beam_width>;

/// Every move from one play, without danger or walls. It is laid out for vector instructions.
struct Fan {
  PerMove<float> x;
  PerMove<float> z;
  PerMove<float> cost;
  PerMove<float> rank;
  PerMove<float> beyond;  ///< Not negative once the play's corner has been passed.
};

/// Another agent, which is taken to walk straight on.
struct Other {
  Vec2 at;
  Vec2 velocity;
  float per_squared_room;
};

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
        acceleration_(danger_.cells(body.acceleration)),
        stride_(speed_ * Dodge::step_time),
        room_(danger_.cells(body.inside)) {
    find_others();
  }

  Dodge run() {
    beams_[0].push_back({guide_.start, body_.velocity * danger_.cells(1), 0, 0, body_.place.poly,
                         body_.y, 0, 0, 0});
    for (step_ = 1; step_ <= Dodge::steps; ++step_) {
      time_ = static_cast<float>(step_) * Dodge::step_time;
      now_ = probe_.moment(time_);
      next_ = probe_.moment(time_ + Dodge::step_time);
      for (std::uint8_t parent = 0; parent < beams_[step_ - 1].size(); ++parent) expand(parent);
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
      others_.push_back(
          {danger_.point_of(other), other.velocity * danger_.cells(1), 1 / square(room)});
    }
  }

  Dodge best_line() const {
    Dodge dodge;
    const Play* play = beams_.back().begin();
    for (std::uint32_t step = Dodge::steps; step > 0; --step) {
      dodge.way[step - 1] = play->at;
      dodge.active = play->move != 0 ? 1 : 0;
      dodge.velocity = play->velocity;
      play = &beams_[step - 1][play->parent];
    }
    return dodge;
  }

  Fan fan_out(const Play& from, Vec2 ahead) const {
    const std::uint32_t after = std::min<std::uint32_t>(from.corner + 1, guide_.corners.size() - 1);
    const Vec2 corner = guide_.corners[from.corner];
    const Vec2 inbound =
        corner - (from.corner > 0 ? guide_.corners[from.corner - 1] : guide_.start);
    const Vec2 onward = guide_.corners[after];
    const float rest = guide_.rest[from.corner];
    const float onward_rest = guide_.rest[after];
    const float pace = 1 / speed_;
    const float slowness = 1 / acceleration_;
    const float turn_cost = change_cost * pace;
    Fan fan;
    for (std::uint32_t move = 0; move < move_count; ++move) {
      const Vec2 velocity = rotate(ahead, moves[move]);
      const Vec2 change = velocity - from.velocity;
      const float size = length(change);
      const float lag = std::min(size * slowness, float{Dodge::step_time}) / 2;
      const Vec2 at = from.at + velocity * Dodge::step_time - change * lag;
      const float beyond = dot(at - corner, inbound);
      const float left = std::max(distance(at, onward) + onward_rest, 0.0F);
      const float by_corner = distance(at, corner) + rest;
      fan.x[move] = at.x;
      fan.z[move] = at.z;
      fan.beyond[move] = beyond;
      fan.cost[move] = from.cost + Dodge::step_time + turn_cost * size;
      fan.rank[move] = std::max(left, beyond >= 0 ? left : by_corner) * pace;
    }
    add_crowding(fan);
    return fan;
  }

  void add_crowding(Fan& fan) const {
    for (const Other& other : others_) {
      const Vec2 at = other.at + other.velocity * time_;
      for (std::uint32_t move = 0; move < move_count; ++move) {
        const float squared = length_squared(Vec2{fan.x[move], fan.z[move]} - at);
        fan.cost[move] += crowding_cost * std::max(1 - squared * other.per_squared_room, 0.0F);
      }
    }
  }

  float danger_at(Vec2 point, float y, Probe::Moment moment) {
    return std::max(probe_.at(point, y, moment) - accepted_, 0.0F) * weight_;
  }

  /// Returns whether the play has arrived, or does in this step.
  bool finish(std::uint8_t parent) {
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

  void expand(std::uint8_t parent) {
    if (finish(parent)) return;
    const Play& from = beams_[step_ - 1][parent];
    const Vec2 ahead = unit_or(guide_.corners[from.corner] - from.at, body_.wanted) * speed_;
    const Fan fan = fan_out(from, ahead);
    const Beam& beam = beams_[step_];
    for (std::uint8_t move = 0; move < move_count; ++move) {
      const float worst = beam.full() ? beam.back().rank : huge;
      if (fan.cost[move] + fan.rank[move] >= worst) continue;
      const Vec2 at{fan.x[move], fan.z[move]};
      const float cost = fan.cost[move] + danger_at(at, from.y, now_);
      if (cost + fan.rank[move] >= worst) continue;
      const Vec2 velocity = rotate(ahead, moves[move]);
      const Vec2 onward = unit_or(velocity + ahead, {}) * stride_;
      const float rank = cost + fan.rank[move] + preview * danger_at(at + onward, from.y, next_);
      if (rank >= worst) continue;
      const bool passes = fan.beyond[move] >= 0 && from.corner + 1U < guide_.corners.size();
      Play play{at,
                velocity,
                cost,
                rank,
                from.poly,
                from.y,
                static_cast<std::uint8_t>(from.corner + (passes ? 1 : 0)),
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

  /// Puts a play in its place by rank, instead of the worst or of a worse one close by.
  void keep(const Play& play) {
    Beam& beam = beams_[step_];
    const float same = square(distinct_share * stride_);
    std::uint32_t place = 0;
    while (place < beam.size() && length_squared(beam[place].at - play.at) >= same) ++place;
    if (place == beam.size() && !beam.full()) {
      beam.push_back(play);
    } else {
      place = std::min(place, beam.size() - 1);
      if (beam[place].rank <= play.rank) return;
    }
    for (; place > 0 && beam[place - 1].rank > play.rank; --place) beam[place] = beam[place - 1];
    beam[place] = play;
  }

  const World& world_;
  const Danger& danger_;
  const Body& body_;
  const Guide& guide_;
  Probe& probe_;
  float accepted_;
  float weight_;
  float speed_;
  float acceleration_;
  float stride_;
  float room_;  ///< It can go this far without leaving its polygon.
  SmallList<Other, most_others> others_;
  std::array<Beam, Dodge::steps + 1> beams_;

  // The step in hand.
  std::uint32_t step_ = 0;
  float time_ = 0;
  Probe::Moment now_;
  Probe::Moment next_;
};

}  // namespace

Dodge search_dodge(const World& world, const Body& body, const Guide& guide, Probe& probe,
                   Nerve nerve) {
  return Search(world, body, guide, probe, nerve).run();
}

}  // namespace throng::sim
