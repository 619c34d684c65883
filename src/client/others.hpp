// Draws everyone else and their shots in the past, and gives out their effects when that moment comes.
#pragma once

#include <map>

#include "client/replica.hpp"
#include "client/scene.hpp"

namespace shrapnel::client {

// Moments are in steps of a View since tick 0.
class Others {
public:
    Others(game::Rules rules, game::ActorId own) : rules_{std::move(rules)}, own_{own} {}

    // Events are repeated, so most are already known. What concerns the own player has its effect at once.
    void add_events(Tick tick, const protocol::Snapshot& snapshot, Effects& effects);
    void reveal(std::int64_t moment, const Replica& replica, Effects& effects);
    void draw(std::int64_t moment, const Replica& replica, Scene& scene) const;

private:
    static constexpr std::size_t max_known = 4096;

    struct Shot {
        Vec2 origin;
        Angle direction;
        std::int64_t starts = 0;
        std::int64_t ends = 0;
        bool from_muzzle = false;
        bool into_wall = false;
        bool shown = false;
        bool ended = false;
    };

    struct Hit {
        game::ActorId victim{};
        Tick tick;
        bool shown = false;
    };

    void add(Tick tick, Point viewer, const protocol::ShotEvent& event);
    void add(Tick tick, Point viewer, const protocol::HitEvent& event, Effects& effects);
    void reveal_shots(std::int64_t moment, Effects& effects);
    void reveal_hits(std::int64_t moment, const Replica& replica, Effects& effects);
    void reveal_lives(Tick tick, const Replica& replica, Effects& effects);
    Vec2 position(const Shot& bullet, std::int64_t moment) const;

    game::Rules rules_;
    game::ActorId own_;
    std::map<game::ShotId, Shot> shots_;
    std::map<game::ShotId, Hit> hits_;
    Tick revealed_;
};

}  // namespace shrapnel::client
