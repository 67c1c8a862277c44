#include "level/polygon_face.hpp"

#include <GL/glu.h>

#include <deque>
#include <memory>
#include <new>

#include "level/geometry.hpp"

namespace throng::io {
namespace {

using Normal = std::array<double, 3>;

double dot(const Normal& a, const Normal& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// A quad of terrain is seldom flat, and follows the ground best when cut along its shorter
/// diagonal. Returns false if that would fold it.
bool add_quad(std::span<const std::uint32_t> corners, Level& level) {
  const auto at = [&](std::size_t k) { return level.vertices[corners[k % 4]]; };
  const auto diagonal = [&](std::size_t k) {
    const Vec3 step = size_of({at(k), at(k + 2)});
    return step.x * step.x + step.y * step.y + step.z * step.z;
  };
  const std::size_t first = diagonal(0) < diagonal(1) ? 0 : 1;
  if (dot(face_normal(at(first), at(first + 1), at(first + 2)),
          face_normal(at(first), at(first + 2), at(first + 3))) < 0) {
    return false;
  }
  level.triangles.push_back({corners[0], corners[1], corners[2 + first]});
  level.triangles.push_back({corners[first], corners[2], corners[3]});
  return true;
}

/// Runs GLU's tessellator, which needs no display.
class Tessellation {
 public:
  explicit Tessellation(Level& level) : level_(level) {
    if (!glu_) throw std::bad_alloc();
    set_callback(GLU_TESS_VERTEX_DATA, take_corner);
    set_callback(GLU_TESS_COMBINE_DATA, take_crossing);
    // With this one set, it gives loose triangles and no strips.
    set_callback(
        GLU_TESS_EDGE_FLAG, +[](GLboolean /*is_outline*/) {});
  }

  void add(std::span<const std::uint32_t> corners) {
    gluTessBeginPolygon(glu_.get(), this);
    gluTessBeginContour(glu_.get());
    for (const std::uint32_t index : corners) {
      const Vec3 at = level_.vertices[index];
      std::array<double, 3> point{at.x, at.y, at.z};
      gluTessVertex(glu_.get(), point.data(), &indices_.emplace_back(index));
    }
    gluTessEndContour(glu_.get());
    gluTessEndPolygon(glu_.get());
  }

 private:
  template <class Function>
  void set_callback(GLenum event, Function* function) {
    gluTessCallback(glu_.get(), event, reinterpret_cast<void (*)()>(function));
  }

  static void take_corner(const std::uint32_t* index, Tessellation* self) {
    self->triangle_[self->filled_++] = *index;
    if (self->filled_ < self->triangle_.size()) return;
    self->level_.triangles.push_back(self->triangle_);
    self->filled_ = 0;
  }

  static void take_crossing(const double* point, void** /*sources*/, const float* /*weights*/,
                            void** added, Tessellation* self) {
    std::vector<Vec3>& vertices = self->level_.vertices;
    *added = &self->indices_.emplace_back(static_cast<std::uint32_t>(vertices.size()));
    vertices.push_back(
        {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])});
  }

  Level& level_;
  std::unique_ptr<GLUtesselator, void (*)(GLUtesselator*)> glu_{gluNewTess(), gluDeleteTess};
  std::deque<std::uint32_t> indices_;  ///< GLU keeps pointers to them.
  std::array<std::uint32_t, 3> triangle_{};
  std::size_t filled_ = 0;
};

}  // namespace

void add_face(std::span<const std::uint32_t> corners, Level& level) {
  if (corners.size() == 3) {
    level.triangles.push_back({corners[0], corners[1], corners[2]});
  } else if (corners.size() > 4 || !add_quad(corners, level)) {
    Tessellation(level).add(corners);
  }
}

}  // namespace throng::io
