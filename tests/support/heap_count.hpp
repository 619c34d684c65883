// Counts what the program takes from the heap. Linking it replaces operator new.
#pragma once

#include <cstdint>

namespace shrapnel::test {

struct HeapCount {
    std::int64_t allocations = 0;
    std::int64_t bytes_held = 0;
};

// Of the calling thread.
HeapCount heap_count();

}  // namespace shrapnel::test
