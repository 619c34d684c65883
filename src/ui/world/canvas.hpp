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

class Canvas {
public:
    Canvas(Picture& picture, const Camera& camera, Color background);

    void tiles(const Scenery& scenery);
    void sprite(TextureId sheet, const Rect& source, Vec2f centre, const Look& look = {});
    void fill(const Rect& area, Color color);
    // Over the whole picture.
    void wash(Color color) { fill({corner_, picture_.size}, color); }

private:
    void add(Quad quad);

    Picture& picture_;
    Point corner_;
};

}  // namespace shrapnel::ui
