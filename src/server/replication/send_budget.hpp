// How much a client's line can take.
#pragma once

#include "engine/time.hpp"

namespace shrapnel::server {

// A line that is too thin shows itself by a round trip that grows, as datagrams queue in front of it. Loss
// alone shrinks nothing: Wi-Fi loses datagrams whatever their size.
class SendBudget {
public:
    static constexpr std::size_t min_datagram = 128;

    void sample(Duration round_trip);
    // Call once a frame. The size that this frame's datagram may have, at most `ceiling`; or zero to sit the
    // frame out, when the line cannot take even small datagrams at the full rate.
    std::size_t allow(std::size_t ceiling);
    void spend(std::size_t bytes, bool wanted_more);
    // Whether the line has taken all that was asked of it.
    bool unhindered() const { return !shrunk_; }

private:
    static constexpr int frames_per_review = 4;
    static constexpr int reviews_per_era = 100;

    void review(std::size_t ceiling);

    std::size_t per_frame_ = 256;
    std::size_t credit_ = 0;
    bool wanted_more_ = false;
    bool shrunk_ = false;
    std::int64_t frames_ = 0;
    Duration last_queue_{};
    Duration longest_{};  // Round trip, since the last review.
    Duration spread_{};   // What jitter alone puts between the longest and the shortest.
    // The shortest round trips: since the last review, in this era, and in the one before. Forgetting older
    // ones lets a line that has really become longer count as empty again.
    Duration recent_ = Duration::max();
    Duration this_era_ = Duration::max();
    Duration last_era_ = Duration::max();
};

}  // namespace shrapnel::server
