// The settings of a bake as flags, for any subcommand that takes a level.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "throng/io/level.hpp"

namespace throng::cli {

class BakeFlags {
 public:
  /// Call it after the subcommand's other arguments, as it gives the help a heading.
  void declare(Arguments& arguments);

  /// Only those that were given are set.
  Result<io::BakeSettings> settings() const;
  bool any_given() const;

 private:
  /// What was typed for a setting that is no plain number.
  struct Typed {
    bool flag = false;
    std::string choice;
    std::vector<std::string> numbers;
  };
  class Declarer;
  class Reader;

  io::BakeSettings numbers_;
  std::deque<Typed> typed_;  ///< One for each of `io::bake_fields`.
};

/// Shows a bar on a terminal, prints warnings about the level at `path`, and stops at an
/// interrupt that has been deferred.
io::BakeMonitor bake_monitor(const std::string& path);

}  // namespace throng::cli
