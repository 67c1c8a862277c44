// throng compare
#include <fmt/core.h>

#include <map>
#include <memory>

#include "commands.hpp"
#include "comparison.hpp"
#include "film_output.hpp"
#include "interrupt.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "replay_output.hpp"
#include "scene_input.hpp"
#include "stock/mesh_file.hpp"
#include "stock/player.hpp"
#include "throng/thread_pool.hpp"

namespace throng::cli {
namespace {

constexpr std::uint32_t our_side = 0;
constexpr std::uint32_t their_side = 1;

/// An output with no name is not written.
struct CompareOptions {
  SceneInput scene;
  ReplayArguments replay;
  std::string metrics;
  std::string gif;
  std::uint32_t threads = 1;
};

Status check_interrupt() {
  return interrupted() ? Error{ErrorCode::file, "interrupted; no file was replaced"} : Status{};
}

/// Plays the two in turn, so that neither pushes the other out of the cache.
class Contest {
 public:
  Contest(io::Player& ours, stock::Player& theirs, FilmOutput& film, ReplayOutput& replay)
      : ours_(ours), theirs_(theirs), film_(film), replay_(replay) {
    const std::vector<io::SceneAgent>& agents = ours.scene().agents;
    for (std::uint32_t agent = 0; agent < agents.size(); ++agent) {
      if (agents[agent].def.host_moved) tracks_[agent] = {};
    }
  }

  Status play() {
    Status status = play(ours_);
    return status ? play(theirs_) : status;
  }

  Comparison comparison(std::uint32_t threads) const {
    Comparison found{ours_.seconds(), threads, our_meter_.metrics(ours_),
                     their_meter_.metrics(ours_.scene(), theirs_.frame()),
                     stock::differences(ours_.scene())};
    if (const char* assertion = theirs_.failed_assertion()) {
      found.notes.push_back(fmt::format(
          "Its assertion \"{}\" failed, and it went on as a release build does.", assertion));
    }
    return found;
  }

 private:
  template <class Player>
  Status play(Player& player) {
    Progress progress(ours_.scene().tick_count);
    Status status = record(player);
    while (status && !player.finished()) {
      progress.show(player.tick());
      status = step(player);
      if (status) status = record(player);
      if (status) status = check_interrupt();
    }
    return status;
  }

  Status step(io::Player& player) {
    Status status = player.step();
    for (auto& [agent, track] : tracks_) {
      const Result<AgentInfo> info = player.crowd().agent(player.agents()[agent]);
      if (info) track.push_back(info->position);
    }
    return status;
  }

  Status step(stock::Player& player) {
    for (const auto& [agent, track] : tracks_) {
      if (player.tick() < track.size()) player.set_position(agent, track[player.tick()]);
    }
    return player.step();
  }

  Status record(const io::Player& player) {
    our_meter_.record(player);
    Status status = film_.record(player, our_side);
    return status ? replay_.record(player, our_side) : status;
  }

  Status record(const stock::Player& player) {
    const io::Frame frame = player.frame();
    their_meter_.record(ours_.scene(), frame);
    if (Status status = film_.record(frame, their_side); !status) return status;
    return replay_.record(frame, their_side);
  }

  io::Player& ours_;
  stock::Player& theirs_;
  FilmOutput& film_;
  ReplayOutput& replay_;
  /// Where each `host_moved` agent was after each of Throng's steps.
  std::map<std::uint32_t, std::vector<Vec3>> tracks_;
  io::Meter our_meter_;
  io::Meter their_meter_;
};

Result<std::unique_ptr<dtNavMesh>> load_for_detour(const io::Scene& scene) {
  const Result<std::vector<std::byte>> file = scene.mesh_file();
  if (!file) return file.error();
  std::unique_ptr<dtNavMesh> mesh = stock::load_in_detour(*file);
  if (mesh) return mesh;
  return Error{ErrorCode::bad_data, scene.path + ": stock Detour refuses the navmesh"};
}

Status play_and_write(const CompareOptions& options, io::Player& ours, stock::Player& theirs,
                      std::uint32_t threads, Outputs& outputs) {
  const std::vector<std::string> sides{"Throng", "DetourCrowd"};
  Result<FilmOutput> film = FilmOutput::open(options.gif, ours.scene(), {.sides = sides});
  if (!film) return film.error();
  Result<ReplayOutput> replay = ReplayOutput::open(options.replay, ours.scene(), {.sides = sides});
  if (!replay) return replay.error();

  defer_interrupts();
  Contest contest(ours, theirs, *film, *replay);
  if (Status status = contest.play(); !status) return status;
  const Comparison comparison = contest.comparison(threads);
  Status status = film->write(outputs);
  if (status) status = replay->write(outputs, to_totals(comparison));
  if (status && !options.metrics.empty())
    status = outputs[options.metrics].write(to_json(comparison));
  if (status) status = check_interrupt();
  if (status) status = outputs.commit();
  if (status) fmt::print("{}", to_table(comparison));
  return status;
}

Status compare(const CompareOptions& options) {
  Result<Outputs> outputs =
      Outputs::open(options.scene.path(), {options.metrics, options.gif, options.replay.path});
  if (!outputs) return outputs.error();
  ThreadPool pool(options.threads);
  Result<io::Scene> scene = options.scene.load(pool.thread_count() > 1 ? pool.tasks() : Tasks{});
  if (!scene) return scene.error();
  if (Status status = outputs->spare(scene->files); !status) return status;
  Result<io::Player> ours = io::Player::create(std::move(*scene));
  if (!ours) return ours.error();
  const Result<std::unique_ptr<dtNavMesh>> mesh = load_for_detour(ours->scene());
  if (!mesh) return mesh.error();
  Result<stock::Player> theirs = stock::Player::create(ours->scene(), **mesh);
  if (!theirs) return theirs.error();
  return play_and_write(options, *ours, *theirs, pool.thread_count(), *outputs);
}

}  // namespace

Action declare_compare(Arguments& arguments) {
  const auto options = std::make_shared<CompareOptions>();
  arguments.file("--gif", options->gif, "Animate the two next to each other");
  options->replay.declare(arguments);
  arguments.file("--metrics", options->metrics, "Write both sets of figures, in JSON");
  arguments.threads(options->threads);
  options->scene.declare(arguments);
  return [options] { return compare(*options); };
}

}  // namespace throng::cli
