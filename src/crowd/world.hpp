// A crowd: its layers, and the few operations that concern all of them.
//
//   api, save -> step -> orders -> danger -> traffic -> routing -> motion -> space -> store
//
// Each layer is a folder, and a class that refers to the layers below it.
#pragma once

#include <array>

#include "crowd/orders/orders.hpp"

namespace throng::sim {

enum class Phase : std::uint32_t { orders, steer, avoid, contacts, move, events, sort, danger };

struct World {
  World(const NavMesh& navmesh, const CrowdDef& def);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  static const World& of(const Crowd& crowd) { return *crowd.world_; }

  /// The state of every layer, but not the influence map's.
  template <class Archive>
  void archive(Archive& archive) {
    archive(store, space, motion, routing, traffic, danger, orders);
  }
  /// Takes that state from another world on the same mesh, which is then fit only to be destroyed.
  void take_state(World& other);

  Status status;
  Store store;
  Space space{store};
  Motion motion{space};
  Routing routing{motion};
  Traffic traffic{routing};
  Danger danger;
  Orders orders{danger};

  // What the last call of `Crowd::step` gave the host.
  Array<Event> events{store.memory};
  std::array<PhaseTime, 8> phase_times;

  /// Of the last snapshots without and with the exact part. They only say how much to allocate.
  std::array<std::atomic<std::size_t>, 2> snapshot_sizes{};
};

Status check_def(const World& world, const AgentDef& def);
/// Checks all that `add_agent` needs.
Status check_new_agent(const World& world, Vec3 position, const AgentDef& def);

/// Gives a handle fresh entries in every layer.
void reset_agent(World& world, std::uint32_t handle);
/// The handle has been taken, and the position is in world coordinates.
HotAgent& add_agent(World& world, std::uint32_t handle, Vec3 position, const AgentDef& def);
void remove_agent(World& world, HotAgent& agent);
void change_def(World& world, HotAgent& agent, const AgentDef& def);

}  // namespace throng::sim
