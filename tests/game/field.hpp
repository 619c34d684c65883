// A world on a map drawn in text, for testing the rules with no network.
#pragma once

#include <gmock/gmock.h>

#include "content/tuning_file.hpp"
#include "game/deathmatch.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::game {

inline constexpr Angle right{0};
inline constexpr Angle left{Angle::turn / 2};

class Field {
public:
    // '#' is a wall and 'S' a spawn.
    explicit Field(
        const std::vector<std::string>& rows = std::vector<std::string>(9, "S.......................")) {
        Map map{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, {}, {}};
        for (Point tile; tile.y < map.size.y; ++tile.y) {
            for (tile.x = 0; tile.x < map.size.x; ++tile.x) {
                map.walls.push_back(rows[tile.y][tile.x] == '#' ? 1 : 0);
                if (rows[tile.y][tile.x] == 'S') map.spawns.push_back(tile_centre(tile));
            }
        }
        rules = {std::make_shared<const Map>(map),
                 content::load_tuning(test::MemoryFiles::assets(), "assets/tuning.toml").value()};
    }

    // Alive and with no shield.
    EntityId add(Point position) {
        const EntityId player = add_player(world, static_cast<ActorId>(players_++));
        spawn(world, rules, player);
        get<Body>(player).position = Vec2::pixels(position);
        get<Health>(player).shield = 0;
        return player;
    }

    template <typename Component>
    Component& get(EntityId entity) {
        return world.entities.get<Component>(entity);
    }

    Point position(EntityId entity) { return get<Body>(entity).position.round(); }
    std::int32_t health(EntityId entity) { return get<Health>(entity).points; }
    void hold(EntityId player, const Controls& controls) { get<Usercmd>(player).controls = controls; }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) step(world, rules);
    }

    void shoot(EntityId player, Angle aim) {
        hold(player, {.aim = aim, .fire = true});
        run(1);
        hold(player, {.aim = aim});
    }

    Rules rules;
    World world;

private:
    int players_ = 0;
};

}  // namespace shrapnel::game
