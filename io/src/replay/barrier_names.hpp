// The names of a scene's doors and obstacles, which frames give by number.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "replay/bits.hpp"
#include "throng/io/scene.hpp"

namespace throng::io::replay {

class BarrierNames {
 public:
  static constexpr std::int32_t unnamed = -1;

  /// Keeps as many as fit in `max_bytes`. The scene must stay where it is.
  BarrierNames(const Scene& scene, std::size_t max_bytes);

  std::int32_t number_of(std::string_view name) const;
  /// Of the door that has this polygon.
  std::int32_t door_on(PolygonRef polygon) const;

  void write(BitWriter& out) const;

 private:
  void add(std::string_view name);

  std::size_t max_bytes_;
  BitWriter names_;
  bool is_cut_short_ = false;
  std::map<std::string_view, std::int32_t> numbers_;
  std::map<PolygonRef, std::int32_t> doors_;
};

}  // namespace throng::io::replay
