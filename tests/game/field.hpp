// A world on a map drawn in text, for testing the rules with no network.
#pragma once

#include <gmock/gmock.h>

#include "content/tuning_file.hpp"
#include "game/ai/enemies.hpp"
#include "game/map_objects.hpp"
#include "game/modes/mode.hpp"
#include "game/modes/spawning.hpp"
#include "game/step.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::game {

inline constexpr Angle right{0};
inline constexpr Angle left{Angle::turn / 2};

using Rows = std::vector<std::string>;

inline Rows open_ground() {
    Rows rows(9, "S.......................");
    return rows;
}

// '#' is a wall, 'S' a spawn, and 'R' and 'B' the teams' spawns. Things are a barrel 'o', a crate 'x', a door
// 'd', health '+', ammo 'a' and a rail gun 'w'.
inline Map draw_map(const Rows& rows) {
    Map map{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, {}, {}};
    for (const std::string& row : rows) {
        for (const char letter : row) map.walls.push_back(letter == '#' ? 1 : 0);
    }
    for (Point tile; tile.y < map.size.y; ++tile.y) {
        for (tile.x = 0; tile.x < map.size.x; ++tile.x) {
            const char letter = rows[tile.y][tile.x];
            if (const auto team = std::string_view{"SRB"}.find(letter); team < 3)
                map.spawns.push_back({tile_centre(tile), static_cast<Team>(team)});
            if (const auto thing = std::string_view{"oxd+aw"}.find(letter); thing < 6) {
                map.add({tile, static_cast<Kind>(index_of(Kind::barrel) + thing), Weapon::rail});
            }
        }
    }
    return map;
}

inline const Tuning& shipped_tuning() {
    static const Tuning shipped =
        content::load_tuning(test::MemoryFiles::assets(), "assets/tuning.toml").value();
    return shipped;
}

// The tests of the rules count on these, so that balancing the weapons does not change what they expect.
inline Tuning with_round_numbers(Tuning tuning) {
    const auto weapon = [&](Weapon id) -> WeaponTuning& { return tuning.weapons[index_of(id)]; };
    weapon(Weapon::pistol).damage = 20;
    weapon(Weapon::pistol).interval_ms = 200;
    weapon(Weapon::rail).damage = 80;
    weapon(Weapon::rail).interval_ms = 1100;
    weapon(Weapon::launcher).damage = 95;
    weapon(Weapon::launcher).speed = 480;
    weapon(Weapon::launcher).reach = 60;
    weapon(Weapon::blade).damage = 55;
    weapon(Weapon::blade).reach = 46;
    tuning.map_objects.pickup_return_ms = 15'000;
    return tuning;
}

class Field {
public:
    explicit Field(const Rows& rows = open_ground(), ModeId mode = ModeId::dm)
        : Field{draw_map(rows), mode} {}

    Field(const Map& map, ModeId mode) {
        rules = {std::make_shared<const Map>(map), with_round_numbers(shipped_tuning()), false,
                 &mode_of(mode)};
        spawn_map_objects(world, rules);
    }

    // Where the mode puts them.
    EntityId enter(Team team) {
        const EntityId player = add_player(world, static_cast<ActorId>(players_++));
        set_team(player, team);
        return player;
    }

    void set_team(EntityId player, std::optional<Team> team) {
        WorldIndex index{world, caches_};
        game::set_team(world, rules, index, player, team);
    }

    void respawn(EntityId player) {
        WorldIndex index{world, caches_};
        spawn(world, rules, index, player);
    }

    // Alive and with no shield.
    EntityId add(Point position, Team team = Team::none, Weapon weapon = Weapon::pistol) {
        const EntityId player = enter(team);
        get<Body>(player).position = Vec2::pixels(position);
        get<Health>(player).shield = 0;
        get<Arsenal>(player).held = {weapon, rules.tuning.of(weapon).ammo};
        return player;
    }

    EntityId add(Kind enemy, Point position) {
        return add_enemy(world, rules, enemy, Vec2::pixels(position)).value();
    }
    EntityId thing(std::size_t index) const { return world.entity_of(id_of_map_object(index)); }

    template <typename Component>
    Component& get(EntityId entity) {
        return world.entities.get<Component>(entity);
    }

    Point position(EntityId entity) { return get<Body>(entity).position.round(); }
    std::int32_t health(EntityId entity) { return get<Health>(entity).points; }
    void hold(EntityId player, const Controls& controls) { get<Usercmd>(player).controls = controls; }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) step(world, rules, caches_);
    }

    template <typename Done>
    bool run_until(const Done& done, int limit = 60 * ticks_per_second) {
        for (; !done() && limit > 0; --limit) run(1);
        return limit > 0;
    }

    // For one tick.
    void tap(EntityId player, const Controls& controls) {
        hold(player, controls);
        run(1);
        hold(player, controls.released());
    }

    void shoot(EntityId player, Angle aim) { tap(player, {.aim = aim, .fire = true}); }

    // With one pistol shot, wherever they are.
    void kill(EntityId killer, EntityId victim) {
        get<Health>(victim) = {1, get<Health>(victim).life};
        const Body before = std::exchange(get<Body>(killer), {get<Body>(victim).position, {}});
        get<Arsenal>(killer) = {};
        shoot(killer, right);
        get<Body>(killer) = before;
    }

    Rules rules;
    World world;

private:
    StepCaches caches_;
    int players_ = 0;
};

}  // namespace shrapnel::game
