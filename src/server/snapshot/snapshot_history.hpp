// The recent frames, which are quantized, indexed and delta-coded once for all clients.
//
// The server keeps no copy of the world for each client. A client's baseline for an actor is only an age,
// which names one of these frames.
#pragma once

#include "engine/state/ring.hpp"
#include "net/bit_stream.hpp"
#include "server/snapshot/frame_events.hpp"

namespace shrapnel::server {

class SnapshotHistory {
public:
    // Call after the last tick of each frame.
    void record(const game::World& world, const game::Rules& rules);

    const Frame& latest() const { return *frames_.find(latest_); }
    const FrameEvents& events() const { return events_; }

    // The positions of `latest().actors`. The first `player_count` are those of players.
    std::span<const Point> positions() const { return positions_; }
    std::size_t player_count() const { return player_count_; }
    const Grid& player_grid() const { return player_grid_; }
    // Enemies, pickups and props. Add `player_count` to an item of this grid to get the actor's index.
    const Grid& other_grid() const { return other_grid_; }

    // Returns the coded change of `latest().actors[actor]` since `age` frames ago, when it must have existed.
    // A change is coded when the first client needs it, and copied for all others. The reference is valid
    // until the next call.
    const net::BitString& change(std::size_t actor, std::int32_t age) const {
        const std::uint32_t slot = change_slots_[(age - 1) * positions_.size() + actor];
        return slot != 0 ? changes_[slot - 1] : code_change(actor, age);
    }

private:
    void record_actors(const game::World& world, const game::Rules& rules);
    void index_actors();
    const net::BitString& code_change(std::size_t actor, std::int32_t age) const;

    Ring<Frame, 32> frames_;
    std::int64_t latest_ = 0;
    std::vector<Point> positions_;
    std::size_t player_count_ = 0;
    Grid player_grid_{6};
    Grid other_grid_{8};
    FrameEvents events_;
    // By age and actor: the index in `changes_` plus one, or 0 if that change has not been coded yet.
    mutable std::vector<std::uint32_t> change_slots_;
    mutable std::vector<net::BitString> changes_;
};

}  // namespace shrapnel::server
