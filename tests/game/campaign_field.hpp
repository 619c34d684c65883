// A level of the campaign that is drawn in text and has only the enemies that a test adds.
#pragma once

#include "game/combat/attacks.hpp"
#include "game/field.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {

class CampaignField : public Field {
public:
    static constexpr Point start{100, 144};
    static constexpr Point exit_tile{20, 7};

    // A turret that is walled in keeps the level from being cleared. Enemies have the numbers of their own
    // sections.
    CampaignField() : Field{rows(), ModeId::campaign} {
        world.round.progress.run = Run{.stage = Run::Stage::clearing, .exit = exit_tile};
        rules.tuning.difficulties.fill({100, 100, 100});
        rules.tuning.campaign.drop_percent = 0;
        last_enemy = add(Kind::turret, tile_centre({25, 0}));
        ann = add(start, Team::blue);
    }

    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor has set it.
    Run& state() { return *world.round.progress.run; }

    // An enemy that neither moves nor attacks.
    EntityId add_dummy(Point position, std::int32_t points = 5000) {
        const EntityId dummy = add(Kind::turret, position);
        get<EnemyAi>(dummy).ready_at = Tick{1'000'000};
        get<Health>(dummy).points = get<Actor>(dummy).full_health = points;
        return dummy;
    }

    std::int32_t damage_to(EntityId victim) { return get<Actor>(victim).full_health - health(victim); }

    void arm(Weapon weapon) { get<Arsenal>(ann).held = {weapon, rules.tuning.of(weapon).ammo}; }

    // A gunner's bullet, from just to the right of the player.
    void shoot_at(EntityId player, std::int32_t damage) {
        Tuning& tuning = rules.tuning;
        tuning.weapons[index_of(Weapon::zap)].damage = damage;
        const Actor& owner = get<Actor>(last_enemy);
        launch(world, rules, {{world.tick + 1, owner.id}, Weapon::zap, position(player) + Point{40, 0}, left},
               owner);
    }

    void knock_down(EntityId player) {
        get<Health>(player).shield = 0;
        shoot_at(player, 1000);
        run(12);
    }

    int count(Kind kind) {
        int found = 0;
        world.entities.each<Actor, Health>([&](EntityId, const Actor& actor, const Health& life) {
            found += actor.kind == kind && life.alive() ? 1 : 0;
        });
        return found;
    }

    EntityId last_enemy;
    EntityId ann;

private:
    static Rows rows() {
        Rows all(9, "S.......................#.");
        return all;
    }
};

}  // namespace shrapnel::game
