// The upgrades, one row each. The rules call them perks. Their numbers are in assets/tuning.toml.
//
// A row's position is the perk's number on the wire and in saved runs, so a new one goes at the end.
#pragma once

#include <cstdint>

#include "game/table.hpp"

namespace shrapnel::game {

enum class Perk : std::uint8_t {
    damage,
    fire_rate,
    speed,
    health,
    agility,  // Co-op has only these five.
    pierce,
    bounce,
    twin,
    blast_roll,
    mirror_roll,
    vampire,
    scavenger,
    shrapnel,
    armor,
    second_wind,
    adrenaline,
    frost,
    thorns,
    medic,
    ambush,
    steady,
    demolition,
    count
};
inline constexpr std::size_t coop_perks = 5;

struct PerkRow {
    Perk id{};
    const char* name = nullptr;  // Its key in a tuning file.
    const char* title = nullptr;
    const char* effect = nullptr;  // What one level does. "{}" stands for its number in the tuning.
    std::uint8_t most = 0;         // The level at which the campaign stops offering it.
};

inline constexpr Table<PerkRow> perk_table{{
    {Perk::damage, "damage", "Hot loads", "{}% more damage", 4},
    {Perk::fire_rate, "fire_rate", "Hair trigger", "Fire {}% faster", 4},
    {Perk::speed, "speed", "Light boots", "Run {}% faster", 3},
    {Perk::health, "health", "Plating", "{}% more health", 4},
    {Perk::agility, "agility", "Springs", "Roll {}% more often", 3},
    {Perk::pierce, "pierce", "Needle tips", "Bullets go through {} more enemies", 2},
    {Perk::bounce, "bounce", "Rubber rounds", "Bullets bounce off walls {} more times", 2},
    {Perk::twin, "twin", "Twin barrel", "Extra shots, with each doing {}% damage", 2},
    {Perk::blast_roll, "blast_roll", "Crash landing", "A roll ends in a blast that spares you", 3},
    {Perk::mirror_roll, "mirror_roll", "Mirror suit", "A roll sends nearby bullets back", 2},
    {Perk::vampire, "vampire", "Vampire", "Each kill heals you by {}", 3},
    {Perk::scavenger, "scavenger", "Scavenger", "Each kill refills {}% of your ammunition", 3},
    {Perk::shrapnel, "shrapnel", "Shrapnel", "Enemies that you kill burst into shards", 3},
    {Perk::armor, "armor", "Thick skin", "Withstand {}% more damage", 3},
    {Perk::second_wind, "second_wind", "Second wind", "Once a level, a deadly hit leaves you {}% health", 2},
    {Perk::adrenaline, "adrenaline", "Adrenaline", "Below half health, fire {}% faster", 2},
    {Perk::frost, "frost", "Cold snap", "Enemies that you hit take {}% longer to move and attack", 2},
    {Perk::thorns, "thorns", "Thorns", "When you are hit, spikes fly all around", 3},
    {Perk::medic, "medic", "Field medic", "Health packs heal {}% more, and you revive faster", 2},
    {Perk::ambush, "ambush", "Ambush", "{}% more damage just after a roll", 3},
    {Perk::steady, "steady", "Dug in", "{}% more damage while you stand still", 3},
    {Perk::demolition, "demolition", "Demolition", "Your blasts do {}% more damage, and none to you", 2},
}};
static_assert(has_one_row_each(perk_table), "each Perk needs one row, in the order of the enum");

constexpr const PerkRow& row_of(Perk perk) {
    return perk_table[index_of(perk)];
}

inline constexpr auto all_perks = column(perk_table, &PerkRow::id);
inline constexpr auto perk_names = column(perk_table, &PerkRow::name);

}  // namespace shrapnel::game
