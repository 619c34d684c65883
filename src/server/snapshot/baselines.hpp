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

// A crowd has several hundred thousand of these, so it is packed into 16 bytes.
struct ActorBaseline {
    enum class Status : std::uint8_t {
        gone,     // It has left the area or the world, and the client may not know that yet.
        current,  // It is static, and the client has acknowledged its current state. So it needs no sending.
        changed,  // It is static, and the client may lack its current state.
        moving,   // It is a player or a living enemy.
    };

    static constexpr std::uint8_t no_baseline = UINT8_MAX;

    game::ActorId id{};
    std::uint16_t index = 0;  // In the latest frame's actors.
    Status status = Status::gone;
    // Of the baseline, in frames. It stops counting just below `no_baseline`.
    std::uint8_t age = no_baseline;
    std::uint16_t priority = 0;  // It grows with each full snapshot that leaves the actor out.
    std::int32_t distance = 0;   // From the viewer, squared, and scaled up for all but players.
    AckMask sent{};              // The frames that carried it, or for one that is gone, its removal.

    bool gone() const { return status == Status::gone; }
    bool due() const { return status >= Status::changed; }
    bool moves() const { return status == Status::moving; }
};

class Baselines {
public:
    // What has happened since the last update.
    struct Progress {
        std::int32_t frames_passed = 0;
        AckMask acknowledged;
    };

    Baselines() { actors_.reserve(3 * std::size_t{Interest::usual_player_limit}); }

    // Brings the list up to the latest frame. `scratch` is only reused memory.
    void update(const RelevantActors& relevant, std::int32_t radius_squared, Progress progress,
                std::vector<ActorBaseline>& scratch);

    // In order of id.
    std::span<ActorBaseline> actors() { return actors_; }
    std::span<const ActorBaseline> actors() const { return actors_; }

private:
    std::vector<ActorBaseline> actors_;
};

}  // namespace shrapnel::server
