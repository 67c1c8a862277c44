// Types that all of Throng shares: points, errors, handles, and callbacks for memory and threads.
// "The host" is the game or server that calls Throng.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace throng {

/// Rises whenever the same inputs would give other bits. State hashes compare within one version.
inline constexpr std::uint32_t simulation_version = 2;

/// The largest coordinate, length or speed that any call accepts, in the world's own unit.
inline constexpr float max_coordinate = 1e9F;

/// A point or a vector. Y is up. You choose the unit of length; the defaults are for metres.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

struct Bounds {
  Vec3 low;
  Vec3 high;
};

enum class ErrorCode : std::uint32_t {
  invalid_argument = 1,  ///< A value is not finite or is out of its range.
  stale_handle,          ///< The object was removed, or never existed.
  off_mesh,              ///< No walkable floor lies within reach of a point.
  not_found,             ///< A query has no answer.
  bad_data,              ///< Bytes or text are truncated, corrupt or of an unknown format.
  file,                  ///< A file cannot be read or written.
  limit,                 ///< A documented limit would be exceeded.
};

/// Why a call was refused. A refused call has changed nothing.
struct Error {
  ErrorCode code = ErrorCode::invalid_argument;
  std::string message;
};

namespace detail {
[[noreturn]] void value_of_failed_result(const Error& error);
}

/// A value, or the error that explains why there is none.
template <class T>
class Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  bool ok() const { return value_.has_value(); }
  explicit operator bool() const { return ok(); }

  /// Meaningful only when the result is not ok.
  const Error& error() const { return error_; }

  /// Test the result first: taking the value of a failed one prints its error and aborts.
  T& value() & { return checked(*this); }
  const T& value() const& { return checked(*this); }
  T value() && { return std::move(checked(*this)); }

  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(value()); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

 private:
  template <class Self>
  static auto& checked(Self& self) {
    if (!self.value_.has_value()) detail::value_of_failed_result(self.error_);
    return *self.value_;
  }

  std::optional<T> value_;
  Error error_;
};

/// Success, or an error.
class Status {
 public:
  Status() = default;
  Status(Error error) : error_(std::move(error)), ok_(false) {}

  bool ok() const { return ok_; }
  explicit operator bool() const { return ok_; }

  /// Meaningful only when the status is not ok.
  const Error& error() const { return error_; }

 private:
  Error error_;
  bool ok_ = true;
};

/// The id of an object that can be removed. A stale handle is refused, and never refers to another
/// object. A default handle refers to nothing. The exception is `restore`: it gives out again the
/// handles created after the save, so that a replay gets the same ones. Discard those handles when
/// you restore.
template <class Tag>
struct Handle {
  std::uint32_t index = 0;  ///< Small and reused, so the host can use it as an array index.
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  friend bool operator==(const Handle&, const Handle&) = default;
};

/// Where Throng gets the memory that it keeps. Set both functions, or neither for `operator new`.
/// `allocate` must not return null. A step calls neither from a worker thread, but a path query
/// calls both on the thread that asks. Error messages and the vectors that queries return are the
/// caller's, and use the standard allocator.
struct Allocator {
  void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = nullptr;
  void (*release)(void* context, void* block, std::size_t bytes, std::size_t alignment) = nullptr;
  void* context = nullptr;
};

/// The host's threads. `parallel_for` calls `job(data, i)` once for each i below `count`, in any
/// order and on any threads, and returns when all have ended. Calls never nest. Without the hook,
/// work runs on the calling thread. Results are the same either way.
struct Tasks {
  using Job = void (*)(void* data, std::uint32_t index);

  void (*parallel_for)(void* context, std::uint32_t count, Job job, void* data) = nullptr;
  void* context = nullptr;
};

}  // namespace throng
