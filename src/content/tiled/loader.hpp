// Reads any orthogonal Tiled map, as TMX or JSON. docs/maps.md says what each part of one means to the game.
#pragma once

#include "content/level.hpp"
#include "engine/io/files.hpp"

namespace shrapnel::content {

// Of the file, hidden layers included.
struct MapCounts {
    std::size_t tile_layers = 0;
    std::size_t tiles = 0;
    std::size_t flipped_tiles = 0;
    std::size_t objects = 0;
};

struct LoadedMap {
    Level level;
    MapCounts counts;
    bool spawns_placed = false;            // It had none that could be used.
    std::string unplayable_reason;         // Why it is no good to play, if it is not.
    std::vector<std::string> image_paths;  // For each of the level's images.
};

// An error names the file, the place and the cause.
Result<LoadedMap> load_map(const Files& files, const std::string& path);

// The file's name without folder and extension.
std::string map_name_of(std::string_view path);

}  // namespace shrapnel::content
