// Turns a scene into a picture. `update` moves what only the eye needs; `draw` only reads.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/settings.hpp"
#include "ui/world/juice.hpp"
#include "ui/world/scenery.hpp"

namespace shrapnel::ui {

class WorldView {
public:
    WorldView(const Art& art, const Settings& settings, Scenery scenery)
        : art_{art}, settings_{settings}, scenery_{std::move(scenery)} {}

    const Scenery& scenery() const { return scenery_; }
    const Camera& camera() const { return camera_; }

    // `cursor` is where the player aims, in the window; nothing while a menu has the mouse.
    void update(float seconds, Point window, std::optional<Vec2f> cursor, const client::Scene& scene,
                const client::Effects& effects);
    void draw(Picture& picture, const client::Scene& scene, const client::LobbyState& lobby) const;

    // The map drifting by behind the lobby.
    void update_backdrop(float seconds, Point window);
    void draw_backdrop(Picture& picture) const;

private:
    void draw_overlay(Canvas& canvas, const client::Scene& scene) const;

    const Art& art_;
    const Settings& settings_;
    Scenery scenery_;
    Camera camera_;
    Juice juice_;
    std::optional<Vec2f> cursor_;
    double age_ = 0;  // Seconds.
};

}  // namespace shrapnel::ui
