// Calling the C API: the objects, whose turn it is to use them, errors, and lists as answers.
#pragma once

#include <exception>
#include <memory>
#include <typeinfo>

#include "throng/throng.h"
#include "values.hpp"

namespace throng::python {

/// What threads take turns at: a mesh, a map, or a crowd with its map.
struct Subject {
  nb::object sight_test;             ///< Null if none has ever been set.
  std::exception_ptr sight_failure;  ///< What it first raised in the call that is running.
};

/// The `_handle` of an object in Python.
struct Handle {
  template <class C>
  C* as() const {
    if (*type != typeid(C*)) throw nb::type_error("the method belongs to another class");
    return static_cast<C*>(object.get());
  }

  std::shared_ptr<void> object;
  const std::type_info* type = nullptr;
  std::shared_ptr<Subject> own;
  std::shared_ptr<Subject> floor;  ///< Its mesh's `own`. Without a mesh, it is `own`.
};

const Handle& handle_of(nb::handle handle);

/// Takes over a new object, which may stand on a mesh.
template <class C>
Handle adopt(C* object, void (*destroy)(C*), const Handle* mesh = nullptr) {
  const auto own = std::make_shared<Subject>();
  return {std::shared_ptr<C>(object, destroy), &typeid(C*), own, mesh ? mesh->floor : own};
}

/// A function that is called before the expression ends. It is far quicker to compile than
/// `std::function`.
class Work {
 public:
  template <class Function>
  Work(const Function& function)
      : function_(&function), call_([](const void* own) -> throng_result {
          return (*static_cast<const Function*>(own))();
        }) {}

  throng_result operator()() const { return call_(function_); }

 private:
  const void* function_;
  throng_result (*call_)(const void*);
};

enum class Access : std::uint8_t {
  read,
  change,
  step,          ///< A long change, during which Python's other threads run.
  change_floor,  ///< A change of the object and of its mesh.
};

/// Waits for the object's turn, and does the work, which must not touch Python. Raises its error.
void run(const Handle* handle, Access access, Work work);

/// Marks this thread as being in a sight test, where waiting for a turn could last for ever.
class InSightTest {
 public:
  InSightTest();
  ~InSightTest();
};

/// The place for a list that a call writes.
class Room {
 public:
  /// It grows until the list fits. `usual` remembers how much this call needed last time. If `out`
  /// is not None, it is the user's array, and is written in place.
  Room(const Type& type, std::size_t& usual, nb::handle out);
  /// For the best so many. It grows while the call fills it, since `most` may be huge.
  Room(const Type& type, std::size_t most);

  template <class C>
  C* place() const {
    return static_cast<C*>(place_);
  }
  template <class Count>
  Count capacity() const {
    return static_cast<Count>(capacity_);
  }

  /// Whether the crowd has more agents than fit. It writes their number to `count`.
  bool lacks_rows(const throng_crowd* crowd, std::uint32_t& count) const {
    return throng_crowd_agent_count(crowd, &count) == THRONG_OK && count > capacity_;
  }

  /// As `run`, for work that writes the list's length to `count`. It may be done several times.
  template <class Count>
  void fill(const Handle* handle, Work work, const Count& count) {
    const auto allow_short = [&] {
      const throng_result result = work();
      return result == THRONG_SHORT_BUFFER ? throng_result{THRONG_OK} : result;
    };
    do {
      run(handle, Access::read, allow_short);
    } while (!fits(count));
  }

  nb::object list() const;
  nb::object bytes() const { return nb::bytes(place_, count_); }
  nb::object text() const { return text_to_python(place<char>()); }

 private:
  bool fits(std::size_t count);
  void allocate(std::size_t capacity);

  const Type& type_;
  std::size_t* usual_ = nullptr;  ///< Null for the best so many.
  std::size_t most_ = 0;
  nb::object out_;
  std::unique_ptr<std::byte[]> block_;
  std::unique_ptr<Buffer> buffer_;
  void* place_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t count_ = 0;
};

/// A path for a search to fill, and the same as Python's `Path`.
Handle new_path();
nb::object path_to_python(const Handle& path);

/// Adds a function to the module. Any of its arguments may be None.
template <class Answer, class... Parameters>
void define(nb::module_& module, const char* name, Answer (*function)(Parameters...)) {
  module.def(name, function, (static_cast<void>(sizeof(Parameters)), nb::arg().none())...);
}

void define_generated(nb::module_& module);
void define_irregular(nb::module_& module);
void define_levels(nb::module_& module);
void define_scenes(nb::module_& module);

}  // namespace throng::python
