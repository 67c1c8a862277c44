// Between Python's values and C's, by tables that are generated from throng.h.
#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

namespace throng::python {

namespace nb = nanobind;

enum class Kind : std::uint8_t {
  f32,
  f64,
  u8,
  i32,
  u32,
  u64,
  mask,
  flag,
  choice,
  point,
  tuple,
  record
};
/// As `Shape` in bindings/api.
enum class Shape : std::uint8_t { value, text, array, optional, list, pointer };

struct Member;

struct Type {
  Kind kind = Kind::record;
  std::size_t size = 0;
  const char* name = nullptr;   ///< Of its class in `throng._types`, if it has one.
  const char* dtype = nullptr;  ///< In `throng._arrays`. With it, a list of them is an array.
  std::span<const Member> members;
  void (*init)(void* place) = nullptr;
  const char* shorthand = nullptr;  ///< The member that a plain integer stands for.
  mutable nb::handle found_class;
  mutable nb::handle found_dtype;
};

struct Member {
  const char* name = nullptr;
  const Type* type = nullptr;  ///< Null for text.
  Shape shape = Shape::value;
  std::size_t offset = 0;
  std::size_t companion = 0;  ///< The offset of its count or its flag.
  std::size_t length = 0;     ///< Of an array or inline text, or a list's items per count.
  mutable nb::handle key;     ///< The name as a Python string, once it has been needed.
};

/// Generated. It takes a type's name in C, without `throng_`.
const Type& type_named(std::string_view name);

/// Something that the package's Python code defines. It lasts as long as the process.
nb::handle from_package(const char* module, const char* name);

nb::object to_python(const Type& type, const void* value);
nb::object member_to_python(const Member& member, const void* record);
/// An array if the type has a dtype, and else a list.
nb::object list_to_python(const Type& type, const void* first, std::size_t count);
/// Bytes that are no UTF-8 are replaced.
nb::object text_to_python(std::string_view text);
nb::object new_array(const Type& type, std::size_t count);

/// The memory of bytes or of an array, which stays where it is for as long as this lives.
class Buffer {
 public:
  explicit Buffer(nb::handle owner);
  ~Buffer() { PyBuffer_Release(&view_); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  void* data() const { return view_.buf; }
  std::size_t size() const { return static_cast<std::size_t>(view_.len); }

 private:
  Py_buffer view_{};
};

struct Items {
  template <class C>
  const C* as() const {
    return static_cast<const C*>(first);
  }
  template <class C>
  std::span<const C> span() const {
    return {as<C>(), count};
  }

  const void* first = nullptr;
  std::uint32_t count = 0;
};

/// Converts the arguments of one call, and keeps what the converted values point to. Each `name` is
/// for errors.
class Arguments {
 public:
  Arguments() = default;
  /// The call's records share out these keywords.
  explicit Arguments(nb::handle keywords) : keywords_(nb::borrow<nb::dict>(keywords)) {}

  template <class C>
  C value(const Type& type, nb::handle given, const char* name) {
    C converted{};
    read(type, given, name, &converted);
    return converted;
  }

  /// The given record, or for None the defaults, with those keywords that name its members.
  void* record(const Type& type, nb::handle given, const char* name);
  template <class C>
  C* record(const Type& type, nb::handle given, const char* name) {
    return static_cast<C*>(record(type, given, name));
  }
  /// Raises if no record has taken one of the keywords.
  void check_keywords() const;

  Items items(const Type& type, nb::handle given, const char* name, std::size_t per_count = 1);
  std::span<const std::byte> bytes(nb::handle given, const char* name);
  /// Null for None.
  static const char* text(nb::handle given, const char* name);

 private:
  void read(const Type& type, nb::handle given, const char* name, void* place);
  void read_point(const Type& type, nb::handle given, const char* name, void* place);
  void read_tuple(const Type& type, nb::handle given, const char* name, void* place);
  void read_record(const Type& type, nb::handle given, const char* name, void* place);
  void read_member(const Member& member, nb::handle given, void* record);
  void* allocate(std::size_t bytes);

  nb::object keywords_;
  std::size_t keywords_taken_ = 0;
  std::vector<const Type*> offered_;
  std::vector<std::vector<std::byte>> blocks_;
  std::deque<Buffer> buffers_;
};

}  // namespace throng::python
