// Everyone else, as the recent snapshots had them.
#pragma once

#include <map>

#include "engine/state/ring.hpp"
#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::client {

class Replica {
public:
    // False, with nothing changed, for a snapshot that is a repeat, too old, or against a missing baseline.
    bool apply(Tick tick, const protocol::Snapshot& snapshot);
    std::optional<protocol::SnapshotAcks> acks() const;

    // What the snapshot of `tick` said of an actor; nothing if it was lost, or said nothing, or said gone.
    std::optional<protocol::ActorState> told(game::ActorId id, Tick tick) const;
    // The two snapshots to draw `moment` from. Past the newest it extrapolates briefly and then stands still.
    game::View view_at(std::int64_t moment) const;

    // Calls `visit(id, state)`, in order of id, for each actor that was there at `tick`. One that the
    // snapshot left out is placed between those that had it.
    template <typename Visit>
    void each_at(Tick tick, const Visit& visit) const {
        for (const auto& [id, track] : tracks_) {
            if (const auto state = track.at(tick.frame())) visit(id, *state);
        }
    }

    std::optional<protocol::ActorState> at(game::ActorId id, Tick tick) const;

private:
    static constexpr std::int64_t frames_kept = 32;

    struct Track {
        Ring<std::optional<protocol::ActorState>, frames_kept> samples;  // An empty one says gone.
        std::int64_t newest = 0;
        std::optional<protocol::ActorState>
            before_ring;  // For one that rested for longer than the ring goes back.

        std::optional<protocol::ActorState> at(std::int64_t frame) const;
    };

    void store(game::ActorId id, std::int64_t frame, const std::optional<protocol::ActorState>& state);

    std::map<game::ActorId, Track> tracks_;
    Ring<bool, frames_kept> received_;
    std::int64_t newest_ = -1;
    std::vector<protocol::ActorState> decoded_;
};

}  // namespace shrapnel::client
