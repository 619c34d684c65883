// Holds a level's images as textures, and draws its tiles.
#pragma once

#include "content/level.hpp"
#include "engine/io/log.hpp"

namespace shrapnel::ui {

class Canvas;

struct TileRenderer {
    content::LevelPtr level;
    // One texture for each of the level's images, or `none` if the image could not be loaded. The textures
    // are freed with the last copy of this pointer.
    std::shared_ptr<const std::vector<TextureId>> textures;
    std::int32_t overhang = 0;

    // Whatever size the map's tiles have, a cell is drawn as large as the game's.
    void draw(Canvas& canvas, double seconds) const;
};

// `renderer` must outlive the result.
TileRenderer load_tile_renderer(Renderer auto& renderer, const content::LevelPtr& level, Log& log) {
    const std::shared_ptr<std::vector<TextureId>> textures{new std::vector<TextureId>,
                                                           [&renderer](const std::vector<TextureId>* all) {
                                                               for (const TextureId texture : *all)
                                                                   renderer.drop_texture(texture);
                                                               delete all;
                                                           }};
    for (const content::Image& image : level->visuals.images) {
        const auto texture = renderer.decode_texture(image.file, image.key);
        if (!texture) log.warn("{}; a placeholder is drawn", texture.error());
        textures->push_back(texture.value_or(TextureId::none));
    }
    return {level, textures, level->visuals.overhang()};
}

}  // namespace shrapnel::ui
