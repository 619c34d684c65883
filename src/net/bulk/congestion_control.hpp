// Congestion control for a bulk stream.
//
// A map upload shares the host's uplink with a running match. A loss-based sender speeds up until the
// router's queue overflows, and every player's snapshots then wait in that queue. This one is delay-based: it
// slows down as soon as the round-trip time shows that a queue is forming. QueueEstimator tells that from
// jitter.
//
//   round trip
//       |               *          *
//       | - - - - - - -* * - - - -* * - -   minimum + tolerated queue: above this the rate is cut
//       |             *   *      *   *
//       |* * * * * * *     * * *      * *   minimum: the path with an empty queue
//       +---------------------------------> time
//          slow start   cut  grow  cut
//
// Two limits apply to each chunk. The rate spaces chunks evenly. The window caps the chunks in flight, which
// bounds the queue even before the next round-trip sample arrives. Wi-Fi loses packets without congestion, so
// loss lowers the rate only when it is well above the link's usual level. The rate never falls below four
// chunks a second.
#pragma once

#include <optional>

#include "engine/time.hpp"
#include "net/bulk/queue_estimator.hpp"

namespace shrapnel::net {

class CongestionControl {
public:
    static constexpr Duration tolerated_queue = 30ms;

    // Whether a chunk may be sent now, with `in_flight` chunks neither acknowledged nor declared lost.
    bool allows(Time now, std::size_t in_flight) const;
    void on_sent(Time now);
    void on_round_trip(Time now, Duration round_trip);
    void on_delivered() { on_outcome(false); }
    void on_lost() { on_outcome(true); }
    // Call this after each acknowledgement. It changes the rate and the window about once per round trip.
    void adjust(Time now);

    // The smoothed round-trip time, or a cautious guess before the first sample.
    Duration round_trip() const { return smoothed_rtt_.value_or(400ms); }

private:
    void on_outcome(bool lost);

    double rate_ = 60;   // Chunks per second.
    double window_ = 6;  // The most chunks that may be in flight.
    double previous_throughput_ = 0;
    bool slow_start_ = true;
    Time next_send_ = Time::min();
    std::optional<Duration> smoothed_rtt_;
    QueueEstimator queue_;

    // The current measurement interval, which `adjust` ends.
    std::optional<Time> interval_start_;
    int interval_outcomes_ = 0;

    // Loss is measured over a fixed number of chunks, however long they take.
    int batch_outcomes_ = 0;
    int batch_losses_ = 0;
    std::optional<double> usual_loss_;
};

}  // namespace shrapnel::net
