#include "crowd/danger_dodge.hpp"

#include "crowd/tune.hpp"
#include "influence/probe.hpp"
#include "nav/walk.hpp"

namespace throng::sim {

namespace {

using influence::Reading;

// The lines of play that are followed up at each step.
constexpr std::uint32_t beam_width = 8;
// Each later step counts this much of the one before, since the forecast grows less sure.
TUNE(discount, 0.85F);
// Seconds that a change of velocity by the whole top speed costs, which stops dithering.
TUNE(change_cost, 0.15F);
// Lines of play that end within this share of a stride of each other count as one.
TUNE(distinct_share, 0.4F);
// After this many seconds of getting nowhere, caution halves with each further second.
TUNE(patience, 4);
// Progress at this share of the top speed is just enough not to count as stalled.
constexpr float fair_progress = 0.33F;
// Danger below this, in seconds for a second, is not worth a search.
TUNE(negligible, 0.05F);

/// Turns from the way ahead, the least first. One is standing still.
constexpr std::array<Vec2, 13> moves = [] {
  constexpr std::array<float, 12> angles{0,      0.3F,  -0.3F,  0.65F, -0.65F, 1.05F,
                                         -1.05F, 1.57F, -1.57F, 2.3F,  -2.3F,  pi};
  std::array<Vec2, 13> turns{};
  std::ranges::transform(angles, turns.begin(), turn_by);
  return turns;
}();

/// The next corners of the way that the agent would take if nothing moved.
struct Guide {
  static constexpr std::uint32_t capacity = 5;

  SmallList<Vec2, capacity> corners;
  std::array<float, capacity> rest{};  ///< The length after each.
  float stop_distance = 0;             ///< Negative if it goes on after the last corner.
};

Guide guide_for(const World& world, const Body& body, const Route& route) {
  const Danger& danger = *world.danger;
  const Mind& mind = world.minds[body.slot];
  Guide guide;
  bool ends = false;
  if (route.active()) {
    std::uint32_t index = route.next;
    while (index < route.count && !guide.corners.full())
      guide.corners.push_back(route.corners[index++]);
    ends = index == route.count && route.whole != 0;
  } else {
    nav::each_stretch(world.mesh, world.corridors.view(mind.corridor), body.place.at, mind.end.at,
                      [&](Vec2, const nav::Corner& corner) {
                        guide.corners.push_back(danger.terrain().to_cells(corner.at));
                        ends = corner.kind != nav::CornerKind::turn;
                        return !ends && !guide.corners.full();
                      });
  }
  for (std::uint32_t index = guide.corners.size(); index > 1; --index) {
    guide.rest[index - 2] =
        guide.rest[index - 1] + distance(guide.corners[index - 2], guide.corners[index - 1]);
  }
  guide.stop_distance = ends ? danger.cells(mind.order.stop_distance) : 0;
  return guide;
}

/// Where one line of play has got to.
struct Play {
  Vec2 at;
  Vec2 velocity;
  float cost;   ///< Seconds, with danger counted as time.
  float total;  ///< With the time for the rest of the guide.
  nav::PolyIndex poly;
  float y;
  std::uint8_t corner;  ///< Of the guide. Past the last once it has arrived.
  std::uint8_t parent;
  std::uint8_t move;
};

using Beam = SmallList<Play, beam_width>;

class Search {
 public:
  Search(const World& world, const Body& body, const Guide& guide, const Reading& reading)
      : world_(world),
        body_(body),
        guide_(guide),
        probe_(reading),
        start_(world.danger->point_of(body)),
        speed_(world.danger->cells(body.max_speed)),
        acceleration_(world.danger->cells(body.acceleration)),
        stride_(speed_ * Dodge::step_time) {}

  /// Whether moving danger lies on the guide. Lasting danger there is the route's own choice, so
  /// that much counts for nothing from now on.
  bool is_needed(bool any_lasting) {
    bool needed = false;
    Vec2 at = start_;
    std::uint32_t corner = 0;
    for (std::uint32_t step = 1; step <= Dodge::steps && corner < guide_.corners.size(); ++step) {
      for (float left = stride_; corner < guide_.corners.size(); ++corner) {
        const float far = distance(at, guide_.corners[corner]);
        at += limit_length(guide_.corners[corner] - at, left);
        left -= far;
        if (left < 0) break;
      }
      const float lasting = any_lasting ? probe_.at(at, body_.y, Reading::lasting) : 0;
      accepted_ = std::max(accepted_, lasting);
      needed =
          needed || probe_.at(at, body_.y, time_of(step)) > std::max(lasting, 0.0F) + negligible;
    }
    return needed;
  }

  Dodge run(float caution) {
    const Vec2 velocity = body_.velocity * world_.danger->cells(1);
    beams_[0].push_back({start_, velocity, 0, 0, body_.place.poly, body_.y, 0, 0, 0});
    float weight = caution * Dodge::step_time;
    for (std::uint32_t step = 1; step <= Dodge::steps; ++step, weight *= discount) {
      for (std::uint8_t parent = 0; parent < beams_[step - 1].size(); ++parent) {
        expand(step, parent, weight);
      }
      if (beams_[step].empty()) return {};
    }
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

 private:
  static float time_of(std::uint32_t step) { return static_cast<float>(step) * Dodge::step_time; }

  void expand(std::uint32_t step, std::uint8_t parent, float weight) {
    const Play& from = beams_[step - 1][parent];
    Beam& beam = beams_[step];
    if (from.corner == guide_.corners.size()) {
      Play done = from;
      done.parent = parent;
      keep(beam, done);
      return;
    }
    const Vec2 ahead = unit_or(guide_.corners[from.corner] - from.at, body_.wanted) * speed_;
    for (std::uint8_t move = 0; move < moves.size(); ++move) {
      Play play = advanced(from, rotate(ahead, moves[move]), move);
      const float worst = beam.full() ? beam.back().total : huge;
      if (play.total >= worst) continue;
      const float danger =
          std::max(probe_.at(play.at, from.y, time_of(step)) - accepted_, 0.0F) * weight;
      play.cost += danger;
      play.total += danger;
      play.parent = parent;
      if (play.total < worst && walk(from, play)) keep(beam, play);
    }
  }

  /// One step on, without danger or walls.
  Play advanced(const Play& from, Vec2 velocity, std::uint8_t move) const {
    const Vec2 change = velocity - from.velocity;
    const float size = length(change);
    const float lag = std::min(size / acceleration_, Dodge::step_time) / 2;
    Play play = from;
    play.at += velocity * Dodge::step_time - change * lag;
    play.velocity = velocity;
    play.move = move;
    play.cost += Dodge::step_time + change_cost * size / speed_;
    const std::uint32_t last = guide_.corners.size() - 1;
    while (play.corner < last && has_passed(from.at, play.at, play.corner)) ++play.corner;
    const float left = distance(play.at, guide_.corners[play.corner]) + guide_.rest[play.corner] -
                       guide_.stop_distance;
    play.total = play.cost + std::max(left, 0.0F) / speed_;
    if (play.corner == last && move == 0 &&
        distance(from.at, guide_.corners[last]) - guide_.stop_distance < stride_) {
      play.at = from.at + limit_length(play.at - from.at, distance(from.at, guide_.corners[last]));
      play.total = play.cost;
      ++play.corner;
    }
    return play;
  }

  bool has_passed(Vec2 from, Vec2 to, std::uint32_t index) const {
    const Vec2 corner = guide_.corners[index];
    return dot(to - corner, corner - (index > 0 ? guide_.corners[index - 1] : start_)) >= 0 &&
           dot(to - from, guide_.corners[index + 1] - corner) >= -stride_ * stride_;
  }

  /// Takes the step on the mesh. Returns false at a wall.
  bool walk(const Play& from, Play& play) const {
    const influence::Terrain& terrain = world_.danger->terrain();
    const Vec2 to = terrain.to_local(play.at);
    if (from.poly == body_.place.poly &&
        length_squared(to - body_.place.at) < square(body_.inside)) {
      return true;
    }
    const nav::Rules rules = world_.rules(body_);
    const nav::Place start{terrain.to_local(from.at), from.poly};
    const nav::Place end = nav::slide(world_.mesh, rules, start, to);
    // The guide touches the walls that it goes round, so the way along it may slide.
    if (end.at != to && play.move != 0) return false;
    const float dearer =
        rules.cost(world_.mesh.poly(end.poly)) / rules.cost(world_.mesh.poly(from.poly));
    const float extra = std::max(dearer - 1, 0.0F) * (play.move != 0 ? Dodge::step_time : 0);
    play.cost += extra;
    play.total += extra + distance(terrain.to_cells(end.at), play.at) / speed_;
    if (end.at != to) play.at = terrain.to_cells(end.at);
    play.poly = end.poly;
    play.y = world_.mesh.height(end);
    return true;
  }

  /// Puts a play in its place by cost, instead of the dearest or of a dearer one close by.
  void keep(Beam& beam, const Play& play) const {
    const auto twin = std::ranges::find_if(beam, [&](const Play& other) {
      return length_squared(other.at - play.at) < square(distinct_share * stride_);
    });
    auto place = static_cast<std::uint32_t>(twin - beam.begin());
    if (twin == beam.end() && !beam.full()) {
      beam.push_back(play);
    } else {
      place = std::min(place, beam.size() - 1);
      if (beam[place].total <= play.total) return;
    }
    for (; place > 0 && beam[place - 1].total > play.total; --place) beam[place] = beam[place - 1];
    beam[place] = play;
  }

  const World& world_;
  const Body& body_;
  const Guide& guide_;
  influence::Probe probe_;
  Vec2 start_;
  float speed_;
  float acceleration_;
  float stride_;
  float accepted_ = 0;
  std::array<Beam, Dodge::steps + 1> beams_;
};

/// Once caution has begun to give way, it stays low until the agent is through.
void count_stalling(const Body& body, Vec2 ahead, Wary& wary, float elapsed) {
  const float progress = dot(body.velocity, ahead) / (fair_progress * body.max_speed);
  const float stalled =
      std::max(wary.stalled + elapsed * (1 - std::max(progress, -1 / fair_progress)), 0.0F);
  wary.stalled = wary.stalled > patience ? std::max(stalled, wary.stalled) : stalled;
}

float caution_left(float stalled) {
  constexpr float most_halvings = 24;
  const float halvings = std::clamp(stalled - patience, 0.0F, most_halvings);
  const std::int32_t whole = floor_to_int(halvings);
  return std::ldexp(1 - (halvings - static_cast<float>(whole)) / 2, -whole);
}

}  // namespace

void plan_dodge(const World& world, const Body& body, Wary& wary, float elapsed) {
  wary.dodge = {};
  const Guide guide = guide_for(world, body, wary.route);
  if (guide.corners.empty() || body.max_speed <= 0) return;
  const Fears fears(*world.danger, wary);
  const Reading reading = fears.reading();
  Search search(world, body, guide, reading);
  if (!search.is_needed(fears.any_lasting())) {
    wary.stalled = std::max(std::min(wary.stalled, patience) - elapsed, 0.0F);
    return;
  }
  count_stalling(body, unit_or(guide.corners[0] - world.danger->point_of(body), {}), wary, elapsed);
  wary.dodge = search.run(caution_left(wary.stalled));
}

}  // namespace throng::sim
