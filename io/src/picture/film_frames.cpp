// Lays the sides of a film out next to each other, over a line with the time.
#include "picture/film_frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "picture/gif.hpp"
#include "picture/panel.hpp"

namespace throng::io {
namespace {

// In pixels.
constexpr int usual_width = 900;
constexpr int narrowest_panel = 438;  ///< Leaves room for the figures.
constexpr int gutter = 8;
constexpr int footer_height = 34;
constexpr float time_bar_height = 3;

// In seconds.
constexpr double longest_showing = 0.08;  ///< Of a picture. A run with sparser ones is sped up.
constexpr double final_pause = 2;

std::string footer_text(std::size_t agents, double pace) {
  const std::string count = fmt::format("{} {}", agents, agents == 1 ? "agent" : "agents");
  return pace > 1 ? fmt::format("{}, shown at {:.3g} times the speed", count, pace) : count;
}

void draw_footer(Canvas& canvas, const std::string& text, double seconds, float share) {
  const auto top = static_cast<float>(canvas.height() - footer_height);
  const auto right = static_cast<float>(canvas.width() - gutter);
  canvas.rectangle({gutter, top}, {right, top + time_bar_height}, low_floor_colour);
  canvas.rectangle({gutter, top}, {std::lerp(float{gutter}, right, share), top + time_bar_height},
                   wall_colour);
  const float text_top = top + 4 * time_bar_height;
  canvas.text({2 * gutter, text_top}, text, wall_colour);
  canvas.text_before({right - gutter, text_top}, fmt::format("{:.0f} s", seconds), wall_colour);
}

}  // namespace

Result<std::string> encode_film(const Scene& scene, std::span<const FilmSide> sides) {
  const int side_count = static_cast<int>(sides.size());
  const int panel_width = std::max((usual_width - gutter) / side_count - gutter, narrowest_panel);
  const Panel panel(scene, sides, panel_width);
  const Canvas blank(gutter + side_count * (panel_width + gutter), panel.height() + footer_height,
                     background_colour);

  const auto frame_count = [](const FilmSide& side) { return side.frames.size(); };
  const std::vector<FilmFrame>& clock = std::ranges::max_element(sides, {}, frame_count)->frames;
  const std::uint32_t first = clock.front().frame.tick;
  const double interval = clock.size() > 1 ? (clock[1].frame.tick - first) / scene.tick_rate : 0;
  const std::string caption = footer_text(scene.agents.size(), interval / longest_showing);

  Gif gif(blank.width(), blank.height(), Panel::palette());
  for (std::size_t index = 0; index < clock.size(); ++index) {
    Canvas canvas = blank;
    int left = gutter;
    for (const FilmSide& side : sides) {
      panel.draw(canvas, left, side.title, side.frames[std::min(index, side.frames.size() - 1)]);
      left += panel_width + gutter;
    }
    const bool is_last = index + 1 == clock.size();
    draw_footer(canvas, caption, clock[index].frame.tick / scene.tick_rate,
                static_cast<float>(index + 1) / static_cast<float>(clock.size()));
    gif.add(canvas, is_last ? final_pause : std::min(interval, longest_showing));
  }
  return gif.finish();
}

}  // namespace throng::io
