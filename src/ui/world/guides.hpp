// Finds what the player should know the way to, among the things that are out of view. The HUD points to each
// with an arrow at the screen's edge.
#pragma once

#include <vector>

#include "client/lobby_state.hpp"
#include "client/scene.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

struct Guide {
    enum class Type : std::uint8_t {
        teammate,
        enemy,  // One of a level's last few.
        boss,
        exit,
        flag,
        base,  // Where the own player should bring the flag that they carry.
    };

    Type type{};
    Vec2f position;  // In the world.
    bool urgent = false;
    game::ActorId teammate{};
    game::Team team{};  // Whose flag or base it is.
};

std::vector<Guide> find_guides(const client::Scene& scene, const client::LobbyState& lobby,
                               const Camera& camera);

}  // namespace shrapnel::ui
