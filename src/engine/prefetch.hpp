// Loads memory into the CPU cache ahead of its use. The server visits each client in turn, and the state of a
// thousand clients does not fit the cache.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace shrapnel::inline engine {

inline constexpr std::size_t cache_line = 64;

// The address need not be valid.
inline void prefetch_line(const void* address) {
    __builtin_prefetch(address);
    // A prefetch has no effect, so without this g++ removes calls to a function that does nothing else.
    asm volatile("");
}

inline void prefetch(std::span<const std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) prefetch_line(&bytes[at]);
    if (!bytes.empty()) prefetch_line(&bytes.back());
}

// From the start of `first` to the end of `last`, which must be parts of one object.
template <typename First, typename Last>
void prefetch_between(const First& first, const Last& last) {
    prefetch({reinterpret_cast<const std::byte*>(&first), reinterpret_cast<const std::byte*>(&last + 1)});
}

template <typename T>
void prefetch_object(const T& value) {
    prefetch(std::as_bytes(std::span{&value, 1}));
}

template <typename T>
void prefetch(const std::vector<T>& values) {
    prefetch(std::as_bytes(std::span{values}));
}

}  // namespace shrapnel::inline engine
