// The settings of a bake as flags, for any subcommand that takes a level.
#pragma once

#include <deque>
#include <string>

#include "arguments.hpp"
#include "throng/io/floor.hpp"

namespace throng::cli {

class BakeFlags {
 public:
  /// Call it after the subcommand's other arguments, as it gives the help a heading.
  void declare(Arguments& arguments);

  /// Only those that were given are set.
  io::BakeSettings settings() const;
  bool any_given() const;

  /// As `bake_monitor`, but the errors and warnings of the bake name flags.
  static io::BakeMonitor monitor(const std::string& path);

 private:
  /// What was typed for a setting that is a flag or a choice.
  struct Typed {
    bool flag = false;
    std::string choice;
  };
  class Declarer;
  class Reader;

  io::BakeSettings numbers_;
  std::deque<Typed> typed_;  ///< One for each of `io::bake_fields`.
};

/// As `io::load_floor`, with a bar, and with messages that name flags.
Result<io::Floor> load_floor_by_flags(const std::string& path, const io::BakeSettings& settings,
                                      const Tasks& tasks);

/// Shows a bar on a terminal, prints warnings about the level at `path`, and stops at an
/// interrupt that has been deferred.
io::BakeMonitor bake_monitor(const std::string& path);

}  // namespace throng::cli
