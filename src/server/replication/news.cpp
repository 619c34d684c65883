#include "server/replication/news.hpp"

namespace shrapnel::server {
namespace {

using protocol::ShotReference;

constexpr std::int32_t lifetime = 20;  // In frames.
constexpr std::size_t max_items = 512;

}  // namespace

News::News(game::ActorId viewer) : viewer_{viewer} {
    items_.reserve(max_items / 2);
    told_.reserve(max_items / 2);
}

bool News::note(const protocol::Event& event) {
    if (items_.size() >= max_items) return false;
    items_.push_back({event});
    return true;
}

void News::observe(const Frames& frames, const Area& area, FrameSet acknowledged, std::int64_t elapsed,
                   Scratch& scratch) {
    Selection& selection = scratch.selection;
    for (Item& item : items_) {
        item.age += static_cast<std::int32_t>(elapsed);
        item.sent.grow_older(elapsed);
    }
    std::erase_if(
        items_, [&](const Item& item) { return item.age > lifetime || !(item.sent & acknowledged).empty(); });

    const Happenings& happenings = frames.happenings();
    const Tick tick = frames.latest().tick;
    for (const game::AttackCancelled& off : happenings.cancelled) {
        if (std::ranges::binary_search(told_, key_of(off.shot)))
            note({protocol::AttackCancelledEvent{ShotReference::of(off.shot, tick), off.pellet}});
    }
    observe_attacks(happenings, tick, area, scratch);

    selection.make_room(happenings.hits.size());
    happenings.hit_grid.each(area.box(), [&](std::size_t item) {
        const game::Hit& hit = happenings.hits[item].event;
        selection.add(item,
                      hit.shot.owner == viewer_ || hit.victim == viewer_ || area.contains(hit.position));
    });
    selection.take_each([&](std::size_t item) {
        const auto& [when, hit] = happenings.hits[item];
        note({protocol::HitEvent{ShotReference::of(hit.shot, tick), hit.pellet, hit.victim,
                                 static_cast<std::int32_t>(tick - when)}});
    });
}

void News::observe_attacks(const Happenings& happenings, Tick tick, const Area& area, Scratch& scratch) {
    auto& [selection, keys] = scratch;
    selection.make_room(happenings.volleys.size());
    happenings.volley_grid.each(area.box(), [&](std::size_t item) {
        scratch.selection.add(item, area.contains(happenings.volley_boxes[item].nearest_to(area.centre)));
    });
    keys.clear();
    keys.reserve(max_items);
    auto old = told_.begin();
    selection.take_each([&](std::size_t item) {
        const std::uint64_t key = happenings.volley_keys[item];
        while (old != told_.end() && *old < key) ++old;
        if (old != told_.end() && *old == key) {
            ++old;
        } else if (!note_attack(happenings.volleys[item].attack, tick)) {
            return;
        }
        scratch.keys.push_back(key);
    });
    told_.clear();
    told_.insert(told_.end(), keys.begin(), keys.end());
}

// The client has predicted its own, except for ricochets.
bool News::note_attack(const game::Attack& attack, Tick tick) {
    return (attack.id.owner == viewer_ && attack.id.serial == 0) ||
           note({protocol::AttackEvent{ShotReference::of(attack.id, tick), attack.weapon, attack.origin,
                                       attack.direction}});
}

bool News::write(Item& item, Point viewer, std::size_t& bits, net::BitWriter& writer) {
    protocol::Event event = item.event;
    const std::int32_t ticks = item.age * ticks_per_frame;
    std::visit([&](auto& content) { content.shot.fired_ago += ticks; }, event.content);
    if (auto* attack = std::get_if<protocol::AttackEvent>(&event.content))
        attack->offset = attack->offset - viewer;
    if (auto* hit = std::get_if<protocol::HitEvent>(&event.content)) hit->hit_ago += ticks;

    net::BitString coded;
    coded.more(true);
    event.serialize(coded);
    if (coded.bit_count() > bits) return false;
    bits -= coded.bit_count();
    writer.append(coded);
    item.sent.add();
    return true;
}

// Of the repeats, those that have waited longest go first.
bool News::write(Batch batch, Point viewer, std::size_t& bits, net::BitWriter& writer) {
    if (batch != Batch::repeats) {
        for (Item& item : items_) {
            const bool is_attack = std::holds_alternative<protocol::AttackEvent>(item.event.content);
            if (item.sent.empty() && is_attack == (batch == Batch::new_attacks) &&
                !write(item, viewer, bits, writer))
                return false;
        }
        return true;
    }
    std::uint32_t waits = 0;
    for (const Item& item : items_) waits |= item.sent.empty() ? 0 : 1U << item.sent.youngest();
    for (int wait = lifetime; wait > 0; --wait) {
        if ((waits >> wait & 1) == 0) continue;
        for (Item& item : items_) {
            if (item.sent.youngest() == wait && !write(item, viewer, bits, writer)) return false;
        }
    }
    return true;
}

}  // namespace shrapnel::server
