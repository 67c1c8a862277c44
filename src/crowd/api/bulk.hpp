// The checks that the calls for many agents share.
#pragma once

#include "base/check.hpp"
#include "throng/strided_span.hpp"

namespace throng::sim {

inline Error at_entry(std::size_t entry, const Error& error) {
  return fail(error.code, "entry %zu: %s", entry, error.message.c_str());
}

/// Checks the host's arrays in turn, and keeps the first fault.
class ArrayCheck {
 public:
  template <class T>
  ArrayCheck& stride(const char* name, StridedSpan<T> items) {
    if (status_ && items.stride() < sizeof(T)) {
      status_ = fail(ErrorCode::invalid_argument,
                     "the stride of %s is %zu, but must be 0 or at least %zu", name, items.stride(),
                     sizeof(T));
    }
    return *this;
  }

  /// An array to fill, which the host may do without.
  template <class T>
  ArrayCheck& room(const char* name, StridedSpan<T> items, std::size_t count) {
    if (status_ && !items.empty() && items.size() < count) {
      status_ = fail(ErrorCode::invalid_argument, "%s has room for %zu, but there are %zu entries",
                     name, items.size(), count);
    }
    return stride(name, items);
  }

  const Status& status() const { return status_; }

 private:
  Status status_;
};

}  // namespace throng::sim
