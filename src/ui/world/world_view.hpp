// Turns a scene into a picture. `update` moves what only the eye needs; `draw` only reads.
#pragma once

#include <map>

#include "client/lobby_state.hpp"
#include "client/scene.hpp"
#include "ui/settings.hpp"
#include "ui/world/particles.hpp"

namespace shrapnel::ui {

class WorldView {
public:
    WorldView(const Art& art, Scenery scenery) : art_{art}, scenery_{std::move(scenery)} {}

    const Scenery& scenery() const { return scenery_; }
    const Camera& camera() const { return camera_; }

    void update(float seconds, Point window, Vec2f cursor, const client::Scene& scene,
                const client::Effects& effects);
    // `cursor` is nothing while a menu has the mouse.
    void draw(Picture& picture, const client::Scene& scene, const client::LobbyState& lobby,
              const Settings& settings, std::optional<Vec2f> cursor) const;

    // The map drifting by behind the lobby.
    void update_backdrop(float seconds, Point window);
    void draw_backdrop(Picture& picture) const;

private:
    // When things last happened to somebody, on `clock_`.
    struct Recent {
        double hit = -1;
        double shot = -1;
        double step = -1;
    };

    void react(const client::Effect& effect, const client::Scene& scene);
    void raise_dust(const client::SceneActor& actor);
    Vec2f scatter(float speed);
    float since(double time) const { return static_cast<float>(clock_ - time); }
    Recent recent(game::ActorId id) const;
    void draw_actor(Canvas& canvas, const client::SceneActor& actor, int color) const;
    void draw_aim_line(Canvas& canvas, const client::SceneActor& own) const;

    const Art& art_;
    Scenery scenery_;
    Camera camera_;
    Particles particles_;
    std::map<game::ActorId, Recent> recent_;
    double clock_ = 0;
    double hit_confirmed_ = -1;
    double hurt_ = -1;
    Rng rng_;
};

}  // namespace shrapnel::ui
