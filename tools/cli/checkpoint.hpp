// --stop-at, --save and --resume: where a run starts and ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arguments.hpp"
#include "outputs.hpp"
#include "throng/io/player.hpp"

namespace throng::cli {

class Checkpoint {
 public:
  void declare(Arguments& arguments);

  /// Each is empty if it was not given.
  const std::string& save_path() const { return save_; }
  const std::string& resume_path() const { return resume_; }

  /// A player at the run's first tick, which is finished at its last.
  Result<io::Player> start(io::Scene scene) const;
  Status save(const io::Player& player, Outputs& outputs) const;

 private:
  std::optional<std::uint32_t> stop_at_;
  std::string save_;
  std::string resume_;
};

}  // namespace throng::cli
