// Tells a queue on the path from jitter, by round-trip times alone.
//
// A standing queue delays every packet, and jitter only some. So the queue is estimated as the least round
// trip of a short interval, less the least of the last 10 to 20 seconds. But the least of a few samples is
// still above the true minimum, by more when there is more jitter and by less when there are more samples:
//
//     round trip   *     *    *  |  *      *   |
//                    *  *   *    |    *  *     |  <- the least of this interval
//                  *      *      |             |     noise: what jitter alone can put between the two
//                      *         |             |  <- the least of all
//
// That noise is estimated too, and only a delay beyond it is evidence of a queue.
#pragma once

#include <optional>

#include "engine/time.hpp"

namespace shrapnel::net {

class QueueEstimator {
public:
    struct Reading {
        Duration delay{};  // The queue plus the noise.
        Duration noise{};  // The noise is nearly always less than this.
    };

    void add(Time now, Duration round_trip);
    bool has_samples() const { return interval_samples_ > 0; }
    // Ends the interval, which must have samples.
    Reading take_reading();

    // The round trip of the path with no queue and no jitter. There must have been a sample.
    Duration min_round_trip() const;
    // The mean difference between one sample and the next, as in RTP. A slowly changing queue hardly moves
    // it.
    Duration jitter() const { return jitter_; }

private:
    std::optional<Duration> last_sample_;
    Duration jitter_{};
    int differences_ = 0;

    Duration interval_min_ = Duration::max();
    int interval_samples_ = 0;

    // Older minimums are forgotten, so that a route that has become longer is not taken for a queue for ever.
    Time period_end_ = Time::min();
    Duration period_min_ = Duration::max();
    Duration last_period_min_ = Duration::max();
};

}  // namespace shrapnel::net
