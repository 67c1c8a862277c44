#include "calls.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace throng::python {
namespace {

thread_local int sight_test_depth = 0;

class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  // On its way out, Python ends a daemon thread here by unwinding it, which would abort the
  // process.
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// The right to use one subject alone, and to read a mesh. Calls that exclude each other go in the
/// order in which they came, so that a thread which steps in a loop starves no other.
class Turn {
 public:
  Turn(const Subject* alone, const Subject* floor) : alone_(alone), floor_(floor) {
    {
      const std::scoped_lock lock(queue().mutex);
      is_running_ = is_free();
      if (!is_running_ && sight_test_depth > 0) {
        throw std::runtime_error(
            "a sight test cannot use the crowd or the map that calls it, nor change its mesh");
      }
      queue().turns.push_back(this);
      if (is_running_) return;
    }
    const WithoutGil released;
    std::unique_lock lock(queue().mutex);
    queue().moved.wait(lock, [this] { return is_free(); });
    is_running_ = true;
  }

  ~Turn() {
    const std::scoped_lock lock(queue().mutex);
    std::erase(queue().turns, this);
    queue().moved.notify_all();
  }

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  struct Queue {
    std::mutex mutex;  ///< Nobody waits for the GIL while holding it.
    std::condition_variable moved;
    std::vector<const Turn*> turns;
  };

  // It is never destroyed, since daemon threads may still wait on it at exit.
  static Queue& queue() {
    static Queue* const only = new Queue;
    return *only;
  }

  bool excludes(const Turn& other) const {
    return alone_ != nullptr && (alone_ == other.alone_ || alone_ == other.floor_);
  }

  bool is_free() const {
    // Those that wait may be waiting for the very call that runs the sight test.
    bool gives_way = sight_test_depth == 0;
    for (const Turn* other : queue().turns) {
      if (other == this) {
        gives_way = false;
      } else if ((gives_way || other->is_running_) &&
                 (excludes(*other) || other->excludes(*this))) {
        return false;
      }
    }
    return true;
  }

  const Subject* alone_;
  const Subject* floor_;
  bool is_running_ = false;
};

const Subject* needed_alone(const Handle& handle, Access access) {
  if (access == Access::change_floor) return handle.floor.get();
  const bool reads_mesh = access == Access::read && *handle.type == typeid(throng_navmesh*);
  return reads_mesh ? nullptr : handle.own.get();
}

throng_result perform(Work work, bool releases_gil) {
  std::optional<WithoutGil> released;
  if (releases_gil) released.emplace();
  return work();
}

throng_result perform_in_turn(const Handle& handle, Access access, Work work) {
  const Turn turn(needed_alone(handle, access), handle.floor.get());
  // The map's threads need the GIL to call a sight test.
  const throng_result result = perform(work, access == Access::step || handle.own->sight_test);
  if (const auto failure = std::exchange(handle.own->sight_failure, nullptr)) {
    std::rethrow_exception(failure);
  }
  return result;
}

}  // namespace

const Handle& handle_of(nb::handle handle) { return nb::cast<const Handle&>(handle); }

void run(const Handle* handle, Access access, Work work) {
  const throng_result result = handle != nullptr ? perform_in_turn(*handle, access, work)
                                                 : perform(work, access == Access::step);
  // Ctrl-C has stopped a bake.
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  if (result == THRONG_OK) return;
  const nb::object message = text_to_python(throng_last_error());
  static const nb::handle raise_error = from_package("_errors", "raise_error");
  raise_error(result, message);
}

InSightTest::InSightTest() { ++sight_test_depth; }
InSightTest::~InSightTest() { --sight_test_depth; }

Room::Room(const Type& type, std::size_t& usual, nb::handle out) : type_(type), usual_(&usual) {
  if (out.is_none()) {
    allocate(usual);
    return;
  }
  static const nb::handle check_out = from_package("_arrays", "check_out");
  check_out(out, new_array(type, 0));
  out_ = nb::borrow(out);
  buffer_ = std::make_unique<Buffer>(out);
  place_ = buffer_->data();
  capacity_ = std::min<std::size_t>(buffer_->size() / type.size, UINT32_MAX);
}

Room::Room(const Type& type, std::size_t most) : type_(type), most_(most) {
  constexpr std::size_t first_try = 256;
  allocate(std::min(most, first_try));
}

void Room::allocate(std::size_t capacity) {
  block_ = std::make_unique_for_overwrite<std::byte[]>(capacity * type_.size);
  place_ = block_.get();
  capacity_ = capacity;
}

bool Room::fits(std::size_t count) {
  count_ = count;
  if (usual_ == nullptr) {
    if (count < capacity_ || capacity_ == most_) return true;
    allocate(std::min(most_, 4 * capacity_));
    return false;
  }
  // With some to spare, so that a list which slowly grows is seldom computed twice.
  constexpr std::size_t spare = 64;
  const std::size_t ample = count + count / 4 + spare;
  *usual_ = ample;
  if (count <= capacity_) return true;
  if (out_) {
    PyErr_Format(PyExc_ValueError, "out has room for %zu items, but there are %zu", capacity_,
                 count);
    throw nb::python_error();
  }
  allocate(ample);
  return false;
}

nb::object Room::list() const {
  if (!out_) return list_to_python(type_, place_, count_);
  return count_ == capacity_ ? out_ : out_[nb::slice(static_cast<Py_ssize_t>(count_))];
}

Handle new_path() {
  throng_path* path = nullptr;
  run(nullptr, Access::read, [&] { return throng_path_create(&path); });
  return adopt(path, throng_path_destroy);
}

nb::object path_to_python(const Handle& path) {
  static const nb::handle read_path = from_package("_path", "read_path");
  return read_path(nb::cast(path, nb::rv_policy::copy));
}

}  // namespace throng::python
