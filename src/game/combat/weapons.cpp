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
bool pull_trigger(const Tuning& tuning, Arsenal& arsenal, const Perks& perks, const Health& health) {
    if (!is_loaded(tuning, arsenal.held)) {
        if (arsenal.spare && is_loaded(tuning, *arsenal.spare)) {
            swap(tuning, arsenal);
        } else {
            hold(tuning, arsenal, {Weapon::pistol, tuning.of(Weapon::pistol).ammo});
        }
        return false;
    }
    const bool hurt = 2 * health.points < full_health(tuning, perks);
    const std::int32_t rate =
        percent(tuning, perks, Perk::fire_rate) + (hurt ? amount(tuning, perks, Perk::adrenaline) : 0);
    arsenal.cooldown = ticks_of_ms(tuning.of(arsenal.held.weapon).interval_ms * 100 / rate);
    arsenal.held.ammo = std::max(arsenal.held.ammo - 1, 0);
    return true;
}

Traits traits_from(const Tuning& tuning, const Perks& perks, Weapon weapon) {
    const auto limited = [](std::int32_t count) {
        return static_cast<std::uint8_t>(std::min<std::int32_t>(count, Traits::max));
    };
    const Style style = style_of(weapon);
    Traits traits;
    if (style != Style::swing) traits.twins = limited(perks.level(Perk::twin));
    if (style == Style::bullet) {
        traits.pierces = limited(amount(tuning, perks, Perk::pierce));
        traits.bounces = limited(amount(tuning, perks, Perk::bounce));
    }
    return traits;
}

std::int32_t damage_percent(const Tuning& tuning, const Perks& perks, const Attack& attack, const Roll& roll,
                            const Body& body) {
    std::int32_t sum = percent(tuning, perks, Perk::damage);
    if (roll.rest > 0) sum += amount(tuning, perks, Perk::ambush);
    if (body.velocity == Vec2{}) sum += amount(tuning, perks, Perk::steady);
    if (ends_in_a_blast(attack.weapon)) sum += amount(tuning, perks, Perk::demolition);
    return attack.traits.twins > 0 ? sum * tuning.of(Perk::twin) / 100 : sum;
}

}  // namespace

bool reload(const Tuning& tuning, Gun& gun, std::int32_t percent) {
    const std::int32_t most = tuning.of(gun.weapon).ammo;
    const bool had_space = gun.ammo < most;
    gun.ammo = std::min(gun.ammo + (most * percent + 99) / 100, most);
    return had_space;
}

bool reload(const Tuning& tuning, Arsenal& arsenal, std::int32_t percent) {
    const bool spare_had_space = arsenal.spare && reload(tuning, *arsenal.spare, percent);
    return reload(tuning, arsenal.held, percent) || spare_had_space;
}

void use_weapons(World& world, const Rules& rules) {
    world.entities.each<Arsenal, Actor, Usercmd, Health, Roll, Perks>(
        [&](EntityId player, Arsenal& arsenal, const Actor& actor, const Usercmd& usercmd, Health& health,
            const Roll& roll, const Perks& perks) {
            if (arsenal.cooldown > 0) --arsenal.cooldown;
            if (health.shield > 0) --health.shield;
            const Tuning& tuning = rules.tuning;
            // An attack starts at the player's centre, because the muzzle may be on the far side of a corner.
            const auto attack_with = [&](Weapon weapon) {
                return Attack{{world.tick, actor.id},
                              weapon,
                              world.entities.get<Body>(player).position.round(),
                              usercmd.controls.aim};
            };
            if (!health.alive()) {
                if (!perks.fights_when_down || !usercmd.controls.fire || arsenal.cooldown > 0) return;
                arsenal.cooldown = ticks_of_ms(tuning.of(Weapon::sidearm).interval_ms);
                launch(world, rules, attack_with(Weapon::sidearm), actor);
                return;
            }
            // In the roll's last tick the player cannot fire yet, and their own blast cannot hurt them.
            if (roll.left == 1 && perks.level(Perk::blast_roll) > 0) {
                launch(world, rules, attack_with(Weapon::shockwave), actor,
                       amount(tuning, perks, Perk::blast_roll) + amount(tuning, perks, Perk::demolition));
            }
            if (usercmd.controls.presses.swap) swap(tuning, arsenal);
            if (!usercmd.controls.fire || arsenal.cooldown > 0 || roll.left > 0) return;
            if (!pull_trigger(tuning, arsenal, perks, health)) return;
            health.shield = 0;
            Attack attack = attack_with(arsenal.held.weapon);
            attack.traits = traits_from(tuning, perks, attack.weapon);
            launch(world, rules, attack, actor,
                   damage_percent(tuning, perks, attack, roll, world.entities.get<Body>(player)));
        });
}

}  // namespace shrapnel::game
