// The host's end of the standby link: it paces the checkpoints, and knows what the successor holds.
#pragma once

#include "server/context.hpp"
#include "server/match/shown_scores.hpp"
#include "server/migration/checkpoint.hpp"
#include "server/migration/checkpoint_stream.hpp"

namespace shrapnel::server {

class SuccessorLink {
public:
    // What the host must remember of a checkpoint.
    struct Summary {
        Scores scores{};
        content::MapHash map{};
        std::vector<net::ConnectionId> voters{};
    };

    // With all headers. A larger match gets `bytes_per_player` for each player and bot.
    static constexpr std::int64_t bytes_per_second = 7500;
    static constexpr std::int64_t bytes_per_player = 500;

    SuccessorLink(Context& context, net::Connection connection)
        : context_{context}, connection_{std::move(connection)} {}

    const net::Connection& connection() const { return connection_; }
    void receive(const net::Datagram& datagram);

    // A checkpoint is due at intervals, and at once when a score is waiting to be shown.
    bool wants_checkpoint(const Match& match) const;
    // Returns false if it is too large.
    bool begin(const Checkpoint& checkpoint, Summary summary);
    // Call once a frame, after the snapshots have been sent.
    void send(std::size_t players);
    void close(const net::Close& reason) { connection_.close(context_.now, reason, context_.outbox); }

    // The successor's newest checkpoint is one of these two.
    const Summary& sent() const { return sent_; }
    const Summary& arrived() const { return arrived_; }
    // The newest for which it has the map too. It would take over from that one, or from a later one.
    const std::optional<Summary>& usable() const { return usable_; }
    Time usable_since() const { return usable_since_; }
    bool all_arrived() const { return sender_.idle(); }
    const std::vector<game::ActorId>& reached() const { return reached_; }

private:
    static constexpr Duration interval = 250ms;

    void send_payload(ByteView payload, std::int64_t rate);

    Context& context_;
    net::Connection connection_;
    CheckpointSender sender_;
    Time last_begun_ = Time::min();
    Time last_sent_ = Time::min();
    Time next_send_ = Time::min();  // The earliest time at which the rate allows another datagram.
    bool hands_over_ = false;
    Summary sent_;
    Summary arrived_;
    std::optional<Summary> usable_;
    Time usable_since_;
    std::vector<game::ActorId> reached_;
};

}  // namespace shrapnel::server
