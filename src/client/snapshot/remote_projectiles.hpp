// The attacks that the server has told of, flown on the client from their origins.
#pragma once

#include <map>
#include <set>

#include "client/scene.hpp"
#include "client/snapshot/snapshot_buffer.hpp"

namespace shrapnel::client {

// Where the two timelines are, in steps of a View since tick 0. Telegraphed attacks run in the own player's
// predicted present; other players' run in the past, so that they leave the muzzle as it is drawn.
struct RenderTimes {
    std::int64_t present = 0;
    std::int64_t past = 0;

    std::int64_t of(game::Weapon weapon) const { return is_telegraphed(weapon) ? present : past; }
};

class RemoteProjectiles {
public:
    RemoteProjectiles(const game::Rules& rules, game::ActorId own) : rules_{rules}, own_{own} {}

    // Events are repeated, so most are known already. What concerns the own player has its effect at once.
    void add_events(Tick tick, const protocol::Snapshot& snapshot, const SnapshotBuffer& replica,
                    Effects& effects);
    // Flies them up to `moments`. `own` is the own player as telegraphed attacks can hit them, if they can.
    void advance(RenderTimes moments, const game::Terrain& terrain, const std::optional<game::Target>& own,
                 const SnapshotBuffer& replica, Effects& effects);
    void draw(RenderTimes moments, Scene& scene) const;

private:
    static constexpr std::size_t max_known = 8192;
    static constexpr std::size_t max_flying = 1024;

    struct Pellet {
        game::Bullet bullet;
        Tick flown;  // The last tick that it has been checked for.
        std::int64_t ends = 0;
        bool into_wall = false;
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

        auto operator<=>(const Hit&) const = default;
    };

    void add(Tick tick, const protocol::Snapshot& snapshot, const protocol::AttackEvent& event,
             const SnapshotBuffer& replica, Effects& effects);
    void add(Tick tick, Point viewer, const protocol::HitEvent& event, Effects& effects);
    void cancel_attack(const game::ShotId& shot, std::uint8_t first_pellet);
    void apply_hit(const Hit& hit, Tick tick, const SnapshotBuffer& replica, Effects& effects);
    // True while it has not ended.
    bool fly(Pellet& pellet, std::int64_t moment, const game::Terrain& terrain,
             const std::optional<game::Target>& own, Effects& effects) const;

    const game::Rules& rules_;
    game::ActorId own_;
    std::map<game::ShotId, Point> known_attacks_;  // With their origins.
    std::set<Hit> known_hits_;
    std::map<game::ShotId, ActiveAttack> flying_;
    std::vector<Stamped<Hit>> waiting_hits_;
};

}  // namespace shrapnel::client
