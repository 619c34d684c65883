#include "server/snapshot/snapshot_builder.hpp"

namespace shrapnel::server {
namespace {

[[gnu::flatten]] std::size_t bits_besides_entries(const protocol::SnapshotHead& head) {
    return net::bit_size(head) + protocol::Snapshot::max_framing_bits;
}

[[gnu::flatten]] net::Packet payload_of(const protocol::PrecodedSnapshot& snapshot) {
    return net::Packet::of(snapshot);
}

}  // namespace

SnapshotBuilder::Scratch::Scratch() {
    snapshot.events.reserve(EventReplicator::max_pending);
    snapshot.gone.reserve(protocol::Snapshot::max_entries);
    snapshot.actors.reserve(protocol::Snapshot::max_entries);
}

// Afterwards, the baselines list exactly the actors that the client should have, and those that it should
// remove, and the event queue holds all that it has yet to learn. Nothing is coded here. So a frame that is
// not sent loses nothing: its changes go in a later snapshot, as they would if the datagram had been lost.
//
// The cost is proportional to the number of actors near the viewer, and not to the number in the world.
void SnapshotBuilder::observe(const SnapshotHistory& history, Point centre, std::int32_t max_players,
                              Scratch& scratch) {
    constexpr std::int64_t long_ago = AckMask::size;
    const Frame& frame = history.latest();
    const auto frames_passed = static_cast<std::int32_t>(std::min(frame.tick.frame() - frame_, long_ago));
    frame_ = frame.tick.frame();
    acknowledged_.grow_older(frames_passed);
    const Baselines::Progress progress{.frames_passed = frames_passed, .acknowledged = acknowledged_};

    scratch.nearby.move_to(history, centre);
    const RelevantActors relevant = interest_.select(scratch.nearby, centre, max_players, scratch.selection);
    baselines_.update(relevant, interest_.area().radius_squared, progress, scratch.baselines);
    events_.observe(history.events(), scratch.nearby, interest_.event_area(), progress, scratch.selection);
}

// Divides the snapshot's bits. New attacks go first, because what can hurt a player must be on their screen
// before it does. Each part before the actors may take only a share of what is left, so that none can crowd
// out the others. Whatever the actors leave goes to the events that did not fit their share.
SnapshotBuilder::Written SnapshotBuilder::write(const SnapshotHistory& history,
                                                const protocol::SnapshotHead& head, std::size_t max_bytes,
                                                Scratch& scratch) {
    using enum EventReplicator::Batch;
    protocol::PrecodedSnapshot& snapshot = scratch.snapshot;
    snapshot.start(head);
    const InterestArea& area = interest_.area();
    std::size_t bits = 8 * max_bytes - std::min(8 * max_bytes, bits_besides_entries(head));

    // Each of these two takes at most `share` of the bits, and returns whether all that it had did fit.
    const auto add_events = [&](EventReplicator::Batch batch, std::size_t share) {
        std::size_t unused = share;
        const bool complete = events_.write(batch, area.centre, unused, snapshot.events);
        bits -= share - unused;
        return complete;
    };
    const auto add_removals = [&](std::size_t share) {
        std::size_t unused = share;
        const bool complete = write_removals(unused, snapshot.gone);
        bits -= share - unused;
        return complete;
    };

    const bool all_attacks = add_events(new_attacks, area.narrowed() ? bits / 4 : bits * 2 / 3);
    const bool all_other_new = add_events(other_new, bits / 5);
    const bool all_removals = add_removals(bits / 8);
    const bool all_repeats = add_events(repeats, bits / 10);
    const bool all_actors =
        scratch.priority.choose(history, area.centre, baselines_.actors(), bits, snapshot.actors);
    const bool all_other_events =
        (all_other_new || add_events(other_new, bits)) && (all_repeats || add_events(repeats, bits));

    const auto players_sent = static_cast<std::int32_t>(
        std::ranges::partition_point(snapshot.actors, game::is_player, &protocol::ActorHead::id) -
        snapshot.actors.begin());
    snapshot.players_left_out = interest_.players_in_box() - players_sent;
    const auto left_out = [](const ActorBaseline& actor) { return actor.moves() && actor.priority > 0; };
    return {.payload = payload_of(snapshot),
            .wanted_more = !(all_attacks && all_removals && all_actors && all_other_events),
            .left_out_movers = !all_actors && std::ranges::any_of(baselines_.actors(), left_out),
            .players = players_sent};
}

std::int32_t SnapshotBuilder::farthest_enemy(const SnapshotHistory& history) const {
    std::int32_t farthest = 0;
    for (const ActorBaseline& actor : baselines_.actors()) {
        if (actor.moves() && !is_player(actor.id))
            farthest = std::max(farthest,
                                area().distance_squared(history.latest().actors[actor.index].state.position));
    }
    return farthest;
}

[[gnu::flatten]] bool SnapshotBuilder::write_removals(std::size_t& bits, std::vector<game::ActorId>& gone) {
    for (ActorBaseline& actor : baselines_.actors()) {
        if (!actor.gone()) continue;
        net::BitCounter size;
        protocol::actor_field(size, actor.id);
        if (size.bit_count() > bits) return false;
        bits -= size.bit_count();
        gone.push_back(actor.id);
        actor.sent.add();
    }
    return true;
}

void SnapshotBuilder::acknowledge(const protocol::SnapshotAcks& acks) {
    const std::int64_t age = frame_ - unwrap(acks.newest, Tick::of_frame(frame_)).frame();
    acknowledged_.add_from(age, std::uint32_t{acks.earlier} << 1 | 1);
}

}  // namespace shrapnel::server
