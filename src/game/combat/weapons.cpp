#include "game/combat/weapons.hpp"

#include "game/combat/attacks.hpp"
#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

// Swapping does not cut short the wait after a shot.
void hold(const Tuning& tuning, Arsenal& arsenal, const Gun& next) {
    arsenal.held = next;
    arsenal.cooldown = std::max(arsenal.cooldown, ticks_of_ms(tuning.player.swap_ms));
}

void swap(const Tuning& tuning, Arsenal& arsenal) {
    if (arsenal.spare) hold(tuning, arsenal, std::exchange(*arsenal.spare, arsenal.held));
}

// True if it fires.
bool pull_trigger(const Tuning& tuning, Arsenal& arsenal, const Perks& perks) {
    if (!is_loaded(tuning, arsenal.held)) {
        if (arsenal.spare && is_loaded(tuning, *arsenal.spare)) {
            swap(tuning, arsenal);
        } else {
            hold(tuning, arsenal, {Weapon::pistol, tuning.of(Weapon::pistol).ammo});
        }
        return false;
    }
    arsenal.cooldown = ticks_of_ms(tuning.of(arsenal.held.weapon).interval_ms * 100 /
                                   percent(tuning, perks, Perk::fire_rate));
    arsenal.held.ammo = std::max(arsenal.held.ammo - 1, 0);
    return true;
}

}  // namespace

void use_weapons(World& world, const Rules& rules) {
    world.entities.each<Arsenal, Actor, Usercmd, Health, Roll, Perks>(
        [&](EntityId player, Arsenal& arsenal, const Actor& actor, const Usercmd& usercmd, Health& health,
            const Roll& roll, const Perks& perks) {
            if (arsenal.cooldown > 0) --arsenal.cooldown;
            if (health.shield > 0) --health.shield;
            if (!health.alive()) return;
            if (usercmd.controls.presses.swap) swap(rules.tuning, arsenal);
            if (!usercmd.controls.fire || arsenal.cooldown > 0 || roll.left > 0) return;
            if (!pull_trigger(rules.tuning, arsenal, perks)) return;
            health.shield = 0;
            // The shot starts at the player's centre, because the muzzle may be on the far side of a corner.
            const Point origin = world.entities.get<Body>(player).position.round();
            launch(world, rules, {{world.tick, actor.id}, arsenal.held.weapon, origin, usercmd.controls.aim},
                   actor, percent(rules.tuning, perks, Perk::damage));
        });
}

}  // namespace shrapnel::game
