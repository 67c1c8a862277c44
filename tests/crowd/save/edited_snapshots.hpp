// A busy crowd whose snapshots are edited past their checksum. A test and a fuzzer share it.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "crowd/two_yards.hpp"
#include "throng/crowd.hpp"

namespace throng {
/// The core's own, which puts the checksum right.
void seal(std::span<std::byte> snapshot);
}  // namespace throng

namespace throng::test {

/// Snapshots of moments at which every layer has something to keep.
class EditedSnapshots {
 public:
  EditedSnapshots() {
    // The small budget leaves searches unfinished.
    Crowd crowd(mesh_, {.path_budget = 2, .cell_size = 2});
    InfluenceMap& map = crowd.influence();
    const LayerId fire = *map.add_layer({.name = "fire", .half_life = 2, .predict = 1});
    map.add_source(fire, {8, 0, 0}, Stamp::disc(4, 1)).value();
    std::vector<AgentId> ids;
    for (int k = 0; k < 14; ++k) {
      const float side = k % 2 == 0 ? -1 : 1;
      const Vec3 start{side * 4, 0, static_cast<float>(k) - 4};
      ids.push_back(*crowd.add(start, {.radius = k == 5 ? 0.9F : 0.6F, .holds_post = k > 11}));
      if (k < 8) crowd.move_to(ids.back(), {-side * 15, 0, start.z}).value();
    }
    crowd.emit(ids[0], fire, Stamp::cone(3, 0.5F, 4)).value();
    crowd.avoid(ids[2], fire, 2);
    crowd.move_to(ids[1], {9, 0, 9}, {.queue = true}).value();
    crowd.chase(ids[8], ids[0], {.leash = 30}).value();
    crowd.follow(ids[9], ids[1]).value();
    crowd.flee(ids[10], fire).value();
    crowd.engage(ids[11], ids[0]).value();
    crowd.add_obstacle({{-9, 0, 0}, 2, 1}).value();
    const DoorId door = *crowd.add_door(std::array{TwoYards::link});
    for (int step = 0; step <= 60; ++step) {
      if (step == 30) crowd.knock_back(ids[12], {3, 0, 0}, 1);
      if (step == 40) crowd.remove(ids[13]);
      if (step == 60) crowd.set_door_open(door, false);
      if (step % 10 == 0) moments_.push_back(crowd.save());
      crowd.step(0.1F);
    }
  }

  /// Each edit is six bytes: where in the exact part, then what to add to the word there. Returns
  /// false if the crowd refuses the result or breaks a promise.
  bool survive(std::size_t moment, std::span<const std::uint8_t> edits) {
    std::vector<std::byte> bytes = moments_[moment % moments_.size()];
    std::uint64_t exact_size = 0;
    std::memcpy(&exact_size, bytes.data() + 24, sizeof exact_size);
    const std::span<std::byte> exact = std::span(bytes).last(exact_size);
    for (; edits.size() >= 6; edits = edits.subspan(6)) {
      std::byte* const at = &exact[(edits[0] | std::size_t{edits[1]} << 8) % (exact.size() - 3)];
      std::array<std::uint32_t, 2> words{};
      std::memcpy(words.data(), at, 4);
      std::memcpy(&words[1], &edits[2], 4);
      words[0] += words[1];
      std::memcpy(at, words.data(), 4);
    }
    seal(bytes);
    Crowd crowd(mesh_);
    const Result<RestoreInfo> restored = crowd.restore(bytes);
    if (!restored) return false;
    exact_count_ += restored->exact ? 1 : 0;
    for (int step = 0; restored->exact && step < 12; ++step) crowd.step(0.1F);
    return crowd.restore(crowd.save()).ok();
  }

  std::size_t moment_count() const { return moments_.size(); }
  /// How many of the edited snapshots were taken on with their exact part.
  int exact_count() const { return exact_count_; }

 private:
  NavMesh mesh_ = TwoYards{}.mesh();
  std::vector<std::vector<std::byte>> moments_;
  int exact_count_ = 0;
};

}  // namespace throng::test
