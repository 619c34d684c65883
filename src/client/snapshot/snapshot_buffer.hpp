// The other actors as the recent snapshots described them. The buffer supplies the baselines for decoding
// delta snapshots, and the states for interpolation.
//
// A snapshot does one of three things for an actor: it gives its state, says that it is gone, or leaves it
// out. An actor is left out when it has not changed or when the snapshot is full, and is then still present.
#pragma once

#include "engine/state/ring.hpp"
#include "protocol/input.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::client {

class SnapshotBuffer {
public:
    // Returns false, and changes nothing, if the snapshot is a duplicate, is too old, or needs a missing
    // baseline.
    bool apply(Tick tick, const protocol::Snapshot& snapshot);
    std::optional<protocol::SnapshotAcks> acks() const;
    Tick newest() const { return Tick::of_frame(newest_); }

    // The state that the snapshot of `tick` gave for an actor. There is none if that snapshot was lost, left
    // the actor out, or said that it was gone.
    std::optional<protocol::ActorState> told(game::ActorId id, Tick tick) const;
    // Chooses the two snapshots to draw `moment` from. A moment is counted in ViewTime steps since tick 0.
    game::ViewTime view_at(std::int64_t moment) const;

    // Calls `visit(id, state)`, in order of id, for each actor from `first` on that was present at `tick`.
    // The state is the one that `at` gives.
    template <typename Visit>
    void each_at(Tick tick, const Visit& visit, game::ActorId first = {}) const {
        for (auto track = std::ranges::lower_bound(tracks_, first, {}, &Track::id); track != tracks_.end();
             ++track) {
            if (const auto state = at(*track, tick.frame())) visit(track->id, *state);
        }
    }
    // The best estimate of an actor's state at `tick`, or nothing if it was absent.
    std::optional<protocol::ActorState> at(game::ActorId id, Tick tick) const;

    // Starts to load into the CPU's cache what the next snapshot will usually read and write.
    void prefetch() const;

private:
    static constexpr std::int64_t frames_kept = 32;

    // The index of one actor's history. The states are kept apart in `samples_`, so that searching the tracks
    // touches little memory. Bit n of each mask stands for the frame `newest - n`.
    struct Track {
        game::ActorId id{};
        std::uint16_t slot = 0;              // The index in each row of `samples_`.
        std::uint32_t reported = 0;          // The snapshot gave a state, or said that the actor was gone.
        std::uint32_t present = 0;           // The snapshot gave a state.
        bool present_before_window = false;  // If so, `before_window_` holds its state.
        std::int64_t newest = 0;
    };

    // By slot. A snapshot reads one or two rows and writes one, which touches little memory.
    using Row = std::vector<protocol::ActorState>;

    const Track* find(game::ActorId id) const;
    const protocol::ActorState& sample(const Track& track, std::int64_t frame) const {
        return samples_[static_cast<std::size_t>(frame) % frames_kept][track.slot];
    }
    std::optional<protocol::ActorState> at(const Track& track, std::int64_t frame) const;
    std::optional<protocol::ActorState> told(const Track& track, std::int64_t frame) const;
    std::size_t seek(game::ActorId id, std::size_t hint) const;
    Track& track_at(std::size_t index, game::ActorId id, std::int64_t frame);
    void store(Track& track, std::int64_t frame, const protocol::ActorState* state);

    std::vector<Track> tracks_;  // In order of id.
    std::vector<std::uint16_t> free_slots_;
    std::int64_t newest_ = -1;
    std::vector<protocol::ActorState> decoded_;  // Reused between snapshots, to avoid allocating.
    Ring<bool, frames_kept> received_;
    std::array<Row, frames_kept> samples_;  // By frame.
    Row before_window_;
};

}  // namespace shrapnel::client
