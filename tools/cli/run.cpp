// throng run
#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <utility>

#include "checkpoint.hpp"
#include "commands.hpp"
#include "film_output.hpp"
#include "interrupt.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "replay_output.hpp"
#include "scene_input.hpp"
#include "summary.hpp"
#include "throng/io/record.hpp"
#include "throng/thread_pool.hpp"

namespace throng::cli {
namespace {

/// An output with no name is not written.
struct RunOptions {
  SceneInput scene;
  Checkpoint checkpoint;
  ReplayArguments replay;
  std::string trace;
  std::string metrics;
  std::string gif;
  std::string png;
  std::string png_layer;
  std::optional<double> png_at;  ///< Seconds. Without it, the picture shows the end.
  std::uint32_t trace_every = 1;
  std::uint32_t threads = 1;
};

/// Follows a run, and fills the files that were asked for.
class Recorder {
 public:
  Recorder(const RunOptions& options, Outputs& outputs, ReplayOutput& replay, FilmOutput& film)
      : options_(options), outputs_(outputs), replay_(replay), film_(film) {}

  Status record(const io::Player& player) {
    meter_.record(player);
    if (Status status = draw(player); !status) return status;
    if (Status status = replay_.record(player); !status) return status;
    if (Status status = film_.record(player); !status) return status;
    const bool is_first = !std::exchange(begun_, true);
    const bool due = is_first || player.tick() % options_.trace_every == 0 || player.finished();
    if (options_.trace.empty() || !due) return {};
    return io::write_trace(player, outputs_[options_.trace]);
  }

  Result<io::Metrics> finish(const io::Player& player) {
    io::Metrics metrics = meter_.metrics(player);
    Status status;
    if (!options_.metrics.empty()) status = outputs_[options_.metrics].write(io::to_json(metrics));
    if (status) status = replay_.write(outputs_);
    if (status) status = film_.write(outputs_);
    if (status) status = options_.checkpoint.save(player, outputs_);
    if (status) status = outputs_.commit();
    if (!status) return status.error();
    return metrics;
  }

 private:
  Status draw(const io::Player& player) {
    const io::Scene& scene = player.scene();
    const double tick =
        options_.png_at ? std::round(*options_.png_at * scene.tick_rate) : scene.tick_count;
    if (options_.png.empty() || player.tick() > tick) return {};
    picture_.record(player);
    if (player.tick() < tick) return {};
    const Result<std::string> png = picture_.png(player, options_.png_layer);
    return png ? outputs_[options_.png].write(*png) : png.error();
  }

  const RunOptions& options_;
  Outputs& outputs_;
  ReplayOutput& replay_;
  FilmOutput& film_;
  io::Meter meter_;
  io::Picture picture_;
  bool begun_ = false;
};

/// Finds what would spoil the picture before the run rather than after it.
Status check_picture(const RunOptions& options, const io::Player& player) {
  const double duration = player.scene().tick_count / player.scene().tick_rate;
  if (options.png_at && !(*options.png_at >= player.seconds() && *options.png_at <= duration)) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("--png-at is {:g}, but the scene runs from {:g} to {:g} s",
                             *options.png_at, player.seconds(), duration)};
  }
  if (options.png_layer.empty()) return {};
  const Result<LayerId> layer = player.crowd().influence().find_layer(options.png_layer);
  if (layer) return {};
  return Error{layer.error().code, "--png-layer: " + layer.error().message};
}

Status play(io::Player& player, Recorder& recorder) {
  defer_interrupts();
  Progress progress(player.scene().tick_count);
  Status status = recorder.record(player);
  while (status && !player.finished()) {
    if (interrupted()) {
      return Error{ErrorCode::file,
                   fmt::format("interrupted at tick {}; no file was replaced", player.tick())};
    }
    progress.show(player.tick());
    status = player.step();
    if (status) status = recorder.record(player);
  }
  return status;
}

Status run(const RunOptions& options) {
  const Checkpoint& checkpoint = options.checkpoint;
  Result<Outputs> outputs =
      Outputs::open(options.scene.path(), {options.trace, options.metrics, options.png, options.gif,
                                           options.replay.path, checkpoint.save_path()});
  if (!outputs) return outputs.error();
  Status spared = outputs->spare({checkpoint.resume_path()}, checkpoint.save_path());
  if (!spared) return spared;
  ThreadPool pool(options.threads);
  Result<io::Scene> scene = options.scene.load(pool.thread_count() > 1 ? pool.tasks() : Tasks{});
  if (!scene) return scene.error();
  if (Status status = outputs->spare(scene->files); !status) return status;
  Result<io::Player> player = checkpoint.start(std::move(*scene));
  if (!player) return player.error();

  if (Status status = check_picture(options, *player); !status) return status;
  Result<ReplayOutput> replay = ReplayOutput::open(options.replay, player->scene());
  if (!replay) return replay.error();
  Result<FilmOutput> film = FilmOutput::open(options.gif, player->scene());
  if (!film) return film.error();

  Recorder recorder(options, *outputs, *replay, *film);
  if (Status status = play(*player, recorder); !status) return status;
  const Result<io::Metrics> metrics = recorder.finish(*player);
  if (!metrics) return metrics.error();
  fmt::print("{}", summary(*metrics, player->scene().tick_rate, pool.thread_count()));
  return {};
}

}  // namespace

Action declare_run(Arguments& arguments) {
  const auto options = std::make_shared<RunOptions>();
  options->replay.declare(arguments);
  arguments.file("--gif", options->gif, "Write an animation of the run");
  arguments.file("--png", options->png, "Draw the level and the agents' tracks");
  arguments.text("--png-layer", options->png_layer, "NAME",
                 "Add this layer as a heat map, and the agents' plans");
  arguments.needs("--png-layer", "--png");
  arguments.number("--png-at", &options->png_at, "Draw this second rather than the end",
                   -max_coordinate, max_coordinate);
  arguments.needs("--png-at", "--png");
  arguments.file("--metrics", options->metrics, "Write the run's figures, in JSON");
  arguments.file("--trace", options->trace, "Write the agents' positions, in CSV");
  arguments.number("--trace-every", &options->trace_every, "Ticks between the trace's frames", 1,
                   io::Scene::max_ticks);
  arguments.needs("--trace-every", "--trace");
  options->checkpoint.declare(arguments);
  arguments.threads(options->threads);
  options->scene.declare(arguments);
  return [options] { return run(*options); };
}

}  // namespace throng::cli
