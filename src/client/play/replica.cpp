#include "client/play/replica.hpp"

namespace shrapnel::client {

using game::View;
using protocol::ActorState;

bool Replica::apply(Tick tick, const protocol::Snapshot& snapshot) {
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
        store(snapshot.actors[index].id, frame, decoded_[index]);
    for (const game::ActorId id : snapshot.gone) store(id, frame, std::nullopt);
    received_.claim(frame) = true;
    newest_ = std::max(newest_, frame);
    std::erase_if(tracks_, [&](const auto& entry) {
        return newest_ - entry.second.newest >= frames_kept && !entry.second.at(newest_);
    });
    return true;
}

void Replica::store(game::ActorId id, std::int64_t frame, const std::optional<ActorState>& state) {
    Track& track = tracks_[id];
    if (frame - track.newest >= frames_kept) track.before_ring = track.at(track.newest);
    track.samples.claim(frame) = state;
    track.newest = std::max(track.newest, frame);
}

std::optional<protocol::SnapshotAcks> Replica::acks() const {
    if (newest_ < 0) return std::nullopt;
    protocol::SnapshotAcks acks{wrap(Tick::of_frame(newest_))};
    for (int bit = 0; bit < protocol::SnapshotAcks::earlier_frames; ++bit) {
        if (received_.find(newest_ - 1 - bit)) acks.earlier |= static_cast<std::uint8_t>(1 << bit);
    }
    return acks;
}

std::optional<ActorState> Replica::told(game::ActorId id, Tick tick) const {
    const auto track = tracks_.find(id);
    const auto* sample = track == tracks_.end() ? nullptr : track->second.samples.find(tick.frame());
    return sample ? *sample : std::nullopt;
}

std::optional<ActorState> Replica::at(game::ActorId id, Tick tick) const {
    const auto track = tracks_.find(id);
    return track == tracks_.end() ? std::nullopt : track->second.at(tick.frame());
}

std::optional<ActorState> Replica::Track::at(std::int64_t frame) const {
    std::int64_t before = std::min(frame, newest);
    while (before > newest - frames_kept && !samples.find(before)) --before;
    const auto* first = samples.find(before);
    if (!first) return before_ring;
    if (!first->has_value()) return std::nullopt;
    ActorState state = **first;
    if (before == frame || before == newest) return state;

    std::int64_t after = frame + 1;
    while (!samples.find(after)) ++after;
    if (const auto& second = *samples.find(after); second && second->vitals.life == state.vitals.life) {
        const Vec2 way = Vec2::pixels(second->position - state.position);
        state.position = state.position + way.scaled(frame - before, after - before).round();
    }
    return state;
}

View Replica::view_at(std::int64_t moment) const {
    std::int64_t from = std::min(View::at(moment).from.frame(), newest_ - 1);
    std::int64_t to = from + 1;
    while (!received_.find(from) && to - from < View::max_span) --from;
    while (!received_.find(to) && to - from < View::max_span) ++to;
    const auto span = static_cast<std::int32_t>(to - from);
    const std::int64_t steps = std::min<std::int64_t>(moment - from * View::steps_per_frame,
                                                      span * View::steps_per_frame + View::max_extrapolation);
    return {Tick::of_frame(from), span, static_cast<std::int32_t>(steps)};
}

}  // namespace shrapnel::client
