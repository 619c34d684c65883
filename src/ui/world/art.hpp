// The sprite sheets and sounds, and where things are in them. assets/source/README.md has the layouts.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "client/scene.hpp"
#include "content/level.hpp"
#include "engine/devices.hpp"
#include "engine/log.hpp"

namespace shrapnel::ui {

inline constexpr int cell_pixels = 32;

// Cells side by side in a sheet.
struct Strip {
    int column = 0;
    int row = 0;
    int frames = 1;

    constexpr Rect frame(int index = 0) const {
        return {{(column + index % frames) * cell_pixels, row * cell_pixels}, {cell_pixels, cell_pixels}};
    }
    constexpr Strip in_row(int other) const { return {column, other, frames}; }
};

// In players.png, where the row is the suit's colour.
namespace pose {
inline constexpr Strip idle{0, 0, 4};
inline constexpr Strip run{4, 0, 6};
inline constexpr Strip hurt{10, 0};
inline constexpr Strip dead{11, 0};
inline constexpr int flash_row = 12;
}  // namespace pose

// In effects.png.
namespace sprite {
inline constexpr Strip pistol{0, 0};
inline constexpr Strip own_bullet{1, 0};
inline constexpr Strip other_bullet{2, 0};
inline constexpr Strip shadow{3, 0};
inline constexpr Strip crosshair{4, 0};
inline constexpr Strip hit_marker{5, 0};
inline constexpr Strip casing{6, 0};
inline constexpr Strip scorch{7, 0};
inline constexpr Strip muzzle_flash{0, 1, 3};
inline constexpr Strip wall_spark{0, 2, 5};
inline constexpr Strip body_burst{0, 3, 5};
inline constexpr Strip explosion{0, 4, 8};
inline constexpr Strip shield{0, 5, 4};
inline constexpr Strip dust{4, 5, 4};
}  // namespace sprite

inline constexpr Point logo_size{256, 56};

inline constexpr std::array<Color, protocol::colors> suit_colors{
    Color::rgb(0xe8483f), Color::rgb(0xf28a2e), Color::rgb(0xf5d33f), Color::rgb(0x9bd93c),
    Color::rgb(0x35b36a), Color::rgb(0x2fc6b8), Color::rgb(0x4ab4f5), Color::rgb(0x4a6cf0),
    Color::rgb(0x9a5cf0), Color::rgb(0xf274c0), Color::rgb(0xe6e6ee), Color::rgb(0xa8744a)};

enum class Sound : std::uint8_t { shot, wall, hit, hurt, death, spawn, frag, chat, start, finish };
inline constexpr std::array sound_names{"shot",  "wall", "hit",  "hurt",  "death",
                                        "spawn", "frag", "chat", "start", "finish"};

struct Art {
    TextureId players{};
    TextureId effects{};
    TextureId logo{};
    std::array<SoundId, sound_names.size()> sounds{};
};

Result<Art> load_art(Renderer auto& renderer, Audio auto& audio, const std::string& assets) {
    Art art;
    for (const auto& [name, id] :
         {std::pair{"players", &art.players}, {"effects", &art.effects}, {"logo", &art.logo}}) {
        const auto texture = renderer.load_texture(fmt::format("{}/sprites/{}.png", assets, name));
        if (!texture) return fail(texture);
        *id = *texture;
    }
    for (std::size_t index = 0; index < sound_names.size(); ++index) {
        const auto sound = audio.load_sound(fmt::format("{}/sounds/{}.wav", assets, sound_names[index]));
        if (!sound) return fail(sound);
        art.sounds[index] = *sound;
    }
    return art;
}

// A level with its images.
struct Scenery {
    std::shared_ptr<const content::Level> level;
    std::vector<TextureId> tilesets;  // `none` for one that could not be loaded.
};

Scenery load_scenery(Renderer auto& renderer, const std::shared_ptr<const content::Level>& level, Log& log) {
    Scenery scenery{level, {}};
    for (const content::Tileset& tileset : level->tilesets) {
        const auto texture = renderer.load_texture(tileset.image);
        if (!texture) log.warn("{}; drawing plain walls", texture.error());
        scenery.tilesets.push_back(texture.value_or(TextureId::none));
    }
    return scenery;
}

}  // namespace shrapnel::ui
