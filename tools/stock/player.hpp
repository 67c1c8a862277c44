// Plays a scene on stock DetourCrowd, and does for it what a game would where it cannot.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "stock/crowd.hpp"
#include "throng/io/frame.hpp"

namespace throng::stock {

class Player {
 public:
  /// The scene is one that `io::Player` accepts, and its tiles are as they were read. The mesh is
  /// the same floor. Both must outlive the player.
  static Result<Player> create(const io::Scene& scene, dtNavMesh& mesh,
                               const Quality& quality = demo_quality);

  /// Where a `host_moved` agent is to be after the next step.
  void set_position(std::uint32_t agent, Vec3 position) { agents_[agent].next_post = position; }
  Status step();

  std::uint32_t tick() const { return tick_; }
  bool finished() const { return tick_ >= scene_->tick_count; }
  /// Its time is that of `dtCrowd::update` alone, and its states are those that a game could tell
  /// from Detour's fields and its own orders.
  io::Frame frame() const;
  const char* failed_assertion() const { return crowd_.failed_assertion(); }

 private:
  struct Task {
    const io::SceneOrder* order = nullptr;
    Vec3 offset;  ///< From the centre of its formation.
  };

  /// What the host keeps for an agent.
  struct HostAgent {
    std::vector<Task> tasks;  ///< The current one first.
    std::size_t leg = 0;
    std::optional<Vec3> asked;  ///< The goal that Detour was last given for this task.
    bool is_there = false;      ///< As near as its task asks.
    bool paused = false;
    std::optional<Vec3> post;  ///< Where the host holds it.
    std::optional<Vec3> next_post;
    Vec3 knock;  ///< A velocity, for so many more ticks.
    std::uint32_t knock_ticks = 0;
  };

  /// A door or a tile.
  struct PolygonSwitch {
    std::vector<dtPolyRef> polygons;
    bool open = true;
  };

  Player(const io::Scene& scene, Crowd crowd);

  Vec3 position(std::uint32_t agent) const;
  AgentState state(std::uint32_t agent) const;

  void find_switches();
  void set_open(PolygonSwitch& toggle, bool open);
  void give_first_orders();
  void give(std::span<const std::uint32_t> agents, const io::SceneOrder& order);
  void play_cues();
  void apply(const io::AgentChange& change, std::uint32_t agent);

  void direct(std::uint32_t agent);
  void hold(std::uint32_t agent);
  void halt(std::uint32_t agent);
  bool has_turn(std::uint32_t agent) const;
  // Each of these does a tick's part of an order, and says whether the order has ended.
  bool pursue(std::uint32_t agent, const io::GoalOrder& order);
  bool pursue(std::uint32_t agent, const io::RouteOrder& order);
  bool pursue(std::uint32_t agent, const io::PatrolOrder& order);
  bool pursue(std::uint32_t agent, const io::WanderOrder& order);
  bool pursue(std::uint32_t agent, const io::GroupOrder& order);
  bool pursue(std::uint32_t agent, const io::ChaseOrder& order);
  bool pursue(std::uint32_t agent, const io::FollowOrder& order);
  bool pursue(std::uint32_t agent, const io::EngageOrder& order);
  bool pursue(std::uint32_t agent, const io::VelocityOrder& order);
  bool pursue(std::uint32_t agent, const io::FleeOrder& order);
  bool head_for(std::uint32_t agent, Vec3 goal, float near);
  bool end_at(std::uint32_t agent, Vec3 goal, float stop_distance);
  bool close_in(std::uint32_t agent, std::uint32_t target, float reach);
  std::vector<Vec3> threats(std::uint32_t agent, const std::string& layer) const;

  const io::Scene* scene_;
  Crowd crowd_;
  std::vector<HostAgent> agents_;
  std::vector<std::uint32_t> emitters_;
  std::vector<PolygonSwitch> doors_;
  std::vector<PolygonSwitch> tiles_;
  std::size_t next_cue_ = 0;
  std::uint32_t tick_ = 0;
  double milliseconds_ = 0;
};

/// A sentence for each thing in the scene that DetourCrowd gets in another form, or not at all.
std::vector<std::string> differences(const io::Scene& scene);

}  // namespace throng::stock
