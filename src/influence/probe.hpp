// Many quick reads near one place, blended between cells so that a value has no steps.
#pragma once

#include "influence/reading.hpp"

namespace throng::influence {

/// For a reading whose terms are a plain weighted sum. It changes nothing in the map.
class Probe {
 public:
  explicit Probe(const Reading& reading) : reading_(reading), ground_(reading.map().ground()) {}

  float at(Vec2 point, float y, float ahead);

 private:
  /// The values of two rows of two cells.
  using Quad = std::array<float, 4>;

  Quad within_page(std::uint32_t page, Cell low, float ahead) const;
  Quad across_pages(Cell own, Coord low, float ahead) const;

  const Reading& reading_;
  const Ground& ground_;
  const Column* column_ = nullptr;  ///< That of the last read.
};

}  // namespace throng::influence
