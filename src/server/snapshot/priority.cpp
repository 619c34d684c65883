#include "server/snapshot/priority.hpp"

#include "engine/state/radix_sort.hpp"

namespace shrapnel::server {
namespace {

// A near actor gains this much priority in a snapshot, and a far one gains 1. So the near ones are in every
// snapshot for as long as each far one gets a turn within this many snapshots. Beyond that, all slow down.
constexpr std::int32_t near_gain = 8;
constexpr std::int32_t max_priority = UINT16_MAX;
// A small snapshot guarantees one actor a place for each so many bits, to leave space for the others.
constexpr std::size_t bits_per_guaranteed_actor = 80;

net::BitWord code_head(protocol::ActorHead head, const protocol::ActorHead& previous) {
    net::BitString bits;
    head.serialize(bits, previous);
    return bits.last_word();
}

// The leading bits of a float order as the number does. Those that are kept here tell apart distances that
// differ by a thousandth. Only 14 of them can differ, so they take one pass less to sort than the whole
// number.
std::uint32_t sort_key_of(std::int32_t squared_distance) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(squared_distance + 2)) >> 14;
}

}  // namespace

Priority::Priority() : candidates_(game::max_actors + 2) {
    order_.reserve(game::max_actors);
    spare_.reserve(game::max_actors);
}

// The actors cannot simply be added until the snapshot is full. They are written in order of id, each head
// coded against the one before, so an actor's size depends on which others are chosen. Instead all are
// listed, which outside a crowd usually fits. If it does not, the least urgent are left out one by one.
bool Priority::choose(const SnapshotHistory& history, Point viewer, std::span<ActorBaseline> actors,
                      std::size_t& bits, std::vector<protocol::PrecodedDelta>& chosen) {
    std::size_t size = list_candidates(history, viewer, actors);
    std::size_t kept = count_;
    const auto fits = [&] { return size <= bits && kept <= protocol::Snapshot::max_entries; };
    if (!fits()) rank(std::min(always_sent, bits / bits_per_guaranteed_actor));
    while (!fits()) size -= leave_out(order_[--kept].candidate);

    bits -= size;
    for (std::size_t index = candidates_.front().next; index <= count_; index = candidates_[index].next) {
        const Candidate& candidate = candidates_[index];
        chosen.push_back(candidate.delta);
        candidate.actor->priority = 0;
        candidate.actor->sent.add();
    }
    return kept == count_;
}

// Lists the actors that are due, and returns their size in bits.
[[gnu::flatten]] std::size_t Priority::list_candidates(const SnapshotHistory& history, Point viewer,
                                                       std::span<ActorBaseline> actors) {
    own_changes_.clear();
    own_changes_.reserve(game::max_actors);
    std::size_t size = 0;
    std::uint16_t count = 0;
    protocol::ActorHead previous;
    candidates_.front().next = 1;
    for (ActorBaseline& actor : actors) {
        if (!actor.due()) continue;
        const bool has_baseline = actor.age <= protocol::ActorDelta::max_baseline_age;
        const protocol::ActorHead head{.id = actor.id, .baseline_age = has_baseline ? actor.age : 0};
        ++ages_used_[head.baseline_age];
        // The fields are set one by one. A temporary would be stored in pieces and loaded whole, which stalls
        // the CPU for longer than all the rest takes.
        Candidate& candidate = candidates_[++count];
        candidate.actor = &actor;
        candidate.previous = static_cast<std::uint16_t>(count - 1);
        candidate.next = static_cast<std::uint16_t>(count + 1);
        protocol::PrecodedDelta& delta = candidate.delta;
        delta.id = head.id;
        delta.baseline_age = head.baseline_age;
        delta.head = code_head(head, previous);
        delta.short_change = history.ready_change(actor.index, head.baseline_age);
        delta.long_change = nullptr;
        if (delta.short_change.bit_count() == 0) code_change(history, viewer, candidate);
        size += delta.head.bit_count() + delta.change_bits();
        previous = head;
    }
    count_ = count;
    return size;
}

// `own_changes_` has capacity for every actor, so its elements do not move.
[[gnu::noinline]] void Priority::code_change(const SnapshotHistory& history, Point viewer,
                                             Candidate& candidate) {
    protocol::PrecodedDelta& delta = candidate.delta;
    net::BitString& bits = own_changes_.emplace_back();
    history.code_change(candidate.actor->index, delta.baseline_age, viewer, bits);
    delta.long_change = &bits;
}

// Adds this snapshot's priority to each candidate, and ranks them by the sum, then by distance, then by id.
// The `guaranteed` nearest moving actors rank first whatever their priority.
void Priority::rank(std::size_t guaranteed) {
    const auto key_of = [](const Ranked& ranked) { return ranked.key; };
    order_.resize(count_);
    for (std::uint32_t index = 1; index <= count_; ++index)
        order_[index - 1] = {sort_key_of(candidates_[index].actor->distance), index};
    radix_sort(order_, spare_, key_of);

    std::size_t nearer_movers = 0;
    std::uint32_t highest = 0;
    for (Ranked& ranked : order_) {
        ActorBaseline& actor = *candidates_[ranked.candidate].actor;
        const std::int32_t gain = nearer_movers < near_count ? near_gain : 1;
        actor.priority = static_cast<std::uint16_t>(std::min(actor.priority + gain, max_priority));
        highest = std::max<std::uint32_t>(highest, actor.priority);
        ranked.key = actor.moves() && nearer_movers < guaranteed ? UINT32_MAX : actor.priority;
        nearer_movers += actor.moves() ? 1 : 0;
    }
    // The keys are kept small, so that the sort takes one pass.
    for (Ranked& ranked : order_) ranked.key = highest + 1 - std::min(ranked.key, highest + 1);
    radix_sort(order_, spare_, key_of);
}

// Takes a candidate out of the list, and returns how many bits that saves. The head of the next one is then
// coded against another, and may grow, but by less than is saved.
[[gnu::flatten]] std::size_t Priority::leave_out(std::size_t candidate) {
    const Candidate& removed = candidates_[candidate];
    Candidate& previous = candidates_[removed.previous];
    Candidate& next = candidates_[removed.next];
    previous.next = removed.next;
    next.previous = removed.previous;
    const std::size_t saved = removed.delta.head.bit_count() + removed.delta.change_bits();
    if (removed.next > count_) return saved;
    const net::BitWord old_head = std::exchange(next.delta.head, code_head(next.delta, previous.delta));
    return saved + old_head.bit_count() - next.delta.head.bit_count();
}

}  // namespace shrapnel::server
