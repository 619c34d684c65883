// Draws the actors of a scene.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/world/visual_effects.hpp"

namespace shrapnel::ui {

class ActorRenderer {
public:
    ActorRenderer(Canvas& canvas, const VisualEffects& visual_effects, const game::Map& map,
                  const client::Scene& scene, const client::LobbyState& lobby)
        : canvas_{canvas}, visual_effects_{visual_effects}, map_{map}, scene_{scene}, lobby_{lobby} {}

    // Draws from back to front.
    void draw_actors() const;
    // Draws the boards that round off the corners of a pitch.
    void draw_corners() const;
    // Draws the ball and the goal posts.
    void draw_ball(const client::SceneBall& ball) const;

private:
    void draw_shadow(const client::SceneActor& actor) const;
    void draw_player(const client::SceneActor& actor) const;
    void draw_fallen_player(const client::SceneActor& actor) const;
    void draw_weapon(const client::SceneActor& actor, Vec2f place) const;
    void draw_enemy(const client::SceneActor& actor) const;
    void draw_prop(const client::SceneActor& actor) const;
    void draw_pickup(const client::SceneActor& actor) const;
    void draw_chest(const client::SceneActor& actor) const;
    // The actor's drawn position, which is pushed back a little just after a hit.
    Vec2f drawn_position(const client::SceneActor& actor) const;
    bool is_winding_up(game::ActorId id) const;

    Canvas& canvas_;
    const VisualEffects& visual_effects_;
    const game::Map& map_;
    const client::Scene& scene_;
    const client::LobbyState& lobby_;
};

}  // namespace shrapnel::ui
