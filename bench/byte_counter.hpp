// Counts what one crowd takes through its allocator hook.
#pragma once

#include <algorithm>
#include <cstddef>
#include <new>

#include "throng/types.hpp"

namespace throng::bench {

class ByteCounter {
 public:
  /// The counter must outlive whatever is given this.
  Allocator allocator() { return {allocate, release, this}; }
  std::size_t peak() const { return peak_; }

 private:
  static void* allocate(void* context, std::size_t bytes, std::size_t alignment) {
    ByteCounter& self = *static_cast<ByteCounter*>(context);
    self.held_ += bytes;
    self.peak_ = std::max(self.peak_, self.held_);
    return ::operator new (bytes, std::align_val_t{alignment});
  }

  static void release(void* context, void* block, std::size_t bytes, std::size_t alignment) {
    static_cast<ByteCounter*>(context)->held_ -= bytes;
    ::operator delete (block, std::align_val_t{alignment});
  }

  std::size_t held_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace throng::bench
