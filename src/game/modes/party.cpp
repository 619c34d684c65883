#include "game/modes/party.hpp"

#include "game/modes/spawning.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

void revive(World& world, const Rules& rules, EntityId player) {
    auto& health = world.entities.get<Health>(player);
    health.points =
        std::max(world.entities.get<Actor>(player).full_health * rules.tuning.coop.revive_percent / 100, 1);
    health.shield = ticks_of_ms(rules.tuning.player.shield_ms);
    world.entities.remove<Downed>(player);
}

}  // namespace

int players_in(const World& world) {
    int count = 0;
    world.entities.each<Usercmd, Actor>(
        [&](EntityId, const Usercmd&, const Actor& actor) { count += actor.kind == Kind::player ? 1 : 0; });
    return count;
}

void join_party(World& world, const Rules& rules, WorldIndex& index, EntityId player) {
    std::optional<Vec2> beside;
    world.each_player([&](EntityId other, const Actor&, const Body& body) {
        if (other != player) beside = body.position;
    });
    if (!beside) {
        spawn(world, rules, index, player);
        return;
    }
    const Vec2 near = *beside + polar(Angle::of(world.rng.between(0, Angle::turn)), 26_px);
    const Vec2 place = blocked(terrain_for_bodies(world, rules), near, 15_px) ? *beside : near;
    spawn_at(world, rules, index, player, free_place_near(world, rules, index, place));
}

void revive_downed_players(World& world, const Rules& rules) {
    for (const auto& [tick, kill] : world.events.since<Killed>(world.tick)) {
        if (is_player(kill.victim)) world.entities.put(world.entity_of(kill.victim), Downed{});
    }
    world.entities.each<Downed, Body>([&](EntityId player, Downed& downed, const Body& body) {
        EntityId quickest;
        std::int32_t pace = -1;  // With nobody near, the help so far wears off.
        world.each_player([&](EntityId helper, const Actor&, const Body& helper_body) {
            const std::int32_t own_pace = 1 + world.entities.get<Perks>(helper).level(Perk::medic);
            if (own_pace <= pace ||
                !within(helper_body.position - body.position, Fixed::pixels(rules.tuning.coop.revive_reach)))
                return;
            quickest = helper;
            pace = own_pace;
        });
        downed.helped = std::max(downed.helped + pace, 0);
        if (downed.helped < ticks_of_ms(rules.tuning.coop.revive_ms)) return;
        if (auto* stats = world.entities.find<Stats>(quickest)) add_to_count(stats->revives, 1);
        revive(world, rules, player);
    });
}

void revive_everybody(World& world, const Rules& rules) {
    world.entities.each<Downed>([&](EntityId player, Downed) { revive(world, rules, player); });
}

void take_upgrade(World& world, const Rules& rules, EntityId player, Perk perk) {
    auto& perks = world.entities.get<Perks>(player);
    auto& actor = world.entities.get<Actor>(player);
    auto& health = world.entities.get<Health>(player);
    perks.may_choose = false;
    perks.offer = {};
    std::uint8_t& level = perks.levels[index_of(perk)];
    if (level < Perks::max_level) ++level;
    const std::int32_t gained = full_health(rules.tuning, perks) - actor.full_health;
    actor.full_health += gained;
    if (health.alive()) health.points += gained;
    health.count_push();
}

}  // namespace shrapnel::game
