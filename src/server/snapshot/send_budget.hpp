// Congestion control for snapshots: how many bytes a client's link can take in each frame.
//
// A link that is too slow shows itself by a growing round trip, as datagrams queue in front of its
// bottleneck. Loss alone shrinks nothing, because Wi-Fi loses datagrams whatever their size. Map downloads
// have their own controller, in net/bulk/congestion_control.hpp.
#pragma once

#include <algorithm>

#include "engine/time.hpp"

namespace shrapnel::server {

class SendBudget {
public:
    // A smaller datagram would be mostly overhead.
    static constexpr std::size_t min_datagram = 128;
    // In frames. A client can delay its picture by about this much, and a ViewTime can span one frame more.
    static constexpr std::int64_t max_interval = 3;

    void sample(Duration round_trip);
    // Call once a frame. Returns the size that this frame's datagram may have, which is at most `ceiling`. If
    // the link cannot take a `min_datagram` in every frame, it returns zero for some frames, to skip them.
    // It also skips frames to save up for a datagram of `wanted` bytes, until that is overdue.
    std::size_t allow(std::size_t ceiling, std::size_t wanted);
    // Whether this frame is as far after the last datagram as saving up may take it.
    bool overdue() const { return frames_ - last_sent_frame_ >= max_interval; }
    // The bytes that each frame adds to the budget.
    std::size_t income(std::size_t ceiling) const { return std::min(per_frame_, ceiling); }
    // `wanted_more` says that the datagram would have been larger if it could.
    void spend(std::size_t bytes, bool wanted_more);
    // Whether the budget has been cut and has not yet grown back to the ceiling.
    bool congested() const { return congested_; }

private:
    void review(std::size_t ceiling);

    std::size_t per_frame_ = 256;
    std::size_t credit_ = 0;
    bool wanted_more_ = false;  // Since the last review.
    bool congested_ = false;
    std::int64_t frames_ = 0;
    std::int64_t last_sent_frame_ = 0;
    std::size_t largest_sent_ = 0;  // Since the last review.

    // The extremes of the round trip since the last review.
    Duration shortest_ = Duration::max();
    Duration longest_{};
    Duration jitter_{};  // The usual difference between those two.
    Duration last_queue_delay_{};
    // The shortest round trips in this window of time and in the one before. The lesser is taken for that of
    // an empty link. Older ones are forgotten, so that a route that has become longer is not taken for a
    // queue.
    Duration window_minimum_ = Duration::max();
    Duration last_window_minimum_ = Duration::max();
};

}  // namespace shrapnel::server
