// The bottlenecks that obstacles make, with each other and with the walls.
//
// As in bottlenecks.cpp, one runs from a corner to the nearest point of something else, and its
// circle is clear. They are found from the footprints and not from the pieces, so a change costs
// only what lies around one footprint.
#pragma once

#include "nav/footprint.hpp"

namespace throng::nav {

struct Gap {
  /// Around its circle.
  Box box() const;
  /// Whether it crosses the polygon, on that one's storey.
  bool touches(const Mesh& mesh, PolyIndex index, const Grain& grain) const;

  Bottleneck line;
  float low = 0;  ///< The heights of the floor on which it counts.
  float high = 0;
  std::array<std::uint32_t, 2> between{};  ///< Footprints, or `none` for a wall.
};

class Gaps {
 public:
  /// What the gaps are made from.
  struct Scene {
    const Mesh& walls;
    const Footprints& footprints;
    const Grain& grain;
  };

  explicit Gaps(const Allocator& memory)
      : all_(memory),
        unused_(memory),
        tree_(memory),
        changed_(memory),
        near_(memory),
        ids_(memory) {}

  /// The footprint has just been put into the scene.
  void add(const Scene& scene, std::uint32_t id);
  /// The footprint has just been taken out of it.
  void remove(const Scene& scene, std::uint32_t id, const Footprint& footprint);
  /// The walls around the footprint have changed.
  void renew(const Scene& scene, std::uint32_t id);

  /// Those that have come or gone, for the caller to clear.
  Array<Gap>& changed() { return changed_; }
  template <class Visit>
  void each_in(const Box& box, Visit visit) const {
    tree_.each_in(box, [&](std::uint32_t at) { visit(all_[at]); });
  }

 private:
  /// A footprint, or one wall.
  struct Border {
    Border(const Footprint& footprint, std::uint32_t footprint_id, const Mesh& mesh);
    Border(const Edge& wall, PolyIndex poly, const Mesh& mesh);
    Vec2 nearest(Vec2 point) const;
    bool holds(Vec2 point, float depth) const;
    bool intrudes(const Gap& gap, const Grain& grain) const;

    std::span<const Edge> sides;
    Box box;
    std::uint32_t id = none;
  };

  void gather(const Scene& scene, const Footprint& footprint);
  void find_own(const Scene& scene, std::uint32_t id);
  /// Adds the gap from a corner to another border, if there is one. With `gone`, only if that
  /// had spoiled it.
  void find(const Scene& scene, const Border& from, std::size_t corner, const Border& to,
            const Border* gone);
  void drop_own(const Scene& scene, std::uint32_t id, const Footprint& footprint);
  template <class Test>
  void drop_if(const Box& box, Test test);

  Array<Gap> all_;
  Array<std::uint32_t> unused_;
  DynamicTree tree_;
  Array<Gap> changed_;

  // Scratch.
  Array<Border> near_;
  Array<std::uint32_t> ids_;
};

}  // namespace throng::nav
