#include "server/connections/frame_sender.hpp"

#include "server/connections/client_prefetch.hpp"

namespace shrapnel::server {

void FrameSender::send_frame(const FrameClock& clock, Shedding shedding, const Flush& flush) {
    constexpr std::size_t datagrams_per_flush = 16;
    const std::span<Session* const> sessions = sessions_.all();
    for (std::size_t index = 0; index < sessions.size(); ++index) {
        Session& session = *sessions[index];
        context_.timer.begin(FramePhase::interest);
        prefetch_for_sending(sessions.subspan(index + 1));
        if (Replicator* replicator = session.replicator())
            session.view_centre = replicator->observe(shedding >= Shedding::far_players);
        roster_replicator_.send_changes(session);
        kill_feed_.send(session);
        session.link().send_waiting_text();

        // To halve the snapshot rate, odd and even players take turns.
        const bool odd_turn = (context_.counters.frames + game::index_of(session.id())) % 2 == 1;
        if (shedding >= Shedding::snapshot_rate && odd_turn) continue;
        send_datagram(session, clock);
        if (flush && context_.outbox.size() >= datagrams_per_flush) flush(context_.outbox);
    }
}

void FrameSender::send_datagram(Session& session, const FrameClock& clock) {
    context_.timer.begin(FramePhase::encode);
    const std::uint64_t bytes_before = session.connection().stats().bytes_out;
    if (Replicator* replicator = session.replicator()) {
        if (replicator->send_frame(context_, clock, session.link())) ++context_.counters.snapshots;
    } else {
        session.link().send_messages_only(context_);
    }
    context_.counters.bytes_out += session.connection().stats().bytes_out - bytes_before;
}

void FrameSender::send_messages_only() {
    for (Session* session : sessions_.all()) {
        const std::uint64_t bytes_before = session->connection().stats().bytes_out;
        roster_replicator_.send_changes(*session);
        session->link().send_waiting_text();
        session->link().send_messages_only(context_);
        context_.counters.bytes_out += session->connection().stats().bytes_out - bytes_before;
    }
}

void FrameSender::send_tick(const FrameClock& clock) {
    context_.timer.begin(FramePhase::encode);
    for (Session* session : sessions_.all()) {
        const std::uint64_t bytes_before = session->connection().stats().bytes_out;
        if (Replicator* replicator = session->replicator())
            replicator->send_tick(context_, clock, session->link());
        context_.counters.bytes_out += session->connection().stats().bytes_out - bytes_before;
    }
}

}  // namespace shrapnel::server
