// Reads Tiled maps: finite and orthogonal, with 32x32 tiles and CSV layers. The cells of the layer named
// "walls" are solid, objects of type "spawn" are where players start, and those whose type is a prop or
// a pickup are things. Rectangles of type "goal" are for ball.
#pragma once

#include "content/level.hpp"
#include "engine/outside/files.hpp"

namespace shrapnel::content {

// Errors name the file and the cause. The level's name is the file's, without folder and extension.
Result<Level> load_tmx(const Files& files, const std::string& path);

}  // namespace shrapnel::content
