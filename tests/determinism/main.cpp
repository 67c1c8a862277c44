// Checks that one build of the core gives the bits that another gave. scripts/determinism runs it.
//
//   determinism record FOLDER            writes each scene's hashes, and a snapshot from half way
//   determinism check FOLDER THREADS...  plays each scene in every way, and compares
#include <hwy/targets.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <numeric>
#include <random>
#include <set>
#include <span>

#include "determinism/scenes.hpp"
#include "throng/thread_pool.hpp"

namespace throng::test {
namespace {

constexpr float tick_seconds = 1.0F / 30;
constexpr int ticks_per_hash = 10;
// The core takes its plain code for these, so one scene shows all that they can.
constexpr std::int64_t without_kernels =
    HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128;

struct Run {
  std::vector<std::uint64_t> hashes;  ///< After every `ticks_per_hash` ticks.
  std::vector<char> snapshot;         ///< From before the middle tick.
  std::set<EventType> events;
};

int middle_tick(const Scene& scene) { return scene.ticks / 2 + 1; }

Run play_from(const Scene& scene, Crowd& crowd, int first_tick) {
  Run run;
  for (int tick = first_tick; tick < scene.ticks; ++tick) {
    if (tick == middle_tick(scene)) {
      for (const std::byte byte : crowd.save()) run.snapshot.push_back(static_cast<char>(byte));
    }
    scene.direct(crowd, tick);
    must(crowd.step(tick_seconds));
    for (const Event& event : crowd.events()) run.events.insert(event.type);
    if ((tick + 1) % ticks_per_hash == 0) run.hashes.push_back(crowd.state_hash());
  }
  return run;
}

Run play(const Scene& scene, const Tasks& tasks = {}) {
  Crowd crowd(scene.mesh, {.tasks = tasks});
  return play_from(scene, crowd, 0);
}

Run resume(const Scene& scene, const std::vector<char>& snapshot) {
  Crowd crowd(scene.mesh);
  crowd.restore(std::as_bytes(std::span(snapshot))).value();
  return play_from(scene, crowd, middle_tick(scene));
}

/// Runs the jobs of each call in a new order.
void shuffle_jobs(void* random, std::uint32_t count, Tasks::Job job, void* data) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  std::shuffle(order.begin(), order.end(), *static_cast<std::mt19937*>(random));
  for (const std::uint32_t index : order) job(data, index);
}

bool write_run(const std::string& path, const Run& run) {
  std::ofstream hashes(path + ".hashes");
  std::ranges::copy(run.hashes, std::ostream_iterator<std::uint64_t>(hashes, "\n"));
  std::ofstream snapshot(path + ".snapshot", std::ios::binary);
  snapshot.write(run.snapshot.data(), std::ssize(run.snapshot));
  return hashes.flush() && snapshot.flush();
}

Run read_run(const std::string& path) {
  std::ifstream hashes(path + ".hashes");
  std::ifstream snapshot(path + ".snapshot", std::ios::binary);
  return {.hashes = {std::istream_iterator<std::uint64_t>(hashes), {}},
          .snapshot = {std::istreambuf_iterator<char>(snapshot), {}}};
}

class Driver {
 public:
  explicit Driver(std::string folder) : folder_(std::move(folder)) {}

  bool passed() const { return passed_; }

  void record(const Scene& scene) {
    const Run run = play(scene);
    for (const EventType type : scene.events) {
      if (!run.events.contains(type)) fail(scene, "no event of type " + std::to_string(int(type)));
    }
    if (!write_run(path_of(scene), run)) fail(scene, "cannot write to " + folder_);
    std::printf("%-9s %016llx\n", scene.name.c_str(), (unsigned long long)run.hashes.back());
  }

  void check(const Scene& scene, std::span<char*> thread_counts) {
    const Run expected = read_run(path_of(scene));
    if (std::ssize(expected.hashes) != scene.ticks / ticks_per_hash) {
      return fail(scene, "it has not been recorded in " + folder_);
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      if ((target & without_kernels) != 0 && has_checked_a_scene_) continue;
      hwy::SetSupportedTargetsForTest(target);
      compare(scene, hwy::TargetName(target), play(scene), expected);
      // A host with kernels of its own has a copy of this function, for other instruction sets.
      static_cast<void>(hwy::GetChosenTarget().GetIndex());
    }
    hwy::SetSupportedTargetsForTest(0);
    has_checked_a_scene_ = true;
    for (const std::string count : thread_counts) {
      ThreadPool pool(static_cast<std::uint32_t>(std::stoul(count)));
      compare(scene, count + " threads", play(scene, pool.tasks()), expected);
    }
    if (!thread_counts.empty()) {
      compare(scene, "shuffled jobs", play(scene, {shuffle_jobs, &random_}), expected);
    }
    compare(scene, "the recorded snapshot", resume(scene, expected.snapshot), expected);
  }

 private:
  std::string path_of(const Scene& scene) const { return folder_ + "/" + scene.name; }

  void fail(const Scene& scene, const std::string& why) {
    std::fprintf(stderr, "%s: %s\n", scene.name.c_str(), why.c_str());
    passed_ = false;
  }

  /// A resumed run has only the later hashes.
  void compare(const Scene& scene, const std::string& way, const Run& run, const Run& expected) {
    const auto start = expected.hashes.end() - std::ssize(run.hashes);
    const auto differs = std::mismatch(start, expected.hashes.end(), run.hashes.begin()).first;
    if (differs != expected.hashes.end()) {
      const auto tick = (differs - expected.hashes.begin() + 1) * ticks_per_hash;
      fail(scene, "with " + way + ", the hash differs by tick " + std::to_string(tick));
    } else if (run.snapshot != expected.snapshot) {
      fail(scene, "with " + way + ", the snapshot has other bytes");
    }
  }

  std::string folder_;
  std::mt19937 random_;
  bool passed_ = true;
  bool has_checked_a_scene_ = false;
};

/// Says which of the build's instruction sets this processor runs, and which it does not.
void print_targets() {
  for (std::int64_t left = HWY_TARGETS; left != 0; left &= left - 1) {
    const std::int64_t target = left & -left;
    const bool runs = (hwy::SupportedTargets() & target) != 0;
    std::printf(runs ? " %s" : " (not %s)", hwy::TargetName(target));
  }
  std::puts("");
}

}  // namespace
}  // namespace throng::test

int main(int argc, char** argv) {
  using namespace throng::test;
  const std::string mode = argc >= 3 ? argv[1] : "";
  if (mode != "record" && mode != "check") {
    std::fputs("Usage: determinism record FOLDER, or determinism check FOLDER THREADS...\n",
               stderr);
    return 2;
  }
  Driver driver(argv[2]);
  for (const Scene& scene : make_scenes()) {
    if (mode == "record") driver.record(scene);
    if (mode == "check") driver.check(scene, {argv + 3, argv + argc});
  }
  if (mode == "check" && driver.passed()) print_targets();
  return driver.passed() ? 0 : 1;
}
