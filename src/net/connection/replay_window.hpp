// Which packet numbers have arrived: it stops replays, and measures loss by the gaps.
#pragma once

#include <algorithm>
#include <cstdint>

namespace shrapnel::net {

class ReplayWindow {
public:
    std::int64_t newest() const { return newest_; }
    // From 0 to 1, over about the last 128 packets.
    double loss() const { return loss_; }

    bool is_new(std::int64_t number) const {
        return number > newest_ || (newest_ - number < size && !has(number));
    }

    // Only for a packet that is new and authentic.
    void add(std::int64_t number) {
        if (number > newest_) {
            // An outage counts as a few losses: it says little about the line afterward.
            const std::int64_t advance = number - newest_;
            for (std::int64_t step = 1; step <= std::min(advance, reorder); ++step)
                judge(newest_ + step - reorder);
            seen_ = advance < size ? seen_ << advance : 0;
            newest_ = number;
        }
        seen_ |= std::uint64_t{1} << (newest_ - number);
    }

private:
    static constexpr std::int64_t size = 64;
    static constexpr std::int64_t reorder = 8;  // A packet that this many have overtaken counts as lost.
    static constexpr double memory = 128;

    bool has(std::int64_t number) const { return (seen_ >> (newest_ - number) & 1) != 0; }

    void judge(std::int64_t number) {
        if (number < 0) return;
        judged_ = std::min(judged_ + 1, memory);
        loss_ += ((has(number) ? 0 : 1) - loss_) / judged_;
    }

    std::int64_t newest_ = -1;
    std::uint64_t seen_ = ~std::uint64_t{0};  // Bit n stands for `newest_ - n`.
    double judged_ = 16;
    double loss_ = 0;
};

}  // namespace shrapnel::net
