// The floor of the pinned snapshots and the fuzzer's seeds, so it must stay as it is.
#pragma once

#include <array>
#include <vector>

#include "throng/navmesh.hpp"

namespace throng::test {

/// Two yards joined by a lane at z = 0, and by a link at z = 8. Each is a tile of one polygon.
struct TwoYards {
  static constexpr PolygonRef west = 1;
  static constexpr PolygonRef lane = 2;
  static constexpr PolygonRef east = 3;
  static constexpr PolygonRef link = 4;

  PolygonRef salt = 0;  ///< Added to every ref.
  float shift = 0;      ///< Along x.

  void put(NavMesh& mesh, PolygonRef part) const {
    constexpr std::array<std::array<float, 3>, 3> extents{{{-20, -2, 12}, {-2, 2, 1}, {2, 20, 12}}};
    const auto [low, high, half] = extents[part - 1];
    const std::array<Vec3, 4> vertices{{{low + shift, 0, -half},
                                        {high + shift, 0, -half},
                                        {high + shift, 0, half},
                                        {low + shift, 0, half}}};
    const std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
    const PolygonDef polygon{.index_count = 4, .ref = part + salt};
    const LinkDef jump{
        .start = {shift - 2, 0, 8}, .end = {shift + 2, 0, 8}, .user_data = 77, .ref = link + salt};
    const TileDef tile{.key = {static_cast<std::int32_t>(part)},
                       .vertices = vertices,
                       .indices = indices,
                       .polygons = {&polygon, 1},
                       .links = {&jump, part == west ? 1U : 0U}};
    mesh.change_tiles({&tile, 1});
  }

  NavMesh mesh(const std::vector<PolygonRef>& order = {west, lane, east}) const {
    NavMesh built = NavMesh::create({.agent_radius = 0.6F}, {}).value();
    for (const PolygonRef part : order) put(built, part);
    return built;
  }
};

}  // namespace throng::test
