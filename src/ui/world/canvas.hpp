// Builds a DrawList from things placed in the world. Whatever is outside the view is culled.
#pragma once

#include "ui/world/art.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {

struct SpriteStyle {
    Angle direction{};
    bool flip_x = false;
    bool flip_y = false;
    float opacity = 1;
    float scale = 1;
    Color tint{};
};

constexpr Color with_opacity(Color color, float opacity) {
    color.alpha = static_cast<std::uint8_t>(255 * std::clamp(opacity, 0.0F, 1.0F));
    return color;
}

// The distance to the first wall in `direction`, up to `max_length`.
int clear_length(const game::Terrain& terrain, Vec2f from, Angle direction, int max_length);

class Canvas {
public:
    Canvas(DrawList& draw_list, const Art& art, const Camera& camera, Color background);

    // The part of the world that is in view.
    Rect view() const { return {corner_, draw_list_.size}; }

    // The quad's target is in world coordinates.
    void add(Quad quad);
    // Draws the strip's first frame.
    void sprite(const Strip& strip, Vec2f centre, const SpriteStyle& style = {});
    void fill(const Rect& area, Color color);
    // Draws squares of `size` along a ray, from `start` to `end` pixels from its origin.
    void dots(Vec2f origin, Angle direction, int start, int end, int spacing, int size, Color color);
    // Draws a dotted circle, or `share` of one, clockwise from the top.
    void ring(Vec2f centre, float radius, Color color, float share = 1);
    // `flatness` is the ratio of its width to its height.
    void disc(Vec2f centre, float radius, Color color, float flatness = 1);
    // Fills a band of `width` along a ray, from `start` to `end` pixels from its origin.
    void band(Vec2f origin, Angle direction, float start, float end, float width, Color color);
    // Draws a solid arc that spans `steps` of an angle, with its middle in `direction`.
    void arc(Vec2f centre, float radius, Angle direction, std::int32_t steps, int width, Color color);
    // Draws a border around the edge of the view.
    void border(int width, Color color);

private:
    DrawList& draw_list_;
    const Art& art_;
    Point corner_;
};

}  // namespace shrapnel::ui
