#include "client/snapshot/snapshot_buffer.hpp"

namespace shrapnel::client {

using game::ViewTime;
using protocol::ActorState;

bool SnapshotBuffer::apply(Tick tick, const protocol::Snapshot& snapshot) {
    const std::int64_t frame = tick.frame();
    if (received_.find(frame) || newest_ - frame > protocol::SnapshotAcks::earlier_frames) return false;
    decoded_.clear();
    for (const protocol::ActorDelta& delta : snapshot.actors) {
        const auto baseline = delta.baseline_age == 0
                                  ? ActorState{snapshot.viewer()}
                                  : told(delta.id, Tick::of_frame(frame - delta.baseline_age));
        const auto state = baseline ? patch(*baseline, delta) : std::nullopt;
        if (!state) return false;
        decoded_.push_back(*state);
    }
    for (std::size_t index = 0; index < decoded_.size(); ++index)
        store(snapshot.actors[index].id, frame, &decoded_[index]);
    for (const game::ActorId id : snapshot.gone) store(id, frame, nullptr);
    received_.claim(frame) = true;
    newest_ = std::max(newest_, frame);
    std::erase_if(tracks_, [&](const Track& track) {
        const bool forgotten = newest_ - track.newest >= frames_kept && (track.there & 1) == 0;
        if (forgotten) free_slots_.push_back(track.slot);
        return forgotten;
    });
    return true;
}

const SnapshotBuffer::Track* SnapshotBuffer::find(game::ActorId id) const {
    const auto track = std::ranges::lower_bound(tracks_, id, {}, &Track::id);
    return track != tracks_.end() && track->id == id ? &*track : nullptr;
}

void SnapshotBuffer::store(game::ActorId id, std::int64_t frame, const ActorState* state) {
    auto track = std::ranges::lower_bound(tracks_, id, {}, &Track::id);
    if (track == tracks_.end() || track->id != id) {
        if (free_slots_.empty()) {
            free_slots_.push_back(static_cast<std::uint16_t>(samples_.size()));
            samples_.emplace_back();
        }
        track = tracks_.insert(track, {.id = id, .slot = free_slots_.back(), .newest = frame});
        free_slots_.pop_back();
    }
    if (const std::int64_t later = frame - track->newest; later >= frames_kept) {
        samples_[track->slot].at_rest = sample(*track, track->newest);
        *track = {id, track->slot, 0, 0, (track->there & 1) != 0, frame};
    } else if (later > 0) {
        *track = {id, track->slot, track->heard << later, track->there << later, track->rested, frame};
    }
    const std::uint32_t bit = 1U << (track->newest - frame);
    track->heard |= bit;
    track->there = state ? track->there | bit : track->there & ~bit;
    if (state) samples_[track->slot].by_frame[static_cast<std::size_t>(frame) % frames_kept] = *state;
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
    const std::int64_t age = track ? track->newest - tick.frame() : -1;
    if (age < 0 || age >= frames_kept || (track->there >> age & 1) == 0) return std::nullopt;
    return sample(*track, tick.frame());
}

std::optional<ActorState> SnapshotBuffer::at(game::ActorId id, Tick tick) const {
    const Track* track = find(id);
    return track ? at(*track, tick.frame()) : std::nullopt;
}

std::optional<ActorState> SnapshotBuffer::at(const Track& track, std::int64_t frame) const {
    const std::int64_t age = std::max<std::int64_t>(track.newest - frame, 0);
    if (age >= frames_kept || track.heard >> age == 0)
        return track.rested ? std::optional{samples_[track.slot].at_rest} : std::nullopt;
    const std::int64_t older = age + std::countr_zero(track.heard >> age);
    if ((track.there >> older & 1) == 0) return std::nullopt;
    ActorState state = sample(track, track.newest - older);
    if (older == age) return state;

    const std::int64_t newer = static_cast<std::int64_t>(std::bit_width(track.heard & ((1U << age) - 1))) - 1;
    const ActorState& second = sample(track, track.newest - newer);
    if ((track.there >> newer & 1) != 0 && second.vitals.life == state.vitals.life) {
        const Vec2 way = Vec2::pixels(second.position - state.position);
        state.position = state.position + way.scaled(older - age, older - newer).round();
    }
    return state;
}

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
