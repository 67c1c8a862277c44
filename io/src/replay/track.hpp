// Delta streams that gain a frame at the same ticks, as often as their share of the page allows.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "replay/delta_stream.hpp"

namespace throng::io::replay {

struct TrackDef {
  std::size_t max_bytes = 0;
  std::uint32_t last_tick = 0;
  std::size_t max_frames = 0;
  std::size_t streams = 1;
  /// For frames that come now and then: none is put off until half the bytes are spent.
  bool sporadic = false;
};

class Track {
 public:
  /// Returns the next frame of the stream with this index.
  using Source = std::function<const Channels&(std::size_t index, const Channels& last)>;

  explicit Track(const TrackDef& def);

  bool due(std::uint32_t tick) const { return !full_ && tick >= next_tick_; }
  /// A frame that would pass `max_bytes` is left out, and ends the track.
  void add(std::uint32_t tick, const Source& source);
  void add(std::uint32_t tick, const Channels& frame);
  /// Adds the frame if it differs from the last and is due. True if the track now shows it.
  bool offer(std::uint32_t tick, const Channels& frame);

  void write(BitWriter& out) const;

 private:
  void plan_next(std::uint32_t tick, std::size_t frame_bits);

  TrackDef def_;
  std::vector<DeltaStream> streams_;
  BitWriter ticks_;
  std::size_t spent_bits_ = 0;
  std::size_t frames_ = 0;
  double usual_bits_ = 0;  ///< Of a recent frame.
  std::uint32_t latest_tick_ = 0;
  std::uint32_t next_tick_ = 0;
  std::uint32_t late_ticks_ = 0;  ///< At which an offered change was not taken.
  bool full_ = false;
};

}  // namespace throng::io::replay
