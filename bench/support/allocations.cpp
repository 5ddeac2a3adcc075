#include "support/allocations.h"

#include <cstdlib>
#include <new>

namespace {
thread_local plumbline::bench::Allocations so_far;
}

void* operator new(std::size_t size) {
  ++so_far.count;
  so_far.bytes += size;
  if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace plumbline::bench {

Allocations allocations_of(const std::function<void()>& work) {
  const Allocations before = so_far;
  work();
  return {so_far.count - before.count, so_far.bytes - before.bytes};
}

}  // namespace plumbline::bench
