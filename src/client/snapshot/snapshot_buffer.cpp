#include "client/snapshot/snapshot_buffer.hpp"

#include "engine/prefetch.hpp"

namespace shrapnel::client {

using game::ViewTime;
using protocol::ActorState;

bool SnapshotBuffer::apply(Tick tick, const protocol::Snapshot& snapshot) {
    const std::int64_t frame = tick.frame();
    if (received_.find(frame) || newest_ - frame > protocol::SnapshotAcks::earlier_frames) return false;
    decoded_.clear();
    std::size_t place = 0;
    for (const protocol::ActorDelta& delta : snapshot.actors) {
        place = seek(delta.id, place);
        std::optional baseline = ActorState{snapshot.viewer()};
        if (delta.baseline_age > 0) {
            if (place == tracks_.size() || tracks_[place].id != delta.id) return false;
            baseline = told(tracks_[place], frame - delta.baseline_age);
        }
        const auto state = baseline ? patch(*baseline, delta) : std::nullopt;
        if (!state) return false;
        decoded_.push_back(*state);
    }
    const auto record = [&](game::ActorId id, const ActorState* state) {
        place = seek(id, place);
        store(track_at(place, id, frame), frame, state);
    };
    for (std::size_t index = 0; index < decoded_.size(); ++index)
        record(snapshot.actors[index].id, &decoded_[index]);
    for (const game::ActorId id : snapshot.gone) record(id, nullptr);
    received_.claim(frame) = true;
    newest_ = std::max(newest_, frame);
    std::erase_if(tracks_, [&](const Track& track) {
        const bool forgotten = newest_ - track.newest >= frames_kept && (track.present & 1) == 0;
        if (forgotten) free_slots_.push_back(track.slot);
        return forgotten;
    });
    return true;
}

void SnapshotBuffer::prefetch() const {
    engine::prefetch(tracks_);
    engine::prefetch(decoded_);
    for (const std::int64_t frame : {newest_ + 1, newest_, newest_ - 1})
        engine::prefetch(samples_[static_cast<std::size_t>(frame) % frames_kept]);
}

const SnapshotBuffer::Track* SnapshotBuffer::find(game::ActorId id) const {
    const auto track = std::ranges::lower_bound(tracks_, id, {}, &Track::id);
    return track != tracks_.end() && track->id == id ? &*track : nullptr;
}

// Returns the index at which the actor's track is, or belongs. A snapshot lists actors in order of id, so
// that is usually just after `hint`, the last result.
std::size_t SnapshotBuffer::seek(game::ActorId id, std::size_t hint) const {
    if (hint > 0 && tracks_[hint - 1].id >= id)
        return static_cast<std::size_t>(std::ranges::lower_bound(tracks_, id, {}, &Track::id) -
                                        tracks_.begin());
    while (hint < tracks_.size() && tracks_[hint].id < id) ++hint;
    return hint;
}

// `index` is where `seek` says. A new actor is inserted there, and reuses a free slot if there is one.
SnapshotBuffer::Track& SnapshotBuffer::track_at(std::size_t index, game::ActorId id, std::int64_t frame) {
    if (index < tracks_.size() && tracks_[index].id == id) return tracks_[index];
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint16_t>(before_window_.size()));
        before_window_.emplace_back();
        for (Row& row : samples_) row.emplace_back();
    }
    const Track track{.id = id, .slot = free_slots_.back(), .newest = frame};
    free_slots_.pop_back();
    return *tracks_.insert(tracks_.begin() + static_cast<std::ptrdiff_t>(index), track);
}

// Records what the snapshot of `frame` said about an actor: its state, or with null that it is gone.
// Snapshots may arrive out of order. Each track has a window of `frames_kept` frames that ends at the actor's
// own newest report, so an actor that is not sent costs nothing per frame. A newer report slides the window.
// If it slides past everything kept, as when a crate is hit after standing still for long, the last state is
// saved in `before_window_`, because the view is still in the past and needs it.
void SnapshotBuffer::store(Track& track, std::int64_t frame, const ActorState* state) {
    if (const std::int64_t later = frame - track.newest; later >= frames_kept) {
        before_window_[track.slot] = sample(track, track.newest);
        track.present_before_window = (track.present & 1) != 0;
        track.reported = 0;
        track.present = 0;
        track.newest = frame;
    } else if (later > 0) {
        track.reported <<= later;
        track.present <<= later;
        track.newest = frame;
    }
    const std::uint32_t bit = 1U << (track.newest - frame);
    track.reported |= bit;
    track.present = state ? track.present | bit : track.present & ~bit;
    if (state) samples_[static_cast<std::size_t>(frame) % frames_kept][track.slot] = *state;
}

std::optional<protocol::SnapshotAcks> SnapshotBuffer::acks() const {
    if (newest_ < 0) return std::nullopt;
    protocol::SnapshotAcks acks{wrap(Tick::of_frame(newest_))};
    for (int bit = 0; bit < protocol::SnapshotAcks::earlier_frames; ++bit) {
        if (received_.find(newest_ - 1 - bit)) acks.earlier |= static_cast<std::uint8_t>(1 << bit);
    }
    return acks;
}

std::optional<ActorState> SnapshotBuffer::told(game::ActorId id, Tick tick) const {
    const Track* track = find(id);
    return track ? told(*track, tick.frame()) : std::nullopt;
}

std::optional<ActorState> SnapshotBuffer::told(const Track& track, std::int64_t frame) const {
    const std::int64_t age = track.newest - frame;
    if (age < 0 || age >= frames_kept || (track.present >> age & 1) == 0) return std::nullopt;
    return sample(track, frame);
}

std::optional<ActorState> SnapshotBuffer::at(game::ActorId id, Tick tick) const {
    const Track* track = find(id);
    return track ? at(*track, tick.frame()) : std::nullopt;
}

// Estimates an actor's state in any frame, whether or not that frame's snapshot mentioned it. The latest
// report at or before the frame decides whether the actor is present, and gives its state. If that report is
// older than the frame, the position is interpolated toward the next report of the same life, so an actor
// that is sent only every few frames still moves smoothly. After the newest report the state is held. Both
// reports are found by bit scans of the masks, in constant time. `age`, `older` and `newer` count frames back
// from the track's newest.
std::optional<ActorState> SnapshotBuffer::at(const Track& track, std::int64_t frame) const {
    const std::int64_t age = std::max<std::int64_t>(track.newest - frame, 0);
    if (age >= frames_kept || track.reported >> age == 0)
        return track.present_before_window ? std::optional{before_window_[track.slot]} : std::nullopt;
    const std::int64_t older = age + std::countr_zero(track.reported >> age);
    if ((track.present >> older & 1) == 0) return std::nullopt;
    ActorState state = sample(track, track.newest - older);
    if (older == age) return state;

    const std::int64_t newer =
        static_cast<std::int64_t>(std::bit_width(track.reported & ((1U << age) - 1))) - 1;
    const ActorState& second = sample(track, track.newest - newer);
    if ((track.present >> newer & 1) != 0 && second.vitals.life == state.vitals.life) {
        const Vec2 travel = Vec2::pixels(second.position - state.position);
        state.position = state.position + travel.scaled(older - age, older - newer).round();
    }
    return state;
}

// Starts from the two frames around `moment`, or the newest two, and widens the pair over lost snapshots:
// first backward, then forward. The span never exceeds `ViewTime::max_span` and the extrapolation never
// exceeds `ViewTime::max_extrapolation`, because a usercmd has to carry the result to the server. So during
// an outage the others coast briefly and then stand still. The cost is a few look-ups in a ring.
ViewTime SnapshotBuffer::view_at(std::int64_t moment) const {
    std::int64_t from = std::min(ViewTime::at(moment).from.frame(), newest_ - 1);
    std::int64_t to = from + 1;
    while (!received_.find(from) && to - from < ViewTime::max_span) --from;
    while (!received_.find(to) && to - from < ViewTime::max_span) ++to;
    const auto span = static_cast<std::int32_t>(to - from);
    const std::int64_t steps =
        std::min<std::int64_t>(moment - from * ViewTime::steps_per_frame,
                               span * ViewTime::steps_per_frame + ViewTime::max_extrapolation);
    return {Tick::of_frame(from), span, static_cast<std::int32_t>(steps)};
}

}  // namespace shrapnel::client
