#include "ui/world/attack_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "game/combat/attacks.hpp"
#include "ui/world/scene_queries.hpp"
#include "ui/world/warning_renderer.hpp"

namespace shrapnel::ui {
namespace {

using client::Relation;
using game::Style;
using game::Weapon;

// Which of the map's objects stop a shot, as far as the scene shows.
std::vector<game::Cover> cover_in(const client::Scene& scene, const game::Map& map) {
    std::vector<game::Cover> cover(map.map_objects.size());
    for (const client::SceneActor& actor : scene.others) {
        const auto object = map.map_object_at(game::tile_at(Vec2::pixels(rounded(actor.position))));
        if (object && is_prop(actor.kind) && actor.alive() && !actor.open) cover[*object] = game::Cover::all;
    }
    return cover;
}

}  // namespace

// Hostile bullets are drawn last, so that nothing hides them.
void AttackRenderer::draw() const {
    if (lobby_.match) {
        const game::Tuning& tuning = lobby_.match->tuning;
        for (const Strike& strike : visual_effects_.strikes()) draw_strike(strike, tuning);
        for (const client::SceneWarning& warning : scene_.warnings) draw_shell(warning, tuning);
    }
    for (const bool hostile : {false, true}) {
        for (const client::SceneBullet& bullet : scene_.bullets) {
            if (!is_telegraphed(bullet.weapon) && (bullet.relation == Relation::hostile) == hostile)
                draw_player_bullet(bullet);
        }
    }
    for (const client::SceneBullet& bullet : scene_.bullets) {
        if (is_telegraphed(bullet.weapon)) draw_enemy_bullet(bullet);
    }
}

// A server's demo has no side, and calls every player hostile. Against the horde, none of them is.
bool AttackRenderer::is_harmless(bool from_hostile_player) const {
    return !from_hostile_player ||
           (lobby_.match && is_against_the_horde(lobby_.match->mode) && !lobby_.match->friendly_fire);
}

void AttackRenderer::draw_strike(const Strike& strike, const game::Tuning& tuning) const {
    constexpr float mending_reach = 170;
    const float fresh = 1 - visual_effects_.since(strike.time) / VisualEffects::strike_seconds;
    const game::WeaponTuning& weapon = tuning.of(strike.weapon);
    const Style style = style_of(strike.weapon);
    if (style == Style::beam && is_telegraphed(strike.weapon)) {
        draw_lasers(strike, fresh, tuning);
    } else if (style == Style::beam) {
        draw_rail(strike, fresh);
    } else if (style == Style::swing) {
        draw_sweep(strike, fresh, weapon);
    } else if (style == Style::blast) {
        draw_wave(strike.origin, static_cast<float>(weapon.reach), fresh, Color::rgb(0x8cd8ff));
    } else {
        draw_wave(strike.origin, mending_reach, fresh, with_opacity(healing_color, 0.4F));
    }
}

// A hostile beam is a chain of beads, and any other is a solid bar.
void AttackRenderer::draw_rail(const Strike& strike, float fresh) const {
    const bool harmless = is_harmless(strike.hostile);
    const auto width = static_cast<int>(std::ceil(5 * fresh));
    const auto end = static_cast<int>(strike.length);
    const int spacing = harmless ? 2 : 9;
    canvas_.dots(strike.origin, strike.direction, 16, end, spacing, width + 2,
                 Color::rgb(harmless ? 0x4ab4f5 : 0xe8483f));
    canvas_.dots(strike.origin, strike.direction, 16, end, spacing, width, Color{});
}

void AttackRenderer::draw_lasers(const Strike& strike, float fresh, const game::Tuning& tuning) const {
    const game::WeaponTuning& weapon = tuning.of(strike.weapon);
    const game::Attack attack{{}, strike.weapon, rounded(strike.origin), strike.direction};
    const std::vector<game::Cover> cover = cover_in(scene_, map_);
    const float width = static_cast<float>(2 * weapon.radius) * fresh;
    for (int pellet = 0; pellet < pellet_count(attack, tuning); ++pellet) {
        const Angle direction = pellet_of(attack, pellet, tuning).direction;
        const auto end = static_cast<float>(
            clear_length({map_, cover}, strike.origin, direction, weapon.speed * weapon.flight_ms / 1000));
        canvas_.band(strike.origin, direction, 14, end, 2 * width, with_opacity(horde_color, 0.3F));
        canvas_.band(strike.origin, direction, 14, end, width + 1, horde_color);
        canvas_.band(strike.origin, direction, 14, end, width / 2, Color{});
        canvas_.sprite(sprite::body_burst.frame(static_cast<int>((1 - fresh) * 4)),
                       strike.origin + heading(direction) * end);
    }
}

// A crescent as wide and as long as the swing, which thins out from its tips.
void AttackRenderer::draw_sweep(const Strike& strike, float fresh, const game::WeaponTuning& weapon) const {
    const std::int32_t arc = game::steps_of_degrees(std::min(weapon.fan_degrees, 360));
    const float radius = static_cast<float>(weapon.reach) - 10 * fresh * fresh;
    constexpr std::array layers{Color{}, Color{}, Color::rgb(0xffe9a8), Color::rgb(0xffc066),
                                Color::rgb(0xf28a2e)};
    for (int layer = 0; static_cast<float>(layer) < fresh * layers.size() - 0.5F; ++layer) {
        canvas_.arc(strike.origin, radius - static_cast<float>(2 * layer), strike.direction,
                    arc * (7 - layer) / 7, 3, layers[layer]);
    }
}

void AttackRenderer::draw_wave(Vec2f centre, float reach, float fresh, Color color) const {
    const float radius = reach * (1 - fresh * fresh * fresh);
    canvas_.disc(centre, radius, with_opacity(color, fresh * static_cast<float>(color.alpha) / 900));
    canvas_.arc(centre, radius, {}, Angle::turn, 1 + static_cast<int>(3 * fresh), color);
}

// The rules have no shell. It is shown so that players see where a lobbed blast comes from, and when it
// lands.
void AttackRenderer::draw_shell(const client::SceneWarning& warning, const game::Tuning& tuning) const {
    constexpr float highest = 80;
    if (row_of(warning.attack.weapon).delivery != game::Delivery::lobbed) return;
    const Vec2f landing = Vec2f::of(warning.attack.origin);
    const client::SceneActor* thrower = find_actor(scene_, warning.attack.id.owner);
    const Vec2f start = thrower ? thrower->position + Vec2f{0, -12} : landing;
    const auto place_at = [&](float share) {
        return start + (landing - start) * share - Vec2f{0, 4 * highest * share * (1 - share)};
    };
    const float progress = progress_of(warning, tuning);
    canvas_.sprite(sprite::shadow, start + (landing - start) * progress, {.scale = 0.7F});
    for (int puff = 1; puff < sprite::dust.frames; ++puff)
        canvas_.sprite(sprite::dust.frame(puff),
                       place_at(std::max(progress - 0.035F * static_cast<float>(puff), 0.0F)));
    canvas_.disc(place_at(progress), 7, horde_color);
    canvas_.sprite(sprite::grenade.frame(visual_effects_.frame_counter(14)), place_at(progress));
}

// A leap hits ahead of where its enemy is drawn, so it has a sprite too.
void AttackRenderer::draw_enemy_bullet(const client::SceneBullet& bullet) const {
    const int frame = visual_effects_.frame_counter(10) + bullet.pellet;
    switch (bullet.weapon) {
        case Weapon::ram:
        case Weapon::nip:
            canvas_.sprite(sprite::arrow, bullet.position,
                           {.direction = bullet.direction,
                            .scale = bullet.weapon == Weapon::ram ? 1.5F : 0.5F,
                            .tint = horde_color});
            break;
        case Weapon::bolt:
        case Weapon::bite:
        case Weapon::darts:
        case Weapon::volley: canvas_.sprite(sprite::bolt, bullet.position, {bullet.direction}); break;
        case Weapon::spit:
        case Weapon::venom:
            canvas_.sprite(sprite::spit.frame(frame), bullet.position, {bullet.direction});
            break;
        default: canvas_.sprite(sprite::orb.frame(frame), bullet.position); break;
    }
}

// A plain bullet's shape shows whose it is: a harmless one is a streak, and a rival player's is a ball.
void AttackRenderer::draw_player_bullet(const client::SceneBullet& bullet) const {
    if (style_of(bullet.weapon) == Style::grenade) {
        canvas_.sprite(sprite::grenade.frame(visual_effects_.frame_counter(14)), bullet.position);
        return;
    }
    if (bullet.travelled < VisualEffects::barrel_length) return;
    const int frame = visual_effects_.frame_counter(24);
    const auto pointed = [&](const Strip& strip) {
        canvas_.sprite(strip, bullet.position, {bullet.direction});
    };
    const bool pellet =
        bullet.weapon == Weapon::shotgun || bullet.weapon == Weapon::flak || bullet.weapon == Weapon::sidearm;
    switch (bullet.weapon) {
        case Weapon::crossbow: pointed(sprite::crossbow_bolt); break;
        case Weapon::rocket: pointed(sprite::rocket.frame(frame)); break;
        case Weapon::shard:
        case Weapon::thorn: pointed(sprite::shard); break;
        case Weapon::disc: canvas_.sprite(sprite::disc.frame(frame), bullet.position); break;
        case Weapon::flamer: draw_flame(bullet); break;
        default:
            if (is_harmless(bullet.relation == Relation::hostile)) {
                pointed(pellet ? sprite::own_pellet : sprite::own_bullet);
            } else {
                canvas_.sprite(pellet ? sprite::other_pellet : sprite::other_bullet, bullet.position);
            }
    }
}

void AttackRenderer::draw_flame(const client::SceneBullet& bullet) const {
    if (!lobby_.match) return;
    const game::WeaponTuning& weapon = lobby_.match->tuning.of(bullet.weapon);
    const float age =
        bullet.travelled / static_cast<float>(std::max(weapon.speed * weapon.flight_ms / 1000, 1));
    // It turns to smoke only at the very end, since it burns for all of its flight.
    const int frame = std::min(static_cast<int>(age * 5.2F), sprite::flame.frames - 1);
    canvas_.sprite(sprite::flame.frame(frame), bullet.position, {bullet.direction});
}

}  // namespace shrapnel::ui
