// Writes a recording's numbers bit by bit. The viewer's bits.js reads them.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace throng::io::replay {

class BitWriter {
 public:
  std::size_t bit_count() const { return 8 * full_.size() + pending_count_; }
  std::size_t size() const { return (bit_count() + 7) / 8; }

  /// The lowest `count` bits, up to 56, the highest of them first.
  void bits(std::uint64_t value, unsigned count) {
    pending_ = (pending_ << count) | value;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8) {
      full_.push_back(static_cast<char>(pending_ >> (pending_count_ - 8)));
    }
  }
  void flag(bool on) { bits(on ? 1 : 0, 1); }

  /// An exponential Golomb code, for a value below 2^40. A higher order suits larger values.
  void number(std::uint64_t value, unsigned order = 0) {
    const std::uint64_t raised = value + (std::uint64_t{1} << order);
    const auto width = static_cast<unsigned>(std::bit_width(raised));
    bits(0, width - 1 - order);
    bits(raised, width);
  }

  void real(double value) {
    const auto pattern = std::bit_cast<std::uint64_t>(value);
    bits(pattern >> 32, 32);
    bits(pattern & 0xffffffff, 32);
  }

  /// The length, and then the bytes from the next whole byte on.
  void blob(std::string_view bytes) {
    number(bytes.size());
    bits(0, (8 - pending_count_) % 8);
    full_ += bytes;
  }

  /// Takes back all that was written after `bit_count` gave this.
  void rewind(std::size_t mark) {
    full_ = bytes();
    pending_count_ = mark % 8;
    if (pending_count_ > 0) {
      pending_ = static_cast<unsigned char>(full_[mark / 8]) >> (8 - pending_count_);
    }
    full_.resize(mark / 8);
  }

  std::string bytes() const {
    if (pending_count_ == 0) return full_;
    return full_ + static_cast<char>(pending_ << (8 - pending_count_));
  }

 private:
  std::string full_;
  std::uint64_t pending_ = 0;
  unsigned pending_count_ = 0;
};

}  // namespace throng::io::replay
