// Fights on random levels. On every tick, states and events are held against the true geometry.
#include <gtest/gtest.h>

#include <optional>

#include "crowd/levels.hpp"
#include "crowd/random_levels.hpp"

namespace throng::test {
namespace {

/// Within this of a limit, rounding may decide either way.
constexpr float doubt = 0.002F;

/// Whether slabs that are grown by a margin cover the line between two points.
bool is_covered(const std::vector<Slab>& floor, Vec3 from, Vec3 to, double margin) {
  std::vector<std::pair<double, double>> spans;
  for (const Slab& slab : floor) {
    std::pair span(0.0, 1.0);
    const auto clip = [&](double start, double end, double low, double high) {
      const double step = end != start ? end - start : 1e-12;
      const double a = (low - margin - start) / step;
      const double b = (high + margin - start) / step;
      span = {std::max(span.first, std::min(a, b)), std::min(span.second, std::max(a, b))};
    };
    clip(from.x, to.x, slab.x0, slab.x1);
    clip(from.z, to.z, slab.z0, slab.z1);
    if (span.first <= span.second) spans.push_back(span);
  }
  std::ranges::sort(spans);
  double covered = 0;
  for (const auto& [first, last] : spans) {
    if (first <= covered) covered = std::max(covered, last);
  }
  return covered >= 1;
}

struct Fighter {
  AgentId id;
  AgentId target;
  float nearest = 0;
  float farthest = 0;
  bool needs_floor = true;
  bool told_in_reach = false;
  float out_for = 0;
};

class Brawl {
 public:
  explicit Brawl(std::uint32_t seed)
      : dice_(seed), floor_(random_slabs(dice_)), play_(slabs(floor_, {}, {.agent_radius = 0.3F})) {
    constexpr std::array rates{5.0F, 10.0F, 20.0F, 30.0F, 60.0F};
    dt_ = 1 / rates[dice_.below(rates.size())];
    for (int k = 0; k < 12; ++k) {
      ids_.push_back(*play_.add(point(), {.radius = dice_.between(0.25F, 0.9F),
                                          .max_speed = dice_.between(1, 8),
                                          .acceleration = dice_.between(2, 40),
                                          .host_moved = k == 0}));
    }
    play_.wander(ids_[1], point(), {.range = 20, .min_pause = 0, .max_pause = 3}).value();
    for (std::size_t k = 2; k < ids_.size(); ++k) fighters_.push_back(set_on(k));
  }

  /// Returns how often a target came within reach.
  std::size_t run(float seconds) {
    play_.run(
        seconds,
        [&] {
          for (Fighter& fighter : fighters_) check(fighter);
          if (dice_.between(0, 2) < dt_)
            play_.set_velocity(ids_[0], {dice_.between(-4, 4), 0, dice_.between(-4, 4)});
        },
        dt_);
    return count_told(play_, EventType::entered_reach);
  }

 private:
  Vec3 point() {
    const Slab& slab = floor_[dice_.below(floor_.size())];
    return {dice_.between(slab.x0, slab.x1), slab.y, dice_.between(slab.z0, slab.z1)};
  }

  Fighter set_on(std::size_t index) {
    const std::size_t other =
        dice_.one_in(2) ? dice_.below(2) : (index + 1 + dice_.below(ids_.size() - 1)) % ids_.size();
    Fighter fighter{ids_[index], ids_[other]};
    const float touching = play_.agent(fighter.id)->radius + play_.agent(fighter.target)->radius;
    fighter.farthest = touching + dice_.between(0.1F, 3);
    if (dice_.one_in(3)) {
      fighter.nearest = dice_.between(0, 4);
      fighter.farthest += fighter.nearest;
      fighter.needs_floor = false;
      play_.engage(fighter.id, fighter.target, {fighter.nearest, fighter.farthest, false}).value();
    } else {
      play_
          .chase(fighter.id, fighter.target,
                 {.reach = fighter.farthest, .surround = !dice_.one_in(4)})
          .value();
    }
    return fighter;
  }

  /// Empty if it is too close to call.
  std::optional<bool> is_in_reach(const Fighter& fighter, float beyond) const {
    const Vec3 from = play_.at(fighter.id);
    const Vec3 to = play_.at(fighter.target);
    if (beyond > doubt || (fighter.needs_floor && !is_covered(floor_, from, to, 10 * doubt)))
      return false;
    if (beyond > -doubt) return {};
    if (!fighter.needs_floor) return true;
    // A line that grazes a corner is covered, but not if it is moved a little to one side.
    for (const Vec3 shift : {Vec3{1, 0, 1}, Vec3{1, 0, -1}, Vec3{-1, 0, 1}, Vec3{-1, 0, -1}}) {
      const auto moved = [&](Vec3 at) {
        return Vec3{at.x + doubt * shift.x, 0, at.z + doubt * shift.z};
      };
      if (!is_covered(floor_, moved(from), moved(to), 1e-6)) return {};
    }
    return true;
  }

  void check(Fighter& fighter) {
    SCOPED_TRACE(testing::Message()
                 << "agent " << fighter.id.index << " at " << play_.time << " s");
    const float range = apart(play_.at(fighter.id), play_.at(fighter.target));
    const float beyond = std::max(range - fighter.farthest, fighter.nearest - range);
    const bool says_so = play_.state(fighter.id) == AgentState::arrived;
    ASSERT_EQ(says_so, is_in_reach(fighter, beyond).value_or(says_so)) << beyond;
    fighter.out_for = says_so ? 0 : fighter.out_for + dt_;

    for (const Event& event : play_.events()) {
      if (event.agent != fighter.id) continue;
      ASSERT_EQ(event.type,
                fighter.told_in_reach ? EventType::left_reach : EventType::entered_reach);
      fighter.told_in_reach = !fighter.told_in_reach;
      ASSERT_EQ(fighter.told_in_reach, says_so);
      ASSERT_EQ(event.other, fighter.target);
      ASSERT_EQ(event.position, play_.at(fighter.id));
    }
    ASSERT_TRUE(fighter.told_in_reach || !says_so);
    if (!fighter.told_in_reach) return;
    ASSERT_LE(beyond, play_.agent(fighter.id)->radius / 2 + doubt);
    ASSERT_LE(fighter.out_for, 0.501F + dt_);
  }

  Dice dice_;
  std::vector<Slab> floor_;
  Play play_;
  float dt_ = 0;
  std::vector<AgentId> ids_;
  std::vector<Fighter> fighters_;
};

TEST(RandomFights, StatesAndEventsFollowTheTrueDistance) {
  std::size_t entries = 0;
  for (std::uint32_t seed = 0; seed < 30 && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    entries += Brawl(seed).run(20);
  }
  EXPECT_GT(entries, 300U);
}

}  // namespace
}  // namespace throng::test
