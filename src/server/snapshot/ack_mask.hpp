// A set of recent frames, such as those that a client has acknowledged or those that carried an actor to it.
#pragma once

#include <bit>
#include <cstdint>

namespace shrapnel::server {

// Bit n stands for the frame of n frames ago. So `sent & acknowledged` gives the frames in which something is
// known to have arrived, and the youngest of those is the best baseline.
class AckMask {
public:
    static constexpr std::int32_t size = 32;

    // Call as frames pass. Those that become older than `size` are forgotten.
    // `frames` is at most `size`.
    void grow_older(std::int32_t frames) {
        bits_ = static_cast<std::uint32_t>(std::uint64_t{bits_} << frames);
    }
    // Adds the current frame.
    void add() { bits_ |= 1; }
    // Adds the frame of `age + n` frames ago for each bit n of `frames`.
    void add_from(std::int64_t age, std::uint32_t frames) {
        if (age > -size && age < size) bits_ |= age >= 0 ? frames << age : frames >> -age;
    }

    bool empty() const { return bits_ == 0; }
    // Returns `size` if the set is empty.
    std::int32_t youngest() const { return std::countr_zero(bits_ | std::uint64_t{1} << size); }
    AckMask operator&(AckMask other) const {
        other.bits_ &= bits_;
        return other;
    }

private:
    std::uint32_t bits_ = 0;
};

}  // namespace shrapnel::server
