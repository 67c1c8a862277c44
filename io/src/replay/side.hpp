// One run of the scene, and the tracks that record it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/barrier_names.hpp"
#include "replay/details.hpp"
#include "replay/heat.hpp"
#include "replay/plots.hpp"
#include "throng/io/replay.hpp"

namespace throng::io::replay {

struct SideDef {
  std::size_t max_bytes = 0;
  std::uint32_t last_tick = 0;
};

class Side {
 public:
  /// With a null player it keeps only what any engine can tell, on the floor of `plan`.
  Side(const RecordedAgents& recorded, const BarrierNames& names, const SideDef& def,
       const FloorPlan& plan, const Player* player);

  /// The most corners of floor, and the most agents, that a side of this many bytes can keep.
  static std::size_t most_corners(std::size_t bytes);
  static std::size_t most_agents(std::size_t bytes);

  bool has_crowd() const { return has_crowd_; }
  std::uint32_t latest_tick() const { return latest_tick_; }

  void record(const Player& player);
  void record(const Frame& tick);
  void write(BitWriter& out) const;

 private:
  struct Shares;
  Side(const RecordedAgents& recorded, const BarrierNames& names, const Shares& shares,
       const FloorPlan& plan, const Player* player);

  /// Whether the floor must be read: at the first tick, and when the script has changed a tile.
  bool advance(std::uint32_t tick);
  void record_barriers(const Frame& tick, const Player* player);
  void record_agents(const Frame& tick, const Player* player);

  const RecordedAgents& recorded_;
  const BarrierNames& names_;
  const FloorPlan& plan_;
  bool has_crowd_;
  std::size_t most_corners_;
  std::optional<std::uint32_t> first_tick_;
  std::uint32_t latest_tick_ = 0;
  std::size_t next_cue_ = 0;
  Floor floor_;
  Track barriers_;
  Track motion_;
  Plots plots_;
  OrderBook orders_;
  Details details_;
  Details watched_;
  std::vector<Heat> layers_;
};

}  // namespace throng::io::replay
