// The sprite sheets and sounds, and where things are in them. assets/source/sprites.md has the layouts.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "client/scene.hpp"
#include "client/views.hpp"
#include "engine/io/devices.hpp"
#include "game/weapon_table.hpp"
#include "ui/world/sounds.hpp"

namespace shrapnel::ui {

enum class Sheet : std::uint8_t {
    players,
    effects,
    enemies,
    big,
    logo,
    horde,
    bosses,
    gear,
    exit,
    perks,
    modes
};
inline constexpr std::array sheet_names{"players", "effects", "enemies", "big",   "logo", "horde",
                                        "bosses",  "gear",    "exit",    "perks", "modes"};
inline constexpr std::array<Point, sheet_names.size()> sheet_sizes{{{576, 416},
                                                                    {256, 384},
                                                                    {256, 320},
                                                                    {768, 384},
                                                                    {256, 56},
                                                                    {256, 576},
                                                                    {768, 576},
                                                                    {256, 192},
                                                                    {768, 96},
                                                                    {256, 96},
                                                                    {480, 180}}};

// The frames of an animation, which lie side by side in a sheet.
struct Strip {
    Sheet sheet{};
    int column = 0;
    int row = 0;
    int frames = 1;

    constexpr Rect cell(int index = 0) const {
        const int side = sheet == Sheet::big || sheet == Sheet::bosses || sheet == Sheet::exit ? 96 : 32;
        return {{(column + index % frames) * side, row * side}, {side, side}};
    }
    constexpr Strip frame(int index) const { return {sheet, column + index % frames, row}; }
    constexpr Strip in_row(int other) const { return {sheet, column, other, frames}; }
};

// In the players' sheet, each suit colour has its own row.
namespace pose {
inline constexpr Strip idle{Sheet::players, 0, 0, 4};
inline constexpr Strip run{Sheet::players, 4, 0, 6};
inline constexpr Strip hurt{Sheet::players, 10};
inline constexpr Strip dead{Sheet::players, 11};
inline constexpr Strip roll{Sheet::players, 12, 0, 4};
inline constexpr Strip downed{Sheet::players, 16, 0, 2};
inline constexpr int flash_row = 12;

// For an enemy's pose, x is the first column and y is the number of frames.
inline constexpr Point walk{0, 4};
inline constexpr Point wind_up{4, 2};
inline constexpr Point flinch{6, 1};
inline constexpr Point wreck{7, 1};

constexpr Strip of_enemy(game::Kind kind, Point columns, bool flash = false) {
    using game::Kind;
    // A sheet has `rows` kinds from `first` on, and below them their silhouettes.
    const auto in_sheet = [&](Sheet sheet, Kind first, int rows) {
        const auto row = static_cast<int>(index_of(kind) - index_of(first));
        return Strip{sheet, columns.x, row + (flash ? rows : 0), columns.y};
    };
    if (kind >= Kind::crusher) return in_sheet(Sheet::bosses, Kind::crusher, 3);
    if (kind >= Kind::brute) return in_sheet(Sheet::horde, Kind::brute, 9);
    if (kind == Kind::boss) return in_sheet(Sheet::big, Kind::boss, 1);
    return in_sheet(Sheet::enemies, Kind::rusher, 5);
}
}  // namespace pose

namespace sprite {
constexpr Strip effect(int column, int row, int frames = 1) {
    return {Sheet::effects, column, row, frames};
}

inline constexpr Strip own_bullet = effect(1, 0);
inline constexpr Strip other_bullet = effect(2, 0);
inline constexpr Strip shadow = effect(3, 0);
inline constexpr Strip crosshair = effect(4, 0);
inline constexpr Strip hit_marker = effect(5, 0);
inline constexpr Strip casing = effect(6, 0);
inline constexpr Strip scorch = effect(7, 0);
inline constexpr Strip muzzle_flash = effect(0, 1, 3);
inline constexpr Strip wall_spark = effect(0, 2, 5);
inline constexpr Strip body_burst = effect(0, 3, 5);
inline constexpr Strip explosion = effect(0, 4, 8);
inline constexpr Strip shield = effect(0, 5, 4);
inline constexpr Strip dust = effect(4, 5, 4);
inline constexpr Strip friend_marker = effect(5, 6);
inline constexpr Strip damage_marker = effect(6, 6);
inline constexpr Strip revive_cross = effect(7, 6);
inline constexpr Strip own_pellet = effect(0, 7);
inline constexpr Strip other_pellet = effect(1, 7);
inline constexpr Strip grenade = effect(2, 7, 2);
inline constexpr Strip orb = effect(4, 7, 2);
inline constexpr Strip bolt = effect(6, 7);
inline constexpr Strip splinter = effect(7, 7);
inline constexpr Strip health = effect(0, 8);
inline constexpr Strip ammo = effect(1, 8);
inline constexpr Strip pad = effect(2, 8);
inline constexpr Strip big_scorch = effect(3, 8);
inline constexpr Strip sparkle = effect(4, 8, 4);
inline constexpr Strip barrel = effect(0, 9);
inline constexpr Strip crate = effect(1, 9, 3);  // Whole, cracked, broken.
// The first frame is for a horizontal wall, and the second for a vertical one.
inline constexpr Strip closed_door = effect(4, 9, 2);
inline constexpr Strip open_door = effect(6, 9, 2);
inline constexpr Strip ball = effect(0, 10, 6);
inline constexpr Strip ball_shadow = effect(6, 10);
inline constexpr Strip post = effect(7, 10);
inline constexpr Strip kick = effect(0, 11, 4);
inline constexpr Strip red_confetti = effect(4, 11, 2);
inline constexpr Strip blue_confetti = effect(6, 11, 2);
inline constexpr Strip crossbow_bolt{Sheet::gear, 0, 1};
inline constexpr Strip disc{Sheet::gear, 1, 1, 2};
inline constexpr Strip rocket{Sheet::gear, 3, 1, 2};
inline constexpr Strip shard{Sheet::gear, 5, 1};
inline constexpr Strip ice{Sheet::gear, 6, 1};
inline constexpr Strip healing{Sheet::gear, 7, 1};
inline constexpr Strip flame{Sheet::gear, 0, 2, 6};
inline constexpr Strip spit{Sheet::gear, 6, 2, 2};
inline constexpr Strip shut_chest{Sheet::gear, 0, 3, 4};  // A glint passes over it after the first frame.
inline constexpr Strip open_chest{Sheet::gear, 4, 3};
inline constexpr Strip shimmer{Sheet::gear, 2, 5, 4};
inline constexpr Strip shut_exit{Sheet::exit, 0, 0};
inline constexpr Strip opening_exit{Sheet::exit, 1, 0};
inline constexpr Strip open_exit{Sheet::exit, 2, 0, 6};
inline constexpr Strip skull{Sheet::gear, 7, 3};
inline constexpr Strip arrow{Sheet::gear, 5, 3};
inline constexpr Strip pin{Sheet::gear, 6, 3};
inline constexpr Strip crown{Sheet::gear, 6, 5};
inline constexpr Strip medal{Sheet::gear, 7, 5};
inline constexpr Strip blast{Sheet::big, 0, 2, 8};
inline constexpr Strip slash{Sheet::big, 0, 3, 4};

constexpr Strip flag(game::Team team) {
    return {Sheet::gear, team == game::Team::red ? 0 : 4, 4, 4};
}

constexpr Strip flag_stand(game::Team team) {
    return {Sheet::gear, team == game::Team::red ? 0 : 1, 5};
}

constexpr Strip of_perk(game::Perk perk) {
    const auto index = static_cast<int>(index_of(perk));
    return {Sheet::perks, index % 8, index / 8};
}

}  // namespace sprite

struct WeaponArt {
    game::Weapon weapon{};
    Strip sprite;
    const char* sound = nullptr;  // The name of the shot's file in assets/sounds, without ".ogg".
};

inline constexpr std::array weapon_art{
    WeaponArt{game::Weapon::pistol, sprite::effect(0, 0), "shot"},
    WeaponArt{game::Weapon::smg, sprite::effect(0, 6), "smg"},
    WeaponArt{game::Weapon::shotgun, sprite::effect(1, 6), "shotgun"},
    WeaponArt{game::Weapon::rail, sprite::effect(2, 6), "rail"},
    WeaponArt{game::Weapon::launcher, sprite::effect(3, 6), "launcher"},
    WeaponArt{game::Weapon::blade, sprite::effect(4, 6), "swing"},
    WeaponArt{game::Weapon::rifle, {Sheet::gear, 0, 0}, "rifle"},
    WeaponArt{game::Weapon::minigun, {Sheet::gear, 1, 0}, "minigun"},
    WeaponArt{game::Weapon::crossbow, {Sheet::gear, 2, 0}, "crossbow"},
    WeaponArt{game::Weapon::flamer, {Sheet::gear, 3, 0}, "flamer"},
    WeaponArt{game::Weapon::disc, {Sheet::gear, 4, 0}, "disc"},
    WeaponArt{game::Weapon::rocket, {Sheet::gear, 5, 0}, "rocket"},
    WeaponArt{game::Weapon::hammer, {Sheet::gear, 6, 0}, "hammer"},
    WeaponArt{game::Weapon::flak, {Sheet::gear, 7, 0}, "flak"},
};
static_assert(std::ranges::equal(weapon_art, game::carried_weapons, {}, &WeaponArt::weapon),
              "each carried weapon needs one row in weapon_art, in the order of weapon_table");

// A weapon that is not carried gets the first row. Only a faulty server or demo puts one in a player's hand.
constexpr std::size_t weapon_art_index(game::Weapon weapon) {
    for (std::size_t index = 0; index < weapon_art.size(); ++index) {
        if (weapon_art[index].weapon == weapon) return index;
    }
    return 0;
}

constexpr const WeaponArt& art_of(game::Weapon weapon) {
    return weapon_art[weapon_art_index(weapon)];
}

// Whether its shots come with a muzzle flash.
constexpr bool burns_powder(game::Weapon weapon) {
    return weapon != game::Weapon::crossbow && weapon != game::Weapon::flamer && weapon != game::Weapon::disc;
}

inline constexpr std::array<Color, client::suit_count> suit_colors{
    Color::rgb(0xe8483f), Color::rgb(0xf28a2e), Color::rgb(0xf5d33f), Color::rgb(0x9bd93c),
    Color::rgb(0x35b36a), Color::rgb(0x2fc6b8), Color::rgb(0x4ab4f5), Color::rgb(0x4a6cf0),
    Color::rgb(0x9a5cf0), Color::rgb(0xf274c0), Color::rgb(0xe6e6ee), Color::rgb(0xa8744a)};
inline constexpr Color horde_color = Color::rgb(0xff4ad8);
inline constexpr Color exit_color = Color::rgb(0x5cf2c8);
inline constexpr Color healing_color = Color::rgb(0x8fdc5a);

constexpr Color flag_color(game::Team team) {
    return team == game::Team::red ? suit_colors[0] : suit_colors[6];
}

struct Art {
    std::array<TextureId, sheet_names.size()> sheets{};
    std::array<SoundId, sound_names.size()> sounds{};
    std::array<SoundId, weapon_art.size()> shots{};

    TextureId of(Sheet sheet) const { return sheets[static_cast<std::size_t>(sheet)]; }
    SoundId of(Sound sound) const { return sounds[static_cast<std::size_t>(sound)]; }
    SoundId shot_of(game::Weapon weapon) const { return shots[weapon_art_index(weapon)]; }
};

Result<Art> load_art(Renderer auto& renderer, Audio auto& audio, const std::string& assets) {
    Art art;
    for (std::size_t index = 0; index < sheet_names.size(); ++index) {
        const auto texture =
            renderer.load_texture(fmt::format("{}/sprites/{}.png", assets, sheet_names[index]));
        if (!texture) return fail(texture);
        art.sheets[index] = *texture;
    }
    const auto load_sound = [&](const char* name) {
        return audio.load_sound(fmt::format("{}/sounds/{}.ogg", assets, name));
    };
    for (std::size_t index = 0; index < weapon_art.size(); ++index) {
        const auto sound = load_sound(weapon_art[index].sound);
        if (!sound) return fail(sound);
        art.shots[index] = *sound;
    }
    for (std::size_t index = 0; index < sound_names.size(); ++index) {
        const auto sound = load_sound(sound_names[index]);
        if (!sound) return fail(sound);
        art.sounds[index] = *sound;
    }
    return art;
}

}  // namespace shrapnel::ui
