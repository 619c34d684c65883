// Keeps datagrams from piling up behind a TCP connection that has stalled.
//
// TCP delivers all that it is given, however late, and a late snapshot only delays the next. So while the
// connection is not sending, new datagrams are dropped, as a full router would drop them. The protocol
// above copes with that as with any loss.
#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/time.hpp"

namespace shrapnel::net {

class BacklogGuard {
public:
    // A burst, as of a map download, may wait for this long and be this large.
    static constexpr Duration max_wait = 100ms;
    static constexpr std::size_t max_unsent_bytes = 32 << 10;

    // Ask before each datagram. `unsent_bytes` have been handed to the connection and are not on their way.
    bool may_send(Time now, std::size_t unsent_bytes) {
        waiting_since_ = unsent_bytes == 0 ? now : std::min(waiting_since_, now);
        return now - waiting_since_ <= max_wait && unsent_bytes < max_unsent_bytes;
    }

private:
    Time waiting_since_ = Time::max();
};

}  // namespace shrapnel::net
