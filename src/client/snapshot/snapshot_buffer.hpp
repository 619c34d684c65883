// Everyone else, as the recent snapshots had them.
#pragma once

#include "engine/state/ring.hpp"
#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::client {

class SnapshotBuffer {
public:
    // False, with nothing changed, for a snapshot that is a repeat, too old, or against a missing baseline.
    bool apply(Tick tick, const protocol::Snapshot& snapshot);
    std::optional<protocol::SnapshotAcks> acks() const;
    Tick newest() const { return Tick::of_frame(newest_); }

    // What the snapshot of `tick` said of an actor; nothing if it was lost, or said nothing, or said gone.
    std::optional<protocol::ActorState> told(game::ActorId id, Tick tick) const;
    // The two snapshots to draw `moment` from. Past the newest it extrapolates briefly and then stands still.
    game::ViewTime view_at(std::int64_t moment) const;

    // Calls `visit(id, state)`, in order of id, for each actor from `first` on that was there at `tick`. One
    // that the snapshot left out is placed between those that had it.
    template <typename Visit>
    void each_at(Tick tick, const Visit& visit, game::ActorId first = {}) const {
        for (auto track = std::ranges::lower_bound(tracks_, first, {}, &Track::id); track != tracks_.end();
             ++track) {
            if (const auto state = at(*track, tick.frame())) visit(track->id, *state);
        }
    }
    std::optional<protocol::ActorState> at(game::ActorId id, Tick tick) const;

private:
    static constexpr std::int64_t frames_kept = 32;

    // Small, so that looking for one is quick. Bit n of each set stands for the frame `newest - n`.
    struct Track {
        game::ActorId id{};
        std::uint16_t slot = 0;
        std::uint32_t heard = 0;
        std::uint32_t there = 0;  // The others that were heard said gone.
        bool rested = false;      // It was there before all that is kept.
        std::int64_t newest = 0;
    };

    struct Samples {
        std::array<protocol::ActorState, frames_kept> by_frame;
        protocol::ActorState at_rest;
    };

    const Track* find(game::ActorId id) const;
    const protocol::ActorState& sample(const Track& track, std::int64_t frame) const {
        return samples_[track.slot].by_frame[static_cast<std::size_t>(frame) % frames_kept];
    }
    std::optional<protocol::ActorState> at(const Track& track, std::int64_t frame) const;
    void store(game::ActorId id, std::int64_t frame, const protocol::ActorState* state);

    std::vector<Track> tracks_;  // In order of id.
    std::vector<Samples> samples_;
    std::vector<std::uint16_t> free_slots_;
    Ring<bool, frames_kept> received_;
    std::int64_t newest_ = -1;
    std::vector<protocol::ActorState> decoded_;
};

}  // namespace shrapnel::client
