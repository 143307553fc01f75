// mimalloc's own `new` aborts when memory runs out. This one throws, so leysim can say what
// happened. mimalloc supplies each `delete`.
#include <mimalloc.h>

#include <new>

// NOLINTBEGIN(misc-new-delete-overloads)
void* operator new(std::size_t size) {
  void* memory = mi_malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  // A free block starts with the address of the next, which the next `new` would wait to read.
  __builtin_prefetch(*static_cast<void* const*>(memory));
  return memory;
}

void* operator new[](std::size_t size) { return operator new(size); }
// NOLINTEND(misc-new-delete-overloads)
