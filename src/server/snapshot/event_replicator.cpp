#include "server/snapshot/event_replicator.hpp"

namespace shrapnel::server {
namespace {

constexpr std::int32_t event_lifetime = 20;  // In frames.
constexpr InterestArea empty_area{.centre = {}, .radius_squared = -1};

}  // namespace

EventReplicator::EventReplicator(game::ActorId viewer) : viewer_{viewer}, earlier_area_{empty_area} {
    pending_.reserve(max_pending / 2);
}

// Returns false if the queue is full.
bool EventReplicator::queue(const auto& event) {
    if (pending_.size() >= max_pending) return false;
    pending_.emplace_back().event.content = event;
    return true;
}

void EventReplicator::observe(const FrameEvents& events, const Neighbourhood& nearby,
                              const InterestArea& area, Baselines::Progress progress,
                              SelectionScratch& scratch) {
    drop_finished(progress);
    if (progress.frames_passed != 1) earlier_area_ = empty_area;
    for (const auto& [earlier_path, event] : events.cancelled()) {
        if (earlier_area_.contains(earlier_path.nearest_to(earlier_area_.centre))) queue(event);
    }
    observe_attacks(nearby, area, scratch);
    observe_hits(nearby, area, scratch);
    earlier_area_ = area;
}

void EventReplicator::drop_finished(Baselines::Progress progress) {
    std::erase_if(pending_, [&](const Pending& pending) {
        AckMask sent = pending.sent;
        sent.grow_older(progress.frames_passed);
        return pending.age + progress.frames_passed > event_lifetime ||
               !(sent & progress.acknowledged).empty();
    });
    for (Pending& pending : pending_) {
        pending.age += progress.frames_passed;
        pending.sent.grow_older(progress.frames_passed);
    }
}

// Queues each attack once, in the frame in which it reaches the area. The client then flies its pellets by
// itself. No list of the attacks that it knows is needed: they are those whose path in the frame before
// touched the area of the frame before.
void EventReplicator::observe_attacks(const Neighbourhood& nearby, const InterestArea& area,
                                      SelectionScratch& scratch) {
    const std::span<const ActiveAttack* const> attacks = nearby.attacks();
    const std::span<std::int32_t> now = nearby.attack_paths().measure(area.centre, scratch.distances);
    const std::span<std::int32_t> before =
        nearby.earlier_attack_paths().measure(earlier_area_.centre, scratch.earlier_distances);
    for (std::size_t index = 0; !postponed_.empty() && index < attacks.size(); ++index) {
        if (std::ranges::binary_search(postponed_, attacks[index]->key))
            before[index] = InterestArea::outside;
    }
    postponed_.clear();

    const auto is_new = [now, before, radius = area.radius_squared,
                         earlier_radius = earlier_area_.radius_squared](std::size_t index) {
        return static_cast<int>(now[index] <= radius) & static_cast<int>(before[index] > earlier_radius);
    };
    for (const std::uint32_t index : filter_indexes(attacks.size(), scratch.indexes, is_new)) {
        const ActiveAttack& attack = *attacks[index];
        // A client predicts its own attacks, except those with a serial number.
        const bool predicted = attack.event.shot.owner == viewer_ && attack.event.shot.serial == 0;
        if (!predicted && !queue(attack.event)) postponed_.push_back(attack.key);
    }
}

void EventReplicator::observe_hits(const Neighbourhood& nearby, const InterestArea& area,
                                   SelectionScratch& scratch) {
    const std::span<const RecentHit* const> hits = nearby.hits();
    const std::span<const std::int32_t> distances =
        nearby.hit_places().measure(area.centre, scratch.distances);
    const auto is_wanted = [&](std::size_t index) {
        const protocol::HitEvent& hit = hits[index]->event;
        const bool is_own = hit.shot.owner == viewer_ || hit.victim == viewer_;
        return (is_own ? 0 : distances[index]) <= area.radius_squared;
    };
    for (const std::uint32_t index : filter_indexes(hits.size(), scratch.indexes, is_wanted))
        queue(hits[index]->event);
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
[[gnu::flatten]] bool EventReplicator::Pending::write(Point viewer, std::size_t& bits,
                                                      std::vector<protocol::PrecodedEvent>& events) {
    const std::int32_t ticks = age * ticks_per_frame;
    net::BitString& coded = events.emplace_back().bits;
    protocol::Event relative = event;
    std::visit([&](auto& content) { content.shot.fired_ago += ticks; }, relative.content);
    if (auto* attack = std::get_if<protocol::AttackEvent>(&relative.content))
        attack->offset = attack->offset - viewer;
    if (auto* hit = std::get_if<protocol::HitEvent>(&relative.content)) hit->hit_ago += ticks;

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
