// What one client is known to have of each relevant actor. Delta snapshots are coded against that.
//
// Not every actor fits every snapshot, so a client has no single acknowledged snapshot to code against. Each
// actor has a baseline of its own: the newest frame that both carried it and was acknowledged.
//
//     age in frames     5   4   3   2   1   0
//     sent              x   .   x   x   .   .     the snapshots that carried this actor
//     acknowledged      x   x   x   .   .   .     the snapshots that the client says it has
//                               ^ the baseline
#pragma once

#include "server/snapshot/ack_mask.hpp"
#include "server/snapshot/interest.hpp"

namespace shrapnel::server {

struct ActorBaseline {
    static constexpr std::int32_t no_baseline = 1 << 30;

    game::ActorId id{};
    std::uint16_t index = 0;  // In the latest frame's actors.
    bool gone = false;        // It has left the area or the world, and the client may not know that yet.
    bool moves = false;       // It is a player or a living enemy.
    // Whether it needs sending. A static actor does not, once the client has acknowledged its current state.
    bool due = false;
    std::int32_t distance = 0;       // From the viewer, squared, and scaled up for all but players.
    std::int32_t priority = 0;       // It grows with each full snapshot that leaves the actor out.
    std::int32_t age = no_baseline;  // Of the baseline, in frames.
    AckMask sent{};                  // The frames that carried it, or for one that is gone, its removal.
};

class Baselines {
public:
    // What has happened since the last update.
    struct Progress {
        std::int32_t frames_passed = 0;
        AckMask acknowledged;
    };

    Baselines() { actors_.reserve(2 * std::size_t{Interest::usual_player_limit}); }

    // Brings the list up to the latest frame, and empties `relevant`. `scratch` is only reused memory.
    void update(const Frame& frame, const InterestArea& area, Selection& relevant, Progress progress,
                std::vector<ActorBaseline>& scratch);

    // In order of id.
    std::span<ActorBaseline> actors() { return actors_; }
    std::span<const ActorBaseline> actors() const { return actors_; }

private:
    std::vector<ActorBaseline> actors_;
};

}  // namespace shrapnel::server
