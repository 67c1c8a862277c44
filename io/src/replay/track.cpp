#include "replay/track.hpp"

#include <algorithm>
#include <cmath>

namespace throng::io::replay {
namespace {

/// More than the length and the padding that `write` adds to a stream, and than a track's counts.
constexpr std::size_t framing_bits = 72;
constexpr std::size_t heading_bits = 4 * framing_bits;
/// The first frame has none to differ from, and costs about this many of the later ones.
constexpr double first_frame_weight = 6;
constexpr double smoothing = 0.25;
/// Held back, so that the last tick fits even if it costs this many usual frames.
constexpr double spare_frames = 3;

}  // namespace

Track::Track(const TrackDef& def)
    : def_(def), streams_(def.streams), spent_bits_(heading_bits + def.streams * framing_bits) {}

void Track::add(std::uint32_t tick, const Source& source) {
  std::vector<std::size_t> marks;
  std::size_t frame_bits = 2 * static_cast<std::size_t>(std::bit_width(tick - latest_tick_)) + 1;
  for (DeltaStream& stream : streams_) {
    marks.push_back(stream.bits().bit_count());
    stream.add(source(marks.size() - 1, stream.last()));
    frame_bits += stream.bits().bit_count() - marks.back();
    full_ = spent_bits_ + frame_bits > 8 * def_.max_bytes;
    if (!full_) continue;
    for (std::size_t i = 0; i < marks.size(); ++i) streams_[i].bits().rewind(marks[i]);
    return;
  }
  ticks_.number(tick - latest_tick_);
  latest_tick_ = tick;
  spent_bits_ += frame_bits;
  ++frames_;
  plan_next(tick, frame_bits);
}

void Track::add(std::uint32_t tick, const Channels& frame) {
  add(tick, [&](std::size_t, const Channels&) -> const Channels& { return frame; });
}

bool Track::offer(std::uint32_t tick, const Channels& frame) {
  if (!full_ && frame == streams_.front().last()) return true;
  if (due(tick)) add(tick, frame);
  const bool taken = !full_ && latest_tick_ == tick;
  if (!taken) ++late_ticks_;
  return taken;
}

/// Spreads the frames that the remaining bytes will buy evenly over the remaining ticks.
void Track::plan_next(std::uint32_t tick, std::size_t frame_bits) {
  const auto bits = static_cast<double>(frame_bits);
  usual_bits_ = frames_ == 1 ? bits / first_frame_weight : std::lerp(usual_bits_, bits, smoothing);
  next_tick_ = tick + 1;
  const bool at_ease = spent_bits_ < 4 * def_.max_bytes && 2 * frames_ < def_.max_frames;
  if (tick >= def_.last_tick || (def_.sporadic && at_ease)) return;

  const auto bits_left = static_cast<double>(8 * def_.max_bytes - spent_bits_);
  const double frames_left =
      std::min(bits_left / usual_bits_ - spare_frames,
               static_cast<double>(def_.max_frames) - static_cast<double>(frames_));
  const double gap = (def_.last_tick - tick) / std::max(frames_left, 1.0);
  next_tick_ = tick + static_cast<std::uint32_t>(std::ceil(gap));
}

void Track::write(BitWriter& out) const {
  out.number(frames_);
  out.number(late_ticks_);
  out.blob(ticks_.bytes());
  out.number(streams_.size());
  for (const DeltaStream& stream : streams_) out.blob(stream.bits().bytes());
}

}  // namespace throng::io::replay
