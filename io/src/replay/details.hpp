// What an agent sees and means to do: its path, neighbours, walls, velocities and danger plan.
#pragma once

#include "replay/floor.hpp"
#include "replay/orders.hpp"
#include "replay/track.hpp"

namespace throng::io::replay {

class Details {
 public:
  /// `agents` are indices in the scene, and each gets a stream.
  Details(const RecordedAgents& recorded, std::span<const std::uint32_t> agents, bool with_samples,
          TrackDef def);

  void record(const Player& player, const Floor& floor, const OrderBook& orders);

  const Track& track() const { return track_; }

 private:
  void describe_path(const AgentPath& found, const Floor& floor);
  void describe_surroundings(const AgentInspection& seen, const OrderBook& orders,
                             const Channels& last);
  void describe_choice(const AgentInspection& seen);
  void describe_danger(const DangerPlan& plan);

  const Scale& scale_;
  std::span<const std::uint32_t> agents_;
  bool with_samples_;
  std::size_t longest_list_;  ///< Of corners, and of a corridor's polygons.
  Track track_;
  Channels frame_;
};

}  // namespace throng::io::replay
