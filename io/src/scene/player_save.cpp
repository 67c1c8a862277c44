// Saving a run, and going on with it: the player's own state, then the crowd's snapshot.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "files/input_file.hpp"
#include "scene/run_mark.hpp"
#include "throng/detail/fnv1a.hpp"
#include "throng/io/player.hpp"

namespace throng::io {
namespace {

constexpr std::uint32_t run_format = 1;
/// A scene's two million agents take under half of this.
constexpr std::uintmax_t largest_run = 4096 * mebibyte;

struct RunHeader {
  std::array<char, 4> mark = run_mark;
  std::uint32_t format = run_format;
  std::uint32_t tick = 0;
  std::uint32_t step_count = 0;  ///< Of `ScriptedStep`s, which follow.
  std::uint64_t scene = 0;
  std::uint64_t checksum = 0;  ///< Of the fields above and the steps. The snapshot has its own.
};
static_assert(sizeof(RunHeader) == 32 && std::endian::native == std::endian::little);

/// One of a scripted agent's points ahead, or that it is paused.
struct ScriptedStep {
  std::uint32_t agent = 0;
  std::uint32_t pauses = 0;
  Vec3 point;
};

/// Covers what tells one scene from another, but not its length, which may be extended.
std::uint64_t digest_of(const Scene& scene) {
  detail::Fnv1a digest;
  digest.add(scene.tick_rate, std::uint64_t{scene.doors.size()},
             std::uint64_t{scene.layers.size()});
  for (const SceneAgent& agent : scene.agents) {
    digest.add(agent.position, agent.def.radius, agent.def.max_speed);
    for (const SceneOrder& order : agent.orders) {
      digest.add(std::uint64_t{order.index()});
      if (const auto* goal = std::get_if<GoalOrder>(&order)) digest.add(goal->goal);
    }
  }
  return digest.value();
}

std::uint64_t checksum_of(const RunHeader& header, std::span<const ScriptedStep> steps) {
  detail::Fnv1a digest;
  digest.add(header.format, header.tick, header.step_count, header.scene);
  for (const ScriptedStep& step : steps) digest.add(step);
  return digest.value();
}

struct SavedRun {
  RunHeader header;
  std::vector<ScriptedStep> steps;
  std::span<const std::byte> snapshot;
};

Error bad_run(std::string message) { return {ErrorCode::bad_data, std::move(message)}; }

Result<SavedRun> read_run(std::span<const std::byte> bytes) {
  if (bytes.empty()) return bad_run("it is empty");
  SavedRun run;
  std::memcpy(&run.header, bytes.data(), std::min(bytes.size(), sizeof run.header));
  if (run.header.mark != run_mark) return bad_run("this is not a saved run");
  if (run.header.format > run_format) {
    return bad_run(fmt::format("the saved run has format {}, which is newer than this release's {}",
                               run.header.format, run_format));
  }
  const std::uint64_t steps_size = std::uint64_t{run.header.step_count} * sizeof(ScriptedStep);
  if (bytes.size() < sizeof run.header + steps_size) return bad_run("the saved run is truncated");
  run.steps.resize(run.header.step_count);
  bytes = bytes.subspan(sizeof run.header);
  std::copy_n(bytes.begin(), steps_size, std::as_writable_bytes(std::span(run.steps)).begin());
  if (run.header.checksum != checksum_of(run.header, run.steps)) {
    return bad_run("the saved run is corrupt");
  }
  run.snapshot = bytes.subspan(static_cast<std::size_t>(steps_size));
  return run;
}

Error other_scene() {
  return bad_run(
      "the run was saved from another scene: its agents, their orders, or its tick_rate, doors "
      "or layers differ");
}

/// Whether each restored agent is the scene's of that handle, as far as its size shows.
bool has_scenes_agents(const Player& player) {
  const std::vector<SceneAgent>& listed = player.scene().agents;
  return std::ranges::all_of(player.crowd().agents(), [&](const AgentInfo& agent) {
    return agent.id.index < listed.size() && agent.radius == listed[agent.id.index].def.radius;
  });
}

Status check_length(const RunHeader& header, const Scene& scene) {
  if (header.tick <= scene.tick_count) return {};
  return bad_run(fmt::format("the run was saved at tick {}, but is to end at tick {}", header.tick,
                             scene.tick_count));
}

}  // namespace

std::vector<std::byte> Player::save() const {
  std::vector<ScriptedStep> steps;
  for (const auto& [agent, scripted] : scripted_agents_) {
    if (scripted.paused) steps.push_back({agent, 1});
    for (const Vec3 point : scripted.points) steps.push_back({agent, 0, point});
  }
  RunHeader header{.tick = tick_,
                   .step_count = static_cast<std::uint32_t>(steps.size()),
                   .scene = digest_of(scene_)};
  header.checksum = checksum_of(header, steps);
  const std::vector<std::byte> snapshot = crowd_.save();
  std::vector<std::byte> bytes;
  for (const std::span<const std::byte> part : std::initializer_list<std::span<const std::byte>>{
           std::as_bytes(std::span(&header, 1)), std::as_bytes(std::span(steps)), snapshot}) {
    bytes.insert(bytes.end(), part.begin(), part.end());
  }
  return bytes;
}

Result<Player> Player::resume(Scene scene, std::span<const std::byte> saved) {
  const Result<SavedRun> run = read_run(saved);
  if (!run) return run.error();
  // The digest covers where groups were placed, which follows from the mesh.
  const bool digest_fits = run->header.scene == digest_of(scene);
  if (!digest_fits && !(scene.is_baked && !scene.group_names.empty())) return other_scene();
  if (const Status status = check_length(run->header, scene); !status) return status.error();
  Result<Player> player = create(std::move(scene));
  if (!player) return player;
  if (const Status status = player->skip_to(run->header.tick); !status) return status.error();
  for (const ScriptedStep& step : run->steps) {
    const auto scripted = player->scripted_agents_.find(step.agent);
    if (scripted == player->scripted_agents_.end()) {
      return bad_run(fmt::format("agent {} was host_moved in the saved run", step.agent));
    }
    scripted->second.paused |= step.pauses != 0;
    if (step.pauses == 0) scripted->second.points.push_back(step.point);
  }
  Result<RestoreInfo> restored = player->crowd_.restore(run->snapshot);
  if (restored && !digest_fits) return other_scene();
  if (!restored && player->scene_.is_baked) {
    restored = player->crowd_.restore(run->snapshot, {.any_mesh = true});
    if (restored && !digest_fits && !has_scenes_agents(*player)) return other_scene();
  }
  if (!restored) return restored.error();
  player->restored_ = *restored;
  return player;
}

Result<Player> Player::load(Scene scene, const std::string& path) {
  const Result<std::string> content = read_file(path, largest_run);
  if (!content) return content.error();
  Result<Player> player = resume(std::move(scene), std::as_bytes(std::span(*content)));
  if (!player) return at_place(path, player.error());
  return player;
}

Result<std::uint32_t> load_saved_tick(const std::string& path) {
  const Result<std::string> content = read_file(path, largest_run);
  if (!content) return content.error();
  const Result<SavedRun> run = read_run(std::as_bytes(std::span(*content)));
  if (!run) return at_place(path, run.error());
  return run->header.tick;
}

// The snapshot has the agents. The mesh, and the handles that go with the scene's names, come out
// the same from the same changes.
Status Player::skip_to(std::uint32_t tick) {
  for (; next_cue_ < scene_.script.size() && scene_.script[next_cue_].tick < tick; ++next_cue_) {
    const Cue& cue = scene_.script[next_cue_];
    if (std::holds_alternative<AgentChange>(cue.change)) continue;
    if (const Status status = play(cue); !status) return at_place(scene_.path, status.error());
  }
  tick_ = tick;
  return {};
}

}  // namespace throng::io
