// Scenes and effects straight from a server's world, for the demos that it records.
#pragma once

#include "client/scene.hpp"
#include "game/world.hpp"

namespace shrapnel::client::demo {

class SceneCapture {
public:
    // Call this after each frame. It returns what has happened since the previous call.
    Effects watch(const game::World& world, const game::Rules& rules);
    // The whole world, with the camera on its first player.
    Scene scene(const game::World& world, const game::Rules& rules) const;

private:
    struct CapturedActor {
        SceneActor actor;
        std::uint8_t life = 0;
    };

    std::vector<CapturedActor> actors_;  // In order of id.
    std::vector<CapturedActor> previous_actors_;
};

}  // namespace shrapnel::client::demo
