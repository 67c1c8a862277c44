// Two armies meet. Infantry and archers march in line, part around rocks and close ranks under the
// arrows. Cavalry rides round the flank in a wedge, and charges.
//
// With a file's name, it also writes the battle as an SVG animation.
#include <cstdio>
#include <fstream>

#include "film.hpp"

int main(int argc, char** argv) {
  using namespace battle;
  Battle game;
  Film film;
  while (game.tick < 90 * ticks_a_second) {
    game.step();
    if (game.tick % (ticks_a_second / Film::frames_a_second) == 0) film.record(game);
    if (game.tick % (10 * ticks_a_second) != 0) continue;
    std::printf("%2d s: %3zu red and %3zu blue hold the field\n", game.tick / ticks_a_second,
                game.strength(0), game.strength(1));
  }
  if (argc > 1) {
    std::ofstream file(argv[1]);
    film.write(file);
    return file.flush() ? 0 : 1;
  }
}
