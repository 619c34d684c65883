#include "support/heap_count.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace {

thread_local shrapnel::test::HeapCount counted;

}  // namespace

shrapnel::test::HeapCount shrapnel::test::heap_count() {
    return counted;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    void* memory = std::malloc(size + (size == 0 ? 1 : 0));
    ++counted.allocations;
    counted.bytes_held += static_cast<std::int64_t>(::malloc_usable_size(memory));
    return memory;
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    void* memory = ::memalign(static_cast<std::size_t>(alignment), size);
    if (!memory) throw std::bad_alloc{};
    ++counted.allocations;
    counted.bytes_held += static_cast<std::int64_t>(::malloc_usable_size(memory));
    return memory;
}

void operator delete(void* memory) noexcept {
    counted.bytes_held -= static_cast<std::int64_t>(::malloc_usable_size(memory));
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept {
    operator delete(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(memory);
}
