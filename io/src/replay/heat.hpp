// The cells of one influence layer through time.
#pragma once

#include <array>
#include <map>

#include "replay/recorded_agents.hpp"
#include "replay/track.hpp"

namespace throng::io::replay {

/// A cell keeps its place in the channels once it has had a value, so only changes cost bits.
class Heat {
 public:
  Heat(const RecordedAgents& recorded, const InfluenceMap& map, LayerId layer, const TrackDef& def);

  void record(std::uint32_t tick, const InfluenceMap& map);
  void write(BitWriter& out) const;

 private:
  /// False if there are more places than `most_cells_`.
  bool place(std::span<const CellValue> cells);
  void forget_places();

  const Scale& scale_;
  LayerId layer_;
  LayerDef def_;
  float cell_size_;
  float storey_;  ///< Floors above each other are further apart than this.
  std::size_t most_cells_;
  std::int32_t merged_ = 1;  ///< Cells along the side of one that is kept.
  Track track_;
  Channels frame_;
  std::map<std::array<std::int32_t, 3>, std::size_t> places_;
};

}  // namespace throng::io::replay
