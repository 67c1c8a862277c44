// Who has got where it was sent, and when. It looks at positions alone, and so judges any engine.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "throng/io/frame.hpp"

namespace throng::io {

class Arrivals {
 public:
  /// Frames come in the order of their ticks, from any start and at any interval.
  void update(const Scene& scene, const Frame& frame);

  /// Agents whose last order so far leads somewhere.
  std::uint32_t travellers() const { return static_cast<std::uint32_t>(first_ticks_.size()); }
  /// The travellers that are at their goal in the last frame.
  std::uint32_t arrived() const {
    return travellers() - static_cast<std::uint32_t>(absent_.size());
  }
  /// The travellers that are not at their goal in the last frame.
  std::span<const std::uint32_t> absent() const { return absent_; }
  /// The tick by which this many travellers had each got there once.
  std::optional<std::uint32_t> tick_of(std::uint32_t count) const;

 private:
  /// Where an agent's last order leads.
  struct Trip {
    std::size_t party = 0;  ///< The same for all who share a goal or a target.
    Vec3 goal;
    std::optional<std::uint32_t> target;  ///< Takes the place of the goal.
    float reach = 0;
    bool in_file = false;    ///< Its party lines up behind the target.
    bool from_afar = false;  ///< It needs no way to its target.
    /// In a formation, which may give it any slot: it is also there if it stands still this near
    /// `centre`.
    float outline = 0;
    Vec3 centre;
    bool has_own_place = true;  ///< If not, that is the only way to be there.
    std::optional<Vec3> last_seen;
    bool is_there = false;
    bool has_been_away = false;
    std::optional<std::uint32_t> first_tick;
  };
  struct Approach;

  void start(const Scene& scene);
  void follow_script(const Scene& scene, const Frame& frame);
  void send(const Scene& scene, std::span<const std::uint32_t> agents,
            std::span<const SceneOrder> orders, const Frame& frame);
  Trip to_goal(const Scene& scene, Vec3 goal, float reach);
  std::optional<Trip> trip_of(const Scene& scene, std::uint32_t agent, const SceneOrder& order);
  std::vector<Approach> find_approaches(const Scene& scene, const Frame& frame) const;
  std::vector<float> find_room_taken(const Scene& scene, const Frame& frame) const;
  std::vector<bool> find_arrived(const Scene& scene, const Frame& frame) const;

  std::vector<std::optional<Trip>> trips_;
  std::map<std::array<float, 3>, std::size_t> parties_;  ///< By their goal.
  std::size_t next_cue_ = 0;
  std::vector<std::uint32_t> absent_;
  std::vector<std::optional<std::uint32_t>> first_ticks_;  ///< Of each traveller.
};

}  // namespace throng::io
