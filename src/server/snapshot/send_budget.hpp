// Congestion control for snapshots: how many bytes a client's link can take in each frame.
//
// A link that is too slow shows itself by a growing round trip, as datagrams queue in front of its
// bottleneck. Loss alone shrinks nothing, because Wi-Fi loses datagrams whatever their size. Map downloads
// have their own controller, in net/bulk/congestion_control.hpp.
#pragma once

#include "engine/time.hpp"

namespace shrapnel::server {

class SendBudget {
public:
    // A smaller datagram would be mostly overhead.
    static constexpr std::size_t min_datagram = 128;

    void sample(Duration round_trip);
    // Call once a frame. Returns the size that this frame's datagram may have, which is at most `ceiling`. If
    // the link cannot take a `min_datagram` in every frame, it returns zero for some frames, to skip them.
    std::size_t allow(std::size_t ceiling);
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
