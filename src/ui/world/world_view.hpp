// Turns a scene into a DrawList. `update` advances the camera and the animations, and `draw` only reads.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/settings.hpp"
#include "ui/world/tile_renderer.hpp"
#include "ui/world/visual_effects.hpp"

namespace shrapnel::ui {

class WorldView {
public:
    WorldView(const Art& art, const Settings& settings, TileRenderer tiles)
        : art_{art}, settings_{settings}, tiles_{std::move(tiles)} {}

    const TileRenderer& tiles() const { return tiles_; }
    const Camera& camera() const { return camera_; }

    // `cursor` is where the player aims, in window pixels. It is empty while a menu has the mouse.
    void update(float seconds, Point window, std::optional<Vec2f> cursor, const client::Scene& scene,
                const client::Effects& effects);
    void draw(DrawList& draw_list, const client::Scene& scene, const client::LobbyState& lobby) const;

    // The backdrop is the map that drifts by behind the lobby.
    void update_backdrop(float seconds, Point window);
    void draw_backdrop(DrawList& draw_list) const;

private:
    void draw_overlay(Canvas& canvas, const client::Scene& scene, const game::Progress& progress) const;

    const Art& art_;
    const Settings& settings_;
    TileRenderer tiles_;
    Camera camera_;
    VisualEffects visual_effects_;
    std::optional<Vec2f> cursor_;
    double age_ = 0;  // In seconds.
};

}  // namespace shrapnel::ui
