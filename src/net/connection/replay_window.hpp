// A sliding window over the last 64 packet numbers. It rejects replayed packets, and estimates loss from the
// gaps.
//
//   too old: rejected  |  one bit each: accepted once  |  newer: accepted, and the window slides
//                 newest - 63                        newest
#pragma once

#include <algorithm>
#include <cstdint>

namespace shrapnel::net {

class ReplayWindow {
public:
    std::int64_t newest() const { return newest_; }
    // The share of packets lost, from 0 to 1, averaged over about the last 128.
    double loss() const { return loss_; }

    bool is_new(std::int64_t number) const {
        return number > newest_ || (newest_ - number < size && !has(number));
    }

    // Call this only for a packet that is new and authenticated, or a forged number could slide the window.
    void add(std::int64_t number) {
        if (number > newest_) {
            // Sample each packet that has just fallen `reorder_limit` behind. A long outage adds only a few
            // samples, because it says little about the link afterward.
            const std::int64_t advance = number - newest_;
            for (std::int64_t step = 1; step <= std::min(advance, reorder_limit); ++step)
                sample_loss(newest_ + step - reorder_limit);
            seen_ = advance < size ? seen_ << advance : 0;
            newest_ = number;
        }
        seen_ |= std::uint64_t{1} << (newest_ - number);
    }

private:
    static constexpr std::int64_t size = 64;
    // A packet counts as lost once it is this many behind the newest.
    static constexpr std::int64_t reorder_limit = 8;
    static constexpr double max_loss_samples = 128;

    bool has(std::int64_t number) const { return (seen_ >> (newest_ - number) & 1) != 0; }

    void sample_loss(std::int64_t number) {
        if (number < 0) return;
        loss_samples_ = std::min(loss_samples_ + 1, max_loss_samples);
        loss_ += ((has(number) ? 0 : 1) - loss_) / loss_samples_;
    }

    std::int64_t newest_ = -1;
    std::uint64_t seen_ = ~std::uint64_t{0};  // Bit n stands for `newest_ - n`.
    // The count starts above zero so that one early loss does not read as a very bad link.
    double loss_samples_ = 16;
    double loss_ = 0;
};

}  // namespace shrapnel::net
