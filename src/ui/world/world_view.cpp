#include "ui/world/world_view.hpp"

#include <algorithm>
#include <cmath>

#include "ui/world/actor_renderer.hpp"
#include "ui/world/minimap.hpp"

namespace shrapnel::ui {

void WorldView::update(float seconds, Point window, std::optional<Vec2f> cursor, const client::Scene& scene,
                       const client::Effects& effects) {
    cursor_ = cursor;
    age_ += seconds;
    camera_.set_strength(static_cast<float>(*settings_.shake) / 100);
    juice_.update(seconds, *scenery_.level->map, scene, effects, camera_);
    camera_.follow(window, *scenery_.level->map, scene.own.position,
                   cursor.value_or(Vec2f::of(window) * 0.5F), seconds);
}

void WorldView::draw(DrawList& picture, const client::Scene& scene, const client::LobbyState& lobby) const {
    const game::Map& map = *scenery_.level->map;
    Canvas canvas{picture, art_, camera_, scenery_.level->visuals.background};
    const ActorRenderer figures{canvas, juice_, map, scene, lobby};
    scenery_.draw(canvas, age_);
    if (scene.ball) figures.draw_corners();
    juice_.particles().draw_floor(canvas);
    if (cursor_ && *settings_.aim_line && scene.own.alive()) {
        const client::SceneActor& own = scene.own;
        canvas.dots(own.position, own.aim, 26, clear_length(map, own.position, own.aim, 220), 7, 1,
                    Color::rgb(0xfff2c0, 150));
    }
    if (lobby.match) figures.draw_warnings(lobby.match->tuning);
    figures.draw_actors();
    if (scene.ball) figures.draw_ball(*scene.ball);
    juice_.particles().draw_air(canvas);
    figures.draw_bullets();
    draw_overlay(canvas, scene);
}

void WorldView::draw_overlay(Canvas& canvas, const client::Scene& scene) const {
    for (const Wound& wound : juice_.wounds()) {
        canvas.sprite(sprite::damage_marker, scene.own.position + heading(wound.toward_source) * 44,
                      {.direction = wound.toward_source,
                       .opacity = 2 * (1 - juice_.since(wound.time) / VisualEffects::wound_seconds)});
    }
    if (const float fresh =
            juice_.wounds().empty() ? 0 : 1 - juice_.since(juice_.wounds().back().time) / 0.3F;
        fresh > 0) {
        canvas.border(6, Color::rgb(0xe8283f, static_cast<std::uint8_t>(150 * fresh)));
    }
    if (*settings_.minimap) draw_minimap(canvas, *scenery_.level->map, scene);
    if (!cursor_) return;
    const Vec2f target = camera_.to_world(*cursor_) + Vec2f::of(camera_.jolt());
    if (*settings_.crosshair) canvas.sprite(sprite::crosshair, target);
    if (juice_.since_hit_confirmed() < 0.12F) canvas.sprite(sprite::hit_marker, target);
}

void WorldView::update_backdrop(float seconds, Point window) {
    age_ += seconds;
    const Vec2f whole = Vec2f::of(scenery_.level->map->size) * game::tile_pixels;
    const Vec2f spare = (whole - Vec2f::of(Viewport::fit(window).size)) * 0.5F;
    const auto sway = [&](float room, double pace) {
        return std::clamp(room, 0.0F, 300.0F) * static_cast<float>(std::sin(age_ * pace));
    };
    camera_.look_at(window, whole * 0.5F + Vec2f{sway(spare.x, 0.05), sway(spare.y, 0.037)});
}

void WorldView::draw_backdrop(DrawList& picture) const {
    Canvas canvas{picture, art_, camera_, scenery_.level->visuals.background};
    scenery_.draw(canvas, age_);
    canvas.fill(canvas.view(), Color::rgb(0x120e1c, 130));
}

}  // namespace shrapnel::ui
