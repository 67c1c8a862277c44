// Chooses the ticks that a film shows, and keeps them with their figures.
#include "throng/io/film.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "picture/film_frames.hpp"
#include "record/arrivals.hpp"

namespace throng::io {
namespace {

constexpr std::uint64_t max_frames = 200;
constexpr double most_frames_a_second = 15;
/// Bounds the memory of a side at about 130 MB.
constexpr std::uint64_t max_positions = 8'000'000;

/// The counts behind a side's figures.
struct Tally {
  Arrivals arrivals;
  double total_ms = 0;
  std::uint32_t steps = 0;
};

}  // namespace

struct Film::Impl {
  /// Counts a tick, and says whether it is to be shown.
  bool takes(std::uint32_t side, std::uint32_t tick, double milliseconds) {
    Tally& tally = tallies[side];
    tally.total_ms += milliseconds;
    tally.steps += milliseconds > 0 ? 1 : 0;
    const std::vector<FilmFrame>& frames = sides[side].frames;
    if (frames.empty()) return true;
    if (tick <= frames.back().frame.tick || tick > last_tick) return false;
    const std::uint32_t first = frames.front().frame.tick;
    return tick == last_tick || (tick - first) % stride(last_tick - first) == 0;
  }

  std::uint64_t stride(std::uint64_t ticks) const {
    const std::uint64_t frames = std::clamp<std::uint64_t>(
        max_positions / std::max<std::size_t>(scene->agents.size(), 1), 1, max_frames);
    const auto smooth =
        static_cast<std::uint64_t>(std::ceil(scene->tick_rate / most_frames_a_second));
    return std::max((ticks + frames - 1) / frames, smooth);
  }

  void keep(std::uint32_t side, Frame frame) {
    // A film shows neither, and holds many frames.
    frame.velocities = std::vector<Vec3>();
    frame.states = std::vector<AgentState>();
    Tally& tally = tallies[side];
    tally.arrivals.update(*scene, frame);
    sides[side].frames.push_back({std::move(frame), tally.arrivals.travellers(),
                                  tally.arrivals.arrived(),
                                  tally.total_ms / std::max(tally.steps, 1U)});
  }

  Status check(std::uint32_t side, std::size_t agents) const {
    if (side < sides.size() && agents == scene->agents.size()) return {};
    return Error{ErrorCode::invalid_argument,
                 fmt::format("side {} with {} agents is not in a film of {} sides and {} agents",
                             side, agents, sides.size(), scene->agents.size())};
  }

  const Scene* scene = nullptr;
  std::uint32_t last_tick = 0;
  std::vector<FilmSide> sides;
  std::vector<Tally> tallies;
};

Result<Film> Film::create(const Scene& scene, const FilmOptions& options) {
  if (options.sides.empty() || options.sides.size() > FilmOptions::max_sides) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("a film has from 1 to {} sides", FilmOptions::max_sides)};
  }
  auto impl = std::make_unique<Impl>();
  impl->scene = &scene;
  impl->last_tick = std::min(options.last_tick.value_or(scene.tick_count), scene.tick_count);
  for (const std::string& title : options.sides) impl->sides.push_back({title});
  impl->tallies.resize(options.sides.size());
  return Film(std::move(impl));
}

Film::Film(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Film::~Film() = default;
Film::Film(Film&& other) noexcept = default;
Film& Film::operator=(Film&& other) noexcept = default;

Status Film::record(const Player& player, std::uint32_t side) {
  Status status = impl_->check(side, player.agents().size());
  if (status && impl_->takes(side, player.tick(), player.tick_milliseconds())) {
    impl_->keep(side, frame_of(player));
  }
  return status;
}

Status Film::record(const Frame& frame, std::uint32_t side) {
  Status status = impl_->check(side, frame.positions.size());
  if (status && impl_->takes(side, frame.tick, frame.milliseconds)) impl_->keep(side, frame);
  return status;
}

Result<std::string> Film::gif() const {
  for (const FilmSide& side : impl_->sides) {
    if (!side.frames.empty()) continue;
    return Error{ErrorCode::invalid_argument, "nothing has been recorded of " + side.title};
  }
  return encode_film(*impl_->scene, impl_->sides);
}

}  // namespace throng::io
