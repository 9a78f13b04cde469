// Asks Linux for huge pages behind large arrays. Many systems give them only on request, and without them a third of
// the time to open a large model goes on page faults.

#ifdef __linux__

#include <sys/mman.h>

#include <cstdlib>
#include <new>

void* operator new(std::size_t size) {
  constexpr std::size_t kHugePage = 2 << 20;
  void* memory = nullptr;
  if (size < kHugePage) {
    memory = std::malloc(size > 0 ? size : 1);
  } else if (posix_memalign(&memory, kHugePage, size) == 0) {
    madvise(memory, size, MADV_HUGEPAGE);
  }
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

#endif
