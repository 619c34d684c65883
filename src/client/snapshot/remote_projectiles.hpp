// Simulates the attacks of other actors. The server sends one event for each attack and never a bullet's
// position, because every pellet's path follows from the attack and the tuning.
#pragma once

#include <map>
#include <set>

#include "client/scene.hpp"
#include "client/snapshot/snapshot_buffer.hpp"

namespace shrapnel::client {

// The two moments being drawn, in ViewTime steps since tick 0. Telegraphed attacks run in the own player's
// predicted present, so that they can be dodged as they are seen. Other players' attacks run in the
// interpolated past, so that they leave the muzzle where it is drawn.
struct RenderTimes {
    std::int64_t present = 0;
    std::int64_t past = 0;

    std::int64_t of(game::Weapon weapon) const { return is_telegraphed(weapon) ? present : past; }
};

class RemoteProjectiles {
public:
    RemoteProjectiles(const game::Rules& rules, game::ActorId own) : rules_{rules}, own_{own} {}

    // The server repeats events, so those already known are skipped. A hit on or by the own player has its
    // effect at once.
    void add_events(Tick tick, const protocol::Snapshot& snapshot, const SnapshotBuffer& snapshots,
                    Effects& effects);
    // Moves the pellets up to `times`. `own` is the own player's hitbox for telegraphed attacks, and is
    // empty while the player cannot be hit.
    void advance(RenderTimes times, const game::Terrain& terrain, const std::optional<game::Target>& own,
                 const SnapshotBuffer& snapshots, Effects& effects);
    void draw(RenderTimes times, Scene& scene) const;

private:
    static constexpr std::size_t max_known = 8192;
    static constexpr std::size_t max_flying = 1024;

    struct Pellet {
        game::Bullet bullet;
        Tick flown;             // The last tick of its path that has been checked for collisions.
        std::int64_t ends = 0;  // The moment at which its flight ends.
        bool into_wall = false;
        std::uint8_t pierced = 0;
    };

    struct ActiveAttack {
        game::Attack attack;
        Relation relation{};
        bool shown = false;
        std::vector<Pellet> pellets;
    };

    struct Hit {
        game::ShotId shot;
        std::uint8_t pellet = 0;
        std::optional<game::ActorId> victim;
        Tick tick{};  // A bullet that bounces can hit the same victim again.

        auto operator<=>(const Hit&) const = default;
    };

    void add(Tick tick, const protocol::Snapshot& snapshot, const protocol::AttackEvent& event,
             const SnapshotBuffer& snapshots, Effects& effects);
    void add(Tick tick, Point viewer, const protocol::HitEvent& event, Effects& effects);
    void cancel_attack(const game::ShotId& shot, std::uint8_t first_pellet);
    void apply_hit(const Hit& hit, const SnapshotBuffer& snapshots, Effects& effects);
    // Returns true while the pellet is still in flight.
    bool fly(Pellet& pellet, std::int64_t moment, const game::Terrain& terrain,
             const std::optional<game::Target>& own, Effects& effects) const;

    const game::Rules& rules_;
    game::ActorId own_;
    std::map<game::ShotId, Point> known_attacks_;  // Maps each attack to its origin.
    std::set<Hit> known_hits_;
    std::map<game::ShotId, ActiveAttack> flying_;
    std::vector<Hit> waiting_hits_;
};

}  // namespace shrapnel::client
