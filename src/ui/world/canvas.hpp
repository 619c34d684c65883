// Builds a Picture from things placed in the world. What the camera does not see is left out.
#pragma once

#include "ui/world/art.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

struct Look {
    Angle direction{};
    bool flip_x = false;
    bool flip_y = false;
    float opacity = 1;
};

// How far it is to the first wall, up to `most`.
int clear_length(const game::Map& map, Vec2f from, Angle direction, int most);

class Canvas {
public:
    Canvas(DrawList& picture, const Art& art, const Camera& camera, Color background);

    // The part of the world that the picture shows.
    Rect view() const { return {corner_, picture_.size}; }

    // Its target is in the world.
    void add(Quad quad);
    // The strip's first cell.
    void sprite(const Strip& strip, Vec2f centre, const Look& look = {});
    void fill(const Rect& area, Color color);
    // Squares of `size` along a line, from `start` pixels out to `end`.
    void dots(Vec2f origin, Angle direction, int start, int end, int spacing, int size, Color color);
    // A dotted circle, or that share of one, clockwise from the top.
    void ring(Vec2f centre, float radius, Color color, float share = 1);
    // Round the edge of the picture.
    void border(int width, Color color);

private:
    DrawList& picture_;
    const Art& art_;
    Point corner_;
};

}  // namespace shrapnel::ui
