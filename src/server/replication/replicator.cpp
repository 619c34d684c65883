#include "server/replication/replicator.hpp"

#include <algorithm>

#include "net/bit_stream.hpp"

namespace shrapnel::server {
namespace {

using protocol::ActorDelta;
using protocol::Snapshot;

// The counts of the three lists and of those left out, beyond the one bit each takes when zero.
constexpr std::size_t count_bits = 3 * 18 + 24;
// Priority accumulates until an actor is sent. The near ones are in every snapshot for as long as the far
// ones get a turn within this many frames; with less room still, all slow down together and none starves.
constexpr std::int32_t near_weight = 8;

std::size_t cost_after(const ActorDelta& previous, ActorDelta delta) {
    net::BitWriter counter;
    delta.serialize(counter, previous);
    return counter.bit_count();
}

// Inserts in order of id if it fits. That also changes what the entry after it costs, perhaps for the better.
bool insert(std::vector<ActorDelta>& list, const ActorDelta& delta, std::size_t& bits) {
    const auto next = std::ranges::lower_bound(list, delta.id, {}, &ActorDelta::id);
    const ActorDelta previous = next == list.begin() ? ActorDelta{} : *std::prev(next);
    const bool last = next == list.end();
    std::size_t left = bits + (last ? 0 : cost_after(previous, *next));
    if (list.size() == Snapshot::max_entries ||
        !spend(left, cost_after(previous, delta) + (last ? 0 : cost_after(delta, *next))))
        return false;
    bits = left;
    list.insert(next, delta);
    return true;
}

}  // namespace

void Replicator::observe(const Frame& frame, Point centre) {
    news_.observe(frame, centre);
    next_known_.clear();
    auto old = known_.begin();
    // On a change, acknowledgements of what was sent before must not count for what is true now.
    const auto lose = [&](const Known& known) {
        next_known_.push_back(known.gone ? known : Known{known.id, true});
    };
    for (const auto& [id, state, changed] : frame.actors) {
        if (id == viewer_ || !protocol::in_interest(centre, state.position)) continue;
        while (old != known_.end() && old->id < id) lose(*old++);
        Known known = old != known_.end() && old->id == id ? *old++ : Known{id};
        if (known.gone) known = {id};
        const Point offset = state.position - centre;
        // Players matter more than enemies at the same distance.
        known.distance = (offset.x * offset.x + offset.y * offset.y) / (is_player(id) ? 64 : 1);
        known.moves = is_player(id) || (is_enemy(state.vitals.kind) && state.alive());
        known.due = known.moves || known.baseline < changed;
        next_known_.push_back(known);
    }
    std::for_each(old, known_.end(), lose);
    std::swap(known_, next_known_);
    raise_priorities();
}

void Replicator::raise_priorities() {
    due_.clear();
    for (Known& known : known_) {
        if (known.due) due_.push_back(&known);
    }
    std::ranges::sort(due_, {}, [](const Known* known) { return std::pair{known->distance, known->id}; });
    std::size_t movers = 0;
    for (Known* known : due_) {
        known->priority += movers < near_count ? near_weight : 1;
        if (known->moves) ++movers;
    }
}

// New attacks go first: what can hurt a player must be on their screen before it does. Each part but the
// actors may take only a share of the room that is left, so that none can crowd out the rest.
bool Replicator::fill(const Frames& frames, std::size_t bytes, Snapshot& snapshot) {
    using enum News::Batch;
    const Tick tick = frames.latest().tick;
    snapshot.gone.clear();
    snapshot.events.clear();
    snapshot.actors.clear();
    snapshot.players_left_out = 0;
    std::size_t bits = bytes * 8 - std::min(bytes * 8, net::bit_size(snapshot) + count_bits);
    const auto with_share = [&](std::size_t share, const auto& add) {
        bits -= share;
        const bool complete = add(share);
        bits += share;
        return complete;
    };
    const auto news = [&](News::Batch batch) {
        return [&, batch](std::size_t& share) { return news_.add(batch, tick, share, snapshot); };
    };
    const bool attacks = with_share(bits * 2 / 3, news(new_attacks));
    const bool others = with_share(bits / 5, news(other_new));
    const bool gone =
        with_share(bits / 8, [&](std::size_t& share) { return add_gone(tick, share, snapshot); });
    with_share(bits / 10, news(repeats));
    const bool actors = add_actors(frames, bits, snapshot);
    const bool rest = news(other_new)(bits) && news(repeats)(bits);
    return !(attacks && others && gone && actors && rest);
}

bool Replicator::add_gone(Tick tick, std::size_t& bits, Snapshot& snapshot) {
    for (Known& known : known_) {
        if (!known.gone) continue;
        net::BitWriter counter;
        protocol::actor_field(counter, known.id);
        if (!spend(bits, counter.bit_count())) return false;
        snapshot.gone.push_back(known.id);
        known.sent.add(tick.frame());
    }
    return true;
}

bool Replicator::add_actors(const Frames& frames, std::size_t& bits, Snapshot& snapshot) {
    const Frame& frame = frames.latest();
    std::ranges::sort(due_, {}, [](const Known* known) {
        return std::tuple{-known->priority, known->distance, known->id};
    });
    bool fits = true;
    for (Known* known : due_) {
        const Frame* past = frames.find(known->baseline);
        const auto age = past ? static_cast<std::int32_t>(frame.tick.frame() - known->baseline) : 0;
        fits =
            fits && insert(snapshot.actors,
                           diff(known->id, age,
                                past ? past->find(known->id)->state : protocol::ActorState{snapshot.viewer()},
                                frame.find(known->id)->state),
                           bits);
        if (fits) {
            known->priority = 0;
            known->sent.add(frame.tick.frame());
        } else if (is_player(known->id)) {
            ++snapshot.players_left_out;
        }
    }
    return fits;
}

void Replicator::acknowledge(Tick latest, const protocol::SnapshotAcks& acks) {
    const std::int64_t newest = unwrap(acks.newest, latest).frame();
    acknowledge_frame(newest);
    for (int bit = 0; bit < protocol::SnapshotAcks::earlier_frames; ++bit) {
        if ((acks.earlier >> bit & 1) != 0) acknowledge_frame(newest - 1 - bit);
    }
}

// Only frames that really carried a thing count, so a false acknowledgement harms none but its sender.
void Replicator::acknowledge_frame(std::int64_t frame) {
    news_.acknowledge(frame);
    std::erase_if(known_, [&](const Known& known) { return known.gone && known.sent.has(frame); });
    for (Known& known : known_) {
        if (known.sent.has(frame)) known.baseline = std::max(known.baseline, frame);
    }
}

}  // namespace shrapnel::server
