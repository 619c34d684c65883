#include "server/replication/news.hpp"

#include "net/bit_stream.hpp"

namespace shrapnel::server {
namespace {

using protocol::ShotReference;

constexpr std::int64_t lifetime = ticks_per_second;
constexpr std::size_t max_items = 512;

protocol::Event event_of(const game::Attack& attack, Tick tick, Point viewer) {
    return {protocol::AttackEvent{ShotReference::of(attack.id, tick), attack.weapon, attack.origin - viewer,
                                  attack.direction}};
}

protocol::Event event_of(const Stamped<game::Hit>& hit, Tick tick, Point /*viewer*/) {
    return {protocol::HitEvent{ShotReference::of(hit.event.shot, tick), hit.event.pellet, hit.event.victim,
                               static_cast<std::int32_t>(tick - hit.tick)}};
}

protocol::Event event_of(const game::CalledOff& called_off, Tick tick, Point /*viewer*/) {
    return {protocol::CallOffEvent{ShotReference::of(called_off.shot, tick), called_off.pellet}};
}

}  // namespace

bool News::note(Tick tick, const What& what) {
    if (items_.size() >= max_items) return false;
    items_.push_back({tick, what});
    return true;
}

void News::observe(const Frame& frame, Point centre) {
    std::erase_if(items_, [&](const Item& item) { return frame.tick - item.noted > lifetime; });
    const auto was_told = [&](const game::ShotId& shot) { return std::ranges::binary_search(told_, shot); };
    for (const game::CalledOff& called_off : frame.called_off) {
        if (was_told(called_off.shot)) note(frame.tick, called_off);
    }

    next_told_.clear();
    for (const auto& [attack, low, high] : frame.volleys) {
        // The client has predicted its own, except for ricochets.
        if (attack.id.owner == viewer_ && attack.id.serial == 0) continue;
        const Point nearest{std::clamp(centre.x, low.x, high.x), std::clamp(centre.y, low.y, high.y)};
        if (was_told(attack.id) || (protocol::in_interest(centre, nearest) && note(frame.tick, attack)))
            next_told_.push_back(attack.id);
    }
    std::swap(told_, next_told_);

    for (const auto& hit : frame.hits) {
        const bool involved = hit.event.shot.owner == viewer_ || hit.event.victim == viewer_;
        if (involved || protocol::in_interest(centre, hit.event.position)) note(frame.tick, hit);
    }
}

// Of the repeats, those that have waited longest go first.
bool News::add(Batch batch, Tick tick, std::size_t& bits, protocol::Snapshot& snapshot) {
    chosen_.clear();
    for (Item& item : items_) {
        const Batch fresh =
            std::holds_alternative<game::Attack>(item.what) ? Batch::new_attacks : Batch::other_new;
        if ((item.sent.never() ? fresh : Batch::repeats) == batch && !item.sent.has(tick.frame()))
            chosen_.push_back(&item);
    }
    std::ranges::sort(chosen_, {}, [](const Item* item) { return std::pair{item->sent.last(), item}; });
    for (Item* item : chosen_) {
        const protocol::Event event =
            std::visit([&](const auto& what) { return event_of(what, tick, snapshot.viewer()); }, item->what);
        if (!spend(bits, net::bit_size(event))) return false;
        snapshot.events.push_back(event);
        item->sent.add(tick.frame());
    }
    return true;
}

void News::acknowledge(std::int64_t frame) {
    std::erase_if(items_, [&](const Item& item) { return item.sent.has(frame); });
}

}  // namespace shrapnel::server
