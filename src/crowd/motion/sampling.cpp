#include "crowd/motion/sampling.hpp"

#include "base/check.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t max_depth = 8;
constexpr std::uint32_t max_grid_size = 16;
constexpr float max_weight = 1e6F;
constexpr Vec2 straight_on{1, 0};

/// A later round tries these eight directions around the best so far.
constexpr std::array<Vec2, 8> compass = [] {
  std::array<Vec2, 8> points;
  for (std::size_t k = 0; k < points.size(); ++k)
    points[k] = turn_by(static_cast<float>(k) * pi / 4);
  return points;
}();

}  // namespace

Status check_avoidance(const AvoidanceDef& def) {
  return Check()
      .within("pattern", static_cast<std::uint32_t>(def.pattern), 0, 1)
      .within("directions", def.directions, 1, AvoidanceDef::max_candidates)
      .within("rings", def.rings, 1, AvoidanceDef::max_candidates)
      .within("directions times rings", 1.0 * def.directions * def.rings, 1,
              AvoidanceDef::max_candidates)
      .within("depth", def.depth, 1, max_depth)
      .within("grid_size", def.grid_size, 2, max_grid_size)
      .within("spread", def.spread, 0, 3.1416F)
      .within("bias", def.bias, 0, 1)
      .within("horizon", def.horizon, 0.001F, 1000)
      .within("wanted_weight", def.wanted_weight, 0, max_weight)
      .within("current_weight", def.current_weight, 0, max_weight)
      .within("side_weight", def.side_weight, 0, max_weight)
      .within("impact_weight", def.impact_weight, 0, max_weight)
      .status();
}

void Sampler::set(const AvoidanceDef& def) {
  def_ = def;
  pattern_.assign(1, straight_on);
  if (def.pattern == SamplePattern::rings) {
    add_rings();
  } else {
    add_grid();
  }
  for (Vec2& turn : pattern_) turn = mix(turn, straight_on, def.bias);
  spacing_ *= 1 - def.bias;
}

void Sampler::add_rings() {
  spacing_ = 2 * def_.spread / static_cast<float>(def_.directions);
  for (std::uint32_t ring = def_.rings; ring > 0; --ring) {
    const float share = static_cast<float>(ring) / static_cast<float>(def_.rings);
    // Outward from the desired heading, to the right first, which therefore wins a tie.
    for (std::uint32_t k = ring == def_.rings ? 1 : 0; k < def_.directions; ++k) {
      const std::uint32_t steps = (k + 1) / 2;
      const float angle = spacing_ * static_cast<float>(steps);
      pattern_.push_back(turn_by(k % 2 == 1 ? angle : -angle) * share);
    }
  }
}

void Sampler::add_grid() {
  spacing_ = 2 / static_cast<float>(def_.grid_size - 1);
  for (std::uint32_t row = 0; row < def_.grid_size; ++row) {
    for (std::uint32_t column = 0; column < def_.grid_size; ++column) {
      const Vec2 turn{1 - spacing_ * static_cast<float>(row),
                      1 - spacing_ * static_cast<float>(column)};
      // The corners of the grid lie beyond the desired speed.
      if (length(turn) <= 1 + spacing_ / 2 && turn != straight_on) {
        pattern_.push_back(limit_length(turn, 1));
      }
    }
  }
}

Vec2 Sampler::choose(const Situation& situation, std::vector<VelocitySample>* log) const {
  const Vec2 desired = situation.desired * situation.speed;
  Candidates candidates;
  Vec2 best = straight_on;
  float least = huge;
  const auto score_round = [&](std::span<const Vec2> turns) {
    const std::uint32_t count = count_of(turns);
    for (std::uint32_t k = 0; k < count; ++k) {
      const Vec2 velocity = rotate(desired, turns[k]);
      candidates.x[k] = velocity.x;
      candidates.z[k] = velocity.z;
    }
    for (candidates.count = count; candidates.count % ProximityGrid::block != 0;
         ++candidates.count) {
      candidates.x[candidates.count] = candidates.z[candidates.count] = 0;
    }
    score(situation, def_, candidates);
    std::uint32_t winner = none;
    for (std::uint32_t k = 0; k < count; ++k) {
      winner ^= (winner ^ k) & (0 - static_cast<std::uint32_t>(candidates.cost[k] < least));
      least = std::min(least, candidates.cost[k]);
    }
    if (winner != none) best = turns[winner];
    for (std::uint32_t k = 0; log != nullptr && k < count; ++k) {
      log->push_back(explain(situation, def_, candidates, k));
    }
  };

  score_round(pattern_);
  float spacing = spacing_;
  for (std::uint32_t round = 1; round < def_.depth; ++round) {
    spacing /= 2;
    std::array<Vec2, compass.size()> turns = compass;
    for (Vec2& turn : turns) turn = limit_length(best + turn * spacing, 1);
    score_round(turns);
  }
  return best;
}

}  // namespace throng::sim
