// What a saved run holds before its snapshot, with the checksum forged.
#include <cstdlib>
#include <cstring>

#include "throng/detail/fnv1a.hpp"
#include "throng/io/player.hpp"

namespace {

using namespace throng;

constexpr std::size_t checksum_offset = 24;
constexpr std::size_t header_size = 32;
constexpr std::size_t step_size = 20;

io::Scene fresh_scene() {
  static const io::Floor yard =
      io::read_floor("v -4 0 -4\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nf 1 2 3 4\n").value();
  return io::read_scene_on(yard, R"({"duration": 2, "agents": [
      {"position": [-2, 0, 0], "goal": [2, 0, 0], "host_moved": true},
      {"position": [2, 0, 2], "goal": [-2, 0, 2]}]})")
      .value();
}

std::vector<std::byte> saved_run() {
  io::Player player = io::Player::create(fresh_scene()).value();
  if (!player.step()) std::abort();
  return player.save();
}

}  // namespace

/// Each pair of bytes is an offset and a value for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::vector<std::byte> saved = saved_run();
  std::vector<std::byte> bytes = saved;
  for (std::size_t at = 0; at + 1 < size; at += 2) {
    bytes[data[at] % (header_size + step_size)] = std::byte{data[at + 1]};
  }
  detail::Fnv1a digest;
  for (std::size_t at = 4; at < header_size + step_size; ++at) {
    if (at < checksum_offset || at >= header_size) digest.add(bytes[at]);
  }
  const std::uint64_t checksum = digest.value();
  std::memcpy(&bytes[checksum_offset], &checksum, sizeof checksum);
  Result<io::Player> player = io::Player::resume(fresh_scene(), bytes);
  if (player && !player->finished()) player->step();
  if (!player && bytes == saved) std::abort();
  if (size < 2 && bytes != saved) std::abort();  // The forging no longer matches the format.
  return 0;
}
