// Turns a scene into a picture. `update` moves what only the eye needs; `draw` only reads.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/settings.hpp"
#include "ui/world/tile_renderer.hpp"
#include "ui/world/visual_effects.hpp"

namespace shrapnel::ui {

class WorldView {
public:
    WorldView(const Art& art, const Settings& settings, TileRenderer scenery)
        : art_{art}, settings_{settings}, scenery_{std::move(scenery)} {}

    const TileRenderer& scenery() const { return scenery_; }
    const Camera& camera() const { return camera_; }

    // `cursor` is where the player aims, in the window; nothing while a menu has the mouse.
    void update(float seconds, Point window, std::optional<Vec2f> cursor, const client::Scene& scene,
                const client::Effects& effects);
    void draw(DrawList& picture, const client::Scene& scene, const client::LobbyState& lobby) const;

    // The map drifting by behind the lobby.
    void update_backdrop(float seconds, Point window);
    void draw_backdrop(DrawList& picture) const;

private:
    void draw_overlay(Canvas& canvas, const client::Scene& scene) const;

    const Art& art_;
    const Settings& settings_;
    TileRenderer scenery_;
    Camera camera_;
    VisualEffects juice_;
    std::optional<Vec2f> cursor_;
    double age_ = 0;  // Seconds.
};

}  // namespace shrapnel::ui
