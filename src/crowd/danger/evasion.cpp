#include "crowd/danger/evasion.hpp"

#include <algorithm>

#include "crowd/danger/route.hpp"
#include "nav/walk.hpp"

namespace throng::sim {
namespace {

/// In seconds. Later steps are longer, as the forecast is less sure. They last until a hunter has
/// come to the end of a long dead end.
constexpr std::array<float, 10> step_times{0.5F, 0.5F, 0.5F, 0.6F, 1, 1.4F, 2, 3, 3.8F, 4.7F};
/// Turns from a run's heading, in radians. It may also stand, or take a link.
constexpr std::array<float, 10> turns{0, 0.4F, -0.4F, 0.9F, -0.9F, 1.5F, -1.5F, 2.3F, -2.3F, pi};
constexpr std::uint32_t most_links = 2;
/// The runs that are kept at each step: with a hunter within `pressing_time` seconds, and without.
constexpr std::uint32_t most_runs = 8;
constexpr std::uint32_t calm_runs = 4;
constexpr float pressing_time = 3;
/// Without one, a plan is kept for this many seconds.
constexpr float calm_period = 0.75F;
/// Runs that are kept end at least this share of a whole run so far apart. Without that they would
/// all be one, and the run that slips past would be dropped at its most dangerous moment.
constexpr float spacing_share = 0.25F;
/// Only this many threats are played. The walking distance stands in for the others.
constexpr std::uint32_t most_hunters = 8;
/// A hunter aims where the agent will be in this many seconds.
constexpr float lead_time = 0.5F;

// A second costs 1 at a hunter's reach, and nothing at the safe gap. To that is added its
// closeness, which is 1 at this many seconds from its reach, and steeply more within.
constexpr float closeness_time = 0.25F;
// So are these: for each unit of danger, for running at all (times the area's cost), and
// for having no line of fire in the first steps.
constexpr float stamp_cost = 0.5F;
constexpr float running_cost = 0.02F;
constexpr float blind_cost = 1;
constexpr std::uint32_t sight_steps = 2;
/// And this, with walls close on every side. So it waits in the open, and not in a dead end.
constexpr float cramp_cost = 4;
constexpr float cramp_time = 0.75F;  ///< A wall is close within this many seconds of running.
/// Danger that moves or is timed counts for this many seconds.
constexpr float foresight = 3;
/// For a change of velocity by the whole top speed. It stops dithering.
constexpr float swerve_cost = 0.1F;
/// A second counts 1 / (1 + this * its time from now).
constexpr float fading = 0.3F;
/// A run is ranked as if it went on at its present cost for this many seconds.
constexpr float preview_time = 0.5F;

float weight_after(float seconds) { return 1 / (1 + fading * seconds); }

/// Lengths are in the mesh's unit.
struct Hunters {
  std::array<Vec2, most_hunters> at;
  float gained = 0;  ///< What they have walked while the agent waited for them.
};

struct Run {
  nav::Place place;
  Vec2 velocity;
  float seconds = 0;
  float cost = 0;
  float rank = 0;
  std::uint32_t parent = 0;
  const nav::Edge* jump = nullptr;  ///< The link that its last step has taken.
};

using Runs = SmallList<Run, most_runs>;

class Evasion {
 public:
  Evasion(Danger& danger, HotAgent& agent, const influence::Reading& reading,
          const Threats& threats, const Gaps& gaps)
      : danger_(danger),
        mesh_(danger.mesh),
        agent_(agent),
        reading_(reading),
        threats_(threats),
        gaps_(gaps),
        rules_(danger_rules(danger, agent)),
        cell_size_(danger.terrain().cell_size()),
        hunter_speed_(threats.speed * cell_size_),
        safe_gap_(std::max(threats.safe_gap * cell_size_, agent.radius)),
        excess_(danger.space.excess(agent.radius)) {
    find_hunters();
  }

  void plan(std::span<const Vec2> last_run) {
    beams_[0].push_back({agent_.place, agent_.velocity});
    const float gap = gap_at(hunters_[0], agent_.place.at, 0);
    const bool is_pressed = gap < pressing_time * hunter_speed_;
    const std::uint32_t width = is_pressed ? most_runs : calm_runs;
    if (!is_pressed)
      danger_.states[agent_.handle].review_at = danger_.store.clock.time + calm_period;
    float seconds = 0;
    for (step_ = 0; step_ < step_times.size(); ++step_) {
      seconds += step_times[step_];
      moves_.shrink_to(0);
      // The last run is the first of each beam, for as long as it leads on.
      if (!repeat_step(last_run)) last_run = {};
      for (std::uint32_t index = 0; index < beams_[step_].size(); ++index) expand(index);
      danger_.credit -= moves_.size();
      const bool is_last = step_ + 1 == step_times.size();
      keep_best(is_last ? 1 : width, spacing_share * seconds * agent_.max_speed,
                !is_last && !last_run.empty());
    }
    take_best();
  }

 private:
  void find_hunters() {
    const Vec2 at = danger_.point_of(agent_);
    SmallList<Threat, Threats::capacity> nearest = threats_.nearest;
    const auto far = [&](const Threat& one) { return one.gap_to(at); };
    for (; hunter_count_ < std::min(nearest.size(), most_hunters); ++hunter_count_) {
      std::iter_swap(&nearest[hunter_count_],
                     std::ranges::min_element(&nearest[hunter_count_], nearest.end(), {}, far));
      hunters_[0].at[hunter_count_] =
          danger_.terrain().to_local(flat(nearest[hunter_count_].footing.point));
      reaches_[hunter_count_] = nearest[hunter_count_].reach * cell_size_;
    }
    reach_ = std::max(reaches_[0], 2 * agent_.radius);
  }

  /// The least gap that hunters can leave at a point, by making straight for it for some seconds.
  float gap_at(const Hunters& hunters, Vec2 point, float seconds) const {
    float least = huge;
    for (std::uint32_t k = 0; k < hunter_count_; ++k)
      least = std::min(least, distance(hunters.at[k], point) - reaches_[k]);
    return least - hunter_speed_ * seconds;
  }

  float cost_of_gap(float gap) const {
    const float closeness =
        (reach_ + closeness_time * hunter_speed_) / (std::max(gap + reach_, 0.0F) + 0.1F * reach_);
    return std::max(1 - gap / safe_gap_, 0.0F) + square(square(closeness));
  }

  /// Makes for the point of the last run that lies a step ahead, and drops the corners before it.
  bool repeat_step(std::span<const Vec2>& corners) {
    const Vec2 start = beams_[step_][0].place.at;
    Vec2 aim = start;
    float left = agent_.max_speed * step_times[step_];
    for (; !corners.empty() && distance(aim, corners.front()) < left;
         corners = corners.subspan(1)) {
      left -= distance(std::exchange(aim, corners.front()), corners.front());
    }
    if (corners.empty()) return false;
    aim += limit_length(corners.front() - aim, left);
    try_velocity(0, unit_or(aim - start, {}) * agent_.max_speed);
    return !moves_.empty();
  }

  void expand(std::uint32_t index) {
    const Run& from = beams_[step_][index];
    const Vec2 heading =
        unit_or(from.velocity, unit_or(from.place.at - hunters_[index].at[0], {1, 0}));
    static constexpr auto rotations = [] {
      std::array<Vec2, turns.size()> all;
      std::ranges::transform(turns, all.begin(), turn_by);
      return all;
    }();
    const std::uint32_t first = index == 0 ? 0 : moves_.size();
    try_velocity(index, {});
    float cramp = 0;
    for (const Vec2 turn : rotations)
      cramp += try_velocity(index, rotate(heading, turn) * agent_.max_speed) / turns.size();
    std::uint32_t links = 0;
    for (const nav::Edge& jump : mesh_.jumps(from.place.poly)) {
      if (links < most_links && try_link(index, jump)) ++links;
    }
    const float cost = weight_after(from.seconds) * step_times[step_] * cramp_cost * square(cramp);
    for (Run& move : std::span(moves_).subspan(first)) {
      move.cost += cost;
      move.rank += cost;
    }
  }

  /// Returns how closely a wall stands in that direction, from 0 to 1.
  float try_velocity(std::uint32_t index, Vec2 velocity) {
    const Run& from = beams_[step_][index];
    const float time = step_times[step_];
    // While it speeds up it falls behind by half of the change.
    const Vec2 change = velocity - from.velocity;
    const float size = length(change);
    const Vec2 to =
        from.place.at + velocity * time - change * (std::min(size / agent_.acceleration, time) / 2);
    nav::Ray ray = nav::raycast(mesh_, rules_, from.place, to);
    float walked = ray.cost;
    const float closeness =
        ray.wall != nullptr
            ? saturate(1 - distance(from.place.at, ray.end.at) / (agent_.max_speed * cramp_time))
            : 0;
    if (const nav::Edge* wall = ray.wall) {
      const Vec2 along = right_of(wall->inward);
      velocity = along * dot(velocity, along);
      ray = nav::raycast(mesh_, rules_, ray.end,
                         ray.end.at + along * dot(to - ray.end.at, along) + wall->inward * excess_);
      walked += ray.cost;
    }
    const nav::Blockers& bodies = danger_.space.immovables.blockers();
    if (velocity != Vec2{} &&
        (walked >= huge || (!bodies.empty() && bodies.stop(body_of(agent_), mesh_.point(from.place),
                                                           mesh_.point(ray.end)))))
      return 1;
    const float cost =
        (swerve_cost * size + running_cost * std::min(walked, huge / 2)) / agent_.max_speed;
    add({ray.end, velocity, from.seconds + time, from.cost + cost, 0, index},
        mix(from.place.at, ray.end.at, 0.5F), time / 2);
    return closeness;
  }

  bool try_link(std::uint32_t index, const nav::Edge& jump) {
    constexpr float lookout = 3;  // Steps.
    const Run& from = beams_[step_][index];
    const nav::Place exit = mesh_.far_end(from.place.poly, jump);
    const float to_entry = distance(from.place.at, jump.a) / agent_.max_speed;
    if ((jump.ways & nav::Edge::out) == 0 || to_entry > lookout * step_times[step_] ||
        !mesh_.admits(rules_, jump.neighbour) || !mesh_.admits(rules_, exit.poly)) {
      return false;
    }
    const float across =
        length(mesh_.point(exit) - mesh_.point({jump.a, from.place.poly})) / agent_.max_speed;
    const float cost =
        swerve_cost + running_cost * (to_entry + across * rules_.cost(mesh_.poly(jump.neighbour)));
    add({exit, {}, from.seconds + to_entry + across, from.cost + cost, 0, index, &jump}, jump.a,
        to_entry);
    return true;
  }

  /// Prices a step by its end, and by a point that it passes after some seconds.
  void add(Run run, Vec2 passed, float passed_after) {
    const Run& from = beams_[step_][run.parent];
    const Hunters& hunters = hunters_[run.parent];
    const influence::Footing footing = danger_.terrain().footing(run.place);
    const influence::Cell cell = danger_.map.ground().cell_at(footing);
    // Hunters are played as if there were no walls, but none comes sooner than it can walk there.
    const float walk =
        cell ? gaps_.at(cell) * cell_size_ - hunter_speed_ * run.seconds - hunters.gained : -huge;
    float at_end =
        cost_of_gap(std::max(gap_at(hunters, run.place.at, run.seconds - from.seconds), walk));
    float on_way = cost_of_gap(
        std::max(gap_at(hunters, passed, passed_after), run.jump != nullptr ? -huge : walk));
    if (const bool is_foreseen = from.seconds < foresight; is_foreseen || has_lasting_) {
      const influence::Footing middle{lift(danger_.terrain().to_cells(passed), footing.point.y)};
      const auto when = [&](float seconds) {
        return is_foreseen ? seconds : influence::Reading::lasting;
      };
      at_end += stamp_cost * std::max(reading_.at(cell, when(run.seconds)), 0.0F);
      on_way += stamp_cost * std::max(reading_.at(middle, when(from.seconds + passed_after)), 0.0F);
    }
    if (step_ < sight_steps && loses_sight(danger_, agent_, threats_, footing))
      at_end += blind_cost;
    const float weight = weight_after(from.seconds);
    run.cost += weight * step_times[step_] * (at_end + on_way) / 2;
    run.rank = run.cost + weight * preview_time * at_end;
    moves_.push_back(run);
  }

  void keep_best(std::uint32_t width, float spacing, bool keeps_first) {
    Runs& beam = beams_[step_ + 1];
    std::array<Hunters, most_runs> moved;
    while (beam.size() < width && !moves_.empty()) {
      const bool is_repeat = keeps_first && beam.empty();
      const Run best = is_repeat ? moves_[0] : *std::ranges::min_element(moves_, {}, &Run::rank);
      const float stride = hunter_speed_ * (best.seconds - beams_[step_][best.parent].seconds);
      for (std::uint32_t k = 0; k < hunter_count_; ++k) {
        const Vec2 at = hunters_[best.parent].at[k];
        moved[beam.size()].at[k] =
            at + limit_length(best.place.at + best.velocity * lead_time - at, stride);
      }
      Vec2& first = moved[beam.size()].at[0];
      const float slack =
          std::max(distance(first, best.place.at) - threats_.tether * cell_size_, 0.0F);
      first += limit_length(best.place.at - first, slack);
      moved[beam.size()].gained = hunters_[best.parent].gained + slack;
      beam.push_back(best);
      const auto is_alike = [&](const Run& other) {
        return length_squared(other.place.at - best.place.at) <= square(is_repeat ? 0 : spacing) &&
               other.jump == best.jump;
      };
      moves_.shrink_to(static_cast<std::uint32_t>(
          std::remove_if(moves_.begin(), moves_.end(), is_alike) - moves_.begin()));
    }
    std::copy_n(moved.begin(), beam.size(), hunters_.begin());
  }

  void take_best() {
    std::array<const Run*, step_times.size() + 1> way{};
    way.back() = beams_.back().begin();
    for (std::size_t step = step_times.size(); step > 0; --step)
      way[step - 1] = &beams_[step - 1][way[step]->parent];
    PathOverride route;
    std::optional<LinkEnds> link;
    for (std::uint32_t step = 1; step < way.size() && route.stops == 0; ++step) {
      const Run& run = *way[step];
      if (run.jump != nullptr) {
        link = {mesh_.point({run.jump->a, way[step - 1]->place.poly}), mesh_.point(run.place)};
        route.add(run.jump->a);
      } else if (distance(run.place.at, way[step - 1]->place.at) > agent_.radius / 2 ||
                 run.velocity != Vec2{}) {
        route.add(run.place.at);
      }
      route.stops = run.velocity == Vec2{} ? 1 : 0;
    }
    if (route.count > 0) begin_route(danger_, agent_, route, link);
  }

  Danger& danger_;
  const nav::Mesh& mesh_;
  HotAgent& agent_;
  const influence::Reading& reading_;
  const Threats& threats_;
  const Gaps& gaps_;
  nav::Rules rules_;
  float cell_size_;
  float hunter_speed_;
  float safe_gap_;
  float excess_;
  bool has_lasting_ = reading_.has_lasting();
  std::uint32_t hunter_count_ = 0;
  std::array<float, most_hunters> reaches_{};
  float reach_ = 0;  ///< The nearest hunter's, which sets the scale of closeness.

  std::array<Runs, step_times.size() + 1> beams_;
  // The step in hand.
  std::uint32_t step_ = 0;
  std::array<Hunters, most_runs> hunters_;  ///< For each run of its beam.
  SmallList<Run, most_runs*(turns.size() + 1 + most_links) + 1> moves_;
};

}  // namespace

void plan_evasion(Danger& danger, HotAgent& agent, const influence::Reading& reading,
                  const Threats& threats, const Gaps& gaps, std::span<const Vec2> last_run) {
  Evasion(danger, agent, reading, threats, gaps).plan(last_run);
}

}  // namespace throng::sim
