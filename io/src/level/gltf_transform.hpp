// The transforms of glTF nodes.
#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace throng::io {

struct GltfTransform {
  using Vector = std::array<double, 3>;

  /// From 16 numbers, column by column.
  static GltfTransform from_matrix(std::span<const double> matrix) {
    const auto column = [&](std::size_t at) {
      return Vector{matrix[at], matrix[at + 1], matrix[at + 2]};
    };
    return {{column(0), column(4), column(8)}, column(12)};
  }

  /// Scales, then turns by a quaternion, then moves. An empty part does nothing.
  static GltfTransform from_parts(std::span<const double> move, std::span<const double> turn,
                                  std::span<const double> scale) {
    GltfTransform result;
    if (!turn.empty()) result.axes = turned_axes(turn[0], turn[1], turn[2], turn[3]);
    for (std::size_t k = 0; k < 3; ++k) {
      if (!move.empty()) result.origin[k] = move[k];
      for (double& number : result.axes[k]) number *= scale.empty() ? 1 : scale[k];
    }
    return result;
  }

  Vector apply(const Vector& point) const { return combine(point, origin); }

  /// `inner` first, and then this.
  GltfTransform after(const GltfTransform& inner) const {
    return {{combine(inner.axes[0], {}), combine(inner.axes[1], {}), combine(inner.axes[2], {})},
            apply(inner.origin)};
  }

  bool mirrors() const {
    const auto& [a, b, c] = axes;
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]) <
           0;
  }

  std::array<Vector, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vector origin{};

 private:
  Vector combine(const Vector& weights, Vector sum) const {
    for (std::size_t k = 0; k < 3; ++k) {
      sum[k] += axes[0][k] * weights[0] + axes[1][k] * weights[1] + axes[2][k] * weights[2];
    }
    return sum;
  }

  /// The quaternion need not be of unit length, as one that was typed or quantised is not.
  static std::array<Vector, 3> turned_axes(double x, double y, double z, double w) {
    const double square = x * x + y * y + z * z + w * w;
    const double s = square > 0 ? 2 / square : 0;
    return {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
             {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
             {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
  }
};

}  // namespace throng::io
