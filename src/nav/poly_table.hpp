// The polygons of a mesh, in pages. A table may lie over another. It then reads that one's pages,
// edges and bottlenecks, and copies only what it changes.
#pragma once

#include "nav/polygon.hpp"

namespace throng::nav {

class PolyTable {
 public:
  /// After a change of `base`, call `revert` before anything else.
  PolyTable(const Allocator& memory, const PolyTable* base);
  ~PolyTable();
  PolyTable(const PolyTable&) = delete;
  PolyTable& operator=(const PolyTable&) = delete;
  PolyTable& operator=(PolyTable&& other) noexcept;

  std::uint32_t page_count() const { return count_of(views_); }
  /// Unused polygons count too. It never falls, so an index stays safe to look up.
  std::uint32_t page_size(std::uint32_t page) const {
    return page < page_count() ? views_[page].size : 0;
  }
  bool holds(PolyIndex index) const {
    return index % page_capacity < page_size(index / page_capacity);
  }
  const Poly& poly(PolyIndex index) const { return view_of(index).polys[index % page_capacity]; }
  const PolyDetail& detail(PolyIndex index) const {
    return view_of(index).details[index % page_capacity];
  }
  std::span<const Edge> edges(PolyIndex index) const {
    return {poly(index).edges, poly(index).edge_count};
  }
  std::span<const Bottleneck> bottlenecks(PolyIndex index) const {
    const Lists& lists = view_of(index).lists[index % page_capacity];
    return {lists.bottlenecks, lists.bottleneck_count};
  }

  /// No bottleneck is narrower. It never rises, so no result may depend on it.
  float narrowest_ever() const {
    return base_ != nullptr ? std::min(narrowest_ever_, base_->narrowest_ever()) : narrowest_ever_;
  }

  /// Makes room for a polygon on a page that the base lacks, and gives it no edges or bottlenecks.
  void put(PolyIndex index, const Poly& poly, const PolyDetail& detail);
  /// For all but its edges and `narrowest`.
  Poly& edit(PolyIndex index);
  /// Only for what `put` has added.
  PolyDetail& edit_detail(PolyIndex index);
  /// Both return whether that is a change.
  bool set_edges(PolyIndex index, std::span<const Edge> list);
  bool set_bottlenecks(PolyIndex index, std::span<const Bottleneck> list);
  /// Takes a polygon as the base now has it.
  void revert(PolyIndex index);

 private:
  struct Lists {
    const Bottleneck* bottlenecks = nullptr;
    std::uint32_t bottleneck_count = 0;
    bool owns_edges = false;
    bool owns_bottlenecks = false;
  };
  struct View {
    const Poly* polys = nullptr;
    const Lists* lists = nullptr;
    const PolyDetail* details = nullptr;
    std::uint32_t size = 0;
  };
  struct Page;

  const View& view_of(PolyIndex index) const {
    THRONG_ASSERT(holds(index));
    return views_[index / page_capacity];
  }
  Page& own(std::uint32_t number);
  /// Brings a page's view, and an own copy's size, up to date.
  void publish(std::uint32_t number);
  void drop_lists(Page& page, std::uint32_t place);

  Allocator memory_;
  const PolyTable* base_;
  float narrowest_ever_ = huge;
  std::span<const View> views_;  ///< The base's, until it owns a page.
  Array<View> own_views_;
  Array<Page*> pages_;  ///< Null for those that it does not own.
};

}  // namespace throng::nav
