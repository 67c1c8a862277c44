// The throng command: its subcommands and its exit codes.
#include <array>
#include <exception>

#include "commands.hpp"
#include "interrupt.hpp"
#include "terminal.hpp"

namespace throng::cli {
namespace {

constexpr int exit_failed = 1;

constexpr std::array subcommands{
    Subcommand{"run", "Play a scene, or a crowd on a level", declare_run},
    Subcommand{"compare", "Play a scene on Throng and on stock DetourCrowd", declare_compare},
    Subcommand{"bake", "Bake a level to a navmesh", declare_bake},
    Subcommand{"info", "Describe a level, a navmesh, a scene or a saved run", declare_info},
};

int dispatch(int argc, char** argv) {
  const std::variant<Action, int> asked = parse(subcommands, argc, argv);
  const int* exit_code = std::get_if<int>(&asked);
  Status status = exit_code != nullptr ? Status{} : std::get<Action>(asked)();
  if (status) status = flush_output();
  if (status) return exit_code != nullptr ? *exit_code : 0;
  if (!has_lost_reader()) complain(status.error().message);
  end_if_interrupted();
  return exit_failed;
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
  try {
    return throng::cli::dispatch(argc, argv);
  } catch (const std::exception& fault) {
    throng::cli::complain(fault.what());
    return throng::cli::exit_failed;
  }
}
