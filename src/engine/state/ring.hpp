// The latest entries of an endless sequence, such as one per tick or frame.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

namespace shrapnel::inline engine {

template <typename T, std::size_t Size>
class Ring {
    static_assert(std::has_single_bit(Size));

public:
    static constexpr auto size = static_cast<std::int64_t>(Size);

    // Returns the slot for `index`. It still holds its old value, so that the caller can reuse that value's
    // memory.
    T& claim(std::int64_t index) {
        Slot& slot = slots_[static_cast<std::size_t>(index) % Size];
        slot.index = index;
        return slot.value;
    }

    // Null if `index` was never claimed or has been overwritten.
    const T* find(std::int64_t index) const {
        const Slot& slot = slots_[static_cast<std::size_t>(index) % Size];
        return slot.index == index ? &slot.value : nullptr;
    }

    T* find(std::int64_t index) { return const_cast<T*>(std::as_const(*this).find(index)); }

    void clear() {
        for (Slot& slot : slots_) slot.index = unclaimed;
    }

private:
    static constexpr std::int64_t unclaimed = std::numeric_limits<std::int64_t>::min();

    struct Slot {
        std::int64_t index = unclaimed;
        T value{};
    };

    std::array<Slot, Size> slots_{};
};

}  // namespace shrapnel::inline engine
