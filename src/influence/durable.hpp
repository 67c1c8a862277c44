// The durable part of a map's snapshot, which every later release can read. base/record.hpp says
// how its records may grow.
#pragma once

#include "base/archive.hpp"
#include "influence/map.hpp"

namespace throng::influence {

struct StampRecord {
  static constexpr RecordSize in_format_1{28};
  template <class Visit>
  void fields(Visit& visit) {
    visit(shape, falloff, strength, radius, inner_radius, half_angle, stretch);
  }

  StampShape shape = StampShape::disc;
  Falloff falloff = Falloff::linear;
  float strength = 0;
  float radius = 0;
  float inner_radius = 0;
  float half_angle = 0;
  float stretch = 0;
};

struct SavedStamp {
  explicit SavedStamp(const Allocator& memory) : levels(memory) {}

  void take_from(const Map& map, const Source& source);
  Stamp stamp() const;

  template <class Archive>
  void archive(Archive& archive) {
    archive(record, levels);
  }

  StampRecord record;
  Array<float> levels;
};

/// What tells whether a snapshot fits a map. It comes first in the durable part.
void write_floor(Writer& writer, const Map& map);
struct SavedFloor {
  float cell_size = 0;
  bool is_other = false;  ///< It is another mesh, which the options allow.
};
/// Fails unless the snapshot fits.
Result<SavedFloor> read_floor(Reader& reader, const Map& map, const RestoreOptions& options);

void write_durable(Writer& writer, const Map& map);
/// Fills a map that has never had a layer. After a failure it is fit only to be destroyed.
Status read_durable(Reader& reader, Map& fresh);

}  // namespace throng::influence
