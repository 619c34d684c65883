// Draws what a round is played for: a level's exit, and the flags with their stands.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/world/visual_effects.hpp"

namespace shrapnel::ui {

class ObjectiveRenderer {
public:
    ObjectiveRenderer(Canvas& canvas, const VisualEffects& visual_effects, const game::Map& map,
                      const client::Scene& scene, const client::LobbyState& lobby)
        : canvas_{canvas}, visual_effects_{visual_effects}, map_{map}, scene_{scene}, lobby_{lobby} {}

    // Draws all that lies under the actors.
    void draw_floor() const;
    void draw_flags() const;

private:
    void draw_exit(const game::Run& run) const;
    void draw_flag_ring(const game::Flag& flag, game::Team team) const;

    Canvas& canvas_;
    const VisualEffects& visual_effects_;
    const game::Map& map_;
    const client::Scene& scene_;
    const client::LobbyState& lobby_;
};

}  // namespace shrapnel::ui
