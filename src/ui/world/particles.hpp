// Short animations, and the marks that stay on the floor. None of it touches the game.
#pragma once

#include <deque>

#include "ui/world/canvas.hpp"

namespace shrapnel::ui {

struct Particle {
    Strip strip;
    Vec2f position;
    float lifetime = 0;  // In seconds; the strip plays once over it.
    Angle direction{};
    Vec2f velocity{};    // In pixels a second. Drag slows the particle down.
    bool stays = false;  // It leaves a mark on the floor where it comes to rest.
    float age = 0;
};

class Particles {
public:
    void add(const Particle& particle);
    void update(const game::Map& map, float seconds);
    void draw_floor(Canvas& canvas) const;
    void draw_air(Canvas& canvas) const;

private:
    static constexpr std::size_t max_flying = 512;
    static constexpr std::size_t max_marks = 384;

    std::deque<Particle> flying_;
    std::deque<Particle> marks_;
};

}  // namespace shrapnel::ui
