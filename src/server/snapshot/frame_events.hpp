// The attacks and hits of the latest frame, gathered and indexed once for all clients.
#pragma once

#include "engine/state/grid.hpp"
#include "game/world.hpp"
#include "server/snapshot/frame.hpp"

namespace shrapnel::server {

// An attack that is telegraphed or in flight, and a box around the paths of its pellets.
struct ActiveAttack {
    game::Attack attack;
    Box box;
};

// Packs a ShotId into one number that sorts in the same order.
constexpr std::uint64_t key_of(const game::ShotId& shot) {
    return static_cast<std::uint64_t>(shot.fired.count) << 24 | index_of(shot.owner) << 8 | shot.serial;
}

struct FrameEvents {
    std::vector<ActiveAttack> attacks;  // In order of id.
    // Every client scans these two fields of the attacks, so they also have compact arrays of their own.
    std::vector<Box> attack_boxes;
    std::vector<std::uint64_t> attack_keys;
    Grid attack_grid{7};

    std::vector<Stamped<game::Hit>> hits;
    // A hit is also indexed at its shooter and its victim, who must learn of it wherever it happened.
    Grid hit_grid{8};

    std::vector<game::AttackCancelled> cancelled;

    // Replaces the contents with what happened in `frame`, which `world` has just finished.
    void record(const game::World& world, const game::Rules& rules, const Frame& frame);
};

}  // namespace shrapnel::server
