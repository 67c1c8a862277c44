#include "influence/source_index.hpp"

namespace throng::influence {

void SourceIndex::resize(std::size_t count) {
  windows_.resize(count);
  buckets_.reserve(count);
  has_moved_.resize(count);
  moved_.reserve(has_moved_.capacity());
}

void SourceIndex::put(std::uint32_t source, const Window& squares) {
  const std::uint32_t level = level_of(squares.width());
  THRONG_ASSERT(level < level_count);
  windows_[source] = squares;
  const Cell bucket{bucket_of(squares.low, level), level};
  const Cell* listed = buckets_.key_of(source);
  if (listed != nullptr && *listed == bucket) return;
  remove(source);
  buckets_.put(source, bucket);
  ++counts_[bucket.sheet];
}

void SourceIndex::remove(std::uint32_t source) {
  if (const Cell* bucket = buckets_.key_of(source)) --counts_[bucket->sheet];
  buckets_.remove(source);
}

void SourceIndex::clear() {
  buckets_.clear();
  windows_.clear();
  counts_ = {};
  moved_.clear();
  has_moved_.clear();
}

}  // namespace throng::influence
