// The attacks and hits of the latest frame, gathered and indexed once for all clients.
#pragma once

#include "engine/state/grid.hpp"
#include "game/world.hpp"
#include "protocol/snapshot.hpp"
#include "server/snapshot/frame.hpp"

namespace shrapnel::server {

// An attack that is telegraphed or in flight.
struct ActiveAttack {
    // The path of an attack that did not exist. It is far from every map.
    static constexpr Box nowhere = Box::at({-game::max_map_pixels, -game::max_map_pixels});

    Box path;               // Around the ways of its pellets in this frame.
    Box earlier_path;       // The same in the frame before.
    std::uint64_t key = 0;  // It sorts as the attack's ShotId does.
    // Its tick counts from this frame, and its position from the map's corner.
    protocol::AttackEvent event;
};

struct RecentHit {
    Point position;
    protocol::HitEvent event;
};

struct CancelledAttack {
    Box earlier_path;
    protocol::AttackCancelledEvent event;
};

class FrameEvents {
public:
    FrameEvents();

    // Replaces the contents with what happened in `frame`, which `world` has just finished.
    void record(const game::World& world, const game::Rules& rules, const Frame& frame);

    // In order of key.
    std::span<const ActiveAttack> attacks() const { return attacks_; }
    const Grid& attack_grid() const { return attack_grid_; }
    std::span<const RecentHit> hits() const { return hits_; }
    // A hit is also indexed at its shooter and its victim, who must learn of it wherever it happened.
    const Grid& hit_grid() const { return hit_grid_; }
    std::span<const CancelledAttack> cancelled() const { return cancelled_; }

private:
    struct Pellet {
        std::uint64_t key = 0;
        const game::Attack* attack = nullptr;
        Box path;
    };

    void record_cancelled(const game::World& world);
    void gather_pellets(const game::World& world, const game::Rules& rules);
    void record_attacks(Tick tick);
    void record_hits(const game::World& world, const Frame& frame);

    std::vector<ActiveAttack> attacks_;
    Grid attack_grid_{7};
    std::vector<RecentHit> hits_;
    Grid hit_grid_{8};
    std::vector<CancelledAttack> cancelled_;
    // Reused between frames, to avoid allocating.
    std::vector<ActiveAttack> earlier_attacks_;
    std::vector<Pellet> pellets_;
    std::vector<Pellet> spare_pellets_;
};

}  // namespace shrapnel::server
