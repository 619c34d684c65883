#include "server/snapshot/priority.hpp"

namespace shrapnel::server {
namespace {

// A near actor gains this much priority in a snapshot, and a far one gains 1. So the near ones are in every
// snapshot for as long as each far one gets a turn within this many snapshots. Beyond that, all slow down.
constexpr std::int32_t near_gain = 8;
// A small snapshot guarantees one actor a place for each so many bits, to leave space for the others.
constexpr std::size_t bits_per_guaranteed_actor = 80;
constexpr std::size_t min_head_bits = 2;

}  // namespace

// Without a baseline, the position is coded relative to the viewer, so it cannot be shared between clients.
void Priority::Candidate::code_change(const SnapshotHistory& history, Point viewer) {
    if (head.baseline_age > 0) {
        change = history.change(actor->index, head.baseline_age);
    } else if (change.bit_count() == 0) {
        diff(head.id, 0, {viewer}, history.latest().actors[actor->index].state).serialize_change(change);
    }
}

bool Priority::choose(const SnapshotHistory& history, const InterestArea& area,
                      std::span<ActorBaseline> actors, std::size_t& bits,
                      std::vector<protocol::PrecodedDelta>& chosen) {
    candidates_.clear();
    for (ActorBaseline& actor : actors) {
        if (!actor.due) continue;
        const bool has_baseline = actor.age <= protocol::ActorDelta::max_baseline_age;
        candidates_.push_back(
            {.actor = &actor, .head = {.id = actor.id, .baseline_age = has_baseline ? actor.age : 0}});
    }

    // Outside a crowd everything usually fits, and nothing needs to be ranked.
    Choice choice{.count = candidates_.size(), .bits = SIZE_MAX};
    if (!area.narrowed() && choice.count <= protocol::Snapshot::max_entries) {
        for (Candidate& candidate : candidates_) candidate.code_change(history, area.centre);
        choice.bits = bits_of_best(choice.count);
    }
    if (choice.bits > bits) choice = choose_by_rank(history, area.centre, bits);

    bits -= choice.bits;
    for (const Candidate& candidate : candidates_) {
        if (candidate.rank >= choice.count) continue;
        chosen.push_back({candidate.head, &candidate.change});
        candidate.actor->priority = 0;
        candidate.actor->sent.add();
    }
    return choice.count == candidates_.size();
}

// Finds how many of the most urgent candidates fit in `bits`.
//
// They cannot simply be added until the snapshot is full. Actors are written in order of id, each head coded
// against the one before, so an actor's size depends on which others are chosen. The count is therefore found
// by bisection, which measures about seven trial lists. Before that, the candidates that would not fit even
// with the shortest heads are dropped, so that most of a crowd is never coded.
Priority::Choice Priority::choose_by_rank(const SnapshotHistory& history, Point viewer, std::size_t bits) {
    rank(std::min(always_sent, bits / bits_per_guaranteed_actor));

    const std::size_t most = std::min(candidates_.size(), protocol::Snapshot::max_entries);
    std::size_t possible = 0;
    for (std::size_t least_bits = 0; least_bits <= bits && possible < most; ++possible) {
        Candidate& candidate = candidates_[order_[possible].candidate()];
        candidate.code_change(history, viewer);
        least_bits += min_head_bits + candidate.change.bit_count();
    }
    std::erase_if(candidates_, [&](const Candidate& candidate) { return candidate.rank >= possible; });

    Choice fitting;
    for (std::size_t too_many = possible + 1; too_many - fitting.count > 1;) {
        const std::size_t middle = (fitting.count + too_many) / 2;
        if (const std::size_t size = bits_of_best(middle); size <= bits) {
            fitting = {.count = middle, .bits = size};
        } else {
            too_many = middle;
        }
    }
    return fitting;
}

// Adds this snapshot's priority to each candidate, and ranks them by the sum. The `guaranteed` nearest moving
// actors rank first whatever their priority.
void Priority::rank(std::size_t guaranteed) {
    order_.clear();
    for (std::size_t index = 0; index < candidates_.size(); ++index)
        order_.emplace_back(candidates_[index].actor->distance, index);
    std::ranges::sort(order_, std::less{});

    std::size_t nearer_movers = 0;
    for (SortKey& key : order_) {
        ActorBaseline& actor = *candidates_[key.candidate()].actor;
        const std::int32_t gain = nearer_movers < near_count ? near_gain : 1;
        actor.priority = std::min(actor.priority + gain, SortKey::max_urgency - 1);
        const bool goes_first = actor.moves && nearer_movers < guaranteed;
        key.set_urgency(goes_first ? SortKey::max_urgency : actor.priority);
        nearer_movers += actor.moves ? 1 : 0;
    }
    std::ranges::sort(order_, std::less{});
    for (std::size_t rank = 0; rank < order_.size(); ++rank)
        candidates_[order_[rank].candidate()].rank = rank;
}

// The size of a list of the `count` candidates of best rank.
std::size_t Priority::bits_of_best(std::size_t count) {
    net::BitCounter heads;
    std::size_t changes = 0;
    protocol::ActorHead previous;
    for (Candidate& candidate : candidates_) {
        if (candidate.rank >= count) continue;
        candidate.head.serialize(heads, previous);
        changes += candidate.change.bit_count();
        previous = candidate.head;
    }
    return heads.bit_count() + changes;
}

}  // namespace shrapnel::server
