#include "ui/world/actor_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "game/ball/pitch.hpp"
#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {
namespace {

using client::Relation;
using client::SceneActor;
using game::Kind;
using game::Style;
using game::Weapon;

constexpr Color shadow_color = Color::rgb(0x14101e, 90);
constexpr float chill_seconds = 2;
constexpr float flash_seconds = 0.06F;
constexpr float flinch_seconds = 0.16F;

bool is_moving(const SceneActor& actor) {
    return length(actor.velocity) > 0.3F;
}

// An actor that lies flat is drawn under all those that stand.
bool stands(const SceneActor& actor) {
    return actor.alive() && !is_pickup(actor.kind) && !actor.open;
}

// These hover, or have an idle loop in place of a walk.
bool never_rests(Kind kind) {
    return row_of(kind).rooted || kind == Kind::phantom || kind == Kind::mender || kind == Kind::warden;
}

}  // namespace

bool ActorRenderer::is_winding_up(game::ActorId id) const {
    return std::ranges::any_of(
        scene_.warnings, [&](const client::SceneWarning& warning) { return warning.attack.id.owner == id; });
}

Vec2f ActorRenderer::drawn_position(const SceneActor& actor) const {
    const ActorAnimation last = visual_effects_.animation_of(actor.id);
    return actor.position +
           last.knock * (4 * std::max(1 - visual_effects_.since(last.hit) / flinch_seconds, 0.0F));
}

void ActorRenderer::draw_actors() const {
    std::vector<SceneActor> actors = scene_.others;
    actors.push_back(scene_.own);
    std::ranges::sort(actors, {}, [&](const SceneActor& actor) {
        // Those who help the own player up would hide them while they still fight.
        const bool crawls =
            actor.relation == Relation::own && !actor.alive() && scene_.perks.fights_when_down;
        return std::tuple{crawls, stands(actor), actor.position.y, actor.id};
    });
    for (const SceneActor& actor : actors) {
        if (is_fighter(actor.kind) && actor.alive()) draw_shadow(actor);
    }
    for (const SceneActor& actor : actors) {
        if (actor.kind == Kind::player) draw_player(actor);
        if (is_enemy(actor.kind) && actor.alive()) draw_enemy(actor);
        if (is_prop(actor.kind)) draw_prop(actor);
        if (actor.kind == Kind::chest) draw_chest(actor);
        if (is_pickup(actor.kind) && actor.kind != Kind::chest) draw_pickup(actor);
    }
}

void ActorRenderer::draw_shadow(const SceneActor& actor) const {
    if (is_boss(actor.kind)) {
        canvas_.disc(actor.position + VisualEffects::feet * 3, 36, shadow_color, 4);
    } else if (actor.kind == Kind::mite) {
        canvas_.disc(actor.position + Vec2f{0, 5}, 7, shadow_color, 3);
    } else {
        canvas_.sprite(sprite::shadow, actor.position + VisualEffects::feet);
    }
}

void ActorRenderer::draw_corners() const {
    constexpr int side = game::tile_pixels;
    const Rect view = canvas_.view();
    const Point first = game::tile_at(Vec2::pixels(view.corner));
    const Point last = game::tile_at(Vec2::pixels(view.corner + view.size));
    // Fills the part of the tile that is farther than `radius` from its inner corner, row by row.
    const auto fill_beyond = [&](Point tile, Point direction, float radius, Color color) {
        for (int row = 0; row < side; ++row) {
            const float down = static_cast<float>(row) + 0.5F;
            const int open =
                std::min(static_cast<int>(std::lround(std::sqrt(radius * radius - down * down))), side);
            const Point corner{direction.x > 0 ? open : 0, direction.y > 0 ? row : side - 1 - row};
            if (open < side)
                canvas_.fill({Point{tile.x * side, tile.y * side} + corner, {side - open, 1}}, color);
        }
    };
    for (Point tile = first; tile.y <= last.y; ++tile.y) {
        for (tile.x = first.x; tile.x <= last.x; ++tile.x) {
            const Point direction = game::ball::corner_at(map_, tile);
            if (direction == Point{}) continue;
            fill_beyond(tile, direction, side, Color::rgb(0xb8b4cc));
            fill_beyond(tile, direction, side + 2, Color::rgb(0x2a2c44));
        }
    }
}

void ActorRenderer::draw_ball(const client::SceneBall& ball) const {
    constexpr float pixels_per_frame = 7;
    if (length(ball.velocity) > 4) {
        canvas_.dots(ball.position, angle_of(ball.velocity * -1), 10,
                     static_cast<int>(std::min(length(ball.velocity), 30.0F) * 4), 5, 2,
                     Color::rgb(0xffffff, 110));
    }
    // The sprite is turned only by quarter turns, which keep its pixels square.
    constexpr std::int32_t quarter = Angle::turn / 4;
    const Angle direction = Angle::of((visual_effects_.ball_heading() + quarter / 2).raw / quarter * quarter);
    canvas_.sprite(sprite::ball_shadow, ball.position + Vec2f{1, 5});
    canvas_.sprite(sprite::ball.frame(static_cast<int>(visual_effects_.ball_rolled() / pixels_per_frame)),
                   ball.position, {direction});
    for (const Vec2 post : game::ball::posts_of(map_)) canvas_.sprite(sprite::post, Vec2f::of(post));
}

void ActorRenderer::draw_player(const SceneActor& actor) const {
    const int color = lobby_.color_of(actor.id);
    const int phase = static_cast<int>(actor.id);
    if (!actor.alive()) {
        draw_fallen_player(actor);
        return;
    }
    const ActorAnimation last = visual_effects_.animation_of(actor.id);
    const Vec2f place = drawn_position(actor);
    const bool armed = !scene_.rollback.ball;
    if (actor.kicking) canvas_.ring(actor.position, 15, Color{});
    if (actor.rolling) {
        const auto frame = static_cast<int>(visual_effects_.since(last.roll) * 14);
        canvas_.sprite(pose::roll.in_row(color).frame(frame), place, {.flip_x = last.faces_left});
    } else {
        const Vec2f aim = heading(actor.aim);
        Strip strip = is_moving(actor) ? pose::run.frame(visual_effects_.frame_counter(14) + phase)
                                       : pose::idle.frame(visual_effects_.frame_counter(5) + phase);
        if (visual_effects_.since(last.hit) < flinch_seconds) strip = pose::hurt;
        if (armed && aim.y < -0.5F) draw_weapon(actor, place);
        canvas_.sprite(
            strip.in_row(visual_effects_.since(last.hit) < flash_seconds ? pose::flash_row : color), place,
            {.flip_x = aim.x < 0});
        if (armed && aim.y >= -0.5F) draw_weapon(actor, place);
    }
    if (actor.shielded) canvas_.sprite(sprite::shield.frame(visual_effects_.frame_counter(12)), place);
    if (lobby_.progress.run) return;  // Every player is a friend.
    // In ball the suits show the teams, so the marker is used to show which player is the own one.
    if (actor.relation == (armed ? Relation::friendly : Relation::own))
        canvas_.sprite(sprite::friend_marker, actor.position + Vec2f{0, -33});
}

// A downed player waves for help, and in the campaign also crawls and fires a sidearm.
void ActorRenderer::draw_fallen_player(const SceneActor& actor) const {
    const int color = lobby_.color_of(actor.id);
    if (!lobby_.match || !is_against_the_horde(lobby_.match->mode)) {
        canvas_.sprite(pose::dead.in_row(color), actor.position);
        return;
    }
    const bool fights = is_campaign(lobby_.match->mode);
    const int frame = visual_effects_.frame_counter(is_moving(actor) ? 7 : 3);
    const Vec2f place = actor.position + Vec2f{0, is_moving(actor) ? static_cast<float>(frame % 2) : 0};
    canvas_.ring(actor.position, 20, with_opacity(healing_color, 0.3F));
    canvas_.sprite(pose::downed.in_row(color).frame(frame), place,
                   {.flip_x = fights && heading(actor.aim).x < 0});
    if (fights) {
        SceneActor armed = actor;
        armed.weapon = Weapon::sidearm;
        draw_weapon(armed, place + Vec2f{0, 2});
    }
    canvas_.sprite(sprite::revive_cross, actor.position + Vec2f{0, -36});
    canvas_.ring(actor.position, 20, healing_color, actor.revived);
}

void ActorRenderer::draw_weapon(const SceneActor& actor, Vec2f place) const {
    const float since_shot = visual_effects_.since(visual_effects_.animation_of(actor.id).shot);
    const Vec2f aim = heading(actor.aim);
    const Vec2f hand = place + VisualEffects::grip;
    if (style_of(actor.weapon) == Style::swing) {
        // A blade rests on the shoulder, and returns there after a swing.
        const float swung = std::max(1 - since_shot / 0.35F, 0.0F);
        const Angle angle =
            actor.aim + static_cast<std::int32_t>((swung * 1500 - 750) * (aim.x < 0 ? -1.0F : 1.0F));
        canvas_.sprite(art_of(actor.weapon).sprite, hand + heading(angle) * 6, {angle, false, aim.x < 0});
        return;
    }
    const float recoil = 4 * std::max(1 - since_shot / 0.12F, 0.0F);
    canvas_.sprite(art_of(actor.weapon).sprite, hand + aim * (3 - recoil), {actor.aim, false, aim.x < 0});
    if (!burns_powder(actor.weapon)) return;
    const bool long_gun = art_of(actor.weapon).sprite.sheet == Sheet::gear;
    if (const auto frame = static_cast<int>(since_shot / 0.025F); frame < sprite::muzzle_flash.frames) {
        canvas_.sprite(sprite::muzzle_flash.frame(frame),
                       hand + aim * (VisualEffects::barrel_length - recoil + (long_gun ? 3.0F : 0)),
                       {actor.aim});
    }
}

void ActorRenderer::draw_enemy(const SceneActor& actor) const {
    const ActorAnimation last = visual_effects_.animation_of(actor.id);
    const bool winding_up = is_winding_up(actor.id);
    Point columns = visual_effects_.since(last.flash) < flinch_seconds ? pose::flinch : pose::walk;
    if (winding_up) columns = pose::wind_up;
    const bool animated = winding_up || is_moving(actor) || never_rests(actor.kind);
    const int frame =
        animated ? visual_effects_.frame_counter(winding_up ? 12 : 9) + static_cast<int>(actor.id) : 0;
    const bool flash = visual_effects_.since(last.flash) < flash_seconds;
    const bool chilled = visual_effects_.since(last.chilled) < chill_seconds;
    // Between two snapshots, an enemy that blinks is interpolated across the gap.
    const bool blinking = blinks(actor.kind) && length(actor.velocity) > 16;
    canvas_.sprite(pose::of_enemy(actor.kind, columns, flash).frame(frame), drawn_position(actor),
                   {.flip_x = last.faces_left,
                    .opacity = blinking ? 0.3F : 1,
                    .tint = chilled ? Color::rgb(0x8cc8ff) : Color{}});
    if (chilled)
        canvas_.sprite(sprite::ice, actor.position + (is_boss(actor.kind) ? Vec2f{28, -28} : Vec2f{11, -9}),
                       {.scale = 0.5F});
}

void ActorRenderer::draw_prop(const SceneActor& actor) const {
    if (actor.kind == Kind::barrel) {
        const bool fused = is_winding_up(actor.id);
        if (actor.alive() || fused)
            canvas_.sprite(
                sprite::barrel,
                actor.position +
                    Vec2f{fused ? static_cast<float>(visual_effects_.frame_counter(40) % 3 - 1) : 0, 0});
        if (fused)
            canvas_.sprite(sprite::body_burst.frame(visual_effects_.frame_counter(30)),
                           actor.position + Vec2f{0, -10});
    } else if (actor.kind == Kind::crate) {
        canvas_.sprite(sprite::crate.frame((actor.health < 0.7F ? 1 : 0) + (actor.alive() ? 0 : 1)),
                       actor.position);
    } else {
        // A door is aligned with the wall that it is set in.
        const Point tile = game::tile_at(Vec2::pixels(rounded(actor.position)));
        const int direction = map_.solid(tile + Point{1, 0}) || map_.solid(tile - Point{1, 0}) ? 0 : 1;
        canvas_.sprite(
            (actor.open || !actor.alive() ? sprite::open_door : sprite::closed_door).frame(direction),
            actor.position);
    }
}

void ActorRenderer::draw_pickup(const SceneActor& actor) const {
    if (index_of(actor.id) < game::first_spawned) canvas_.sprite(sprite::pad, actor.position + Vec2f{0, 4});
    if (!actor.alive()) return;
    constexpr std::array<float, 6> bob{0, -1, -2, -3, -2, -1};
    const Vec2f place = actor.position + Vec2f{0, bob[visual_effects_.frame_counter(7) % bob.size()] - 2};
    if (actor.kind == Kind::weapon) {
        canvas_.sprite(art_of(actor.weapon).sprite, place - Vec2f{4, 0});
    } else {
        canvas_.sprite(actor.kind == Kind::health ? sprite::health : sprite::ammo, place);
    }
    if (const int glint = (visual_effects_.frame_counter(12) + 7 * static_cast<int>(actor.id)) % 30;
        glint < 2) {
        canvas_.sprite(sprite::sparkle.frame(2 + glint), place + Vec2f{5, -4});
    }
}

void ActorRenderer::draw_chest(const SceneActor& actor) const {
    const int glint = (visual_effects_.frame_counter(10) + 7 * static_cast<int>(actor.id)) % 20;
    const Strip shut = sprite::shut_chest.frame(glint < sprite::shut_chest.frames ? glint : 0);
    canvas_.disc(actor.position + Vec2f{0, 10}, 15, shadow_color, 3.5F);
    canvas_.sprite(actor.alive() ? shut : sprite::open_chest, actor.position);
}

}  // namespace shrapnel::ui
