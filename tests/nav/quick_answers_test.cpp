// The quick answers that stand in for a slide, a raycast or a funnel, each against the slow one.
#include <gtest/gtest.h>

#include "nav/clearing.hpp"
#include "nav/funnel.hpp"
#include "nav/locate.hpp"
#include "nav/search.hpp"
#include "nav/shared_mesh.hpp"
#include "nav/walk.hpp"
#include "support/floors.hpp"

namespace throng::test {
namespace {

class QuickAnswers : public testing::Test {
 protected:
  nav::Place place_at(Vec3 point) const {
    return nav::locate_any(mesh, mesh.to_local(point), {1, 1, 1});
  }
  nav::Place any_place() { return place_at(handle.random_point(++seed)->position); }
  Vec2 any_offset(float most) { return turn_by(2 * pi * random.next()) * (most * random.next()); }

  const NavMesh handle =
      from_rows({"........", "..#..#..", ".##.....", "....##..", "#.....#.", "...#...."}, 2);
  const nav::Mesh& mesh = nav::SharedMesh::of(handle);
  const nav::Rules rules = nav::open_rules();
  std::uint64_t seed = 0;
  Random random{1};
};

TEST_F(QuickAnswers, ASlideWithinAPolygonEndsWhereTheWholeSlideDoes) {
  int along_walls = 0;
  for (int k = 0; k < 3000; ++k) {
    const nav::Place from = any_place();
    const Vec2 to = from.at + any_offset(1.5F);
    const std::optional<nav::Slid> slid = nav::slide_within(mesh, from.poly, to);
    if (!slid) continue;
    const nav::Place end = nav::slide(mesh, rules, from, to);
    ASSERT_EQ(end.poly, from.poly);
    ASSERT_LT(distance(end.at, slid->at), 1e-4F);
    along_walls += slid->at != to ? 1 : 0;
  }
  EXPECT_GT(along_walls, 200);
}

TEST_F(QuickAnswers, ARayEndsAtTheFirstOfAllWallsThatItCrosses) {
  int stopped = 0;
  for (int k = 0; k < 2000; ++k) {
    const nav::Place from = any_place();
    const Vec2 move = any_offset(8);
    float share = 1;
    mesh.each_poly([&](nav::PolyIndex poly) {
      for (const nav::Edge& side : mesh.sides(poly)) {
        if (side.neighbour != none || !segments_cross(from.at, from.at + move, side.a, side.b))
          continue;
        share = std::min(share, side.depth(from.at) / -dot(move, side.inward));
      }
    });
    const nav::Ray ray = nav::raycast(mesh, rules, from, from.at + move);
    ASSERT_LT(distance(ray.end.at, from.at + move * share), 0.01F);
    stopped += share < 1 ? 1 : 0;
  }
  EXPECT_GT(stopped, 500);
}

TEST_F(QuickAnswers, AClearingAgreesWithRays) {
  std::array<int, 2> answers{};
  for (int k = 0; k < 200; ++k) {
    const nav::Place centre = any_place();
    nav::Clearing clearing;
    clearing.survey(mesh, rules, centre, 5);
    for (int ray = 0; ray < 20; ++ray) {
      const Vec2 offset = any_offset(5);
      const std::optional<bool> reaches = clearing.reaches(offset);
      if (!reaches.has_value()) continue;
      ASSERT_EQ(*reaches, nav::raycast(mesh, rules, centre, centre.at + offset).reached());
      ++answers[*reaches ? 1 : 0];
    }
  }
  EXPECT_GT(std::min(answers[0], answers[1]), 1000);
}

TEST_F(QuickAnswers, ACornerCanBeWalkedToFromAnywhereInItsWedge) {
  int held = 0;
  for (int k = 0; k < 1000; ++k) {
    const nav::Place from = any_place();
    const nav::Place goal = any_place();
    nav::Search search({});
    search.start(from, nav::Search::Direction::from_root);
    search.aim(mesh, rules, goal);
    std::uint32_t budget = none;
    ASSERT_EQ(search.finish(mesh, rules, budget), nav::Search::Outcome::found);
    std::vector<nav::PolyIndex> corridor(search.corridor_size());
    search.write_corridor(corridor);
    nav::Wedge wedge;
    const nav::Corner corner =
        nav::next_corner(mesh, *rules.filter, corridor, from.at, goal.at, wedge);
    const Vec2 moved = from.at + any_offset(1.5F);
    if (mesh.depth(from.poly, moved) < 0.01F || !wedge.holds(moved - corner.at)) continue;
    const nav::Ray ray = nav::raycast(mesh, rules, {moved, from.poly}, corner.at);
    ASSERT_LT(distance(ray.end.at, corner.at), 0.01F);
    ++held;
  }
  EXPECT_GT(held, 200);
}

}  // namespace
}  // namespace throng::test
