// Scenes and effects straight from a server's world, for the demos that it records.
#pragma once

#include "client/scene.hpp"
#include "game/world.hpp"

namespace shrapnel::client::demo {

class SceneCapture {
public:
    // After each frame. Returns what has happened since the last.
    Effects watch(const game::World& world, const game::Rules& rules);
    // All of the world, with the camera on its first player.
    Scene scene(const game::World& world, const game::Rules& rules) const;

private:
    struct Seen {
        SceneActor actor;
        std::uint8_t life = 0;
    };

    std::vector<Seen> seen_;  // In order of id.
    std::vector<Seen> before_;
};

}  // namespace shrapnel::client::demo
