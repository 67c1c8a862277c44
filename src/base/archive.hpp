// Saving, restoring and hashing state through one list of its fields.
//
// A type that holds arrays lists its state in `template <class Archive> void archive(Archive&)`.
// Anything else is taken as its bytes, so it must have no padding, pointer or bool.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace throng {

static_assert(std::endian::native == std::endian::little);

template <class Derived>
class Archive {
 public:
  template <class... Fields>
  void operator()(Fields&... fields) {
    (field(fields), ...);
  }

  /// For a hasher or a writer: one value, and what reads back as an `Array`.
  template <class T>
  void value(T given) {
    field(given);
  }
  template <class T>
  void items(std::span<const T> given) {
    value(count_of(given));
    if (!given.empty()) self().bytes(given.data(), given.size_bytes());
  }

 private:
  Derived& self() { return static_cast<Derived&>(*this); }

  template <class T>
  void field(T& value) {
    if constexpr (requires { value.archive(self()); }) {
      value.archive(self());
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      self().bytes(&value, sizeof value);
    }
  }

  template <class T>
  void field(Array<T>& items) {
    std::uint32_t count = count_of(items);
    field(count);
    if constexpr (std::is_trivially_copyable_v<T>) {
      if constexpr (Derived::reads) items.resize(self().has(count, sizeof(T)) ? count : 0);
      if (!items.empty()) self().bytes(items.data(), items.size() * sizeof(T));
    } else {
      // Items that hold arrays are constructed from the allocator.
      if constexpr (Derived::reads) items.clear();
      for (std::uint32_t index = 0; index < count; ++index) {
        if constexpr (Derived::reads) {
          if (!self().has(1, 1)) return;
          items.emplace_back(items.get_allocator().hook());
        }
        field(items[index]);
      }
    }
  }
};

/// Snapshots store these hashes as checksums and as the identities of meshes, so they never change.
class Hasher : public Archive<Hasher> {
 public:
  static constexpr bool reads = false;

  void bytes(const void* data, std::size_t size) {
    for (std::size_t at = 0; at < size; at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, static_cast<const std::byte*>(data) + at,
                  std::min(sizeof word, size - at));
      hash_ = scramble(hash_ ^ word) + size;
    }
  }

  std::uint64_t hash() const { return hash_; }

 private:
  std::uint64_t hash_ = 1;
};

class Writer : public Archive<Writer> {
 public:
  static constexpr bool reads = false;

  explicit Writer(std::vector<std::byte>& out) : out_(out) {}

  void bytes(const void* data, std::size_t size) {
    out_.resize(out_.size() + size);
    std::memcpy(out_.data() + out_.size() - size, data, size);
  }

 private:
  std::vector<std::byte>& out_;
};

/// After the first read past the end, nothing more is read and `ok` stays false.
class Reader : public Archive<Reader> {
 public:
  static constexpr bool reads = true;

  explicit Reader(std::span<const std::byte> in) : in_(in) {}

  bool has(std::size_t count, std::size_t size) {
    ok_ = ok_ && count <= in_.size() / size;
    return ok_;
  }

  void bytes(void* data, std::size_t size) {
    if (!has(size, 1)) return;
    std::memcpy(data, in_.data(), size);
    in_ = in_.subspan(size);
  }

  template <class T>
  T value() {
    T read{};
    (*this)(read);
    return read;
  }

  bool ok() const { return ok_; }
  std::size_t remaining() const { return in_.size(); }

 private:
  std::span<const std::byte> in_;
  bool ok_ = true;
};

}  // namespace throng
