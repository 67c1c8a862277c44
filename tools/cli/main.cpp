// The throng command: its arguments and its exit codes.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "commands.hpp"
#include "interrupt.hpp"
#include "throng/io/scene.hpp"
#include "throng/thread_pool.hpp"

namespace throng::cli {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_bad_arguments = 2;

CLI::Option* add_file(CLI::App& command, const std::string& name, std::string& path,
                      const std::string& meaning) {
  const auto is_named = [](const std::string& text) {
    return std::string(text.empty() ? "the file's name is empty" : "");
  };
  return command.add_option(name, path, meaning)->type_name("FILE")->check(is_named);
}

template <class Number>
void add_number(CLI::App& command, const std::string& name, Number& number,
                const std::string& meaning, double low, double high) {
  command.add_option(name, number, meaning)
      ->type_name(std::is_integral_v<Number> ? "N" : "X")
      ->check(CLI::Range(static_cast<Number>(low), static_cast<Number>(high)).description(""))
      ->capture_default_str();
}

void add_threads(CLI::App& command, std::uint32_t& threads) {
  add_number(command, "--threads", threads, "Threads to use; 0 is one for each core", 0,
             ThreadPool::max_threads);
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App& command = *app.add_subcommand("run", "Play a scene");
  add_file(command, "scene", options.scene, "The scene, in JSON")->required();
  CLI::Option* png =
      add_file(command, "--png", options.png, "Draw the level and the agents' tracks");
  command
      .add_option("--png-layer", options.png_layer,
                  "Add this layer as a heat map, and the agents' plans")
      ->type_name("NAME")
      ->needs(png);
  command.add_option("--png-at", options.png_at, "Draw this moment rather than the end")
      ->type_name("SECONDS")
      ->needs(png);
  add_file(command, "--metrics", options.metrics, "Write the run's figures, in JSON");
  add_file(command, "--trace", options.trace, "Write the agents' positions, in CSV");
  add_number(command, "--trace-every", options.trace_every, "Ticks between the trace's frames", 1,
             io::Scene::max_ticks);
  add_threads(command, options.threads);
  return &command;
}

void add_bake(CLI::App& app, BakeOptions& options) {
  CLI::App& command = *app.add_subcommand("bake", "Bake a level to a navmesh");
  add_file(command, "level", options.level, "The level, in OBJ")->required();
  add_file(command, "-o,--output", options.output, "The MSET file to write")->required();
  for (const io::BakeField& field : io::bake_fields()) {
    std::string name = std::string("--") + field.name;
    std::replace(name.begin(), name.end(), '_', '-');
    const auto add = [&](auto member) {
      add_number(command, name, options.settings.*member, field.meaning, field.low, field.high);
    };
    std::visit(add, field.member);
  }
  add_threads(command, options.threads);
}

int dispatch(int argc, char** argv) {
  CLI::App app("Throng moves crowds over navmeshes.", "throng");
  app.set_version_flag("--version", "throng " THRONG_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return std::string("throng: ") + error.what() + "\nRun with --help to see the arguments.\n";
  });
  RunOptions run_options;
  BakeOptions bake_options;
  const CLI::App* run_command = add_run(app, run_options);
  add_bake(app, bake_options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_arguments;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return exit_bad_arguments;
  }

  const Status status = run_command->parsed() ? run(run_options) : bake(bake_options);
  if (status) return 0;
  std::fprintf(stderr, "throng: %s\n", status.error().message.c_str());
  end_if_interrupted();
  return exit_failed;
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
  try {
    return throng::cli::dispatch(argc, argv);
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "throng: %s\n", fault.what());
    return throng::cli::exit_failed;
  }
}
