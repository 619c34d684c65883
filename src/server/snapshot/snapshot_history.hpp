// The recent frames, which are quantized, indexed and delta-coded once for all clients.
//
// The server keeps no copy of the world for each client. A client's baseline for an actor is only an age,
// which names one of these frames.
#pragma once

#include "engine/prefetch.hpp"
#include "engine/state/ring.hpp"
#include "server/snapshot/frame_events.hpp"

namespace shrapnel::server {

class SnapshotHistory {
public:
    // A count for each age of baseline.
    using AgeCounts = std::array<std::uint32_t, protocol::ActorHead::max_baseline_age + 1>;

    // Call after the last tick of each frame. The changes since the ages that the last frame's snapshots used
    // often are coded in advance. That only saves time, and changes no result.
    void record(const game::World& world, const game::Rules& rules, const AgeCounts& ages_used = {});
    // How often `record` has been called. A cache of the latest frame is valid while this stays the same.
    std::uint64_t recordings() const { return recordings_; }

    const Frame& latest() const { return *frames_.find(latest_); }
    const FrameEvents& events() const { return events_; }

    // The first `player_count` of `latest().actors` are players.
    std::size_t player_count() const { return player_count_; }
    // Its items are indexes in `latest().actors`.
    const Grid& actor_grid() const { return actor_grid_; }

    // Codes the change of `latest().actors[actor]` since `age` frames ago, when it must have existed. With an
    // `age` of 0 there is no baseline, and the position is coded relative to `viewer`.
    void code_change(std::size_t actor, std::int32_t age, Point viewer, net::BitString& coded) const;
    // The same, if it has been coded in advance; otherwise it is empty.
    net::BitWord ready_change(std::size_t actor, std::int32_t age) const {
        return age > 0 && age <= ages_coded ? changes_[actor].by_age[age - 1] : net::BitWord{};
    }
    void prefetch_changes(std::size_t actor) const { prefetch_line(&changes_[actor]); }

private:
    // They fill one cache line, and cover round trips of up to about 350 ms.
    static constexpr std::int32_t ages_coded = 8;

    struct alignas(cache_line) Changes {
        std::array<net::BitWord, ages_coded> by_age;
    };

    void record_actors(const game::World& world, const game::Rules& rules);
    void code_changes(const AgeCounts& ages_used);

    Ring<Frame, 32> frames_;
    std::int64_t latest_ = 0;
    std::uint64_t recordings_ = 0;
    std::size_t player_count_ = 0;
    Grid actor_grid_{7};
    std::vector<Changes> changes_;  // For each of `latest().actors`.
    FrameEvents events_;
};

}  // namespace shrapnel::server
