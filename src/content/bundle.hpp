// A level as bytes: what a server sends, a cache keeps and a demo carries. It holds no path and no name, and
// of the author's files only the images. docs/maps.md has the layout.
#pragma once

#include "content/level.hpp"

namespace shrapnel::content {

// Gives the level its bundle and its hash. It fails if that is over a limit.
Result<Level> make_level(std::string name, game::Map map, MapVisuals visuals);

// For bytes that nobody vouches for.
Result<Level> read_bundle(std::string name, Bytes bundle);

}  // namespace shrapnel::content
