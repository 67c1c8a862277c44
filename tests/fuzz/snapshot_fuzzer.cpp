// Snapshots of crowds and maps, and exported agents: as they come, and with a forged checksum.
#include <cstdlib>
#include <cstring>

#include "../crowd/two_yards.hpp"
#include "throng/crowd.hpp"

namespace throng {
/// The core's own, which puts the checksum right.
void seal(std::span<std::byte> snapshot);
}  // namespace throng

namespace {

using namespace throng;
using Bytes = std::vector<std::byte>;

void require(bool holds) {
  if (!holds) std::abort();
}

/// Makes all that follows the header the durable part, and seals it.
void forge(Bytes& bytes) {
  constexpr std::size_t header_size = 40;
  constexpr std::size_t sizes_offset = 16;
  if (bytes.size() < header_size) return;
  const std::array<std::uint64_t, 2> sizes{bytes.size() - header_size, 0};
  std::memcpy(bytes.data() + sizes_offset, sizes.data(), sizeof sizes);
  seal(bytes);
}

/// What is refused changes nothing. What is taken can be stepped, and saved and restored again.
template <class Subject, class Take>
void offer(Subject& subject, Take take) {
  const std::uint64_t before = subject.state_hash();
  if (!take()) {
    require(subject.state_hash() == before);
    return;
  }
  for (int step = 0; step < 3; ++step) require(subject.step(0.02F).ok());
  require(subject.restore(subject.save({.exact = false})).ok());
}

void offer_to_all(const Bytes& bytes) {
  static const NavMesh mesh = test::TwoYards{}.mesh();
  Crowd crowd(mesh);
  require(crowd.influence().add_layer({.name = "danger"}).ok());
  const AgentId quarry = *crowd.add({5, 0, 5});
  offer(crowd, [&] { return crowd.import_agent(bytes, {.quarry = quarry}).ok(); });
  offer(crowd, [&] { return crowd.restore(bytes).ok(); });
  InfluenceMap map(GridDef{8, 8});
  offer(map, [&] { return map.restore(bytes).ok(); });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto given = std::as_bytes(std::span(data, size));
  Bytes bytes(given.begin(), given.end());
  offer_to_all(bytes);
  forge(bytes);
  offer_to_all(bytes);
  return 0;
}
