// The track of a formation: where its centre is, and which way it faces, all along its path.
//
// A place on the track is a station: a distance from its start. The line that one slot draws as the
// formation goes from station to station is that slot's lane.
#pragma once

#include "crowd/routing/routing.hpp"

namespace throng::sim {

/// The box around a formation's slots, in its own frame.
struct Extent {
  void include(Vec2 offset) {
    low = {std::min(low.x, offset.x), std::min(low.z, offset.z)};
    high = {std::max(high.x, offset.x), std::max(high.z, offset.z)};
  }
  std::array<Vec2, 4> corners() const { return {low, {low.x, high.z}, high, {high.x, low.z}}; }
  /// How far it reaches from the centre along a unit direction or against it, with this front.
  float reach(Vec2 front, Vec2 direction) const {
    float most = 0;
    for (const Vec2 corner : corners())
      most = std::max(most, std::fabs(dot(rotate(front, corner), direction)));
    return most;
  }
  float radius() const { return length(Vec2{std::max(-low.x, high.x), std::max(-low.z, high.z)}); }

  Vec2 low;
  Vec2 high;
};

/// A point of a lane.
struct LanePoint {
  Vec2 at;
  Vec2 onward;       ///< The unit direction of the track there.
  float aside = 0;   ///< How far it lies to the right of the track.
  nav::Place floor;  ///< The point of the path that it is level with.
};

class Track {
 public:
  struct Sample {
    nav::Place floor;  ///< On the path. The centre need not be on any floor.
    Vec2 centre;
    Vec2 onward;
    Vec2 front;
  };

  explicit Track(const Allocator& memory) : samples_(memory) {}

  bool empty() const { return samples_.empty(); }
  void clear() {
    samples_.clear();
    spacing_ = 1;
    bending_ = 0;
    bending_length_ = 1;
  }
  void expect(std::size_t count) { make_room(samples_, count); }
  float end() const { return spacing_ * static_cast<float>(samples_.size() - 1); }
  std::span<Sample> samples() { return samples_; }
  std::span<const Sample> samples() const { return samples_; }

  /// Lays it from a centre along the corridor of a member, so that a formation of this half width
  /// can wheel at its bends. It does not wheel yet: its front is the world's x axis. It ends with a
  /// straight run along `approach`, as far as it can turn to that.
  void lay(Routing& routing, const HotAgent& member, Vec2 centre, float half_width,
           Vec2 approach = {});
  /// Has the front turn from the first unit direction to the way that it goes, or to the opposite,
  /// and at last to the second. `radius` is the formation's. `bending` is 0 for a line, which
  /// wheels as one, and 1 for a column, whose ranks each turn where they come to a bend.
  void wheel(Vec2 first, Vec2 last, bool backward, float radius, float bending);

  /// It goes straight on beyond its ends.
  Sample at(float station) const;
  LanePoint lane(Vec2 offset, float station) const;

  bool is_sound(const nav::Mesh& mesh) const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(samples_, spacing_, bending_, bending_length_);
  }

 private:
  void bend_into(Vec2 approach);
  void smooth(float deviation);

  Array<Sample> samples_;
  float spacing_ = 1;
  float bending_ = 0;
  /// It grows over this length from each end, where the formation is rigid.
  float bending_length_ = 1;
};

}  // namespace throng::sim
