#include "replay/delta_stream.hpp"

#include <algorithm>

namespace throng::io::replay {
namespace {

/// How a channel's values are predicted.
struct Predictor {
  const Channel& last;
  const Channel& before;
  bool drifts = false;  ///< Each changes as it did last time, rather than staying as it is.

  /// Sums wrap around. Where the channel has grown, a value is compared with the one before it.
  std::int32_t residual(const Channel& channel, std::size_t i) const {
    const auto at = [](const Channel& in, std::size_t k) {
      return static_cast<std::uint32_t>(in[k]);
    };
    std::uint32_t expected = i < last.size() ? at(last, i) : i > 0 ? at(channel, i - 1) : 0;
    if (drifts) expected += at(last, i) - at(before, i);
    return static_cast<std::int32_t>(at(channel, i) - expected);
  }
};

std::uint32_t magnitude(std::int32_t value) {
  const auto pattern = static_cast<std::uint32_t>(value);
  return value < 0 ? 0 - pattern : pattern;
}

struct Residuals {
  std::uint64_t count = 0;
  std::uint64_t width = 0;  ///< The sum of their widths in bits.

  std::uint64_t cost() const { return count + width; }
  unsigned order() const {
    return width > 2 * count ? static_cast<unsigned>(width / count - 1) : 0;
  }
};

Residuals measure(const Channel& channel, const Predictor& predictor) {
  Residuals residuals;
  for (std::size_t i = 0; i < channel.size(); ++i) {
    const std::uint32_t size = magnitude(predictor.residual(channel, i));
    residuals.count += size != 0 ? 1 : 0;
    residuals.width += static_cast<std::uint64_t>(std::bit_width(size));
  }
  return residuals;
}

/// Each residual follows the number of zeros before it, and a last number of zeros reaches the end.
void write_residuals(BitWriter& bits, const Channel& channel, const Predictor& predictor,
                     unsigned order) {
  std::size_t hits = 0;
  for (std::size_t i = 0; i < channel.size(); ++i) {
    const std::int32_t residual = predictor.residual(channel, i);
    if (residual == 0) {
      ++hits;
      continue;
    }
    bits.number(hits);
    bits.flag(residual < 0);
    bits.number(magnitude(residual) - 1, order);
    hits = 0;
  }
  if (hits > 0) bits.number(hits);
}

void write_channel(BitWriter& bits, const Channel& channel, const Channel& last,
                   const Channel& before) {
  bits.flag(channel != last);
  if (channel == last) return;
  Predictor predictor{last, before};
  Residuals residuals = measure(channel, predictor);
  if (channel.size() == last.size() && last.size() == before.size()) {
    const Residuals drifting = measure(channel, {last, before, true});
    predictor.drifts = drifting.cost() < residuals.cost();
    if (predictor.drifts) residuals = drifting;
  }
  bits.number(std::max(channel.size(), last.size()) - std::min(channel.size(), last.size()));
  bits.flag(channel.size() == last.size() ? predictor.drifts : channel.size() < last.size());
  bits.number(residuals.order());
  write_residuals(bits, channel, predictor, residuals.order());
}

}  // namespace

void DeltaStream::add(const Channels& frame) {
  last_.resize(frame.size());
  before_.resize(frame.size());
  for (std::size_t i = 0; i < frame.size(); ++i)
    write_channel(bits_, frame[i], last_[i], before_[i]);
  before_.swap(last_);
  last_ = frame;
}

}  // namespace throng::io::replay
