// Runs of a scene as an animated GIF, alone or next to each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/io/frame.hpp"

namespace throng::io {

struct FilmOptions {
  static constexpr std::size_t max_sides = 4;

  std::vector<std::string> sides{"Throng"};  ///< The title of each run.
  /// Where the runs will stop, if not at the scene's end. The pictures are shared out up to there.
  std::optional<std::uint32_t> last_tick;
};

/// Shows the part of the level that the agents use, from above, with figures under each run. A
/// long run is sped up.
class Film {
 public:
  /// The scene must stay where it is for as long as the film does.
  static Result<Film> create(const Scene& scene, const FilmOptions& options = {});

  ~Film();
  Film(Film&& other) noexcept;
  Film& operator=(Film&& other) noexcept;
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;

  /// Call before a side's first step, which may be at any tick, and after each. Sides may be played
  /// together or in turn.
  Status record(const Player& player, std::uint32_t side = 0);
  Status record(const Frame& frame, std::uint32_t side = 0);

  /// The bytes of a GIF file. Fails if a side has no frame yet.
  Result<std::string> gif() const;

 private:
  struct Impl;
  explicit Film(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace throng::io
