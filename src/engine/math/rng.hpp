// A seeded generator (SplitMix64) whose whole state is one copyable word. Not for secrets.
#pragma once

#include <cstdint>

namespace shrapnel::inline engine {

class Rng {
public:
    constexpr Rng() = default;
    constexpr explicit Rng(std::uint64_t seed) : state_{seed} {}

    constexpr std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    // Both ends are included.
    constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
        const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<std::int32_t>(low + static_cast<std::int64_t>(next() % span));
    }

    constexpr bool one_in(std::int32_t odds) { return between(1, odds) == 1; }

    // At least 0 and below 1, for effects and simulated links. The rules use integers only.
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    void serialize(auto& stream) {
        auto high = static_cast<std::uint32_t>(state_ >> 32);
        auto low = static_cast<std::uint32_t>(state_);
        stream.whole(high);
        stream.whole(low);
        stream.store(state_, std::uint64_t{high} << 32 | low);
    }

    constexpr bool operator==(const Rng&) const = default;

private:
    std::uint64_t state_ = 0;
};

}  // namespace shrapnel::inline engine
