// The places to which a call's answer goes. Each is checked before the call, so that nothing
// changes for a call whose answer could not be given.
#pragma once

#include "struct_mapping.hpp"

namespace throng::c {

struct NoOutput {
  void check() const {}
};

template <class C>
class Value {
 public:
  explicit Value(C* place) : place_(place) {}

  void check() const { need(place_, "the place for the answer"); }
  throng_result write(const auto& value) const {
    assign(*place_, value);
    return THRONG_OK;
  }

 private:
  C* place_;
};

/// The host may do without it. It is 0 if the call fails.
template <class C>
class NewId {
 public:
  explicit NewId(C* place) : place_(place) {}

  void check() const { write(C{}); }
  throng_result write(const auto& id) const {
    if (place_ != nullptr) assign(*place_, id);
    return THRONG_OK;
  }

 private:
  C* place_;
};

template <Growing C>
class Struct {
 public:
  Struct(C* place, std::uint32_t size) : place_(place), size_(size) {}

  void check() const {
    need(place_, StructMapping<C>::name);
    check_size(size_, StructMapping<C>::name);
  }
  throng_result write(const typename StructMapping<C>::Cpp& value) const {
    return write(to_c<C>(value));
  }
  throng_result write(C whole) const {
    if constexpr (requires { whole.size; }) whole.size = size_;
    store(place_, size_, &whole, sizeof whole);
    return THRONG_OK;
  }

 private:
  C* place_;
  std::uint32_t size_;
};

/// The length of a list that the core writes to the host's place itself.
template <class Count>
class Length {
 public:
  Length(const void* place, Count capacity, Count* count)
      : has_place_(place != nullptr), capacity_(capacity), count_(count) {}

  void check() const {
    need(count_, "count") = 0;
    if (capacity_ == 0 || has_place_) return;
    throw Refusal{fail(THRONG_INVALID_ARGUMENT, "the list that has a capacity is null")};
  }

  Count capacity() const { return capacity_; }
  std::size_t fit(std::size_t count) const {
    return static_cast<std::size_t>(std::min<std::uint64_t>(count, capacity_));
  }

  throng_result write(std::size_t count) const {
    *count_ = static_cast<Count>(count);
    if (!has_place_ || count <= capacity_) return THRONG_OK;
    return fail(THRONG_SHORT_BUFFER, "the answer needs a capacity of %zu, but has %zu", count,
                fit(count));
  }

 private:
  bool has_place_;
  Count capacity_;
  Count* count_;
};

/// The room for a list, and its count.
template <class Count>
class Room {
 public:
  Room(void* place, Count capacity, Count* count)
      : place_(static_cast<std::byte*>(place)), length_(place, capacity, count) {}

  void check() const { length_.check(); }
  Count capacity() const { return length_.capacity(); }

  /// Writes bytes or characters.
  throng_result write(const auto& bytes) const {
    const std::size_t fitting = fit(bytes.size());
    if (fitting > 0) std::memcpy(place_, bytes.data(), fitting);
    return finish(bytes.size());
  }

 protected:
  std::byte* place() const { return place_; }
  std::size_t fit(std::size_t count) const { return length_.fit(count); }
  throng_result finish(std::size_t count) const { return length_.write(count); }

 private:
  std::byte* place_;
  Length<Count> length_;
};

/// Takes each item of a range.
template <class C>
class List : public Room<std::uint32_t> {
 public:
  List(C* place, std::uint32_t stride, std::uint32_t capacity, std::uint32_t* count)
      : Room(place, capacity, count), stride_(stride) {}
  List(C* place, std::uint32_t capacity, std::uint32_t* count) : Room(place, capacity, count) {}

  void check() const {
    Room::check();
    if constexpr (Growing<C>) {
      if (place() != nullptr) check_size(stride_, StructMapping<C>::name);
    }
  }

  throng_result write(const auto& items) const {
    const std::size_t fitting = fit(items.size());
    auto item = items.begin();
    for (std::size_t index = 0; index < fitting; ++index, ++item) {
      C* const to = static_cast<C*>(static_cast<void*>(place() + index * stride_));
      if constexpr (Growing<C>) {
        Struct(to, stride_).write(*item);
      } else {
        assign(*to, *item);
      }
    }
    return finish(items.size());
  }

 private:
  std::uint32_t stride_ = sizeof(C);
};

/// Takes one field of the answer.
template <class Field, class Output>
class Part {
 public:
  Part(Field field, Output output) : field_(field), output_(output) {}

  void check() const { output_.check(); }
  throng_result write(const auto& whole) const { return output_.write(whole.*field_); }

 private:
  Field field_;
  Output output_;
};

/// The first must be an output whose writing cannot fail.
template <class First, class Second>
class Both {
 public:
  Both(First first, Second second) : first_(first), second_(second) {}

  void check() const {
    first_.check();
    second_.check();
  }
  throng_result write(const auto& value) const {
    first_.write(value);
    return second_.write(value);
  }

 private:
  First first_;
  Second second_;
};

/// The host may do without it. It is all 0 if the call fails.
template <Growing C>
class MaybeStruct {
 public:
  MaybeStruct(C* place, std::uint32_t size) : output_(place, size), wanted_(place != nullptr) {}

  void check() const {
    if (!wanted_) return;
    output_.check();
    output_.write(C{});
  }
  throng_result write(const typename StructMapping<C>::Cpp& value) const {
    return wanted_ ? output_.write(value) : throng_result{THRONG_OK};
  }

 private:
  Struct<C> output_;
  bool wanted_;
};

}  // namespace throng::c
