// A view of one of the host's arrays, for the calls that work on many agents at once.
#pragma once

#include <cstddef>
#include <cstring>
#include <iterator>
#include <span>
#include <type_traits>

namespace throng {

/// Like `std::span`, but its items may lie apart, as one field of an array of structs does. They
/// are copied as bytes, so they need no alignment, and any three floats can stand for a `Vec3`.
template <class T>
class StridedSpan {
 public:
  using value_type = std::remove_const_t<T>;

  StridedSpan() = default;

  /// `stride` is the bytes from the start of one item to the start of the next. 0 means
  /// `sizeof(T)`.
  StridedSpan(T* first, std::size_t size, std::size_t stride = 0)
      : first_(first), size_(size), stride_(stride != 0 ? stride : sizeof(T)) {}

  /// A whole vector, array or span.
  template <class Items, class = std::enable_if_t<std::is_convertible_v<Items, std::span<T>>>>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): it is no span, so it is never taken.
  StridedSpan(Items&& items) : StridedSpan(std::data(items), std::size(items)) {}

  /// One field of each of them: `{units, &Unit::position}`.
  template <class Items, class Item>
  StridedSpan(Items&& items, value_type Item::*field)
      : StridedSpan(std::empty(items) ? nullptr : &(std::data(items)->*field), std::size(items),
                    sizeof(*std::data(items))) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::size_t stride() const { return stride_; }

  value_type get(std::size_t index) const {
    value_type item;
    std::memcpy(&item, static_cast<const std::byte*>(first_) + index * stride_, sizeof item);
    return item;
  }

  void set(std::size_t index, const value_type& item) const {
    std::memcpy(static_cast<std::byte*>(first_) + index * stride_, &item, sizeof item);
  }

 private:
  std::conditional_t<std::is_const_v<T>, const void*, void*> first_ = nullptr;
  std::size_t size_ = 0;
  std::size_t stride_ = sizeof(T);
};

}  // namespace throng
