// Sends each client its datagram, after a frame or a tick has been stepped.
#pragma once

#include "server/load_shedder.hpp"
#include "server/social/kill_feed.hpp"

namespace shrapnel::server {

class FrameSender {
public:
    // Sends the outbox's datagrams and empties it.
    using Flush = std::function<void(net::Outbox&)>;

    FrameSender(Context& context, const SessionTable& sessions, RosterReplicator& roster_replicator,
                KillFeed& kill_feed)
        : context_{context},
          sessions_{sessions},
          roster_replicator_{roster_replicator},
          kill_feed_{kill_feed} {}

    // If `flush` is given, it is called every few clients, so that the first snapshots do not wait for the
    // last.
    void send_frame(const FrameClock& clock, Shedding shedding, const Flush& flush);
    // For a frame in which no ticks were stepped.
    void send_messages_only();
    void send_tick(const FrameClock& clock);

private:
    void send_datagram(Session& session, const FrameClock& clock);

    Context& context_;
    const SessionTable& sessions_;
    RosterReplicator& roster_replicator_;
    KillFeed& kill_feed_;
};

}  // namespace shrapnel::server
