#include "replay/tape.hpp"

#include <algorithm>

namespace throng::io::replay {
namespace {

/// How a lane's values are foreseen.
struct Forecast {
  const Lane& last;
  const Lane& before;
  bool drifts = false;  ///< Each changes as it did last time, rather than staying as it is.

  /// Sums wrap round. Where the lane has grown, a value is compared with the one before it.
  std::int32_t miss(const Lane& lane, std::size_t i) const {
    const auto at = [](const Lane& in, std::size_t k) { return static_cast<std::uint32_t>(in[k]); };
    std::uint32_t expected = i < last.size() ? at(last, i) : i > 0 ? at(lane, i - 1) : 0;
    if (drifts) expected += at(last, i) - at(before, i);
    return static_cast<std::int32_t>(at(lane, i) - expected);
  }
};

std::uint32_t magnitude(std::int32_t value) {
  const auto pattern = static_cast<std::uint32_t>(value);
  return value < 0 ? 0 - pattern : pattern;
}

struct Misses {
  std::uint64_t count = 0;
  std::uint64_t width = 0;  ///< The sum of their widths in bits.

  std::uint64_t cost() const { return count + width; }
  unsigned order() const {
    return width > 2 * count ? static_cast<unsigned>(width / count - 1) : 0;
  }
};

Misses measure(const Lane& lane, const Forecast& forecast) {
  Misses misses;
  for (std::size_t i = 0; i < lane.size(); ++i) {
    const std::uint32_t size = magnitude(forecast.miss(lane, i));
    misses.count += size != 0 ? 1 : 0;
    misses.width += static_cast<std::uint64_t>(std::bit_width(size));
  }
  return misses;
}

/// Each miss follows the number of hits before it, and a last number of hits reaches the end.
void write_misses(BitWriter& bits, const Lane& lane, const Forecast& forecast, unsigned order) {
  std::size_t hits = 0;
  for (std::size_t i = 0; i < lane.size(); ++i) {
    const std::int32_t miss = forecast.miss(lane, i);
    if (miss == 0) {
      ++hits;
      continue;
    }
    bits.number(hits);
    bits.flag(miss < 0);
    bits.number(magnitude(miss) - 1, order);
    hits = 0;
  }
  if (hits > 0) bits.number(hits);
}

void write_lane(BitWriter& bits, const Lane& lane, const Lane& last, const Lane& before) {
  bits.flag(lane != last);
  if (lane == last) return;
  Forecast forecast{last, before};
  Misses misses = measure(lane, forecast);
  if (lane.size() == last.size() && last.size() == before.size()) {
    const Misses drifting = measure(lane, {last, before, true});
    forecast.drifts = drifting.cost() < misses.cost();
    if (forecast.drifts) misses = drifting;
  }
  bits.number(std::max(lane.size(), last.size()) - std::min(lane.size(), last.size()));
  bits.flag(lane.size() == last.size() ? forecast.drifts : lane.size() < last.size());
  bits.number(misses.order());
  write_misses(bits, lane, forecast, misses.order());
}

}  // namespace

void Tape::add(const Lanes& frame) {
  last_.resize(frame.size());
  before_.resize(frame.size());
  for (std::size_t i = 0; i < frame.size(); ++i) write_lane(bits_, frame[i], last_[i], before_[i]);
  before_.swap(last_);
  last_ = frame;
}

}  // namespace throng::io::replay
