#include "memory.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace throng::detour {
namespace {

/// `dtAlloc` knows nothing of alignment. So the block is larger, and its true start is kept just
/// before the aligned part.
void* allocate(void* /*context*/, std::size_t bytes, std::size_t alignment) {
  std::size_t room = bytes + alignment;
  void* block = dtAlloc(sizeof(void*) + room, DT_ALLOC_PERM);
  if (block == nullptr) {
    // The hook may not return null, and `operator new` without exceptions would end the same way.
    std::fputs("throng: dtAlloc is out of memory\n", stderr);
    std::abort();
  }
  void* aligned = static_cast<char*>(block) + sizeof(void*);
  std::align(alignment, bytes, aligned, room);
  std::memcpy(static_cast<char*>(aligned) - sizeof(void*), &block, sizeof(void*));
  return aligned;
}

void release(void* /*context*/, void* aligned, std::size_t /*bytes*/, std::size_t /*alignment*/) {
  void* block = nullptr;
  std::memcpy(&block, static_cast<char*>(aligned) - sizeof(void*), sizeof(void*));
  dtFree(block);
}

}  // namespace

Allocator detour_allocator() { return {allocate, release}; }

}  // namespace throng::detour
