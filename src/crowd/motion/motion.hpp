// The layer that moves agents: local avoidance, acceleration, contacts and sliding over the floor.
//
// A phase that takes a chunk runs on any thread. It writes only the chunk's own agents, and of
// others reads only what no agent writes in that phase.
#pragma once

#include "base/parallel.hpp"
#include "crowd/motion/sampling.hpp"
#include "crowd/motion/vehicle.hpp"
#include "crowd/space/neighbours.hpp"

namespace throng::sim {

/// Seconds between an agent's avoidance updates.
inline constexpr float avoidance_period = 0.1F;
/// The same for one that walks freely, and so has less to decide.
inline constexpr float free_avoidance_period = 0.134F;

/// Overlap up to this share of the two radii is left alone, so that a pack can come to rest.
inline constexpr float contact_slack = 0.03F;

/// The speed from which braking in whole steps of `dt` ends after exactly this distance.
inline float stopping_speed(float braking, float room, float dt) {
  const float half_step = braking * dt / 2;
  // This form of the root keeps its precision when the braking is huge.
  const float squared = 2 * braking * room;
  return std::min(squared / std::max(std::sqrt(square(half_step) + squared) + half_step, 1e-30F),
                  room / dt);
}

/// Stuck time runs down this many times as fast as it ran up.
inline constexpr float stuck_recovery = 2;

/// A knock-back in progress.
struct Knock {
  std::uint32_t handle = 0;
  Vec2 direction;  ///< A unit vector.
  float speed = 0;
  float seconds_left = 0;
};

/// What is known of how the host moves a `host_moved` agent. It has no padding.
struct Kinematic {
  std::uint32_t handle = 0;
  Vec2 last_position;  ///< Where it stood after the last call of `step`.
  Vec2 given_velocity;
  float facing_held = 0;           ///< Seconds for which it keeps the facing that the host gave it.
  std::uint16_t has_velocity = 0;  ///< The host has given one. Else it is measured from its moves.
  std::uint16_t is_placed = 0;     ///< The host has given it a position for the coming call.
};

/// One whom an agent is near: that one's index, with a byte above it. Until the contact solver has
/// picked them, the byte is the agent's place in its chunk. Then it is the share of any overlap
/// that the agent takes, in 255ths.
namespace contact {
inline constexpr std::uint32_t byte_shift = 24;
inline constexpr std::uint32_t other_bits = (1U << byte_shift) - 1;
static_assert(Crowd::max_agents - 1 <= other_bits);
}  // namespace contact

/// An agent as the contact solver shows it to others.
struct Particle {
  Vec2 at;  ///< Where it will be at the end of the step.
  float radius = 0;
  std::uint32_t flags = 0;
};

/// An agent's move in this step. All but the shift is set only for those who are pressed.
struct Stride {
  Vec2 shift;        ///< Exact, where a particle's position is rounded.
  float length = 0;  ///< Of a move at its top speed.
  std::uint16_t first_contact = 0;
  std::uint8_t contact_count = 0;
  std::uint8_t squeezes = 0;  ///< See `Ruling`.
};

/// Below this share of its desired speed, along its heading, an agent gathers stuck time.
inline constexpr float slow_share = 0.3F;
/// An agent with this many seconds of stuck time may be in a crush.
inline constexpr float crush_time = 0.3F;
/// After this many, it may be so even among those who go its way.
inline constexpr float long_crush_time = 1;

/// What traffic has decided for an agent in a crush, until it next settles them. It has no padding.
struct Ruling {
  std::uint32_t index = 0;
  std::uint32_t turn = none;  ///< In which it was served. `none` if nothing was decided.
  Vec2 velocity;
  std::uint8_t steers = 0;     ///< That is not its avoidance velocity, and takes the place of it.
  std::uint8_t yields = 0;     ///< It backs off for another.
  std::uint8_t squeezes = 0;   ///< It is wedged in, and may press deeper into others to get out.
  Drive drive = Drive::coast;  ///< The ruling lapses when the agent's is no longer this.
};

/// A run of hot data that one job works on, with lists of indices that the phases hand on.
struct Chunk {
  static constexpr std::uint32_t size = 256;
  /// Its list of contacts has room for this many for each agent.
  static constexpr std::uint32_t usual_contacts = 10;
  /// Each agent gets this many of its nearest, whatever the others take.
  static constexpr std::uint32_t least_contacts = 8;
  using Members = SmallList<std::uint32_t, size>;

  /// Kernels may read this far past the last contact.
  static constexpr std::uint32_t spare_contacts = 8;

  /// What an agent may take of the list, leaving the least share for each of those after it.
  std::uint32_t room_after(std::uint32_t filled, std::uint32_t index) const {
    return count_of(contacts) - spare_contacts - filled - least_contacts * (end - index - 1);
  }

  /// The index of the agent whose place is in a contact's byte.
  std::uint32_t owner_of(std::uint32_t pair) const { return begin + (pair >> contact::byte_shift); }

  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Members awake;
  Members updating;       ///< Those with an avoidance update in this step.
  Members held_up;        ///< Walkers with `flag::in_crush`, or stuck for `long_crush_time`.
  Members pressed;        ///< Those who are about to touch someone.
  Members with_deferred;  ///< Those with a flag in `HotAgent::deferred`.
  /// Its part of `Motion::contacts`, which its agents fill in turn.
  std::span<std::uint32_t> contacts;
  std::uint32_t contact_count = 0;
};

struct MotionData {
  explicit MotionData(const Allocator& memory)
      : samplers(memory), knocks(memory), kinematics(memory), vehicles(memory), rulings(memory) {}

  template <class Archive>
  void archive(Archive& archive) {
    archive(samplers, samplers_on_loan, knocks, kinematics, vehicles, rulings);
  }

  Array<Sampler> samplers;     ///< One for each avoidance preset.
  PresetSet samplers_on_loan;  ///< See presets.hpp.
  AgentTable<Knock> knocks;
  AgentTable<Kinematic> kinematics;  ///< Exactly those with `flag::kinematic`.
  AgentTable<Vehicle> vehicles;      ///< Exactly those with `flag::vehicle`.
  Array<Ruling> rulings;
};

class Motion : public MotionData {
 public:
  explicit Motion(Space& below);

  void reset_agent(std::uint32_t handle);
  /// Sizes the scratch arrays for the agents that there are.
  void fit_scratch();

  Result<AvoidanceId> add_avoidance(const AvoidanceDef& def);
  Status set_avoidance(AvoidanceId id, const AvoidanceDef& def);
  Status check(AvoidanceId id) const;

  /// The unit direction in which an agent walks, is knocked back, or turns while it stands.
  Vec2 direction_of(const HotAgent& agent) const {
    if (agent.walks()) return agent.intent.heading;
    return agent.has(flag::knocked) ? knocks[agent.handle].direction : store.cold_of(agent).face;
  }
  /// Where an agent is as this step begins. The host puts one that it moves where that is to be at
  /// the end of the whole call.
  Vec2 start_of(const HotAgent& agent) const {
    if (!agent.has(flag::kinematic)) return agent.place.at;
    const Clock& clock = store.clock;
    return agent.place.at - agent.velocity * (clock.dt * static_cast<float>(clock.steps_left));
  }
  float knock_speed(const HotAgent& agent) const {
    return agent.has(flag::knocked) ? knocks[agent.handle].speed : 0;
  }

  const Ruling& ruling(std::uint32_t index) const {
    static constexpr Ruling no_ruling;
    if (ruling_of[index] == none) return no_ruling;
    const Ruling& own = rulings[ruling_of[index]];
    return own.drive == store.hot[index].drive ? own : no_ruling;
  }
  void clear_rulings() {
    for (const Ruling& one : rulings) ruling_of[one.index] = none;
    rulings.clear();
  }

  /// Sets how far an agent would move in this step, before contacts.
  void propose(std::uint32_t index, Vec2 shift) {
    const HotAgent& agent = store.hot[index];
    strides[index].shift = shift;
    particles[index] = next_particles[index] = {agent.place.at + shift, agent.radius, agent.flags};
  }

  /// Calls `work(chunk)` on the host's threads, with this many chunks to a job.
  template <class Work>
  void each_chunk(Work work, std::uint32_t per_job = 1) {
    run_ranges(store.tasks, count_of(chunks), per_job, [&](std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t at = begin; at < end; ++at) work(chunks[at]);
    });
  }

  Store& store;
  Space& space;
  const nav::Mesh& mesh;

  // Scratch, which one step fills and uses. All after the manoeuvres are by index.
  Array<Chunk> chunks{store.memory};
  Array<std::uint32_t> contacts{store.memory};
  Array<ManoeuvreScratch> manoeuvres{store.memory};
  Array<std::uint32_t> ruling_of{store.memory};
  Array<Stride> strides{store.memory};
  Array<Particle> particles{store.memory};
  Array<Particle> next_particles{store.memory};
  Array<std::uint8_t> nudged{store.memory};  ///< Set by any job for a sleeper that must wake.
};

}  // namespace throng::sim
