#include "game/map_objects.hpp"

#include "game/campaign/loot.hpp"
#include "game/combat/attacks.hpp"
#include "game/combat/weapons.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

// A prop comes back only when nobody is this near, so it never traps anyone or causes a misprediction.
constexpr Fixed respawn_clearance = 200_px;

std::size_t map_object_index(const Actor& actor) {
    return index_of(actor.id) - max_players;
}

bool anyone_within(const WorldIndex& index, Vec2 place, Fixed distance) {
    bool found = false;
    index.each_fighter_near(place, distance, [&](EntityId, const Actor&, const Body& body) {
        found = found || within(body.position - place, distance);
    });
    return found;
}

std::int32_t health_of(const MapObjectTuning& tuning, Kind kind) {
    switch (kind) {
        case Kind::barrel: return tuning.barrel_health;
        case Kind::crate: return tuning.crate_health;
        case Kind::door: return tuning.door_health;
        default: return 1;
    }
}

bool take_weapon(const Tuning& tuning, Arsenal& arsenal, Weapon weapon, bool asked) {
    if (arsenal.held.weapon == weapon) return reload(tuning, arsenal.held, 100);
    if (arsenal.spare && arsenal.spare->weapon == weapon) return reload(tuning, *arsenal.spare, 100);
    if (arsenal.spare && !asked) return false;
    if (!arsenal.spare) arsenal.spare = arsenal.held;
    arsenal.held = {weapon, tuning.of(weapon).ammo};
    return true;
}

// True if the player took it.
bool give_pickup(World& world, const Tuning& tuning, EntityId player, Kind kind, Weapon weapon) {
    auto& arsenal = world.entities.get<Arsenal>(player);
    if (kind == Kind::weapon)
        return take_weapon(tuning, arsenal, weapon, world.entities.get<Usercmd>(player).controls.presses.use);
    if (kind == Kind::ammo) return reload(tuning, arsenal, tuning.map_objects.ammo_percent);
    if (kind == Kind::chest) return true;
    const std::int32_t full = world.entities.get<Actor>(player).full_health;
    std::int32_t& points = world.entities.get<Health>(player).points;
    const bool was_hurt = points < full;
    points = std::min(points + tuning.map_objects.heal *
                                   percent(tuning, world.entities.get<Perks>(player), Perk::medic) / 100,
                      full);
    return was_hurt;
}

}  // namespace

void spawn_map_objects(World& world, const Rules& rules) {
    for (const MapObject& object : rules.map->map_objects) {
        const Actor actor{id_of_map_object(world.cover.size()), object.kind, Team::none,
                          health_of(rules.tuning.map_objects, object.kind)};
        const EntityId entity = add_actor(world, actor, Vec2::pixels(tile_centre(object.tile)));
        if (is_prop(object.kind)) {
            world.entities.put(entity, Prop{});
        } else if (is_pickup(object.kind)) {
            world.entities.put(entity, Pickup{object.weapon});
        }
        world.cover.push_back(is_prop(object.kind) ? cover_of(object.kind, false) : Cover::nothing);
    }
}

void operate_doors(World& world, const Rules& rules, const WorldIndex& index) {
    world.entities.each<Prop, Actor, Body, Health>([&](EntityId, Prop, const Actor& actor, const Body& body,
                                                       const Health& health) {
        if (actor.kind != Kind::door || !health.alive()) return;
        world.cover[map_object_index(actor)] =
            cover_of(Kind::door,
                     anyone_within(index, body.position, Fixed::pixels(rules.tuning.map_objects.door_reach)));
    });
}

void break_props(World& world, const Rules& rules) {
    const MapObjectTuning& tuning = rules.tuning.map_objects;
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        const EntityId entity = world.entity_of(kill.victim);
        if (!world.entities.find<Prop>(entity)) continue;
        const Actor prop = world.entities.get<Actor>(entity);
        const Vec2 place = world.entities.get<Body>(entity).position;
        world.cover[map_object_index(prop)] = Cover::nothing;
        world.entities.put(entity, Respawn{tick + ticks_of_ms(tuning.prop_return_ms)});
        if (prop.kind == Kind::crate) maybe_drop(world, rules, place, tuning.crate_drop_percent);
        if (prop.kind == Kind::barrel) {
            launch(world, rules,
                   {{tick + ticks_of_ms(tuning.barrel_fuse_ms), prop.id}, Weapon::fuel, place.round(), {}},
                   {kill.killer});
        }
    }
}

void collect_pickups(World& world, const Rules& rules, const WorldIndex& index) {
    const Fixed reach = Fixed::pixels(rules.tuning.map_objects.pickup_reach);
    world.entities.each<Pickup, Actor, Body, Health>([&](EntityId entity, Pickup pickup, const Actor& actor,
                                                         const Body& body, Health& stock) {
        if (!stock.alive()) return;
        index.each_fighter_near(
            body.position, reach, [&](EntityId player, const Actor& taker, const Body& player_body) {
                if (!stock.alive() || taker.kind != Kind::player ||
                    !within(player_body.position - body.position, reach))
                    return;
                if (!give_pickup(world, rules.tuning, player, actor.kind, pickup.weapon)) return;
                stock.points = 0;
                if (index_of(actor.id) < first_spawned) {
                    world.entities.put(
                        entity, Respawn{world.tick + ticks_of_ms(rules.tuning.map_objects.pickup_return_ms)});
                } else {
                    // It stays for a moment with no health, so that clients can tell that it was taken and
                    // did not expire.
                    world.entities.put(entity, Expires{world.tick + ticks_per_second / 2});
                }
            });
        // This comes last, because adding entities moves their components.
        if (actor.kind == Kind::chest && !stock.alive()) spill_chest(world, rules, body.position);
    });
}

void restock_map_objects(World& world, const WorldIndex& index) {
    world.entities.each<Respawn, Actor, Body, Health>(
        [&](EntityId entity, Respawn respawn, const Actor& actor, const Body& body, Health& health) {
            if (is_player(actor.id) || world.tick < respawn.at) return;
            if (is_prop(actor.kind)) {
                if (anyone_within(index, body.position, respawn_clearance)) return;
                world.cover[map_object_index(actor)] = cover_of(actor.kind, false);
            }
            health.points = actor.full_health;
            world.entities.remove<Respawn>(entity);
        });
}

void maybe_drop(World& world, const Rules& rules, Vec2 place, std::int32_t percent) {
    if (world.rng.between(1, 100) > percent) return;
    constexpr std::array kinds{Kind::health, Kind::health, Kind::ammo, Kind::ammo, Kind::weapon};
    const Kind kind = kinds[world.rng.between(0, kinds.size() - 1)];
    if (const auto entity = spawn_actor(world, {.kind = kind}, place)) {
        const auto& run = world.round.progress.run;
        world.entities.put(*entity,
                           Pickup{run ? weapon_for_level(world.rng, run->level)
                                      : arena_weapons[world.rng.between(1, arena_weapons.size() - 1)]});
        world.entities.put(*entity, Expires{world.tick + ticks_of_ms(rules.tuning.map_objects.drop_ms)});
    }
}

}  // namespace shrapnel::game
