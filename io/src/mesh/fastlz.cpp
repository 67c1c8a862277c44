// A block is a row of instructions. The top three bits of an instruction's first byte are 0 for a
// run of literals, and otherwise the length of a match with earlier output. The first instruction
// is always a run, and has the block's level in those bits.
#include "mesh/fastlz.hpp"

namespace throng::io {
namespace {

constexpr std::size_t low_bits = 31;
/// A length that is continued in further bytes.
constexpr std::size_t long_match = 7;
constexpr std::size_t full_byte = 255;
/// At level 2, this distance is continued in two further bytes.
constexpr std::size_t far_distance = 8191;

class Unpacker {
 public:
  Unpacker(std::span<const std::byte> block, std::span<std::uint8_t> output)
      : block_(block), output_(output) {}

  bool unpack() {
    const std::size_t first = next();
    level_ = 1 + (first >> 5);
    bool sound = level_ <= 2 && copy_literals(first & low_bits);
    while (sound && read_ < block_.size()) {
      const std::size_t code = next();
      sound = code <= low_bits ? copy_literals(code) : copy_match(code);
    }
    return sound && read_ == block_.size() && written_ == output_.size();
  }

 private:
  /// Past the end it gives zeros, and `read_` tells.
  std::size_t next() {
    const std::size_t at = read_++;
    return at < block_.size() ? std::to_integer<std::size_t>(block_[at]) : 0;
  }

  bool copy_literals(std::size_t code) {
    if (code + 1 > output_.size() - written_) return false;
    for (std::size_t k = 0; k <= code; ++k) output_[written_++] = static_cast<std::uint8_t>(next());
    return true;
  }

  bool copy_match(std::size_t code) {
    std::size_t length = 2 + (code >> 5);
    for (bool more = code >> 5 == long_match; more && length <= output_.size();) {
      const std::size_t extra = next();
      length += extra;
      more = level_ == 2 && extra == full_byte;
    }
    std::size_t distance = (code & low_bits) << 8 | next();
    if (level_ == 2 && distance == far_distance) {
      distance += next() << 8;
      distance += next();
    }
    if (distance >= written_ || length > output_.size() - written_) return false;
    // A match may run on into what it writes itself.
    for (; length > 0; --length, ++written_) output_[written_] = output_[written_ - distance - 1];
    return true;
  }

  std::span<const std::byte> block_;
  std::span<std::uint8_t> output_;
  std::size_t read_ = 0;
  std::size_t written_ = 0;
  std::size_t level_ = 1;
};

}  // namespace

bool unpack_fastlz(std::span<const std::byte> block, std::span<std::uint8_t> output) {
  return Unpacker(block, output).unpack();
}

}  // namespace throng::io
