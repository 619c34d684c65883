// Draws the attacks that are under way: bullets, lobbed shells, beams, swings and waves.
#pragma once

#include "client/lobby_state.hpp"
#include "ui/world/visual_effects.hpp"

namespace shrapnel::ui {

class AttackRenderer {
public:
    AttackRenderer(Canvas& canvas, const VisualEffects& visual_effects, const game::Map& map,
                   const client::Scene& scene, const client::LobbyState& lobby)
        : canvas_{canvas}, visual_effects_{visual_effects}, map_{map}, scene_{scene}, lobby_{lobby} {}

    void draw() const;

private:
    void draw_strike(const Strike& strike, const game::Tuning& tuning) const;
    // `fresh` goes from 1 to 0 while a strike is seen.
    void draw_rail(const Strike& strike, float fresh) const;
    void draw_lasers(const Strike& strike, float fresh, const game::Tuning& tuning) const;
    void draw_sweep(const Strike& strike, float fresh, const game::WeaponTuning& weapon) const;
    void draw_wave(Vec2f centre, float reach, float fresh, Color color) const;
    void draw_shell(const client::SceneWarning& warning, const game::Tuning& tuning) const;
    void draw_enemy_bullet(const client::SceneBullet& bullet) const;
    void draw_player_bullet(const client::SceneBullet& bullet) const;
    void draw_flame(const client::SceneBullet& bullet) const;
    bool is_harmless(bool from_hostile_player) const;

    Canvas& canvas_;
    const VisualEffects& visual_effects_;
    const game::Map& map_;
    const client::Scene& scene_;
    const client::LobbyState& lobby_;
};

}  // namespace shrapnel::ui
