#include "base/checksum.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/math.hpp"

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/checksum.cpp"
#include <hwy/foreach_target.h>  // It must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint64_t, 8>;
using WordVector = hn::Vec<Words>;

HWY_INLINE WordVector load_words(const std::byte* from) {
#if HWY_TARGET == HWY_SCALAR
  std::uint64_t word = 0;
  std::memcpy(&word, from, sizeof word);
  return hn::Set(Words(), word);
#else
  const hn::Repartition<std::uint8_t, Words> bytes;
  return hn::BitCast(Words(), hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(from)));
#endif
}

/// Each of the three steps can be undone, so a difference in a lane is never lost. The shifts
/// spread it both ways, so that no flipped bit in the next block makes up for it.
HWY_INLINE WordVector mix_words(WordVector lanes, const std::byte* words) {
  constexpr int down = 29;
  constexpr int up = 17;
  const WordVector added = hn::Add(lanes, load_words(words));
  const WordVector folded = hn::Xor(added, hn::ShiftRight<down>(added));
  return hn::Add(folded, hn::ShiftLeft<up>(folded));
}

/// Takes some lanes through all the blocks, in one register for each of the `vectors`.
template <std::size_t... Number, class... Vectors>
HWY_INLINE void mix_columns(std::uint64_t* lanes, std::span<const std::byte> blocks, std::size_t at,
                            std::index_sequence<Number...> /*numbers*/, Vectors... vectors) {
  const std::size_t width = hn::Lanes(Words());
  for (; at < blocks.size(); at += sizeof(Checksum::Lanes)) {
    ((vectors = mix_words(vectors, &blocks[at + Number * width * sizeof *lanes])), ...);
  }
  (hn::StoreU(vectors, Words(), lanes + Number * width), ...);
}

template <std::size_t... Number>
HWY_INLINE void mix_lanes(Checksum::Lanes& lanes, std::span<const std::byte> blocks,
                          std::index_sequence<Number...> numbers) {
  const std::size_t width = hn::Lanes(Words());
  for (std::size_t first = 0; first < lanes.size(); first += numbers.size() * width) {
    mix_columns(&lanes[first], blocks, first * sizeof lanes[0], numbers,
                hn::LoadU(Words(), &lanes[first + Number * width])...);
  }
}

void mix_blocks(Checksum::Lanes& lanes, std::span<const std::byte> blocks) {
  // With eight vectors under way, the processor never waits for a result.
  mix_lanes(lanes, blocks, std::make_index_sequence<8>{});
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(mix_blocks);

void Checksum::catch_up(std::span<const std::byte> so_far) {
  // Narrow vectors pass over the bytes several times, so they get what fits the nearest cache.
  constexpr std::size_t piece = 32 * sizeof(Lanes);
  const std::size_t whole = so_far.size() - so_far.size() % sizeof lanes_;
  while (done_ < whole) {
    const std::size_t size = std::min(whole - done_, piece);
    HWY_DYNAMIC_DISPATCH(mix_blocks)(lanes_, so_far.subspan(done_, size));
    done_ += size;
  }
}

std::uint64_t Checksum::finish(std::span<const std::byte> bytes, std::uint64_t seed) {
  catch_up(bytes);
  std::array<std::byte, sizeof(Lanes)> tail{};
  std::ranges::copy(bytes.subspan(done_), tail.begin());
  HWY_DYNAMIC_DISPATCH(mix_blocks)(lanes_, tail);
  std::uint64_t sum = seed + bytes.size();
  for (const std::uint64_t lane : lanes_) sum = scramble(sum) + lane;
  return scramble(sum);
}

}  // namespace throng
#endif
