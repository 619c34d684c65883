// Which of the last 32 frames carried something to a client.
#pragma once

#include <cstddef>
#include <cstdint>

namespace shrapnel::server {

class SentIn {
public:
    void add(std::int64_t frame) {
        frames_ = (frame - last_ < 32 ? frames_ << (frame - last_) : 0) | 1;
        last_ = frame;
    }

    bool has(std::int64_t frame) const {
        return frame <= last_ && last_ - frame < 32 && (frames_ >> (last_ - frame) & 1) != 0;
    }
    bool never() const { return frames_ == 0; }
    std::int64_t last() const { return last_; }

private:
    std::int64_t last_ = 0;
    std::uint32_t frames_ = 0;  // Bit n stands for `last_ - n`.
};

// Spends from a budget, if it can.
inline bool spend(std::size_t& bits, std::size_t cost) {
    if (cost > bits) return false;
    bits -= cost;
    return true;
}

}  // namespace shrapnel::server
