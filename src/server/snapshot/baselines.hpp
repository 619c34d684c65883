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

struct EntityBaseline {
    static constexpr std::int32_t no_baseline = 1 << 30;

    game::ActorId id{};
    std::uint16_t index = 0;  // In the latest frame's actors.
    bool gone = false;        // It has left the area or the world, and the client may not know that yet.
    bool moves = false;       // It is a player or a living enemy.
    // Whether it needs sending. A static actor does not, once the client has acknowledged its current state.
    bool due = false;
    std::int32_t distance = 0;       // From the viewer, squared, and scaled up for all but players.
    std::int32_t priority = 0;       // It grows in each frame that the actor is due but not sent.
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

    Baselines() { entities_.reserve(2 * std::size_t{Interest::usual_max_players}); }

    // Brings the list up to the latest frame, and empties `relevant`. `scratch` is only reused memory.
    void update(const Frame& frame, const InterestArea& area, Selection& relevant, Progress progress,
                std::vector<EntityBaseline>& scratch);

    // In order of id.
    std::span<EntityBaseline> entities() { return entities_; }
    std::span<const EntityBaseline> entities() const { return entities_; }

private:
    std::vector<EntityBaseline> entities_;
};

}  // namespace shrapnel::server
