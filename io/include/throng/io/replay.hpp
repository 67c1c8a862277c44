// The replay page: a recording and its viewer in one HTML file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/io/frame.hpp"

namespace throng::io {

struct ReplayOptions {
  static constexpr std::size_t max_sides = 4;
  static constexpr std::size_t max_watched = 256;
  static constexpr std::size_t smallest_page = 1'000'000;
  static constexpr std::size_t largest_page = 300'000'000;

  std::string title;  ///< By default, the name of the scene's file.
  /// The names of the runs of the scene that the page shows next to each other.
  std::vector<std::string> sides{"Throng"};
  /// Indices in the scene of the agents whose scored velocity samples are kept too.
  std::vector<std::uint32_t> watch;
  /// Where the run will stop, if not at the scene's end. The bytes are shared out up to there.
  std::optional<std::uint32_t> last_tick;
  /// The page stays below this. A run that needs more is thinned, and the page says how.
  std::size_t max_bytes = 30'000'000;
};

/// Figures of the whole run, which the page shows as a table with notes below it.
struct ReplayTotals {
  static constexpr std::size_t max_bytes = 16'000;  ///< Of all its texts together.

  struct Row {
    std::string name;
    std::vector<std::string> cells;  ///< One for each side.
  };

  std::vector<Row> rows;
  std::vector<std::string> notes;
};

/// Records runs of a scene for a page that works offline. It only reads what it is shown.
class Replay {
 public:
  /// The scene must stay where it is for as long as the replay does.
  static Result<Replay> create(const Scene& scene, const ReplayOptions& options = {});

  ~Replay();
  Replay(Replay&& other) noexcept;
  Replay& operator=(Replay&& other) noexcept;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  /// Call before a side's first step, which may be at any tick, and after each. Sides may be played
  /// together or in turn.
  Status record(const Player& player, std::uint32_t side = 0);
  /// For an engine that is no `Crowd`. Its floor is the mesh as `create` found it, less the tiles
  /// that the script has taken out by then.
  Status record(const Frame& frame, std::uint32_t side = 0);

  /// The page, with what has been recorded so far. Fails if a side has no tick yet.
  Result<std::string> html(const ReplayTotals& totals = {}) const;

 private:
  struct Impl;
  explicit Replay(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace throng::io
