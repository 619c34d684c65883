#include "ui/world/warning_renderer.hpp"

#include <algorithm>

#include "game/combat/attacks.hpp"

namespace shrapnel::ui {

float progress_of(const client::SceneWarning& warning, const game::Tuning& tuning) {
    const auto enemy = enemy_with(warning.attack.weapon);
    const std::int32_t ms = enemy ? tuning.of(*enemy).windup_ms : tuning.map_objects.barrel_fuse_ms;
    return std::clamp(1 - 1000 * warning.seconds_left / static_cast<float>(std::max(ms, 1)), 0.0F, 1.0F);
}

// Every warning fills up over the wind-up, and flickers white just before the attack.
void WarningRenderer::draw() const {
    for (const client::SceneWarning& warning : scene_.warnings) {
        const game::Attack& attack = warning.attack;
        const bool flickers = warning.seconds_left < 0.25F && visual_effects_.frame_counter(24) % 2 == 0;
        const Color color = flickers ? Color{} : horde_color;
        const float progress = progress_of(warning, tuning_);
        if (style_of(attack.weapon) == game::Style::blast) {
            draw_blast(attack, progress, color);
        } else if (row_of(attack.weapon).delivery == game::Delivery::leap) {
            draw_leap(attack, progress, color);
        } else if (style_of(attack.weapon) == game::Style::beam) {
            draw_lasers(attack, progress, color);
        } else if (attack.weapon == game::Weapon::bolt) {
            canvas_.dots(Vec2f::of(attack.origin), attack.direction, 14, range_of(attack, attack.direction),
                         4, 2, color);
        } else {
            draw_pellets(attack, progress, color);
        }
    }
}

int WarningRenderer::range_of(const game::Attack& attack, Angle direction) const {
    const game::WeaponTuning& weapon = tuning_.of(attack.weapon);
    return clear_length({map_}, Vec2f::of(attack.origin), direction, weapon.speed * weapon.flight_ms / 1000);
}

void WarningRenderer::draw_blast(const game::Attack& attack, float progress, Color color) const {
    const Vec2f origin = Vec2f::of(attack.origin);
    const auto reach = static_cast<float>(tuning_.of(attack.weapon).reach);
    canvas_.disc(origin, reach, with_opacity(horde_color, 0.13F));
    canvas_.disc(origin, reach * progress, with_opacity(horde_color, 0.22F));
    canvas_.ring(origin, reach, color);
}

void WarningRenderer::draw_leap(const game::Attack& attack, float progress, Color color) const {
    const Vec2f origin = Vec2f::of(attack.origin);
    const auto radius = static_cast<float>(tuning_.of(attack.weapon).radius);
    const int range = range_of(attack, attack.direction);
    const auto end = static_cast<float>(range);
    canvas_.band(origin, attack.direction, 0, end, 2 * radius, with_opacity(horde_color, 0.13F));
    canvas_.band(origin, attack.direction, 0, end * progress, 2 * radius, with_opacity(horde_color, 0.22F));
    for (const float side : {-radius, radius}) {
        canvas_.dots(origin + heading(attack.direction + Angle::turn / 4) * side, attack.direction, 0, range,
                     4, radius > 10 ? 2 : 1, color);
    }
    canvas_.sprite(sprite::arrow, origin + heading(attack.direction) * (end - radius),
                   {.direction = attack.direction, .opacity = 0.7F, .scale = radius / 15, .tint = color});
}

void WarningRenderer::draw_lasers(const game::Attack& attack, float progress, Color color) const {
    const Vec2f origin = Vec2f::of(attack.origin);
    const auto width = static_cast<float>(2 * tuning_.of(attack.weapon).radius);
    for (int pellet = 0; pellet < pellet_count(attack, tuning_); ++pellet) {
        const Angle direction = pellet_of(attack, pellet, tuning_).direction;
        const auto end = static_cast<float>(range_of(attack, direction));
        canvas_.band(origin, direction, 12, end, width * progress, with_opacity(horde_color, 0.25F));
        canvas_.band(origin, direction, 12, end, 1.2F, color);
    }
}

// Pellets are slow enough to be dodged in flight, so only the start of each path is shown.
void WarningRenderer::draw_pellets(const game::Attack& attack, float progress, Color color) const {
    const auto enemy = enemy_with(attack.weapon);
    if (!enemy) return;
    const int start = tuning_.of(*enemy).radius + 8;
    const auto shown = static_cast<int>((is_boss(*enemy) ? 56.0F : 26.0F) * progress);
    const int pellets = tuning_.of(attack.weapon).fan_degrees == 0 ? 1 : pellet_count(attack, tuning_);
    for (int pellet = 0; pellet < pellets; ++pellet) {
        canvas_.dots(Vec2f::of(attack.origin), pellet_of(attack, pellet, tuning_).direction, start,
                     start + shown, 6, 2, with_opacity(color, 0.7F));
    }
}

}  // namespace shrapnel::ui
