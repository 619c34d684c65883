// A bundle is a serialised level: servers send it, caches keep it and demos carry it. It holds no paths or
// names, and none of the author's files except the images. docs/maps.md has the layout.
#pragma once

#include "content/level.hpp"

namespace shrapnel::content {

// Builds a level with its bundle and hash. Fails if the bundle would exceed a limit.
Result<Level> make_level(std::string name, game::Map map, MapVisuals visuals);

// Parses and validates an untrusted bundle.
Result<Level> read_bundle(std::string name, Bytes bundle);

}  // namespace shrapnel::content
