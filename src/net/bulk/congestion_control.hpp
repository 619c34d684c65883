// How fast a bulk stream may go. It shares the host's line with a match, so it gives way when a queue begins
// to grow, long before one overflows. Loss alone says little on Wi-Fi: it counts only above what is usual.
#pragma once

#include <optional>

#include "engine/time.hpp"

namespace shrapnel::net {

class CongestionControl {
public:
    static constexpr Duration tolerated_queue = 30ms;

    bool allows(Time now, std::size_t in_flight) const;
    void note_sent(Time now);
    void note_round_trip(Duration round_trip);
    void note_fate(bool lost);
    // About once a round trip this changes the rate.
    void adjust(Time now);

    Duration round_trip() const { return round_trip_.value_or(400ms); }

private:
    double rate_ = 60;   // Pieces a second.
    double window_ = 6;  // The most that may be on their way.
    double carried_before_ = 0;
    bool starting_ = true;
    Time paid_until_ = Time::min();
    std::optional<Duration> round_trip_;
    Duration least_ever_ = Duration::max();
    // Of the round under way.
    std::optional<Time> began_;
    Duration least_ = Duration::max();
    int settled_ = 0;
    // Loss is judged over a number of pieces, however long they take.
    int judged_ = 0;
    int lost_ = 0;
    std::optional<double> usual_loss_;
};

}  // namespace shrapnel::net
