// The planes of all layers, and the painting of marks on them.
#pragma once

#include "influence/blit.hpp"
#include "influence/layer.hpp"

namespace throng::influence {

/// One mark to add to a layer or to take from it.
struct MarkEdit {
  static constexpr std::uint8_t standing = slice_count;

  Mark mark;
  std::uint16_t layer = 0;
  std::uint8_t slice = 0;  ///< The index of a slice, or `standing`.
  bool erases = false;
};

class Canvas {
 public:
  explicit Canvas(const Allocator& memory)
      : planes_(memory), blits_(memory), buckets_(memory), padded_blits_(memory) {}

  const Plane& plane(std::uint32_t index) const { return planes_[index]; }
  std::uint32_t plane_count() const { return planes_.taken(); }
  /// How often a page has been given planes.
  std::uint64_t additions() const { return additions_; }

  /// Makes the planes of zeros. Call it before the first read.
  void open();
  void paint(std::span<const MarkEdit> edits, std::span<Layer> layers, const Ground& ground,
             const Patches& patches, const Tasks& tasks);
  /// The plane of what stands still on one page of the ground.
  Plane& standing_plane(Layer& layer, const Column& column, std::uint32_t sheet);
  /// Sets every sum to zero.
  void wipe(std::span<Layer> layers);
  /// Frees the planes of one page for reuse. The layer then has nothing there.
  void release(Layer& layer, std::uint32_t page);
  /// The same for all pages of all layers.
  void discard(std::span<Layer> layers);

 private:
  /// The edits with small patches whose centres lie on one plane.
  struct Bucket {
    std::uint32_t first = none;
    std::uint32_t count = 0;
  };

  bool add_to_bucket(std::uint32_t index, const MarkEdit& edit, Layer& layer, const Ground& ground,
                     const Patches& patches);
  void paint_bucket(const Bucket& bucket, const MarkEdit& any, Layer& layer, const Ground& ground);
  void add_blits(const MarkEdit& edit, Layer& layer, const Ground& ground, const Patches& patches);
  /// For sums that are about to change.
  std::uint32_t plane_for(Layer& layer, const Column& column, std::uint32_t sheet,
                          std::uint32_t slice);
  void flush(const Tasks& tasks);

  RunPool<Plane> planes_;
  Array<Blit> blits_;
  Array<Bucket> buckets_;           ///< One for each plane. It is empty between calls.
  Array<PaddedBlit> padded_blits_;  ///< One for each edit.
  std::uint64_t additions_ = 0;
};

}  // namespace throng::influence
