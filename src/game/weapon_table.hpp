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
    // Those of co-op's enemies. enemy_table.hpp says who has which.
    bite,
    burst,
    bolt,
    ring,
    bomb,
    spiral,
    fan,
    fuel,      // A barrel's explosion.
    ricochet,  // A bullet that a blade has sent back.
    // Only the campaign has the rest.
    rifle,
    minigun,
    crossbow,
    flamer,
    disc,
    rocket,
    hammer,
    flak,
    sidearm,  // What a downed player fires.
    shockwave,
    shard,
    thorn,  // These three come from perks.
    scatter,
    shell,
    nip,
    spit,
    spores,
    stream,
    darts,
    zap,
    laser,
    ram,
    junk,
    magnet,
    bloom,
    venom,
    lasers,
    vortex,
    volley,
    count
};

// How a weapon's pellets behave. `Flight::fly` in game/combat/bullets.cpp has a case for each.
enum class Style : std::uint8_t {
    bullet,   // Flies straight and stops at the first thing it meets.
    beam,     // Goes through everyone up to the first wall.
    grenade,  // Bounces off walls, and ends in a blast.
    swing,    // Strikes an arc, and for a moment turns bullets back.
    blast,    // Goes off where it is.
    rocket,   // Flies straight, and ends in a blast.
};

enum class WeaponUse : std::uint8_t {
    carried,      // A player picks it up and fires it. Its shots are lag compensated.
    telegraphed,  // It is announced well before it strikes, and hits players where they are now.
    triggered,  // It results from something else that a player does, and is lag compensated like their shots.
};

// What sets an attack's pellets apart from plain ones.
struct Traits {
    static constexpr std::uint8_t max = 7;

    std::uint8_t pierces = 0;  // How many fighters a bullet goes through.
    std::uint8_t bounces = 0;  // How often it comes back off a wall.
    std::uint8_t twins = 0;    // How many extra sets of pellets there are.

    bool operator==(const Traits&) const = default;
};

// Where an enemy's attack takes place.
enum class Delivery : std::uint8_t {
    fired,   // It starts where the enemy stands.
    leap,    // The enemy flies along with it.
    lobbed,  // It starts where the target stood at the wind-up.
};

struct WeaponRow {
    Weapon id{};
    const char* name = nullptr;  // Its section in a tuning file, and its name in a Tiled map.
    Style style{};
    WeaponUse use{};
    const char* title = "";  // What the HUD calls a carried weapon.
    int recoil = 0;          // Pixels by which a shot kicks its owner's camera back.
    int tier = 0;            // The campaign's chests hold higher tiers deeper in.
    Traits traits{};         // Those that it has without any perk.
    Delivery delivery{};
};

constexpr WeaponRow enemy_weapon(Weapon id, const char* name, Style style = Style::bullet,
                                 Delivery delivery = Delivery::fired) {
    return {.id = id, .name = name, .style = style, .use = WeaponUse::telegraphed, .delivery = delivery};
}

inline constexpr Table<WeaponRow> weapon_table{{
    {Weapon::pistol, "pistol", Style::bullet, WeaponUse::carried, "Pistol", 3},
    {Weapon::smg, "smg", Style::bullet, WeaponUse::carried, "SMG", 2, 1},
    {Weapon::shotgun, "shotgun", Style::bullet, WeaponUse::carried, "Shotgun", 9, 1},
    {Weapon::rail, "rail", Style::beam, WeaponUse::carried, "Rail gun", 10, 2},
    {Weapon::launcher, "launcher", Style::grenade, WeaponUse::carried, "Launcher", 6, 2},
    {Weapon::blade, "blade", Style::swing, WeaponUse::carried, "Blade", -6, 1},
    enemy_weapon(Weapon::bite, "bite", Style::bullet, Delivery::leap),
    enemy_weapon(Weapon::burst, "burst"),
    enemy_weapon(Weapon::bolt, "bolt"),
    enemy_weapon(Weapon::ring, "ring"),
    enemy_weapon(Weapon::bomb, "bomb", Style::blast),
    enemy_weapon(Weapon::spiral, "spiral"),
    enemy_weapon(Weapon::fan, "fan"),
    enemy_weapon(Weapon::fuel, "fuel", Style::blast),
    {Weapon::ricochet, "ricochet", Style::bullet, WeaponUse::triggered},
    {Weapon::rifle, "rifle", Style::bullet, WeaponUse::carried, "Burst rifle", 4, 1},
    {Weapon::minigun, "minigun", Style::bullet, WeaponUse::carried, "Minigun", 2, 3},
    {Weapon::crossbow, "crossbow", Style::bullet, WeaponUse::carried, "Crossbow", 6, 2, {.pierces = 4}},
    {Weapon::flamer, "flamer", Style::bullet, WeaponUse::carried, "Flamer", 1, 3, {.pierces = 2}},
    {Weapon::disc, "disc", Style::bullet, WeaponUse::carried, "Disc gun", 5, 2, {.pierces = 1, .bounces = 3}},
    {Weapon::rocket, "rocket", Style::rocket, WeaponUse::carried, "Rocket tube", 10, 4},
    {Weapon::hammer, "hammer", Style::swing, WeaponUse::carried, "Hammer", -10, 3},
    {Weapon::flak, "flak", Style::bullet, WeaponUse::carried, "Flak cannon", 12, 4, {.bounces = 1}},
    {Weapon::sidearm, "sidearm", Style::bullet, WeaponUse::triggered},
    {Weapon::shockwave, "shockwave", Style::blast, WeaponUse::triggered},
    {Weapon::shard, "shard", Style::bullet, WeaponUse::triggered},
    {Weapon::thorn, "thorn", Style::bullet, WeaponUse::triggered},
    enemy_weapon(Weapon::scatter, "scatter"),
    enemy_weapon(Weapon::shell, "shell", Style::blast, Delivery::lobbed),
    enemy_weapon(Weapon::nip, "nip", Style::bullet, Delivery::leap),
    enemy_weapon(Weapon::spit, "spit"),
    enemy_weapon(Weapon::spores, "spores"),
    enemy_weapon(Weapon::stream, "stream"),
    enemy_weapon(Weapon::darts, "darts"),
    enemy_weapon(Weapon::zap, "zap"),
    enemy_weapon(Weapon::laser, "laser", Style::beam),
    enemy_weapon(Weapon::ram, "ram", Style::bullet, Delivery::leap),
    enemy_weapon(Weapon::junk, "junk"),
    enemy_weapon(Weapon::magnet, "magnet", Style::blast, Delivery::lobbed),
    enemy_weapon(Weapon::bloom, "bloom"),
    enemy_weapon(Weapon::venom, "venom"),
    enemy_weapon(Weapon::lasers, "lasers", Style::beam),
    enemy_weapon(Weapon::vortex, "vortex"),
    enemy_weapon(Weapon::volley, "volley"),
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

// Whether its pellets are seen on their way.
constexpr bool flies(Weapon weapon) {
    const Style style = style_of(weapon);
    return style == Style::bullet || style == Style::grenade || style == Style::rocket;
}
constexpr bool ends_in_a_blast(Weapon weapon) {
    const Style style = style_of(weapon);
    return style == Style::grenade || style == Style::blast || style == Style::rocket;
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

// The carried weapons that lie on maps, and that the modes other than the campaign use.
inline constexpr std::array arena_weapons{Weapon::pistol, Weapon::smg,      Weapon::shotgun,
                                          Weapon::rail,   Weapon::launcher, Weapon::blade};

}  // namespace shrapnel::game
