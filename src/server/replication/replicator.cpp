#include "server/replication/replicator.hpp"

namespace shrapnel::server {
namespace {

using protocol::ActorDelta;
using protocol::Snapshot;
using Entry = Replicator::Scratch::Entry;

// The end of the events, the counts of the two other lists, and the number of players left out.
constexpr std::size_t count_bits = 1 + 2 * 19 + 25;
// Priority accumulates until an actor is sent. The near ones are in every snapshot for as long as the far
// ones get a turn within this many frames; with less room still, all slow down together and none starves.
constexpr std::int32_t near_weight = 8;
constexpr std::int32_t top_priority = 1 << 20;

// Calls `visit(entry, previous)` for the `count` of best rank, in order of id.
template <typename Visit>
void each_chosen(std::vector<Entry>& due, std::size_t count, const Visit& visit) {
    protocol::ActorHead previous;
    for (Entry& entry : due) {
        if (entry.rank >= count) continue;
        visit(entry, previous);
        previous = entry.head;
    }
}

// What an entry costs depends on the one before it.
std::size_t cost_of(std::vector<Entry>& due, std::size_t count) {
    net::BitCounter heads;
    std::size_t changes = 0;
    each_chosen(due, count, [&](Entry& entry, const protocol::ActorHead& previous) {
        entry.head.serialize(heads, previous);
        changes += entry.change.bit_count();
    });
    return heads.bit_count() + changes;
}

}  // namespace

Replicator::Replicator(game::ActorId viewer) : viewer_{viewer}, news_{viewer} {
    known_.reserve(2 * std::size_t{crowd});
}

// The circle narrows at once and widens slowly, so that those at its edge do not flicker.
void Replicator::select_players(const Frames& frames, std::int32_t most_players, Selection& selection) {
    const Frame& frame = frames.latest();
    const std::span<const Point> places = frames.positions();

    const std::size_t own = frame.find(viewer_) ? frame.places[index_of(viewer_)] - 1 : places.size();
    selection.make_room(places.size());
    // Counting a crowd is most of the work, and the number can wait.
    const bool recounts = area_.radius_squared == Area::whole || (frame_ + index_of(viewer_)) % 16 == 0;
    for (int tries = 3;; --tries) {
        const Area area = area_;
        const Area kept{area.centre, std::min(area.radius_squared * 5 / 4, Area::whole)};
        const bool counts_all = recounts && tries == 3;
        std::int32_t in_area = 0;
        std::int32_t in_circle = 0;
        frames.player_grid().each(counts_all ? Area{area.centre}.box() : kept.box(), [&](std::size_t item) {
            const std::int32_t distance = item == own ? INT32_MAX : area.distance_squared(places[item]);
            in_area += static_cast<int>(distance <= Area::whole);
            in_circle += static_cast<int>(distance <= area.radius_squared);
            selection.add(item, distance <= kept.radius_squared);
        });
        players_in_area_ = counts_all ? in_area : std::max(in_area, players_in_area_);
        if (in_circle <= most_players) {
            const bool roomy = in_circle < most_players * 3 / 4;
            area_.radius_squared =
                std::min(area.radius_squared + (roomy ? area.radius_squared / 16 + 16 : 0), Area::whole);
            if (players_in_area_ <= most_players) area_.radius_squared = Area::whole;
            return;
        }
        area_.radius_squared =
            static_cast<std::int32_t>(std::int64_t{area.radius_squared} * most_players * 7 / 8 / in_circle);
        if (tries == 0 || in_circle < 2 * most_players) return;
        selection.take_each([](std::size_t) {});
    }
}

void Replicator::observe(const Frames& frames, Point centre, std::int32_t most_players, Scratch& scratch) {
    const Frame& frame = frames.latest();
    const auto elapsed = static_cast<std::int32_t>(std::min<std::int64_t>(frame.tick.frame() - frame_, 64));
    frame_ = frame.tick.frame();
    acknowledged_.grow_older(elapsed);
    area_.centre = centre;
    select_players(frames, most_players, scratch.selection);
    const Area whole_area{centre};
    frames.other_grid().each(whole_area.box(), [&](std::size_t item) {
        const std::size_t place = frames.player_count() + item;
        scratch.selection.add(place, whole_area.contains(frames.positions()[place]));
    });

    std::vector<Known>& next = scratch.known;
    next.clear();
    auto old = known_.begin();
    // Only frames that really carried a thing count, so a false acknowledgement harms none but its sender. On
    // a change, acknowledgements of what was sent before must not count for what is true now.
    const auto lose = [&](Known known) {
        known.sent.grow_older(elapsed);
        if (!known.gone) {
            next.push_back({.id = known.id, .gone = true});
        } else if ((known.sent & acknowledged_).empty()) {
            next.push_back(known);
        }
    };
    scratch.selection.take_each([&](std::size_t place) {
        const auto& [id, state, changed] = frame.actors[place];
        while (old != known_.end() && old->id < id) lose(*old++);
        const bool was_known = old != known_.end() && old->id == id && !old->gone;
        const std::int32_t distance = area_.distance_squared(state.position);
        if (!was_known && is_player(id) && distance > area_.radius_squared) return;
        Known& known = next.emplace_back(was_known ? *old : Known{id});
        if (old != known_.end() && old->id == id) ++old;

        known.sent.grow_older(elapsed);
        const FrameSet arrived = known.sent & acknowledged_;
        known.baseline_age =
            std::min(known.baseline_age + elapsed, arrived.empty() ? Known::never : arrived.youngest());
        known.place = static_cast<std::uint16_t>(place);
        // Players matter more than enemies at the same distance.
        known.distance = is_player(id) ? distance : 64 * distance;
        known.moves = is_player(id) || (is_enemy(state.vitals.kind) && state.alive());
        known.due =
            known.moves || known.baseline_age == Known::never || frame_ - known.baseline_age < changed;
    });
    std::for_each(old, known_.end(), lose);
    known_.clear();
    known_.insert(known_.end(), next.begin(), next.end());

    // A crowd's shots would leave no room for the crowd.
    const bool narrowed = area_.radius_squared < Area::whole;
    news_.observe(frames, {centre, narrowed ? area_.radius_squared / 4 : Area::whole}, acknowledged_, elapsed,
                  scratch);
}

// New attacks go first: what can hurt a player must be on their screen before it does. Each part but the
// actors may take only a share of the room that is left, so that none can crowd out the rest.
Replicator::Written Replicator::write(const Frames& frames, protocol::SnapshotHead head, std::size_t bytes,
                                      Scratch& scratch) {
    using enum News::Batch;
    Written written;
    net::BitWriter writer{written.payload.grow(net::max_datagram_bytes)};
    head.serialize(writer);
    std::size_t bits = bytes * 8 - std::min(bytes * 8, writer.bit_count() + count_bits);
    bool complete = true;
    const auto with_share = [&](std::size_t share, const auto& add) {
        bits -= share;
        const auto result = add(share);
        bits += share;
        return result;
    };
    const auto news = [&](News::Batch batch, std::size_t share) {
        return with_share(share,
                          [&](std::size_t& room) { return news_.write(batch, area_.centre, room, writer); });
    };
    complete = news(new_attacks, area_.radius_squared < Area::whole ? bits / 4 : bits * 2 / 3);
    news(other_new, bits / 5);
    std::size_t gone = with_share(bits / 8, [&](std::size_t& room) { return choose_gone(room, complete); });
    news(repeats, bits / 10);
    std::size_t actors = choose_actors(frames, bits, scratch);
    written.wanted_more =
        !news(other_new, bits) || !news(repeats, bits) || !complete || actors != scratch.due.size();
    writer.more(false);

    writer.count(gone, Snapshot::max_entries);
    for (auto known = known_.begin(); gone > 0; ++known) {
        if (!known->gone) continue;
        protocol::actor_field(writer, known->id);
        known->sent.add();
        --gone;
    }
    std::int32_t left_out = players_in_area_;
    writer.count(actors, Snapshot::max_entries);
    each_chosen(scratch.due, actors, [&](Entry& entry, const protocol::ActorHead& previous) {
        entry.head.serialize(writer, previous);
        writer.append(entry.change);
        entry.known->priority = 0;
        entry.known->sent.add();
        left_out -= is_player(entry.head.id) ? 1 : 0;
    });
    Snapshot::left_out_field(writer, left_out);
    written.payload.shrink_to(writer.byte_count());
    return written;
}

std::size_t Replicator::choose_gone(std::size_t& bits, bool& complete) const {
    std::size_t count = 0;
    for (Known known : known_) {
        if (!known.gone) continue;
        net::BitCounter cost;
        protocol::actor_field(cost, known.id);
        if (cost.bit_count() > bits) {
            complete = false;
            break;
        }
        bits -= cost.bit_count();
        ++count;
    }
    return count;
}

std::size_t Replicator::choose_actors(const Frames& frames, std::size_t& bits, Scratch& scratch) {
    std::vector<Entry>& due = scratch.due;
    due.clear();
    for (Known& known : known_) {
        if (!known.due) continue;
        due.push_back(
            {&known,
             {known.id, known.baseline_age <= ActorDelta::max_baseline_age ? known.baseline_age : 0}});
    }
    const auto code = [&](Entry& entry) {
        const Known& known = *entry.known;
        if (entry.head.baseline_age > 0) {
            entry.change = frames.change(known.place, known.baseline_age);
        } else if (entry.change.bit_count() == 0) {
            diff(known.id, 0, {area_.centre}, frames.latest().actors[known.place].state)
                .serialize_change(entry.change);
        }
    };
    if (area_.radius_squared == Area::whole && due.size() <= Snapshot::max_entries) {
        std::ranges::for_each(due, code);
        if (const std::size_t cost = cost_of(due, due.size()); cost <= bits) {
            bits -= cost;
            return due.size();
        }
    }
    // On a thin line the nearest must leave room for the rest.
    rank_by_priority(scratch, std::min(nearest_count, bits / 80));

    // Those that could not fit with the shortest of heads are not coded at all.
    std::size_t hopeful = 0;
    for (std::size_t least = 0; least <= bits && hopeful < std::min(due.size(), Snapshot::max_entries);
         ++hopeful) {
        Entry& entry = due[scratch.order[hopeful] & 0xffff];
        code(entry);
        least += 2 + entry.change.bit_count();
    }
    std::erase_if(due, [&](const Entry& entry) { return entry.rank >= hopeful; });

    std::size_t fitting = 0;
    std::size_t cost = 0;
    for (std::size_t too_many = hopeful + 1; too_many - fitting > 1;) {
        const std::size_t middle = (fitting + too_many) / 2;
        const std::size_t middle_cost = cost_of(due, middle);
        (middle_cost <= bits ? fitting : too_many) = middle;
        if (middle_cost <= bits) cost = middle_cost;
    }
    bits -= cost;
    return fitting;
}

// Each is sorted as one number, with its place in `due` as the low 16 bits.
void Replicator::rank_by_priority(Scratch& scratch, std::size_t certain) {
    std::vector<Entry>& due = scratch.due;
    std::vector<std::uint64_t>& order = scratch.order;
    const auto known_of = [&](std::uint64_t key) -> Known& { return *due[key & 0xffff].known; };
    order.clear();
    for (std::size_t index = 0; index < due.size(); ++index)
        order.push_back(std::uint64_t{static_cast<std::uint32_t>(due[index].known->distance)} << 16 | index);
    std::ranges::sort(order);
    std::size_t movers = 0;
    for (std::uint64_t& key : order) {
        Known& known = known_of(key);
        known.priority = std::min(known.priority + (movers < near_count ? near_weight : 1), top_priority - 1);
        const bool first = known.moves && movers < certain;
        key |= std::uint64_t{static_cast<std::uint32_t>(first ? 0 : top_priority - known.priority)} << 43;
        movers += known.moves ? 1 : 0;
    }
    std::ranges::sort(order);
    for (std::size_t rank = 0; rank < order.size(); ++rank) due[order[rank] & 0xffff].rank = rank;
}

void Replicator::acknowledge(const protocol::SnapshotAcks& acks) {
    const std::int64_t age = frame_ - unwrap(acks.newest, Tick::of_frame(frame_)).frame();
    acknowledged_.add(age);
    for (int bit = 0; bit < protocol::SnapshotAcks::earlier_frames; ++bit) {
        if ((acks.earlier >> bit & 1) != 0) acknowledged_.add(age + 1 + bit);
    }
}

}  // namespace shrapnel::server
