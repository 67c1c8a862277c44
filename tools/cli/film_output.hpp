// --gif: the animation that a command writes.
#pragma once

#include <optional>
#include <string>

#include "outputs.hpp"
#include "throng/io/film.hpp"

namespace throng::cli {

/// Does nothing if its path is empty.
class FilmOutput {
 public:
  /// The scene must stay where it is.
  static Result<FilmOutput> open(const std::string& path, const io::Scene& scene,
                                 const io::FilmOptions& options = {}) {
    FilmOutput output;
    if (path.empty()) return output;
    Result<io::Film> film = io::Film::create(scene, options);
    if (!film) return film.error();
    output.path_ = path;
    output.film_ = std::move(*film);
    return output;
  }

  /// Takes an `io::Player` or an `io::Frame`.
  template <class Tick>
  Status record(const Tick& tick, std::uint32_t side = 0) {
    return film_ ? film_->record(tick, side) : Status{};
  }

  Status write(Outputs& outputs) const {
    if (!film_) return {};
    const Result<std::string> gif = film_->gif();
    return gif ? outputs[path_].write(*gif) : gif.error();
  }

 private:
  std::string path_;
  std::optional<io::Film> film_;
};

}  // namespace throng::cli
