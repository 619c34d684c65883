// The weapons, one row each. Their numbers (damage, speed, ammunition) are in assets/tuning.toml.
//
// A row's position is the weapon's number on the wire, in demos and in map bundles. So a new weapon goes at
// the end, and no row is ever moved or removed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "game/table.hpp"

namespace shrapnel::game {

enum class Weapon : std::uint8_t {
    pistol,
    smg,
    shotgun,
    rail,
    launcher,
    blade,
    // The enemies' weapons are in the order of their Kind. The boss alternates between the last two.
    bite,
    burst,
    bolt,
    ring,
    bomb,
    spiral,
    fan,
    fuel,      // A barrel's explosion.
    ricochet,  // A bullet that a blade has sent back.
    count
};

// How a weapon's pellets behave. `Flight::fly` in game/combat/bullets.cpp has a case for each.
enum class Style : std::uint8_t {
    bullet,   // Flies straight and stops at the first thing it meets.
    beam,     // Goes through everyone up to the first wall.
    grenade,  // Bounces off walls, and ends in a blast.
    swing,    // Strikes an arc, and for a moment turns bullets back.
    blast,    // Goes off where it is.
};

enum class WeaponUse : std::uint8_t {
    carried,      // A player picks it up and fires it. Its shots are lag compensated.
    telegraphed,  // It is announced well before it strikes, and hits players where they are now.
    deflected,    // It results from a player's swing, and is lag compensated like that swing.
};

struct WeaponRow {
    Weapon id{};
    const char* name = nullptr;  // Its section in a tuning file, and its name in a Tiled map.
    Style style{};
    WeaponUse use{};
    const char* title = "";  // What the HUD calls a carried weapon.
    int recoil = 0;          // Pixels by which a shot kicks its owner's camera back.
};

inline constexpr Table<WeaponRow> weapon_table{{
    {Weapon::pistol, "pistol", Style::bullet, WeaponUse::carried, "Pistol", 3},
    {Weapon::smg, "smg", Style::bullet, WeaponUse::carried, "SMG", 2},
    {Weapon::shotgun, "shotgun", Style::bullet, WeaponUse::carried, "Shotgun", 9},
    {Weapon::rail, "rail", Style::beam, WeaponUse::carried, "Rail gun", 10},
    {Weapon::launcher, "launcher", Style::grenade, WeaponUse::carried, "Launcher", 6},
    {Weapon::blade, "blade", Style::swing, WeaponUse::carried, "Blade", -6},
    {Weapon::bite, "bite", Style::bullet, WeaponUse::telegraphed},
    {Weapon::burst, "burst", Style::bullet, WeaponUse::telegraphed},
    {Weapon::bolt, "bolt", Style::bullet, WeaponUse::telegraphed},
    {Weapon::ring, "ring", Style::bullet, WeaponUse::telegraphed},
    {Weapon::bomb, "bomb", Style::blast, WeaponUse::telegraphed},
    {Weapon::spiral, "spiral", Style::bullet, WeaponUse::telegraphed},
    {Weapon::fan, "fan", Style::bullet, WeaponUse::telegraphed},
    {Weapon::fuel, "fuel", Style::blast, WeaponUse::telegraphed},
    {Weapon::ricochet, "ricochet", Style::bullet, WeaponUse::deflected},
}};
static_assert(has_one_row_each(weapon_table), "each Weapon needs one row, in the order of the enum");

constexpr const WeaponRow& row_of(Weapon weapon) {
    return weapon_table[index_of(weapon)];
}

constexpr Style style_of(Weapon weapon) {
    return row_of(weapon).style;
}

constexpr bool is_carried(Weapon weapon) {
    return row_of(weapon).use == WeaponUse::carried;
}

constexpr bool is_telegraphed(Weapon weapon) {
    return row_of(weapon).use == WeaponUse::telegraphed;
}

inline constexpr auto all_weapons = column(weapon_table, &WeaponRow::id);
inline constexpr auto weapon_names = column(weapon_table, &WeaponRow::name);

// In the order of the table, so the pistol, with which every life starts, is the first.
inline constexpr auto carried_weapons = [] {
    std::array<Weapon, std::ranges::count_if(all_weapons, is_carried)> carried{};
    std::ranges::copy_if(all_weapons, carried.begin(), is_carried);
    return carried;
}();

}  // namespace shrapnel::game
