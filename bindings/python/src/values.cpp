#include "values.hpp"

#include <cstring>
#include <limits>
#include <string>
#include <utility>

namespace throng::python {
namespace {

template <class T>
T& at(void* place, std::size_t offset = 0) {
  return *static_cast<T*>(static_cast<void*>(static_cast<std::byte*>(place) + offset));
}

template <class T>
const T& at(const void* place, std::size_t offset = 0) {
  return at<T>(const_cast<void*>(place), offset);
}

nb::object made(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

nb::handle class_of(const Type& type) {
  if (!type.found_class) type.found_class = from_package("_types", type.name);
  return type.found_class;
}

nb::handle dtype_of(const Type& type) {
  if (!type.found_dtype) type.found_dtype = from_package("_arrays", type.dtype);
  return type.found_dtype;
}

nb::handle key_of(const Member& member) {
  if (!member.key) member.key = made(PyUnicode_InternFromString(member.name)).release();
  return member.key;
}

[[noreturn]] void refuse_type(const char* name, const char* wanted, nb::handle given) {
  PyErr_Format(PyExc_TypeError, "%s must be %s, not %s", name, wanted,
               Py_TYPE(given.ptr())->tp_name);
  throw nb::python_error();
}

double real_of(nb::handle given, const char* name) {
  const double value = PyFloat_AsDouble(given.ptr());
  if (value != -1 || PyErr_Occurred() == nullptr) return value;
  if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
  PyErr_Clear();
  refuse_type(name, "a number", given);
}

template <class T>
T integer_of(nb::handle given, const char* name) {
  if (PyIndex_Check(given.ptr()) == 0) refuse_type(name, "an integer", given);
  const nb::object whole = made(PyNumber_Index(given.ptr()));
  if (T value{}; nb::try_cast(whole, value)) return value;
  PyErr_Format(PyExc_OverflowError, "%s is %S, but must be from %lld to %llu", name, whole.ptr(),
               static_cast<long long>(std::numeric_limits<T>::min()),
               static_cast<unsigned long long>(std::numeric_limits<T>::max()));
  throw nb::python_error();
}

/// Python's `~bits` is negative, and is as low as -2**32 if all the bits are set.
std::uint32_t mask_of(nb::handle given, const char* name) {
  if (PyIndex_Check(given.ptr()) == 0) refuse_type(name, "an integer", given);
  const nb::object whole = made(PyNumber_Index(given.ptr()));
  constexpr std::int64_t all = UINT32_MAX;
  if (std::int64_t value = 0; nb::try_cast(whole, value) && value >= ~all && value <= all) {
    return static_cast<std::uint32_t>(value);
  }
  PyErr_Format(PyExc_OverflowError, "%s is %S, but must be a mask of 32 bits", name, whole.ptr());
  throw nb::python_error();
}

bool flag_of(nb::handle given, const char* name) {
  if (PyNumber_Check(given.ptr()) == 0) refuse_type(name, "True or False", given);
  return static_cast<bool>(nb::bool_(given));
}

// It goes around the class's __init__, which is slow for a frozen dataclass.
nb::object record_to_python(const Type& type, const void* value) {
  nb::object record =
      made(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(class_of(type).ptr()), 0));
  for (const Member& member : type.members) {
    const nb::object field = member_to_python(member, value);
    if (PyObject_GenericSetAttr(record.ptr(), key_of(member).ptr(), field.ptr()) != 0) {
      throw nb::python_error();
    }
  }
  return record;
}

nb::object tuple_to_python(const Type& type, const void* value) {
  nb::list fields;
  for (const Member& member : type.members) fields.append(member_to_python(member, value));
  return class_of(type)(*fields);
}

}  // namespace

nb::handle from_package(const char* module, const char* name) {
  // An import could let go of the GIL, and deadlock a caller that is initialising a static.
  const nb::handle modules = PyImport_GetModuleDict();
  const std::string path = std::string("throng.") + module;
  return nb::getattr(modules[path.c_str()], name).release();
}

nb::object to_python(const Type& type, const void* value) {
  switch (type.kind) {
    case Kind::f32:
      return nb::float_(double{at<float>(value)});
    case Kind::f64:
      return nb::float_(at<double>(value));
    case Kind::u8:
      return nb::int_(at<std::uint8_t>(value));
    case Kind::i32:
      return nb::int_(at<std::int32_t>(value));
    case Kind::u32:
    case Kind::mask:
      return nb::int_(at<std::uint32_t>(value));
    case Kind::u64:
      return nb::int_(at<std::uint64_t>(value));
    case Kind::flag:
      return nb::bool_(at<std::uint32_t>(value) != 0);
    case Kind::choice:
      return class_of(type)(at<std::uint32_t>(value));
    case Kind::point:
      return list_to_python(*type.members.front().type, value, type.members.size());
    case Kind::tuple:
      return tuple_to_python(type, value);
    case Kind::record:
      break;
  }
  return record_to_python(type, value);
}

nb::object member_to_python(const Member& member, const void* record) {
  const void* const place = &at<std::byte>(record, member.offset);
  switch (member.shape) {
    case Shape::value:
      break;
    case Shape::text:
      return text_to_python(member.length > 0 ? &at<char>(place) : at<const char*>(place));
    case Shape::array:
      return list_to_python(*member.type, place, member.length);
    case Shape::optional:
      if (at<std::uint32_t>(record, member.companion) == 0) return nb::none();
      break;
    case Shape::list:
      return list_to_python(*member.type, at<const void*>(place),
                            at<std::uint32_t>(record, member.companion) * member.length);
    case Shape::pointer:
      if (at<const void*>(place) == nullptr) return nb::none();
      return to_python(*member.type, at<const void*>(place));
  }
  return to_python(*member.type, place);
}

nb::object new_array(const Type& type, std::size_t count) {
  static const nb::handle empty = from_package("_arrays", "empty");
  return empty(count, dtype_of(type));
}

nb::object list_to_python(const Type& type, const void* first, std::size_t count) {
  if (type.dtype != nullptr) {
    nb::object array = new_array(type, count);
    if (count > 0) std::memcpy(Buffer(array).data(), first, count * type.size);
    return array;
  }
  nb::list list;
  for (std::size_t k = 0; k < count; ++k) {
    list.append(to_python(type, &at<std::byte>(first, k * type.size)));
  }
  return list;
}

nb::object text_to_python(std::string_view text) {
  return made(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

Buffer::Buffer(nb::handle owner) {
  if (PyObject_GetBuffer(owner.ptr(), &view_, PyBUF_SIMPLE) != 0) throw nb::python_error();
}

void* Arguments::record(const Type& type, nb::handle given, const char* name) {
  void* const place = allocate(type.size);
  if (given.is_none()) {
    type.init(place);
  } else {
    read_record(type, given, name, place);
  }
  if (!keywords_ || nb::len(keywords_) == 0) return place;
  offered_.push_back(&type);
  for (const Member& member : type.members) {
    if (PyObject* const value = PyDict_GetItem(keywords_.ptr(), key_of(member).ptr())) {
      read_member(member, value, place);
      ++keywords_taken_;
    }
  }
  return place;
}

void Arguments::check_keywords() const {
  if (!keywords_ || keywords_taken_ == nb::len(keywords_)) return;
  nb::list known;
  for (const Type* type : offered_) {
    for (const Member& member : type->members) known.append(key_of(member));
  }
  static const nb::handle check = from_package("_errors", "check_keywords");
  check(keywords_, known);
}

Items Arguments::items(const Type& type, nb::handle given, const char* name,
                       std::size_t per_count) {
  void* first = nullptr;
  std::size_t count = 0;
  if (type.dtype != nullptr) {
    static const nb::handle as_array = from_package("_arrays", "as_array");
    const Buffer& buffer = buffers_.emplace_back(as_array(given, dtype_of(type), name));
    first = buffer.data();
    count = buffer.size() / type.size;
  } else {
    if (!nb::isinstance<nb::iterable>(given)) refuse_type(name, "a list", given);
    const nb::tuple all(given);
    count = all.size();
    first = allocate(count * type.size);
    const std::string item = std::string("an item of ") + name;
    for (std::size_t k = 0; k < count; ++k) {
      read(type, all[k], item.c_str(), &at<std::byte>(first, k * type.size));
    }
  }
  if (count % per_count != 0 || !std::in_range<std::uint32_t>(count)) {
    PyErr_Format(PyExc_ValueError, "%s has %zu items, but must have a multiple of %zu below 2**32",
                 name, count, per_count);
    throw nb::python_error();
  }
  return {first, static_cast<std::uint32_t>(count / per_count)};
}

std::span<const std::byte> Arguments::bytes(nb::handle given, const char* name) {
  if (PyObject_CheckBuffer(given.ptr()) == 0) refuse_type(name, "bytes", given);
  const Buffer& buffer = buffers_.emplace_back(given);
  return {static_cast<const std::byte*>(buffer.data()), buffer.size()};
}

const char* Arguments::text(nb::handle given, const char* name) {
  if (given.is_none()) return nullptr;
  if (!nb::isinstance<nb::str>(given)) refuse_type(name, "a string", given);
  Py_ssize_t size = 0;
  const char* const text = PyUnicode_AsUTF8AndSize(given.ptr(), &size);
  if (text != nullptr && std::cmp_equal(std::strlen(text), size)) return text;
  if (text != nullptr) PyErr_Format(PyExc_ValueError, "%s has a null character", name);
  throw nb::python_error();
}

void Arguments::read(const Type& type, nb::handle given, const char* name, void* place) {
  switch (type.kind) {
    case Kind::f32:
      at<float>(place) = static_cast<float>(real_of(given, name));
      return;
    case Kind::f64:
      at<double>(place) = real_of(given, name);
      return;
    case Kind::u8:
      at<std::uint8_t>(place) = integer_of<std::uint8_t>(given, name);
      return;
    case Kind::i32:
      at<std::int32_t>(place) = integer_of<std::int32_t>(given, name);
      return;
    case Kind::u32:
      at<std::uint32_t>(place) = integer_of<std::uint32_t>(given, name);
      return;
    case Kind::u64:
      at<std::uint64_t>(place) = integer_of<std::uint64_t>(given, name);
      return;
    case Kind::mask:
      at<std::uint32_t>(place) = mask_of(given, name);
      return;
    case Kind::flag:
      at<std::uint32_t>(place) = flag_of(given, name) ? 1 : 0;
      return;
    case Kind::choice:
      at<std::uint32_t>(place) = integer_of<std::uint32_t>(class_of(type)(given), name);
      return;
    case Kind::point:
      return read_point(type, given, name, place);
    case Kind::tuple:
      return read_tuple(type, given, name, place);
    case Kind::record:
      return read_record(type, given, name, place);
  }
}

void Arguments::read_point(const Type& type, nb::handle given, const char* name, void* place) {
  static const nb::handle coordinates = from_package("_arrays", "coordinates");
  const bool is_plain = nb::isinstance<nb::tuple>(given) && nb::len(given) == type.members.size();
  const nb::tuple numbers(is_plain ? nb::borrow(given) : coordinates(given, name));
  const std::string each = std::string("each coordinate of ") + name;
  for (std::size_t k = 0; k < type.members.size(); ++k) {
    static_cast<float*>(place)[k] = static_cast<float>(real_of(numbers[k], each.c_str()));
  }
}

void Arguments::read_tuple(const Type& type, nb::handle given, const char* name, void* place) {
  if (!nb::isinstance<nb::iterable>(given)) refuse_type(name, "a tuple", given);
  const nb::tuple fields(class_of(type)(*nb::tuple(given)));
  for (std::size_t k = 0; k < type.members.size(); ++k) {
    read_member(type.members[k], fields[k], place);
  }
}

void Arguments::read_record(const Type& type, nb::handle given, const char* name, void* place) {
  type.init(place);
  const bool is_short = type.shorthand != nullptr && PyIndex_Check(given.ptr()) != 0;
  if (!is_short && !nb::isinstance(given, class_of(type))) {
    refuse_type(name, (std::string("of type ") + type.name).c_str(), given);
  }
  for (const Member& member : type.members) {
    if (!is_short) {
      read_member(member, nb::getattr(given, key_of(member)), place);
    } else if (std::strcmp(member.name, type.shorthand) == 0) {
      read_member(member, given, place);
    }
  }
}

void Arguments::read_member(const Member& member, nb::handle given, void* record) {
  void* place = &at<std::byte>(record, member.offset);
  const Type& type = *member.type;
  if (member.shape == Shape::array) {
    const Items all = items(type, given, member.name);
    if (all.count > member.length) {
      PyErr_Format(PyExc_ValueError, "%s has %u items, but may have %zu", member.name, all.count,
                   member.length);
      throw nb::python_error();
    }
    std::memcpy(place, all.first, all.count * type.size);
    return;
  }
  if (member.shape == Shape::list) {
    const Items all = given.is_none() ? Items{} : items(type, given, member.name, member.length);
    at<const void*>(place) = all.first;
    at<std::uint32_t>(record, member.companion) = all.count;
    return;
  }
  if (member.shape == Shape::optional) {
    at<std::uint32_t>(record, member.companion) = given.is_none() ? 0 : 1;
  } else if (member.shape == Shape::pointer) {
    place = at<void*>(place) = given.is_none() ? nullptr : allocate(type.size);
  }
  if (member.shape == Shape::value || !given.is_none()) read(type, given, member.name, place);
}

void* Arguments::allocate(std::size_t bytes) { return blocks_.emplace_back(bytes).data(); }

}  // namespace throng::python
