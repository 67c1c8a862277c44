// What a saved dtCrowd holds before its snapshot, with the checksum forged.
#include <DetourCrowd.h>

#include <cstdlib>
#include <cstring>
#include <string>

#include "detour/support/worlds.hpp"
#include "throng/detail/fnv1a.hpp"

namespace {

using namespace throng;

constexpr int agent_count = 3;
constexpr float frame = 0.1F;

void require(bool holds) {
  if (!holds) std::abort();
}

/// One agent has arrived, one walks, and one holds a velocity.
std::string saved_crowd(test::TiledWorld& world) {
  dtCrowd crowd;
  require(crowd.init(agent_count, 0.5F, &world.mesh));
  const dtCrowdAgentParams params{0.5F, 2, 8, 3, 6, 15, 2, 0xff};
  for (int index = 0; index < agent_count; ++index) {
    const std::array<float, 3> start{2, 0, 2 + 2 * static_cast<float>(index)};
    const std::array<float, 3> goal{2 + 16 * static_cast<float>(index), 0, 2};
    crowd.addAgent(start.data(), &params);
    if (index < 2)
      crowd.requestMoveTarget(index, world.ref(index, 0, index == 0 ? 0 : 1), goal.data());
    if (index == 2) crowd.requestMoveVelocity(index, start.data());
  }
  for (int update = 0; update < 3; ++update) crowd.update(frame, nullptr);
  std::string bytes(crowd.save(nullptr, 0), '\0');
  crowd.save(bytes.data(), bytes.size());
  return bytes;
}

}  // namespace

/// Each three bytes are an offset, counted back from the checksum, and a value for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static test::TiledWorld world(2, 1);
  static const std::string saved = saved_crowd(world);
  std::string bytes = saved;
  const std::size_t own_size = bytes.find("THRN") - sizeof(std::uint64_t);
  for (std::size_t at = 0; at + 2 < size; at += 3) {
    const std::size_t back = (data[at] + 256U * data[at + 1]) % own_size;
    bytes[own_size - 1 - back] = static_cast<char>(data[at + 2]);
  }
  detail::Fnv1a digest;
  for (std::size_t at = 0; at < own_size; ++at) digest.add(static_cast<std::byte>(bytes[at]));
  const std::uint64_t checksum = digest.value();
  std::memcpy(&bytes[own_size], &checksum, sizeof checksum);

  dtCrowd crowd;
  require(crowd.init(agent_count, 0.5F, &world.mesh));
  require(crowd.restore(bytes.data(), bytes.size()) || size >= 3);
  for (int update = 0; update < 3; ++update) crowd.update(frame, nullptr);
  return 0;
}
