#include "server/snapshot/event_replicator.hpp"

namespace shrapnel::server {
namespace {

using protocol::ShotReference;

constexpr std::int32_t event_lifetime = 20;  // In frames.

}  // namespace

EventReplicator::EventReplicator(game::ActorId viewer) : viewer_{viewer} {
    pending_.reserve(max_pending / 2);
    known_attacks_.reserve(max_pending / 2);
}

void EventReplicator::observe(const SnapshotHistory& history, const InterestArea& area,
                              Baselines::Progress progress, Scratch& scratch) {
    for (Pending& pending : pending_) {
        pending.age += progress.frames_passed;
        pending.sent.grow_older(progress.frames_passed);
    }
    std::erase_if(pending_, [&](const Pending& pending) {
        return pending.age > event_lifetime || !(pending.sent & progress.acknowledged).empty();
    });

    const FrameEvents& events = history.events();
    const Tick tick = history.latest().tick;
    for (const game::AttackCancelled& cancelled : events.cancelled) {
        if (std::ranges::binary_search(known_attacks_, key_of(cancelled.shot)))
            queue({protocol::AttackCancelledEvent{.shot = ShotReference::of(cancelled.shot, tick),
                                                  .pellet = cancelled.pellet}});
    }
    observe_attacks(events, tick, area, scratch);
    observe_hits(events, tick, area, scratch.selection);
}

// Queues each attack once, in the frame in which it reaches the area. The client then flies its pellets by
// itself. The attacks in the area and those already known are both sorted, so one pass compares them.
void EventReplicator::observe_attacks(const FrameEvents& events, Tick tick, const InterestArea& area,
                                      Scratch& scratch) {
    Selection& in_area = scratch.selection;
    in_area.set_size(events.attacks.size());
    events.attack_grid.each(area.bounds(), [&](std::size_t item) {
        in_area.add(item, area.contains(events.attack_boxes[item].nearest_to(area.centre)));
    });

    std::vector<std::uint64_t>& now_known = scratch.attack_keys;
    now_known.clear();
    now_known.reserve(max_pending);
    auto old = known_attacks_.begin();
    in_area.take_each([&](std::size_t item) {
        const std::uint64_t key = events.attack_keys[item];
        while (old != known_attacks_.end() && *old < key) ++old;
        const bool was_known = old != known_attacks_.end() && *old == key;
        if (was_known) ++old;
        if (was_known || queue_attack(events.attacks[item].attack, tick)) now_known.push_back(key);
    });
    known_attacks_.clear();
    known_attacks_.insert(known_attacks_.end(), now_known.begin(), now_known.end());
}

void EventReplicator::observe_hits(const FrameEvents& events, Tick tick, const InterestArea& area,
                                   Selection& selection) {
    selection.set_size(events.hits.size());
    events.hit_grid.each(area.bounds(), [&](std::size_t item) {
        const game::Hit& hit = events.hits[item].event;
        selection.add(item,
                      hit.shot.owner == viewer_ || hit.victim == viewer_ || area.contains(hit.position));
    });
    selection.take_each([&](std::size_t item) {
        const auto& [when, hit] = events.hits[item];
        queue({protocol::HitEvent{.shot = ShotReference::of(hit.shot, tick),
                                  .pellet = hit.pellet,
                                  .victim = hit.victim,
                                  .hit_ago = static_cast<std::int32_t>(tick - when)}});
    });
}

// Returns false if the queue is full.
bool EventReplicator::queue(const protocol::Event& event) {
    if (pending_.size() >= max_pending) return false;
    pending_.push_back({.event = event});
    return true;
}

// A client predicts its own attacks, so they are not sent to it. It cannot predict those with a serial
// number.
bool EventReplicator::queue_attack(const game::Attack& attack, Tick tick) {
    const bool predicted = attack.id.owner == viewer_ && attack.id.serial == 0;
    return predicted || queue({protocol::AttackEvent{.shot = ShotReference::of(attack.id, tick),
                                                     .weapon = attack.weapon,
                                                     .offset = attack.origin,
                                                     .direction = attack.direction,
                                                     .traits = attack.traits}});
}

bool EventReplicator::write(Batch batch, Point viewer, std::size_t& bits,
                            std::vector<protocol::PrecodedEvent>& events) {
    if (batch == Batch::repeats) return write_repeats(viewer, bits, events);
    for (Pending& pending : pending_) {
        const bool is_attack = std::holds_alternative<protocol::AttackEvent>(pending.event.content);
        const bool in_batch = pending.sent.empty() && is_attack == (batch == Batch::new_attacks);
        if (in_batch && !pending.write(viewer, bits, events)) return false;
    }
    return true;
}

// The events that were last sent longest ago go first. Those that are already in this snapshot are skipped.
bool EventReplicator::write_repeats(Point viewer, std::size_t& bits,
                                    std::vector<protocol::PrecodedEvent>& events) {
    std::uint32_t waits = 0;  // Bit n is set if some event was last sent n frames ago.
    for (const Pending& pending : pending_) waits |= pending.sent.empty() ? 0 : 1U << pending.sent.youngest();
    for (int wait = event_lifetime; wait > 0; --wait) {
        if ((waits >> wait & 1) == 0) continue;
        for (Pending& pending : pending_) {
            if (pending.sent.youngest() == wait && !pending.write(viewer, bits, events)) return false;
        }
    }
    return true;
}

// Codes the event relative to this snapshot's tick and viewer. Returns false if it does not fit.
bool EventReplicator::Pending::write(Point viewer, std::size_t& bits,
                                     std::vector<protocol::PrecodedEvent>& events) {
    protocol::Event relative = event;
    const std::int32_t ticks = age * ticks_per_frame;
    std::visit([&](auto& content) { content.shot.fired_ago += ticks; }, relative.content);
    if (auto* attack = std::get_if<protocol::AttackEvent>(&relative.content))
        attack->offset = attack->offset - viewer;
    if (auto* hit = std::get_if<protocol::HitEvent>(&relative.content)) hit->hit_ago += ticks;

    net::BitString& coded = events.emplace_back().bits;
    relative.serialize(coded);
    const std::size_t size = protocol::Snapshot::bits_before_event + coded.bit_count();
    if (size > bits) {
        events.pop_back();
        return false;
    }
    bits -= size;
    sent.add();
    return true;
}

}  // namespace shrapnel::server
