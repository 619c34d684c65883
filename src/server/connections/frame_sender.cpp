#include "server/connections/frame_sender.hpp"

#include "engine/state/radix_sort.hpp"
#include "server/connections/client_prefetch.hpp"

namespace shrapnel::server {
namespace {

// Calls `send`, and counts what that sends to the session.
void count_bytes_out(Worker& worker, const Session& session, const auto& send) {
    const std::uint64_t before = session.connection().stats().bytes_out;
    send();
    worker.counters.bytes_out += session.connection().stats().bytes_out - before;
}

}  // namespace

void FrameSender::send_frame(const FrameClock& clock, Shedding shedding, const Flush& flush) {
    // A task is several batches, so that the clients of a group mostly go to one worker.
    constexpr std::size_t clients_per_task = 4 * clients_per_batch;
    const ThisFrame frame{.clock = clock, .number = parts_.context.counters.frames, .shedding = shedding};
    const std::span<Session* const> sessions = order_sessions();
    const auto work = [&](Worker& worker, std::size_t task) {
        const std::span<Session* const> share = part_of(sessions, clients_per_task, task);
        for (std::size_t batch = 0; batch < count_parts(share.size(), clients_per_batch); ++batch) {
            send_batch(worker, part_of(share, clients_per_batch, batch), frame);
            worker.timer.begin(FramePhase::send);
            if (flush) flush(worker.outbox);
        }
    };
    parts_.workers.run(parts_.workers.count_for(sessions.size()),
                       count_parts(sessions.size(), clients_per_task), std::cref(work));
}

// A small match keeps the order of joining. It may be hosted on a slow uplink, where a client's place in the
// order is a delay, and a change of place would be jitter.
std::span<Session* const> FrameSender::order_sessions() {
    if (parts_.sessions.size() <= RosterTable::max_uncrowded) return parts_.sessions.all();
    grouped_.clear();
    for (Session* session : parts_.sessions.all())
        grouped_.push_back(
            {session->in_match() ? parts_.match.netcode().group_of(session->id()) : 0, session});
    radix_sort(grouped_, spare_, [](const Grouped& each) { return each.group; });
    in_order_.resize(grouped_.size());
    std::ranges::transform(grouped_, in_order_.begin(), &Grouped::session);
    return in_order_;
}

void FrameSender::send_batch(Worker& worker, std::span<Session* const> batch, const ThisFrame& frame) const {
    worker.timer.begin(FramePhase::interest);
    prefetch_for_sending(batch);
    for (Session* session : batch) {
        if (Replicator* replicator = session->replicator())
            session->view_centre = replicator->observe(worker, frame.shedding >= Shedding::far_players);
        parts_.roster_replicator.send_changes(worker, *session, frame.number);
        parts_.kill_feed.send(*session);
        session->link().send_waiting_text();
    }

    worker.timer.begin(FramePhase::encode);
    for (Session* session : batch) {
        // To halve the snapshot rate, odd and even players take turns.
        const bool odd_turn = (frame.number + game::index_of(session->id())) % 2 == 1;
        if (frame.shedding >= Shedding::snapshot_rate && odd_turn) continue;
        count_bytes_out(worker, *session, [&] {
            if (!session->in_match()) {
                session->link().send_messages_only(worker);
            } else if (session->replicator()->send_frame(worker, frame.clock, session->link())) {
                ++worker.counters.snapshots;
            }
        });
    }
}

void FrameSender::send_messages_only() {
    Worker worker = parts_.workers.own();
    worker.timer.begin(FramePhase::encode);
    for (Session* session : parts_.sessions.all()) {
        parts_.roster_replicator.send_changes(worker, *session, parts_.context.counters.frames);
        session->link().send_waiting_text();
        count_bytes_out(worker, *session, [&] { session->link().send_messages_only(worker); });
    }
}

void FrameSender::send_tick(const FrameClock& clock) {
    Worker worker = parts_.workers.own();
    worker.timer.begin(FramePhase::encode);
    for (Session* session : parts_.sessions.all()) {
        if (Replicator* replicator = session->replicator())
            count_bytes_out(worker, *session, [&] { replicator->send_tick(worker, clock, session->link()); });
    }
}

}  // namespace shrapnel::server
