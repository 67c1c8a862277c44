#include "nav/poly_table.hpp"

namespace throng::nav {

namespace {

template <class T>
const T* copy_of(const Allocator& memory, std::span<const T> items) {
  if (items.empty()) return nullptr;
  T* block = Hooked<T>(memory).allocate(items.size());
  std::uninitialized_copy(items.begin(), items.end(), block);
  return block;
}

template <class T>
void free_copy(const Allocator& memory, const T* block, std::size_t count) {
  if (count != 0) Hooked<T>(memory).deallocate(const_cast<T*>(block), count);
}

}  // namespace

struct PolyTable::Page {
  explicit Page(const Allocator& memory) : polys(memory), lists(memory), details(memory) {}

  Array<Poly> polys;
  Array<Lists> lists;
  Array<PolyDetail> details;  ///< Empty in the copy of a page.
};

PolyTable::PolyTable(const Allocator& memory, const PolyTable* base)
    : memory_(memory), base_(base), own_views_(memory), pages_(memory) {
  if (base != nullptr) views_ = base->views_;
}

PolyTable::~PolyTable() {
  for (Page* page : pages_) {
    if (page == nullptr) continue;
    for (std::uint32_t place = 0; place < page->lists.size(); ++place) drop_lists(*page, place);
    destroy(memory_, page);
  }
}

PolyTable& PolyTable::operator=(PolyTable&& other) noexcept {
  std::swap(memory_, other.memory_);
  std::swap(base_, other.base_);
  std::swap(narrowest_ever_, other.narrowest_ever_);
  std::swap(views_, other.views_);
  own_views_.swap(other.own_views_);
  pages_.swap(other.pages_);
  return *this;
}

void PolyTable::drop_lists(Page& page, std::uint32_t place) {
  const Lists lists = std::exchange(page.lists[place], {});
  if (lists.owns_edges) free_copy(memory_, page.polys[place].edges, page.polys[place].edge_count);
  if (lists.owns_bottlenecks) free_copy(memory_, lists.bottlenecks, lists.bottleneck_count);
}

PolyTable::Page& PolyTable::own(std::uint32_t number) {
  if (number >= pages_.size()) pages_.resize(number + 1);
  if (pages_[number] == nullptr) {
    pages_[number] = create<Page>(memory_, memory_);
    publish(number);
  }
  return *pages_[number];
}

void PolyTable::publish(std::uint32_t number) {
  if (own_views_.empty()) own_views_.assign(views_.begin(), views_.end());
  if (number >= own_views_.size()) own_views_.resize(number + 1);
  views_ = own_views_;
  View view = base_ != nullptr && number < base_->page_count() ? base_->views_[number] : View{};
  if (Page* page = number < pages_.size() ? pages_[number] : nullptr) {
    page->polys.reserve(view.size);
    page->lists.reserve(view.size);
    for (std::uint32_t place = count_of(page->polys); place < view.size; ++place) {
      page->polys.push_back(view.polys[place]);
      page->lists.push_back({view.lists[place].bottlenecks, view.lists[place].bottleneck_count});
    }
    view = {page->polys.data(), page->lists.data(),
            page->details.empty() ? view.details : page->details.data(), count_of(page->polys)};
  }
  own_views_[number] = view;
}

void PolyTable::put(PolyIndex index, const Poly& poly, const PolyDetail& detail) {
  Page& page = own(index / page_capacity);
  const std::uint32_t place = index % page_capacity;
  if (place >= page.lists.size()) {
    page.details.resize(place + 1);
    page.polys.resize(place + 1);
    page.lists.resize(place + 1);
    publish(index / page_capacity);
  }
  drop_lists(page, place);
  page.polys[place] = {.shut = poly.shut,
                       .shape = poly.shape,
                       .area = poly.area,
                       .flags = poly.flags,
                       .y = poly.y,
                       .headroom = poly.headroom};
  page.details[place] = detail;
}

Poly& PolyTable::edit(PolyIndex index) {
  THRONG_ASSERT(holds(index));
  return own(index / page_capacity).polys[index % page_capacity];
}

PolyDetail& PolyTable::edit_detail(PolyIndex index) {
  return pages_[index / page_capacity]->details[index % page_capacity];
}

bool PolyTable::set_edges(PolyIndex index, std::span<const Edge> list) {
  if (std::ranges::equal(list, edges(index))) return false;
  Poly& poly = edit(index);
  const bool borrows =
      base_ != nullptr && base_->holds(index) && std::ranges::equal(list, base_->edges(index));
  const Edge* block = borrows ? base_->poly(index).edges : copy_of(memory_, list);
  Lists& lists = pages_[index / page_capacity]->lists[index % page_capacity];
  if (std::exchange(lists.owns_edges, !borrows)) free_copy(memory_, poly.edges, poly.edge_count);
  poly.edges = block;
  poly.edge_count = count_of(list) & 0xfffffffU;
  poly.side_count = static_cast<std::uint16_t>(
      std::ranges::count_if(list, [](const Edge& edge) { return edge.inward != Vec2{}; }));
  return true;
}

bool PolyTable::set_bottlenecks(PolyIndex index, std::span<const Bottleneck> list) {
  if (std::ranges::equal(list, bottlenecks(index))) return false;
  Poly& poly = edit(index);
  const Bottleneck* block = copy_of(memory_, list);
  Lists& lists = pages_[index / page_capacity]->lists[index % page_capacity];
  if (lists.owns_bottlenecks) free_copy(memory_, lists.bottlenecks, lists.bottleneck_count);
  lists = {block, count_of(list), lists.owns_edges, true};
  poly.narrowest = huge;
  for (const Bottleneck& one : list) poly.narrowest = std::min(poly.narrowest, one.width);
  narrowest_ever_ = std::min(narrowest_ever_, poly.narrowest);
  return true;
}

void PolyTable::revert(PolyIndex index) {
  if (pages_.empty()) {
    views_ = base_->views_;
    return;
  }
  const std::uint32_t number = index / page_capacity;
  const std::uint32_t place = index % page_capacity;
  publish(number);
  if (number >= pages_.size() || pages_[number] == nullptr) return;
  Page& page = *pages_[number];
  drop_lists(page, place);
  page.polys[place] = base_->poly(index);
  page.lists[place] = {base_->bottlenecks(index).data(), count_of(base_->bottlenecks(index))};
}

}  // namespace throng::nav
