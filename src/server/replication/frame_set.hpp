// Some of the last 32 frames, such as those that carried something to a client.
#pragma once

#include <bit>
#include <cstdint>

namespace shrapnel::server {

// Frames are named by their age, so it must be told when time passes.
class FrameSet {
public:
    void grow_older(std::int64_t frames) { bits_ = frames < 32 ? bits_ << frames : 0; }
    void add(std::int64_t age = 0) { bits_ |= age >= 0 && age < 32 ? 1U << age : 0; }

    bool empty() const { return bits_ == 0; }
    // 32 if it is empty.
    std::int32_t youngest() const { return std::countr_zero(bits_); }
    FrameSet operator&(FrameSet other) const {
        other.bits_ &= bits_;
        return other;
    }

private:
    std::uint32_t bits_ = 0;
};

}  // namespace shrapnel::server
