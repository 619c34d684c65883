// Turns an attack into its pellets, and a pellet into its path. A client draws other people's shots with
// these same functions.
#pragma once

#include "game/world.hpp"

namespace shrapnel::game {

// The weapon's own traits, with those that the attack adds.
Traits traits_of(const Attack& attack);

int pellet_count(const Attack& attack, const Tuning& tuning);

// The random scatter is seeded by the attack's id, so every machine gets the same pellets.
Bullet pellet_of(const Attack& attack, int pellet, const Tuning& tuning);

// Where a pellet is at the end of `tick`, if nothing has stopped it. By the end of its first tick it
// has already flown for one tick.
Vec2 position_at(const Bullet& bullet, const Rules& rules, Tick tick);

// The way that it flies in `tick`, which a bounce changes.
Angle heading_at(const Bullet& bullet, const Rules& rules, Tick tick);

// Puts an attack into the world and announces it.
void launch(World& world, const Rules& rules, const Attack& attack, const Actor& credit,
            std::int32_t damage_percent = 100);

// Launches an attack that the player's own client cannot predict. It does nothing if that player has had
// `max_pellets` of them in this tick, since there is no serial number left for it.
void launch_unpredicted(World& world, const Rules& rules, const Actor& player, Weapon weapon, Point origin,
                        Angle direction, std::int32_t damage_percent = 100);

// Whether a swing from `origin` reaches something of `radius` at `place`.
bool in_swing(const WeaponTuning& weapon, Vec2 origin, Angle direction, Vec2 place, Fixed radius);

}  // namespace shrapnel::game
