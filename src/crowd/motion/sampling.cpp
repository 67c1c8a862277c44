#include "crowd/motion/sampling.hpp"

#include "base/check.hpp"

namespace throng::sim {

namespace {

constexpr std::uint32_t max_depth = 8;
constexpr std::uint32_t max_grid_size = 16;
constexpr float max_weight = 1e6F;
// To one who is driven back an impact costs this many times as much, which outweighs turning round.
constexpr float driven_impact = 4;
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
  x_.clear();
  z_.clear();
  add(straight_on);
  if (def.pattern == SamplePattern::rings) {
    add_rings();
  } else {
    add_grid();
  }
  count_ = count_of(x_);
  while (x_.size() % Candidates::block != 0) add(straight_on);
  spacing_ *= 1 - def.bias;
}

void Sampler::add(Vec2 turn) {
  const Vec2 biased = mix(turn, straight_on, def_.bias);
  x_.push_back(biased.x);
  z_.push_back(biased.z);
}

void Sampler::add_rings() {
  spacing_ = 2 * def_.spread / static_cast<float>(def_.directions);
  for (std::uint32_t ring = def_.rings; ring > 0; --ring) {
    const float share = static_cast<float>(ring) / static_cast<float>(def_.rings);
    // Outward from the desired heading, to the right first, which therefore wins a tie.
    for (std::uint32_t k = ring == def_.rings ? 1 : 0; k < def_.directions; ++k) {
      const std::uint32_t steps = (k + 1) / 2;
      const float angle = spacing_ * static_cast<float>(steps);
      add(turn_by(k % 2 == 1 ? angle : -angle) * share);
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
        add(limit_length(turn, 1));
      }
    }
  }
}

Vec2 Sampler::choose(const Situation& situation, std::vector<VelocitySample>* log) const {
  Scores scores;
  Vec2 best = straight_on;
  float least = huge;
  AvoidanceDef weights = def_;
  if (situation.is_driven_back) weights.impact_weight *= driven_impact;
  const auto score_round = [&](const Candidates& candidates) {
    const std::uint32_t winner = score(situation, weights, candidates, scores);
    if (scores.cost[winner] < least) {
      least = scores.cost[winner];
      best = {candidates.x[winner], candidates.z[winner]};
    }
    for (std::uint32_t k = 0; log != nullptr && k < candidates.count; ++k) {
      log->push_back(explain(situation, weights, {candidates.x[k], candidates.z[k]},
                             scores.impact[k], scores.cost[k]));
    }
  };

  score_round({x_.data(), z_.data(), count_});
  if (situation.is_driven_back) {
    Scores::Column backward;
    std::ranges::transform(x_, backward.begin(), std::negate());
    score_round({backward.data(), z_.data(), count_});
  }
  float spacing = spacing_;
  for (std::uint32_t round = 1; round < def_.depth; ++round) {
    spacing /= 2;
    std::array<float, Candidates::block> x;
    std::array<float, Candidates::block> z;
    for (std::uint32_t k = 0; k < Candidates::block; ++k) {
      const Vec2 turn = limit_length(best + compass[k < compass.size() ? k : 0] * spacing, 1);
      x[k] = turn.x;
      z[k] = turn.z;
    }
    score_round({x.data(), z.data(), count_of(compass)});
  }
  return best;
}

}  // namespace throng::sim
