// Sends each client its datagram, after a frame or a tick has been stepped.
#pragma once

#include "server/load_shedder.hpp"
#include "server/social/kill_feed.hpp"

namespace shrapnel::server {

class FrameSender {
public:
    // Sends the outbox's datagrams and empties it. Several workers may call it at once.
    using Flush = std::function<void(net::Outbox&)>;

    struct Parts {
        const Context& context;
        Workers& workers;
        const SessionTable& sessions;
        const Match& match;
        const RosterReplicator& roster_replicator;
        const KillFeed& kill_feed;
    };

    explicit FrameSender(const Parts& parts) : parts_{parts} {}

    // If `flush` is given, it is called every few clients, so that the first snapshots do not wait for the
    // last.
    void send_frame(const FrameClock& clock, Shedding shedding, const Flush& flush);
    // For a frame in which no ticks were stepped.
    void send_messages_only();
    void send_tick(const FrameClock& clock);

private:
    struct Grouped {
        std::uint32_t group = 0;
        Session* session = nullptr;
    };

    struct ThisFrame {
        FrameClock clock;
        std::uint64_t number = 0;
        Shedding shedding{};
    };

    std::span<Session* const> order_sessions();
    void send_batch(Worker& worker, std::span<Session* const> batch, const ThisFrame& frame) const;

    Parts parts_;
    // Reused between frames, to avoid allocating.
    std::vector<Grouped> grouped_;
    std::vector<Grouped> spare_;
    std::vector<Session*> in_order_;
};

}  // namespace shrapnel::server
