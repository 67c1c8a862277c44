// Choosing a velocity: a preset's candidates, scored in one or more rounds. This is the sampling
// form of velocity obstacles (Fiorini and Shiller, 1998), which DetourCrowd uses too.
#pragma once

#include <vector>

#include "crowd/motion/scoring.hpp"

namespace throng::sim {

Status check_avoidance(const AvoidanceDef& def);

class Sampler {
 public:
  explicit Sampler(const Allocator& memory) : x_(memory), z_(memory) {}

  /// `def` has passed `check_avoidance`.
  void set(const AvoidanceDef& def);
  const AvoidanceDef& def() const { return def_; }

  /// The best velocity as a turn from the desired direction, scaled by its share of the speed.
  /// `log` receives every candidate.
  Vec2 choose(const Situation& situation, std::vector<VelocitySample>* log) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(def_);
    if constexpr (Archive::reads) {
      if (check_avoidance(def_)) set(def_);
    }
  }

 private:
  void add(Vec2 turn);
  void add_rings();
  void add_grid();

  AvoidanceDef def_;
  float spacing_ = 0;  ///< Between neighbouring candidates of the first round.
  // The first round, as `Candidates`. The first is the desired velocity.
  std::uint32_t count_ = 0;
  Array<float> x_;
  Array<float> z_;
};

}  // namespace throng::sim
