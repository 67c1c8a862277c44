// Saving, restoring and hashing state through one list of its fields.
//
// A value is archived in one of three ways:
// - A type with `template <class Archive> void archive(Archive&)` lists its parts there.
// - A stored record (record.hpp) is written with its size, so that it can grow.
// - Anything else is taken as its bytes, so it must have no padding, pointer or bool.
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
#include "base/record.hpp"
#include "throng/snapshot.hpp"

namespace throng {

static_assert(std::endian::native == std::endian::little);

class Checksum;

template <class Derived>
class Archive {
 public:
  static constexpr bool reads = false;
  static constexpr bool hashes = false;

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
  static constexpr bool lists_parts = requires(T& value, Derived& archive) {
    value.archive(archive);
  };

  template <class T>
  void field(T& value) {
    if constexpr (lists_parts<T>) {
      value.archive(self());
    } else if constexpr (StoredRecord<T>) {
      self().record(value);
    } else {
      static_assert(std::is_trivially_copyable_v<T>);
      self().bytes(&value, sizeof value);
    }
  }

  template <class T>
  void field(Array<T>& items) {
    std::uint32_t count = count_of(items);
    field(count);
    if constexpr (!lists_parts<T> && !StoredRecord<T>) {
      static_assert(std::is_trivially_copyable_v<T>);
      if constexpr (Derived::reads) items.resize(self().has(count, sizeof(T)) ? count : 0);
      if (!items.empty()) self().bytes(items.data(), items.size() * sizeof(T));
    } else if constexpr (Derived::reads) {
      items.clear();
      while (items.size() < count && self().has(1, 1)) field(append(items));
    } else {
      for (T& item : items) field(item);
    }
  }

  /// An item that holds arrays is constructed from the allocator.
  template <class T>
  static T& append(Array<T>& items) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return items.emplace_back();
    } else {
      return items.emplace_back(items.get_allocator().hook());
    }
  }
};

/// Snapshots store such hashes, as the identities of meshes for one, so they never change.
class Hasher : public Archive<Hasher> {
 public:
  static constexpr bool hashes = true;

  void bytes(const void* data, std::size_t size) {
    for (std::size_t at = 0; at < size; at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, static_cast<const std::byte*>(data) + at,
                  std::min(sizeof word, size - at));
      hash_ = scramble(hash_ ^ word) + size;
    }
  }

  template <StoredRecord Record>
  void record(Record& given) {
    std::array<std::byte, RecordPacker::capacity> room;
    RecordPacker packer(room.data());
    given.fields(packer);
    items(packer.bytes());
  }

  std::uint64_t hash() const { return hash_; }

 private:
  std::uint64_t hash_ = 1;
};

/// Most of what it is given is a few bytes, so it gathers those and passes them on in batches.
class Writer : public Archive<Writer> {
 public:
  /// Appends to the vector.
  explicit Writer(std::vector<std::byte>& out) : growing_(&out) {}
  /// Fills the buffer from its start, and only counts what does not fit.
  explicit Writer(std::span<std::byte> out) : fixed_(out) {}

  void bytes(const void* data, std::size_t size) {
    const std::size_t used = gathered_;
    if (size > batch_.size() - used) return pass_on(data, size);
    std::memcpy(batch_.data() + used, data, size);
    gathered_ = used + size;
  }

  template <StoredRecord Record>
  void record(Record& given) {
    if (sizeof(std::uint32_t) + RecordPacker::capacity > batch_.size() - gathered_) flush();
    const std::size_t used = gathered_;
    RecordPacker packer(batch_.data() + used + sizeof(std::uint32_t));
    given.fields(packer);
    const std::uint32_t size = count_of(packer.bytes());
    std::memcpy(batch_.data() + used, &size, sizeof size);
    gathered_ = used + sizeof size + size;
  }

  /// Has a checksum catch up with all that is written from here on, while that is in the cache.
  void feed(Checksum& sum);

  /// Of all that it has been given.
  std::size_t size() const { return passed_on_ + gathered_; }
  /// Call it before reading what was written, which it returns. Empty if that did not fit.
  std::span<std::byte> finish();

 private:
  std::span<std::byte> written() const;
  void flush();
  void pass_on(const void* data, std::size_t size);
  void append(std::span<const std::byte> more);

  std::vector<std::byte>* growing_ = nullptr;
  std::span<std::byte> fixed_;
  Checksum* sum_ = nullptr;
  std::size_t sum_start_ = 0;
  std::size_t passed_on_ = 0;
  std::size_t gathered_ = 0;
  std::array<std::byte, 4096> batch_;  ///< Small enough for a stack and for the nearest cache.
};

/// After the first fault, nothing more is read and `ok` stays false.
class Reader : public Archive<Reader> {
 public:
  static constexpr bool reads = true;
  static constexpr const char* wrong_size = "its contents do not fit its size";

  explicit Reader(std::span<const std::byte> in, std::uint32_t format = snapshot_version)
      : in_(in), format_(format) {}

  /// Whether `count` items of `size` bytes are left. If not, that is a fault.
  bool has(std::size_t count, std::size_t size) {
    if (count > in_.size() / size) refuse(wrong_size);
    return ok();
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

  /// The fields that the stored record lacks keep their defaults.
  template <StoredRecord Record>
  void record(Record& into) {
    const RecordSize stored =
        format_ == 1 ? size_in_format_1<Record>() : RecordSize{value<std::uint32_t>()};
    into = {};
    if (!has(std::size_t{stored.fields} + stored.padding, 1)) return;
    RecordUnpacker unpacker(in_.first(stored.fields));
    into.fields(unpacker);
    if (!unpacker.took_all()) refuse("a record has fields that this release does not know");
    in_ = in_.subspan(stored.fields + stored.padding);
  }

  void refuse(const char* why) {
    if (ok()) fault_ = why;
  }

  bool ok() const { return fault_ == nullptr; }
  const char* fault() const { return fault_; }
  std::size_t remaining() const { return in_.size(); }
  /// The `snapshot_version` of the release that wrote the bytes.
  std::uint32_t format() const { return format_; }

 private:
  std::span<const std::byte> in_;
  std::uint32_t format_;
  const char* fault_ = nullptr;
};

}  // namespace throng
