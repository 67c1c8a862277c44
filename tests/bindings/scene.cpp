// The scene that every binding must play to the same bits. See scripts/test-packages.
//
//   play LEVEL SNAPSHOT     plays it all, and saves the crowd half way
//   resume LEVEL SNAPSHOT   restores that exactly, and plays the second half
//
// Both print the state hash, then the sums over the second half of the positions' bits and of the
// events' types plus one, each modulo 2^32.
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string_view>

#include "throng/throng.hpp"

namespace {

using namespace throng;

constexpr int half = 200;  // Ticks.
constexpr float dt = 0.03125F;

void set_up(const NavMesh& mesh, Crowd& crowd) {
  const auto point = [&](std::uint64_t seed) { return mesh.random_point(seed).value().position; };
  const LayerId fire = crowd.influence().add_layer({.name = "fire"}).value();
  crowd.influence().add_source(fire, point(5000), {.strength = 2, .radius = 6}).value();
  crowd.add_obstacle({.base = point(5001), .height = 2, .radius = 1.5F}).value();
  const AgentId quarry = crowd.add(point(0)).value();
  crowd.move_to(quarry, point(1000)).value();
  for (std::uint64_t k = 1; k < 200; ++k) {
    const AgentId agent = crowd.add(point(k), {.radius = 0.4375F, .user_data = k << 40}).value();
    if (k < 20) {
      crowd.chase(agent, quarry, {.reach = 1.5F}).value();
    } else {
      crowd.move_to(agent, point(1000 + k)).value();
    }
    if (k % 4 == 0) crowd.avoid(agent, fire, 1);
  }
}

void play_second_half(Crowd& crowd) {
  std::uint32_t bits = 0;
  std::uint32_t types = 0;
  for (int tick = 0; tick < half; ++tick) {
    crowd.step(dt);
    for (const AgentInfo& agent : crowd.agents()) {
      const auto [x, y, z] = agent.position;
      for (const float each : {x, y, z}) bits += std::bit_cast<std::uint32_t>(each);
    }
    for (const Event& event : crowd.events()) types += static_cast<std::uint32_t>(event.type) + 1;
  }
  std::printf("%016" PRIx64 " %" PRIu32 " %" PRIu32 "\n", crowd.state_hash(), bits, types);
}

}  // namespace

int main(int count, char** words) {
  if (count != 4) return 2;
  const NavMesh mesh = load_navmesh(words[2]).value();
  Crowd crowd(mesh);
  if (std::string_view(words[1]) == "play") {
    set_up(mesh, crowd);
    for (int tick = 0; tick < half; ++tick) crowd.step(dt);
    const std::vector<std::byte> bytes = crowd.save();
    std::ofstream(words[3], std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  } else {
    std::ifstream file(words[3], std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    const RestoreInfo info = crowd.restore(std::as_bytes(std::span(bytes))).value();
    if (!info.exact) {
      std::fprintf(stderr, "%s\n", info.note.c_str());
      return 1;
    }
  }
  play_second_half(crowd);
}
