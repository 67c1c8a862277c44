// What all sides of a recording share: the agents that it keeps, and its unit of length.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "replay/delta_stream.hpp"
#include "throng/io/scene.hpp"

namespace throng::io::replay {

/// To the nearest whole number that a channel holds. What is not a number becomes 0.
std::int32_t whole(double value);

/// Names longer than a page can show are cut short.
void write_name(BitWriter& out, std::string_view name);

/// Turns lengths into whole numbers of a unit that is small beside the smallest agent.
class Scale {
 public:
  explicit Scale(const Scene& scene);

  std::int32_t length(float value) const { return whole(value / unit_); }
  std::int32_t speed(float value) const { return whole(value / (unit_ * units_in_speed)); }
  /// Appends x, y and z to three channels that follow each other.
  void append(Channels& frame, std::size_t first_channel, Vec3 point) const;
  std::int32_t x(Vec3 point) const { return whole((double{point.x} - origin_.x) / unit_); }
  std::int32_t y(Vec3 point) const { return whole((double{point.y} - origin_.y) / unit_); }
  std::int32_t z(Vec3 point) const { return whole((double{point.z} - origin_.z) / unit_); }

  void write(BitWriter& out) const;

 private:
  static constexpr double units_in_speed = 4;

  double unit_ = 1;
  Vec3 origin_;
};

struct RecordedAgents {
  /// Keeps the watched agents, and of the others every n-th, with n as small as `most` allows.
  RecordedAgents(const Scene& source, std::span<const std::uint32_t> watch, std::size_t most);

  void write(BitWriter& out) const;

  const Scene& scene;
  Scale scale;
  std::size_t stride = 1;
  std::vector<std::uint32_t> watched;  ///< Indices in the scene, in rising order.
  std::vector<std::uint32_t> kept;     ///< Indices in the scene, in rising order.
};

}  // namespace throng::io::replay
