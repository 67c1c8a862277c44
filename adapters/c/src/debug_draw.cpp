// Debug drawing, through one callback for every shape.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

namespace {

class HostDrawer final : public DebugDrawer {
 public:
  HostDrawer(throng_debug_drawer draw, void* context)
      : draw_(&need(draw, "the drawer")), context_(context) {}

  void point(Vec3 position, const DebugMeaning& meaning) override {
    polygon({&position, 1}, meaning);
  }

  void line(Vec3 start, Vec3 end, const DebugMeaning& meaning) override {
    polygon(std::array{start, end}, meaning);
  }

  void polygon(std::span<const Vec3> corners, const DebugMeaning& meaning) override {
    auto shape = to_c<throng_debug_shape>(meaning);
    shape.points = reinterpret_cast<const throng_vec3*>(corners.data());
    assign(shape.point_count, corners.size());
    draw_(context_, &shape);
  }

  void volume(const Volume& volume, const DebugMeaning& meaning) override {
    const auto body = to_c<throng_volume>(volume);
    auto shape = to_c<throng_debug_shape>(meaning);
    shape.volume = &body;
    draw_(context_, &shape);
  }

 private:
  throng_debug_drawer draw_;
  void* context_;
};

throng_result draw(const auto* object, throng_debug_drawer drawer, void* context,
                   const throng_debug_draw_options* options) {
  return run(object, NoOutput(), [&](const auto& core) {
    HostDrawer host(drawer, context);
    return debug_draw(core, host, from_c<DebugDrawOptions>(options));
  });
}

}  // namespace

throng_result throng_navmesh_debug_draw(const throng_navmesh* mesh, throng_debug_drawer drawer,
                                        void* context, const throng_debug_draw_options* options) {
  return draw(mesh, drawer, context, options);
}

throng_result throng_influence_debug_draw(const throng_influence* map, throng_debug_drawer drawer,
                                          void* context, const throng_debug_draw_options* options) {
  return draw(map, drawer, context, options);
}

throng_result throng_crowd_debug_draw(const throng_crowd* crowd, throng_debug_drawer drawer,
                                      void* context, const throng_debug_draw_options* options) {
  return draw(crowd, drawer, context, options);
}
