// Snapshots of crowds and maps, and exported agents: with the checksum forged, so that what is
// changed in them reaches the readers of the durable part.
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

constexpr std::size_t subject_offset = 8;
constexpr std::size_t sizes_offset = 16;
constexpr std::size_t header_size = 40;

/// Makes all that follows the header the durable part, and seals it.
void forge(Bytes& bytes) {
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
  for (int step = 0; step < 2; ++step) require(subject.step(0.02F).ok());
  require(subject.restore(subject.save({.exact = false})).ok());
}

/// Cutting the floor into cells is most of an input's cost, so they are large here and in the
/// seeds.
Crowd empty_crowd() {
  static const NavMesh mesh = test::TwoYards{}.mesh();
  return Crowd(mesh, {.cell_size = 8});
}

void offer_crowd(const Bytes& bytes) {
  Crowd crowd = empty_crowd();
  offer(crowd, [&] { return crowd.restore(bytes).ok(); });
}

void offer_map(const Bytes& bytes) {
  InfluenceMap map(GridDef{8, 8});
  offer(map, [&] { return map.restore(bytes).ok(); });
}

void offer_agent(const Bytes& bytes) {
  Crowd crowd = empty_crowd();
  require(crowd.influence().add_layer({.name = "danger"}).ok());
  const AgentId target = *crowd.add({5, 0, 5});
  offer(crowd, [&] { return crowd.import_agent(bytes, {.quarry = target}).ok(); });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto given = std::as_bytes(std::span(data, size));
  Bytes bytes(given.begin(), given.end());
  // The header's own checks see the bytes as they came.
  InfluenceMap(GridDef{1, 1}).restore(bytes, {.exact = false});
  if (size < header_size) return 0;
  forge(bytes);
  constexpr std::array by_subject{offer_agent, offer_crowd, offer_map};
  by_subject[data[subject_offset] % by_subject.size()](bytes);
  return 0;
}
