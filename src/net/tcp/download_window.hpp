// Congestion control for the browser client's files, on top of TCP's own.
//
// TCP sends until a packet is lost, which fills the queue in front of the host's uplink, and every player's
// snapshots then wait in that queue. So a download may have only so many bytes in flight that its round trip
// stays near the shortest that it has had.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/time.hpp"

namespace shrapnel::net {

class DownloadWindow {
public:
    static constexpr Duration allowed_queue_delay = 25ms;
    // Jitter looks like a queue. All downloads together may send this much in each round trip even so,
    static constexpr std::size_t min_bytes = 12 << 10;
    // and each may send two segments, so that its peer does not delay the acknowledgement.
    static constexpr std::size_t min_bytes_each = 3000;
    static constexpr std::size_t max_bytes = 1 << 20;

    // How many more bytes may be sent now. `in_flight` are those that the peer has not acknowledged.
    // `downloads` is how many are under way, including this one.
    std::size_t allowance(std::size_t in_flight, Duration round_trip, std::size_t downloads);
    void note_sent(std::size_t bytes) { sent_ += bytes; }

private:
    void adjust(Duration round_trip);

    std::size_t window_ = 0;
    bool starting_ = true;  // The window doubles in each round trip until it first meets a queue.
    Duration shortest_ = Duration::max();
    std::uint64_t sent_ = 0;
    std::uint64_t adjust_at_ = min_bytes_each;  // In acknowledged bytes. It is about one round trip ahead.
};

}  // namespace shrapnel::net
