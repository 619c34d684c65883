#include "server/replicator.hpp"

#include <algorithm>
#include <cstdlib>

#include "net/bit_stream.hpp"

namespace shrapnel::server {
namespace {

using protocol::ActorDelta;
using protocol::in_interest;
using protocol::Snapshot;

constexpr std::int64_t news_lifetime = ticks_per_second;
constexpr std::size_t max_news = 256;
// The counts of the three lists and of those left out, beyond the one bit each takes when zero.
constexpr std::size_t count_bits = 3 * 18 + 24;

// It accumulates until the actor is sent, so the near come often and the far are never starved.
std::int32_t urgency(Point offset) {
    return 4096 / (64 + std::max(std::abs(offset.x), std::abs(offset.y)));
}

bool take(std::size_t& bits, std::size_t cost) {
    if (cost > bits) return false;
    bits -= cost;
    return true;
}

protocol::Event event_of(const Flight& flight, Tick tick, Point viewer) {
    const game::ShotId& shot = flight.bullet.id;
    return {protocol::ShotEvent{shot.owner, static_cast<std::int32_t>(tick - shot.fired), flight.flown,
                                flight.start - viewer, flight.bullet.direction}};
}

protocol::Event event_of(const Stamped<game::Hit>& hit, Tick tick, Point /*viewer*/) {
    const game::ShotId& shot = hit.event.shot;
    return {protocol::HitEvent{shot.owner, static_cast<std::int32_t>(tick - shot.fired), hit.event.victim,
                               static_cast<std::int32_t>(tick - hit.tick)}};
}

std::size_t cost_after(const ActorDelta& previous, ActorDelta delta) {
    net::BitWriter counter;
    delta.serialize(counter, previous);
    return counter.bit_count();
}

// Inserts in order of id if it fits. That also changes what the entry after it costs.
bool insert(std::vector<ActorDelta>& list, const ActorDelta& delta, std::size_t& bits) {
    const auto next = std::ranges::lower_bound(list, delta.id, {}, &ActorDelta::id);
    const ActorDelta previous = next == list.begin() ? ActorDelta{} : *std::prev(next);
    std::size_t cost = cost_after(previous, delta);
    if (next != list.end()) cost = cost + cost_after(delta, *next) - cost_after(previous, *next);
    if (list.size() == Snapshot::max_entries || !take(bits, cost)) return false;
    list.insert(next, delta);
    return true;
}

}  // namespace

void Replicator::SentIn::add(std::int64_t frame) {
    frames_ = (frame - last_ < 32 ? frames_ << (frame - last_) : 0) | 1;
    last_ = frame;
}

bool Replicator::SentIn::has(std::int64_t frame) const {
    return frame <= last_ && last_ - frame < 32 && (frames_ >> (last_ - frame) & 1) != 0;
}

void Replicator::observe(const Frame& frame) {
    const Point centre = frame.find(viewer_)->position;
    observe_actors(frame, centre);
    observe_events(frame, centre);
    last_centre_ = centre;
}

void Replicator::observe_actors(const Frame& frame, Point centre) {
    next_known_.clear();
    auto old = known_.begin();
    for (std::size_t index = 0; index < frame.actors.size(); ++index) {
        const auto id = static_cast<game::ActorId>(index);
        const auto& state = frame.actors[index];
        const bool visible = state && id != viewer_ && in_interest(centre, state->position);
        const bool was_known = old != known_.end() && old->id == id;
        if (!visible && !was_known) continue;
        Known known = was_known ? *old++ : Known{id};
        // On a change, acknowledgements of what was sent before must not count for what is true now.
        if (known.gone == visible) known = {id, !visible};
        if (visible) known.priority += urgency(state->position - centre);
        next_known_.push_back(known);
    }
    std::swap(known_, next_known_);
}

void Replicator::observe_events(const Frame& frame, Point centre) {
    std::erase_if(news_, [&](const News& news) { return frame.tick - news.noted > news_lifetime; });
    for (const Flight& flight : frame.flights) {
        if (flight.bullet.id.owner == viewer_ || news_.size() == max_news) continue;
        const bool inside = in_interest(centre, flight.start);
        // A bullet's start is where its last frame ended, so both tests ask about the same point.
        const bool told = flight.flown > 0 && last_centre_ && in_interest(*last_centre_, flight.start);
        if (flight.flown == 0 && inside) {
            news_.push_back({frame.tick, flight, {}});
        } else if (!told && in_interest(centre, flight.end)) {
            const auto flown = static_cast<std::int32_t>(frame.tick - flight.bullet.id.fired + 1);
            news_.push_back({frame.tick, Flight{flight.bullet, flown, flight.end, flight.end}, {}});
        }
    }
    for (const auto& hit : frame.hits) {
        const bool involved = hit.event.shot.owner == viewer_ || hit.event.victim == viewer_;
        if (involved || (news_.size() < max_news && in_interest(centre, hit.event.position))) {
            news_.push_back({frame.tick, hit, {}});
        }
    }
}

// Departures may take an eighth of the room and events half of the rest; actors get all that remains.
bool Replicator::fill(const Frames& frames, std::size_t bytes, Snapshot& snapshot) {
    snapshot.gone.clear();
    snapshot.events.clear();
    snapshot.actors.clear();
    snapshot.left_out = 0;
    std::size_t bits = bytes * 8 - std::min(bytes * 8, net::bit_size(snapshot) + count_bits);
    const auto with_share = [&](std::size_t share, const auto add) {
        bits -= share;
        const bool complete = (this->*add)(frames.latest(), share, snapshot);
        bits += share;
        return complete;
    };
    const bool all_gone = with_share(bits / 8, &Replicator::add_gone);
    const bool all_events = with_share(bits / 2, &Replicator::add_events);
    return !add_actors(frames, bits, snapshot) || !all_gone || !all_events;
}

bool Replicator::add_gone(const Frame& frame, std::size_t& bits, Snapshot& snapshot) {
    for (Known& known : known_) {
        if (!known.gone) continue;
        net::BitWriter counter;
        protocol::actor_field(counter, known.id);
        if (!take(bits, counter.bit_count())) return false;
        snapshot.gone.push_back(known.id);
        known.sent.add(frame.tick.frame());
    }
    return true;
}

// What was never sent goes before repeats.
bool Replicator::add_events(const Frame& frame, std::size_t& bits, Snapshot& snapshot) {
    for (const bool fresh : {true, false}) {
        for (News& news : news_) {
            if (news.sent.never() != fresh || news.sent.has(frame.tick.frame())) continue;
            const protocol::Event event = std::visit(
                [&](const auto& what) { return event_of(what, frame.tick, snapshot.viewer()); }, news.what);
            if (!take(bits, net::bit_size(event))) return false;
            snapshot.events.push_back(event);
            news.sent.add(frame.tick.frame());
        }
    }
    return true;
}

bool Replicator::add_actors(const Frames& frames, std::size_t bits, Snapshot& snapshot) {
    const Frame& frame = frames.latest();
    by_priority_.clear();
    for (Known& known : known_) {
        if (!known.gone) by_priority_.push_back(&known);
    }
    std::ranges::sort(by_priority_, {},
                      [](const Known* known) { return std::pair{-known->priority, known->id}; });

    for (Known* known : by_priority_) {
        const Frame* past = frames.find(known->baseline);
        const auto age = past ? static_cast<std::int32_t>(frame.tick.frame() - known->baseline) : 0;
        const protocol::ActorState baseline =
            past ? *past->find(known->id) : protocol::ActorState{snapshot.viewer()};
        if (!insert(snapshot.actors, diff(known->id, age, baseline, *frame.find(known->id)), bits)) break;
        known->priority = 0;
        known->sent.add(frame.tick.frame());
    }
    snapshot.left_out = static_cast<std::int32_t>(by_priority_.size() - snapshot.actors.size());
    return snapshot.left_out == 0;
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
    std::erase_if(news_, [&](const News& news) { return news.sent.has(frame); });
    std::erase_if(known_, [&](const Known& known) { return known.gone && known.sent.has(frame); });
    for (Known& known : known_) {
        if (known.sent.has(frame)) known.baseline = std::max(known.baseline, frame);
    }
}

}  // namespace shrapnel::server
