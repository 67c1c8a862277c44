// Playing a scene on a crowd.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "throng/crowd.hpp"
#include "throng/io/scene.hpp"

namespace throng::io {

/// The scene's agent, door or obstacle that a `Cause` blames.
struct Culprit {
  std::uint32_t index = 0;  ///< Into the scene's agents or doors, or of the obstacle's handle.
  std::string name;         ///< May be empty.

  friend bool operator==(const Culprit&, const Culprit&) = default;
};

/// Plays a scene tick by tick.
class Player {
 public:
  /// Adds the agents. Their orders are given at the start of the first tick.
  static Result<Player> create(Scene scene);
  /// Goes on from what `save` gave. The scene must be the same one, freshly read, but may be
  /// longer.
  static Result<Player> resume(Scene scene, std::span<const std::byte> saved);
  /// The same from a file, of up to 4 GiB.
  static Result<Player> load(Scene scene, const std::string& path);

  /// The tick, what the player itself is in the middle of, and the crowd's snapshot.
  std::vector<std::byte> save() const;
  /// How the crowd was restored, if this run was resumed.
  const std::optional<RestoreInfo>& restored() const { return restored_; }

  /// Orders and cues pass over agents that the host has removed. An error ends the run: part of the
  /// tick may have been played.
  Status step();
  std::uint32_t tick() const { return tick_; }
  double seconds() const { return tick_ / scene_.tick_rate; }
  bool finished() const { return tick_ >= scene_.tick_count; }
  /// What the crowd spent on the last tick, orders included.
  double tick_milliseconds() const { return tick_milliseconds_; }

  const Scene& scene() const { return scene_; }
  Crowd& crowd() { return crowd_; }
  const Crowd& crowd() const { return crowd_; }
  /// The handle of each of the scene's agents.
  std::span<const AgentId> agents() const { return agents_; }
  /// As they are now.
  std::vector<Volume> obstacles() const;
  std::vector<PolygonRef> closed_polygons() const;
  /// Also of an obstacle that has been removed. Empty for one that the host has added.
  std::string_view obstacle_name(ObstacleId obstacle) const;
  /// None if the cause blames nobody, or something that the host has added.
  std::optional<Culprit> culprit(const Cause& cause) const;

 private:
  /// A kinematic (`host_moved`) agent, which this player moves.
  struct ScriptedAgent {
    std::deque<Vec3> points;
    bool paused = false;
  };

  explicit Player(Scene scene);
  Status populate();
  Status add_influence();
  Status give_orders();
  Status give(std::span<const std::uint32_t> agents, const SceneOrder& order);

  Status attack_the_noticed();
  Status add_obstacles_and_doors();
  Status skip_to(std::uint32_t tick);
  Status play_cues();
  Status play(const Cue& cue);
  Status apply(const AgentChange& change);
  Status apply(const AgentChange& change, std::uint32_t agent);
  Status apply(const ObstacleChange& change);
  Status apply(const DoorChange& change);
  Status apply(const TileChange& change);

  Status direct_scripted_agent(std::uint32_t agent, const SceneOrder& order);
  Status move_scripted_agents(float dt);

  Scene scene_;
  Crowd crowd_;
  std::vector<AgentId> agents_;
  std::map<std::string, ObstacleId> obstacles_;
  /// Of all that there have been, by the handle's index and generation.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> obstacle_names_;
  std::vector<DoorId> doors_;
  std::map<std::uint32_t, ScriptedAgent> scripted_agents_;  ///< By their index in the scene.
  std::optional<RestoreInfo> restored_;
  std::size_t next_cue_ = 0;
  std::uint32_t tick_ = 0;
  double tick_milliseconds_ = 0;
};

/// The tick at which the run in a file was saved. Its snapshot is checked only on resuming.
Result<std::uint32_t> load_saved_tick(const std::string& path);

}  // namespace throng::io
