#include "ui/world/world_view.hpp"

#include <algorithm>
#include <cmath>

#include "ui/world/actor_renderer.hpp"
#include "ui/world/attack_renderer.hpp"
#include "ui/world/minimap.hpp"
#include "ui/world/objective_renderer.hpp"
#include "ui/world/scene_queries.hpp"
#include "ui/world/warning_renderer.hpp"

namespace shrapnel::ui {

void WorldView::update(float seconds, Point window, std::optional<Vec2f> cursor, const client::Scene& scene,
                       const client::Effects& effects) {
    cursor_ = cursor;
    age_ += seconds;
    camera_.set_strength(static_cast<float>(*settings_.shake) / 100);
    visual_effects_.update(seconds, *tiles_.level->map, scene, effects, camera_);
    camera_.follow(window, *tiles_.level->map, focus_of(scene).position,
                   cursor.value_or(Vec2f::of(window) * 0.5F), seconds, scene.rollback.ball.has_value());
}

void WorldView::draw(DrawList& draw_list, const client::Scene& scene, const client::LobbyState& lobby) const {
    const game::Map& map = *tiles_.level->map;
    Canvas canvas{draw_list, art_, camera_, tiles_.level->visuals.background};
    const ActorRenderer actors{canvas, visual_effects_, map, scene, lobby};
    const ObjectiveRenderer objectives{canvas, visual_effects_, map, scene, lobby};
    tiles_.draw(canvas, age_);
    if (scene.rollback.ball) actors.draw_corners();
    visual_effects_.particles().draw_floor(canvas);
    objectives.draw_floor();
    if (cursor_ && *settings_.aim_line && scene.own.alive()) {
        const client::SceneActor& own = scene.own;
        canvas.dots(own.position, own.aim, 26, clear_length({map}, own.position, own.aim, 220), 7, 1,
                    Color::rgb(0xfff2c0, 150));
    }
    if (lobby.match) WarningRenderer{canvas, visual_effects_, map, scene, lobby.match->tuning}.draw();
    actors.draw_actors();
    objectives.draw_flags();
    if (scene.rollback.ball) actors.draw_ball(*scene.rollback.ball);
    visual_effects_.particles().draw_air(canvas);
    AttackRenderer{canvas, visual_effects_, map, scene, lobby}.draw();
    draw_overlay(canvas, scene, lobby.progress);
}

void WorldView::draw_overlay(Canvas& canvas, const client::Scene& scene,
                             const game::Progress& progress) const {
    for (const DamageIndicator& indicator : visual_effects_.damage_indicators()) {
        canvas.sprite(
            sprite::damage_marker, scene.own.position + heading(indicator.toward_source) * 44,
            {.direction = indicator.toward_source,
             .opacity = 2 * (1 - visual_effects_.since(indicator.time) / VisualEffects::indicator_seconds)});
    }
    if (const float fresh =
            visual_effects_.damage_indicators().empty()
                ? 0
                : 1 - visual_effects_.since(visual_effects_.damage_indicators().back().time) / 0.3F;
        fresh > 0) {
        canvas.border(6, Color::rgb(0xe8283f, static_cast<std::uint8_t>(150 * fresh)));
    }
    if (*settings_.minimap) draw_minimap(canvas, *tiles_.level->map, scene, progress);
    if (!cursor_) return;
    const Vec2f target = camera_.to_world(*cursor_) + Vec2f::of(camera_.shake_offset());
    if (*settings_.crosshair) canvas.sprite(sprite::crosshair, target);
    if (visual_effects_.since_hit_confirmed() < 0.12F) canvas.sprite(sprite::hit_marker, target);
}

void WorldView::update_backdrop(float seconds, Point window) {
    age_ += seconds;
    const Vec2f whole = Vec2f::of(tiles_.level->map->size) * game::tile_pixels;
    const Vec2f spare = (whole - Vec2f::of(Viewport::fit(window).size)) * 0.5F;
    const auto sway = [&](float range, double speed) {
        return std::clamp(range, 0.0F, 300.0F) * static_cast<float>(std::sin(age_ * speed));
    };
    camera_.look_at(window, whole * 0.5F + Vec2f{sway(spare.x, 0.05), sway(spare.y, 0.037)});
}

void WorldView::draw_backdrop(DrawList& draw_list) const {
    Canvas canvas{draw_list, art_, camera_, tiles_.level->visuals.background};
    tiles_.draw(canvas, age_);
    canvas.fill(canvas.view(), Color::rgb(0x120e1c, 130));
}

}  // namespace shrapnel::ui
