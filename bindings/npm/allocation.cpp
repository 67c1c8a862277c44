// The standard library that is linked was built without exceptions, so its `operator new` aborts
// when memory runs out. This one throws, so that the C API can report it.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

void* operator new(std::size_t size, std::align_val_t alignment) {
  void* block = nullptr;
  const std::size_t multiple = std::max(static_cast<std::size_t>(alignment), sizeof block);
  if (posix_memalign(&block, multiple, size) != 0) throw std::bad_alloc();
  return block;
}

void* operator new(std::size_t size) {
  return operator new (size, std::align_val_t{__STDCPP_DEFAULT_NEW_ALIGNMENT__});
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
