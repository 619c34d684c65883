// The campaign's areas, one row each, and the order of its levels.
//
//   level   0  1  2  3  4     5  6  7  8  9     10 11 12 13 14     15 ...
//           scrapyard   B     hollow      B     vault       B      the same again, harder     B: the area's
//           boss
#pragma once

#include "game/kinds.hpp"

namespace shrapnel::game {

enum class Area : std::uint8_t { scrapyard, hollow, vault, count };

inline constexpr std::int32_t levels_per_area = 5;
inline constexpr std::int32_t levels_per_loop = levels_per_area * static_cast<std::int32_t>(Area::count);
inline constexpr std::int32_t max_level = 1'000'000;

struct AreaRow {
    Area id{};
    const char* name = nullptr;  // That of its tileset and its music.
    const char* title = nullptr;
    // Its first level has the first three. Each later one adds another.
    std::array<Kind, 5> enemies{};
    Kind boss{};
};

inline constexpr Table<AreaRow> area_table{{
    {Area::scrapyard,
     "scrapyard",
     "The Scrapyard",
     {Kind::rusher, Kind::gunner, Kind::exploder, Kind::brute, Kind::mortar},
     Kind::crusher},
    {Area::hollow,
     "hollow",
     "Glowcap Hollow",
     {Kind::mite, Kind::splitter, Kind::spreader, Kind::nest, Kind::splitter},
     Kind::broodmother},
    {Area::vault,
     "vault",
     "The Vault",
     {Kind::turret, Kind::phantom, Kind::sniper, Kind::mender, Kind::lancer},
     Kind::warden},
}};
static_assert(has_one_row_each(area_table), "each Area needs one row, in the order of the enum");

// Levels and loops count from 0.
constexpr const AreaRow& area_of(std::int32_t level) {
    return area_table[level % levels_per_loop / levels_per_area];
}
constexpr std::int32_t loop_of(std::int32_t level) {
    return level / levels_per_loop;
}
constexpr bool has_boss(std::int32_t level) {
    return level % levels_per_area == levels_per_area - 1;
}

}  // namespace shrapnel::game
