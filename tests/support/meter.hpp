// An allocator that counts what it is asked for.
#pragma once

#include <gtest/gtest.h>

#include <new>
#include <thread>

#include "throng/types.hpp"

namespace throng::test {

struct Meter {
  Allocator hook() {
    return {[](void* self, std::size_t bytes, std::size_t alignment) {
              Meter& meter = *static_cast<Meter*>(self);
              EXPECT_EQ(std::this_thread::get_id(), meter.owner);
              ++meter.calls;
              meter.held += bytes;
              return ::operator new (bytes, std::align_val_t{alignment});
            },
            [](void* self, void* block, std::size_t bytes, std::size_t alignment) {
              static_cast<Meter*>(self)->held -= bytes;
              ::operator delete (block, std::align_val_t{alignment});
            },
            this};
  }

  std::size_t calls = 0;
  std::size_t held = 0;
  std::thread::id owner = std::this_thread::get_id();
};

}  // namespace throng::test
