// Stored records: the structs of a snapshot that every later release must be able to read.
//
// A record lists its fields in `template <class Visit> void fields(Visit& visit)`. They are stored
// in that order, with no padding, after their size in bytes. To add a field, append it to the list
// and give it the default that older snapshots should get. Never remove or reorder one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/assert.hpp"

namespace throng {

/// In bytes.
struct RecordSize {
  std::uint32_t fields = 0;
  std::uint32_t padding = 0;  ///< After the fields.
};

class RecordPacker {
 public:
  /// In bytes: about twice the largest record, which is a filter.
  static constexpr std::size_t capacity = 512;

  /// `room` holds `capacity` bytes.
  explicit RecordPacker(std::byte* room) : room_(room) {}

  template <class... Fields>
  void operator()(const Fields&... fields) {
    (pack(fields), ...);
  }

  std::span<const std::byte> bytes() const { return {room_, size_}; }

 private:
  template <class Field>
  void pack(const Field& field) {
    static_assert(std::is_trivially_copyable_v<Field> && sizeof(bool) == 1);
    THRONG_ASSERT(size_ + sizeof field <= capacity);
    std::memcpy(room_ + size_, &field, sizeof field);
    size_ += sizeof field;
  }

  std::byte* room_;
  std::size_t size_ = 0;
};

class RecordUnpacker {
 public:
  explicit RecordUnpacker(std::span<const std::byte> stored) : rest_(stored) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (unpack(fields), ...);
  }

  bool took_all() const { return rest_.empty(); }

 private:
  template <class Field>
  void unpack(Field& field) {
    ended_ = ended_ || rest_.size() < sizeof field;
    if (ended_) return;
    if constexpr (std::is_same_v<Field, bool>) {
      field = rest_.front() != std::byte{0};
    } else {
      std::memcpy(&field, rest_.data(), sizeof field);
    }
    rest_ = rest_.subspan(sizeof field);
  }

  std::span<const std::byte> rest_;
  bool ended_ = false;
};

template <class T>
concept StoredRecord = requires(T& record, RecordPacker& packer) {
  record.fields(packer);
};

/// Format 1 stored no sizes, so each record that it had states its size there as `in_format_1`.
template <StoredRecord Record>
constexpr RecordSize size_in_format_1() {
  if constexpr (requires { Record::in_format_1; }) {
    return Record::in_format_1;
  } else {
    return {};
  }
}

}  // namespace throng
