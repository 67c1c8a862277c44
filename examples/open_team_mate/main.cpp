// Picks the team-mate to pass to, on a plain grid with no navmesh and no crowd.
#include <cstdio>
#include <throng/influence.hpp>

int main() {
  throng::InfluenceMap pitch(throng::GridDef{.width = 105, .depth = 68});
  const auto opponents = pitch.add_layer({.name = "opponents"}).value();

  // A player covers more ground the way that he runs.
  throng::Stamp cover = throng::Stamp::disc(6, 10);
  cover.stretch = 0.5F;
  pitch.add_source(opponents, {71, 0, 15}, cover).value();
  pitch.add_source(opponents, {66, 0, 39}, cover, {.motion = {.velocity = {0, 0, -5}}}).value();
  pitch.add_source(opponents, {85, 0, 50}, cover).value();
  pitch.refresh();

  const throng::Vec3 ball{50, 0, 34};
  const throng::Vec3 mates[] = {{70, 0, 14}, {78, 0, 34}, {68, 0, 58}};
  const char* const names[] = {"the left wing", "the striker", "the right wing"};
  const auto ranked = pitch.most_open(opponents, ball, mates, {.speed = 18}).value();
  for (const throng::Openness& mate : ranked) {
    std::printf("%-14s  marked %4.1f  line %4.1f\n", names[mate.index], mate.value,
                mate.line_value);
  }
  std::printf("Pass to %s.\n", names[ranked.front().index]);
}
