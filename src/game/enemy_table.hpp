// The enemies, one row each, in the order of `enemy_index`. Their numbers are in assets/tuning.toml.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "game/kinds.hpp"
#include "game/weapon_table.hpp"

namespace shrapnel::game {

// What an enemy does besides attacking. game/ai/tricks.cpp has a case for each.
enum class Trick : std::uint8_t {
    none,
    splits,   // It bursts into mites when it dies.
    hatches,  // Mites come out of it after each attack.
    blinks,   // It jumps to another place near its target after each attack.
    mends,    // It heals the enemies around it after each attack.
};

struct EnemyRow {
    Kind kind{};
    const char* title = nullptr;  // A boss's name, or what any other is called.
    Weapon first_weapon{};
    std::size_t weapons = 1;  // It takes turns with this many, which follow each other in `Weapon`.
    Trick trick{};
    bool rooted = false;  // It never moves.

    constexpr std::span<const Weapon> arsenal() const {
        return std::span{all_weapons}.subspan(index_of(first_weapon), weapons);
    }
};

inline constexpr std::array<EnemyRow, enemy_kinds> enemy_table{{
    {Kind::rusher, "a rusher", Weapon::bite},
    {Kind::gunner, "a gunner", Weapon::burst},
    {Kind::sniper, "a sniper", Weapon::bolt},
    {Kind::spreader, "a spreader", Weapon::ring},
    {Kind::exploder, "an exploder", Weapon::bomb},
    {Kind::boss, "The Foreman", Weapon::spiral, 2},
    {Kind::brute, "a brute", Weapon::scatter},
    {Kind::mortar, "a mortar", Weapon::shell},
    {Kind::mite, "a mite", Weapon::nip},
    {Kind::splitter, "a splitter", Weapon::spit, 1, Trick::splits},
    {Kind::nest, "a nest", Weapon::spores, 1, Trick::hatches, true},
    {Kind::turret, "a turret", Weapon::stream, 1, Trick::none, true},
    {Kind::phantom, "a phantom", Weapon::darts, 1, Trick::blinks},
    {Kind::mender, "a mender", Weapon::zap, 1, Trick::mends},
    {Kind::lancer, "a lancer", Weapon::laser},
    {Kind::crusher, "Old Crusher", Weapon::ram, 3},
    {Kind::broodmother, "The Broodmother", Weapon::bloom, 2, Trick::hatches},
    {Kind::warden, "The Warden", Weapon::lasers, 3, Trick::blinks},
}};
static_assert(std::ranges::all_of(enemy_table, [](const EnemyRow& row) {
    return enemy_table[enemy_index(row.kind)].kind == row.kind;
}));

constexpr const EnemyRow& row_of(Kind enemy) {
    return enemy_table[enemy_index(enemy)];
}

// No two kinds of enemy share a weapon.
constexpr std::optional<Kind> enemy_with(Weapon weapon) {
    for (const EnemyRow& row : enemy_table) {
        if (std::ranges::count(row.arsenal(), weapon) > 0) return row.kind;
    }
    return std::nullopt;
}

}  // namespace shrapnel::game
