// --html and --watch: the replay page that a command writes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "outputs.hpp"
#include "throng/io/replay.hpp"

namespace throng::cli {

struct ReplayArguments {
  void declare(Arguments& arguments);

  std::string path;  ///< Empty if no page is wanted.
  std::vector<std::string> watch;
};

/// Does nothing if no page is wanted.
class ReplayOutput {
 public:
  /// Refuses a watched agent that the scene does not have. The scene must stay where it is.
  static Result<ReplayOutput> open(const ReplayArguments& arguments, const io::Scene& scene,
                                   io::ReplayOptions options = {});

  /// Takes an `io::Player` or an `io::Frame`.
  template <class Tick>
  Status record(const Tick& tick, std::uint32_t side = 0) {
    return replay_ ? replay_->record(tick, side) : Status{};
  }
  Status write(Outputs& outputs, const io::ReplayTotals& totals = {}) const;

 private:
  std::string path_;
  std::optional<io::Replay> replay_;
};

}  // namespace throng::cli
