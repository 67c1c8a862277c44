// One run in a film: its title, the level with the agents, and its figures.
#pragma once

#include <span>
#include <vector>

#include "picture/film_frames.hpp"
#include "picture/map_view.hpp"

namespace throng::io {

/// Draws any side's frames in one view of the level.
class Panel {
 public:
  /// The view holds all that the sides' agents do.
  Panel(const Scene& scene, std::span<const FilmSide> sides, int width);

  /// Few colours in which the panels look right.
  static std::vector<Colour> palette();
  int height() const;

  void draw(Canvas& canvas, int left, const std::string& title, const FilmFrame& shown) const;

 private:
  void draw_tiles(Canvas& map, std::uint32_t tick) const;
  /// Returns how many overlap another.
  std::uint32_t draw_agents(Canvas& map, const Frame& frame) const;

  const Scene& scene_;
  MapView view_;
  Canvas floor_;
  std::vector<Colour> colours_;  ///< Of each agent.
};

}  // namespace throng::io
