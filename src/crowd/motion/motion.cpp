#include "crowd/motion/motion.hpp"

namespace throng::sim {

Motion::Motion(Space& below)
    : MotionData(below.store.memory), store(below.store), space(below), mesh(below.mesh) {
  samplers.emplace_back(store.memory).set({});
}

void Motion::reset_agent(std::uint32_t handle) {
  knocks.remove(handle);
  kinematics.remove(handle);
  vehicles.remove(handle);
}

void Motion::fit_scratch() {
  const std::uint32_t count = count_of(store.hot);
  // The extra lets even a chunk of one agent hold a giant's contacts.
  const auto first_contact = [](std::size_t index) {
    return index * Chunk::usual_contacts +
           (index + Chunk::size - 1) / Chunk::size * (most_contacts + Chunk::spare_contacts);
  };
  contacts.resize(first_contact(count));
  chunks.resize((count + Chunk::size - 1) / Chunk::size);
  for (std::uint32_t begin = 0; begin < count; begin += Chunk::size) {
    Chunk& chunk = chunks[begin / Chunk::size];
    chunk.begin = begin;
    chunk.end = std::min(begin + Chunk::size, count);
    chunk.contacts = std::span(contacts).subspan(first_contact(begin),
                                                 first_contact(chunk.end) - first_contact(begin));
  }
  ruling_of.assign(count, none);
  for (std::uint32_t k = 0; k < rulings.size(); ++k) ruling_of[rulings[k].index] = k;
  strides.resize(count);
  particles.resize(count);
  next_particles.resize(count);
  nudged.resize(count);
}

Result<AvoidanceId> Motion::add_avoidance(const AvoidanceDef& def) {
  if (const Status status = check_avoidance(def); !status) return status.error();
  if (samplers.size() == Crowd::max_presets) {
    return fail(ErrorCode::limit, "a crowd holds at most %u avoidance presets", Crowd::max_presets);
  }
  samplers.emplace_back(store.memory).set(def);
  return AvoidanceId{count_of(samplers) - 1};
}

Status Motion::set_avoidance(AvoidanceId id, const AvoidanceDef& def) {
  if (Status status = check(id); !status) return status;
  if (Status status = check_avoidance(def); !status) return status;
  samplers[id.index].set(def);
  samplers_on_loan.set(id.index, false);
  return {};
}

Status Motion::check(AvoidanceId id) const {
  if (id.index < samplers.size()) return {};
  return fail(ErrorCode::stale_handle, "the crowd has no avoidance preset %u", id.index);
}

}  // namespace throng::sim
