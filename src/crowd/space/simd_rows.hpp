// Turns structs into columns for a kernel, and back: one struct for each lane.
//
// Four fields of each are read as one short vector, and the short vectors are transposed. That is
// several times as fast as a gather instruction. So what neighbours read at random can stay in one
// cache line, and a kernel can work on any list of agents.
#if defined(THRONG_CROWD_SIMD_ROWS_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CROWD_SIMD_ROWS_HPP
#undef THRONG_CROWD_SIMD_ROWS_HPP
#else
#define THRONG_CROWD_SIMD_ROWS_HPP
#endif

#include <cstddef>
#include <cstring>

#include "crowd/space/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::sim::HWY_NAMESPACE {

/// A vector of the items of a list. In the last, the first item also fills the lanes that are over.
struct Block {
  /// The list can be read for a whole vector from `at` on.
  HWY_INLINE Block(const std::uint32_t* list, std::uint32_t at, std::uint32_t count)
      : valid(lanes_before(at, count)), items(pick(valid, load(list + at), words(list[at]))) {}
  template <std::uint32_t Capacity>
  HWY_INLINE Block(const SmallList<std::uint32_t, Capacity>& list, std::uint32_t at)
      : Block(list.begin(), at, list.size()) {
    static_assert(Capacity % lanes == 0);
  }

  Mask valid;
  Words items;
};

/// Four fields of four bytes that follow each other.
struct Quad {
  HWY_INLINE Vector2 first_pair() const { return {a, b}; }
  HWY_INLINE Vector2 second_pair() const { return {c, d}; }

  Vector a;
  Vector b;
  Vector c;
  Vector d;
};

/// Within each four lanes.
HWY_INLINE Quad transposed(const Quad& rows) {
#if HWY_TARGET == HWY_SCALAR
  return rows;
#else
  const Floats d;
  const Vector low_ac = hn::InterleaveLower(d, rows.a, rows.c);
  const Vector high_ac = hn::InterleaveUpper(d, rows.a, rows.c);
  const Vector low_bd = hn::InterleaveLower(d, rows.b, rows.d);
  const Vector high_bd = hn::InterleaveUpper(d, rows.b, rows.d);
  return {hn::InterleaveLower(d, low_ac, low_bd), hn::InterleaveUpper(d, low_ac, low_bd),
          hn::InterleaveLower(d, high_ac, high_bd), hn::InterleaveUpper(d, high_ac, high_bd)};
#endif
}

/// Some items of an array. Lanes with the same item must be given the same values.
template <class T>
class Rows {
 public:
  HWY_INLINE Rows(T* items, Words indices) : bytes_(reinterpret_cast<Byte*>(items)) {
    store(indices * words(sizeof(T)), offsets_.data());
  }

  /// `offset` is the first field's, in bytes.
  HWY_INLINE Quad quad(std::size_t offset = 0) const {
    return transposed({row(0, offset), row(1, offset), row(2, offset), row(3, offset)});
  }

  /// Starts loading some cache lines of the items that lie some places on, for the first kernel of
  /// a phase.
  HWY_INLINE void prefetch_ahead(std::uint32_t places, std::size_t lines = 3) const {
    const auto ahead = reinterpret_cast<std::uintptr_t>(bytes_) + places * sizeof(T);
    HWY_UNROLL(8)
    for (const std::uint32_t offset : offsets_) {
      for (std::size_t at = 0; at < lines * cache_line; at += cache_line)
        prefetch(reinterpret_cast<const void*>(ahead + offset + at));
    }
  }

  HWY_INLINE void put(std::size_t offset, const Quad& fields) const {
    const Quad rows = transposed(fields);
    put_row(0, offset, rows.a);
    put_row(1, offset, rows.b);
    put_row(2, offset, rows.c);
    put_row(3, offset, rows.d);
  }
  HWY_INLINE void put(std::size_t offset, const Vector2& values) const {
    std::array<float, 2 * lanes> pairs;
    hn::StoreInterleaved2(values.x, values.z, Floats(), pairs.data());
    scatter(offset, pairs, sizeof(Vec2));
  }
  HWY_INLINE void put(std::size_t offset, Vector values) const { put(offset, as_words(values)); }
  /// A field of fewer bytes gets the lowest ones.
  HWY_INLINE void put(std::size_t offset, Words values, std::size_t size = 4) const {
    std::array<std::uint32_t, lanes> column;
    store(values, column.data());
    scatter(offset, column, size);
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  using Byte = std::conditional_t<std::is_const_v<T>, const std::uint8_t, std::uint8_t>;
  using Bytes = hn::Repartition<std::uint8_t, Floats>;

  template <class Column>
  HWY_INLINE void scatter(std::size_t offset, const Column& column, std::size_t size) const {
    HWY_UNROLL(8)
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      std::memcpy(bytes_ + offsets_[lane] + offset, &column[lane * (column.size() / lanes)], size);
    }
  }

#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE Vector row(std::uint32_t field, std::size_t offset) const {
    float value = 0;
    std::memcpy(&value, bytes_ + offsets_[0] + offset + sizeof value * field, sizeof value);
    return all(value);
  }
  HWY_INLINE void put_row(std::uint32_t field, std::size_t offset, Vector values) const {
    put(offset + sizeof(float) * field, values);
  }
#elif HWY_MAX_BYTES == 16
  HWY_INLINE Vector row(std::uint32_t lane, std::size_t offset) const {
    return hn::BitCast(Floats(), hn::LoadU(Bytes(), bytes_ + offsets_[lane] + offset));
  }
  HWY_INLINE void put_row(std::uint32_t lane, std::size_t offset, Vector values) const {
    hn::StoreU(hn::BitCast(Bytes(), values), Bytes(), bytes_ + offsets_[lane] + offset);
  }
#else
  // A vector holds the fields of one lane, and then those of the fourth lane after it.
  using Half = hn::Half<Bytes>;
  HWY_INLINE Vector row(std::uint32_t lane, std::size_t offset) const {
    return hn::BitCast(Floats(),
                       hn::Combine(Bytes(), hn::LoadU(Half(), bytes_ + offsets_[lane + 4] + offset),
                                   hn::LoadU(Half(), bytes_ + offsets_[lane] + offset)));
  }
  HWY_INLINE void put_row(std::uint32_t lane, std::size_t offset, Vector values) const {
    const auto both = hn::BitCast(Bytes(), values);
    hn::StoreU(hn::LowerHalf(Half(), both), Half(), bytes_ + offsets_[lane] + offset);
    hn::StoreU(hn::UpperHalf(Half(), both), Half(), bytes_ + offsets_[lane + 4] + offset);
  }
#endif

  Byte* bytes_;
  std::array<std::uint32_t, lanes> offsets_;
};

}  // namespace throng::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
