// Marks on the floor where each attack that is winding up will go.
#pragma once

#include "ui/world/visual_effects.hpp"

namespace shrapnel::ui {

class WarningRenderer {
public:
    WarningRenderer(Canvas& canvas, const VisualEffects& visual_effects, const game::Map& map,
                    const client::Scene& scene, const game::Tuning& tuning)
        : canvas_{canvas}, visual_effects_{visual_effects}, map_{map}, scene_{scene}, tuning_{tuning} {}

    void draw() const;

private:
    // `progress` goes from 0 to 1 over the wind-up.
    void draw_blast(const game::Attack& attack, float progress, Color color) const;
    void draw_leap(const game::Attack& attack, float progress, Color color) const;
    void draw_lasers(const game::Attack& attack, float progress, Color color) const;
    void draw_pellets(const game::Attack& attack, float progress, Color color) const;
    // How far a pellet gets in `direction` before its flight ends or it meets a wall.
    int range_of(const game::Attack& attack, Angle direction) const;

    Canvas& canvas_;
    const VisualEffects& visual_effects_;
    const game::Map& map_;
    const client::Scene& scene_;
    const game::Tuning& tuning_;
};

// How much of its wind-up an attack has behind it, from 0 to 1.
float progress_of(const client::SceneWarning& warning, const game::Tuning& tuning);

}  // namespace shrapnel::ui
