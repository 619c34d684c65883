// Reads any orthogonal Tiled map, as TMX or JSON. docs/maps.md says what each part of a map means to the
// game.
//
//   document, json         parse the files into one kind of tree
//   file_finder            finds the files of a map that was made on another machine
//   layers, cells          flatten the groups, and decode the tile numbers
//   tilesets, object       resolve tile numbers and templates
//   walls, shape           decide which cells are solid
//   markers                place spawns, props, pickups and goals
//   tile_atlas             collect the tiles and images that are drawn
//   advice                 warns of what the author probably did not mean
//
// A map file may be hostile, so each step has limits on memory and work.
#pragma once

#include "content/level.hpp"
#include "engine/io/files.hpp"

namespace shrapnel::content {

// Counts of what the file contains, including hidden layers.
struct MapCounts {
    std::size_t tile_layers = 0;
    std::size_t tiles = 0;
    std::size_t flipped_tiles = 0;
    std::size_t objects = 0;
};

struct LoadedMap {
    Level level;
    MapCounts counts;
    bool spawns_placed = false;            // The file had no usable spawns, so the loader chose some.
    std::string unplayable_reason;         // Empty if the map is playable.
    std::vector<std::string> image_paths;  // The path of each of the level's images.
};

// An error names the file, the place and the cause.
Result<LoadedMap> load_map(const Files& files, const std::string& path);

// Returns the file's name without its folder and extension.
std::string map_name_of(std::string_view path);

}  // namespace shrapnel::content
