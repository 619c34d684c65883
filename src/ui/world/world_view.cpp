#include "ui/world/world_view.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {
namespace {

using client::SceneActor;

// The gun is held below the body's centre, but a bullet is drawn on its true line.
constexpr Vec2f grip{0, 3};
constexpr Vec2f feet{0, 11};
constexpr float barrel = 16;

bool is_running(const SceneActor& actor) {
    return actor.alive() && length(actor.velocity) > 0.5F;
}

}  // namespace

void WorldView::update(float seconds, Point window, Vec2f cursor, const client::Scene& scene,
                       const client::Effects& effects) {
    clock_ += seconds;
    particles_.update(*scenery_.level->map, seconds);
    for (const client::Effect& effect : effects) react(effect, scene);
    raise_dust(scene.own);
    for (const SceneActor& other : scene.others) raise_dust(other);
    camera_.follow(window, *scenery_.level->map, scene.own.position, cursor, seconds);
}

Vec2f WorldView::scatter(float speed) {
    return heading(Angle::of(rng_.between(0, Angle::turn))) * (speed * static_cast<float>(rng_.fraction()));
}

void WorldView::react(const client::Effect& effect, const client::Scene& scene) {
    using enum client::Effect::Kind;
    const Vec2f forward = heading(effect.direction);
    const bool own = effect.actor == scene.own.id;
    switch (effect.kind) {
        case shot:
            recent_[effect.actor].shot = clock_;
            particles_.add({sprite::casing, effect.position + grip, 0.5F,
                            Angle::of(rng_.between(0, 3) * Angle::turn / 4),
                            heading(effect.direction + Angle::turn / 3) * 130 + scatter(70), true});
            if (own) camera_.kick(forward * -3);
            break;
        case wall_hit: particles_.add({sprite::wall_spark, effect.position - forward * 2, 0.22F}); break;
        case body_hit:
            recent_[effect.actor].hit = clock_;
            particles_.add({sprite::body_burst, effect.position, 0.2F});
            break;
        case hit_confirmed: hit_confirmed_ = clock_; break;
        case hurt:
            hurt_ = recent_[effect.actor].hit = clock_;
            camera_.kick(forward * 4);
            camera_.shake(3);
            break;
        case death:
            particles_.add({.strip = sprite::scorch,
                            .position = effect.position + grip,
                            .lifetime = 0.01F,
                            .stays = true});
            for (int burst = 0; burst < 4; ++burst) {
                particles_.add({sprite::explosion,
                                effect.position,
                                0.35F + 0.06F * static_cast<float>(burst),
                                {},
                                scatter(190)});
            }
            camera_.shake(std::max(7 - length(effect.position - scene.own.position) / 50, 0.0F));
            break;
        case spawn:
            for (int puff = 0; puff < 8; ++puff) {
                particles_.add({sprite::dust,
                                effect.position,
                                0.4F,
                                {},
                                heading(Angle::of(puff * Angle::turn / 8)) * 170});
            }
            break;
    }
}

void WorldView::raise_dust(const SceneActor& actor) {
    if (!is_running(actor) || since(recent(actor.id).step) < 0.22F) return;
    recent_[actor.id].step = clock_;
    particles_.add({sprite::dust, actor.position + feet - actor.velocity * 2, 0.3F});
}

WorldView::Recent WorldView::recent(game::ActorId id) const {
    const auto found = recent_.find(id);
    return found == recent_.end() ? Recent{} : found->second;
}

void WorldView::draw(Picture& picture, const client::Scene& scene, const client::LobbyState& lobby,
                     const Settings& settings, std::optional<Vec2f> cursor) const {
    Canvas canvas{picture, camera_, scenery_.level->background};
    canvas.tiles(scenery_);
    particles_.draw_floor(canvas, art_);
    if (cursor && *settings.aim_line && scene.own.alive()) draw_aim_line(canvas, scene.own);

    std::vector<SceneActor> actors = scene.others;
    actors.push_back(scene.own);
    std::ranges::sort(actors, {}, [](const SceneActor& actor) {
        return std::tuple{actor.alive(), actor.position.y, actor.id};
    });
    for (const SceneActor& actor : actors) {
        if (actor.alive()) canvas.sprite(art_.effects, sprite::shadow.frame(), actor.position + feet);
    }
    for (const SceneActor& actor : actors) {
        const client::Player* player = lobby.find(actor.id);
        draw_actor(canvas, actor, player ? player->info.color : 0);
    }
    for (const client::SceneBullet& bullet : scene.bullets) {
        if (bullet.travelled < barrel) continue;
        canvas.sprite(art_.effects, (bullet.own ? sprite::own_bullet : sprite::other_bullet).frame(),
                      bullet.position, {bullet.direction});
    }
    particles_.draw_air(canvas, art_);

    if (const float fresh = 1 - since(hurt_) / 0.25F; fresh > 0) {
        canvas.wash(Color::rgb(0xe8283f, static_cast<std::uint8_t>(56 * fresh)));
    }
    if (!cursor) return;
    const Vec2f target = camera_.to_world(*cursor) + Vec2f::of(camera_.jolt());
    if (*settings.crosshair) canvas.sprite(art_.effects, sprite::crosshair.frame(), target);
    if (since(hit_confirmed_) < 0.12F) canvas.sprite(art_.effects, sprite::hit_marker.frame(), target);
}

void WorldView::draw_actor(Canvas& canvas, const SceneActor& actor, int color) const {
    const Vec2f aim = heading(actor.aim);
    const bool left = aim.x < 0;
    if (!actor.alive()) {
        canvas.sprite(art_.players, pose::dead.in_row(color).frame(), actor.position);
        return;
    }
    const Recent last = recent(actor.id);
    const auto beat = [&](double per_second) {
        return static_cast<int>(std::fmod(clock_ * per_second, 1200)) + static_cast<int>(actor.id);
    };
    const Strip strip = since(last.hit) < 0.16F ? pose::hurt : (is_running(actor) ? pose::run : pose::idle);
    const Rect body = strip.in_row(since(last.hit) < 0.06F ? pose::flash_row : color)
                          .frame(beat(is_running(actor) ? 14 : 5));
    const float recoil = 4 * std::max(1 - since(last.shot) / 0.12F, 0.0F);
    const auto draw_gun = [&] {
        canvas.sprite(art_.effects, sprite::pistol.frame(), actor.position + grip + aim * (3 - recoil),
                      {actor.aim, false, left});
    };
    const bool behind = aim.y < -0.5F;
    if (behind) draw_gun();
    canvas.sprite(art_.players, body, actor.position, {.flip_x = left});
    if (!behind) draw_gun();

    if (const auto frame = static_cast<int>(since(last.shot) / 0.025F); frame < sprite::muzzle_flash.frames) {
        canvas.sprite(art_.effects, sprite::muzzle_flash.frame(frame),
                      actor.position + grip + aim * (barrel - recoil), {actor.aim});
    }
    if (actor.shielded) canvas.sprite(art_.effects, sprite::shield.frame(beat(12)), actor.position);
}

void WorldView::draw_aim_line(Canvas& canvas, const SceneActor& own) const {
    constexpr int reach = 260;
    const Vec2 from = Vec2::pixels(rounded(own.position));
    const auto wall = cast_ray(*scenery_.level->map, from, from + polar(own.aim, Fixed::pixels(reach)));
    const int end = wall ? engine::length(*wall - from).round() : reach;
    for (int distance = 26; distance < end; distance += 7) {
        canvas.fill({(from + polar(own.aim, Fixed::pixels(distance))).round(), {1, 1}},
                    Color::rgb(0xfff2c0, static_cast<std::uint8_t>(210 - 180 * distance / reach)));
    }
}

void WorldView::update_backdrop(float seconds, Point window) {
    clock_ += seconds;
    const Vec2f whole = Vec2f::of(scenery_.level->map->size) * game::tile_pixels;
    const Vec2f spare = (whole - Vec2f::of(Viewport::fit(window).size)) * 0.5F;
    const auto sway = [&](float room, double pace) {
        return std::clamp(room, 0.0F, 300.0F) * static_cast<float>(std::sin(clock_ * pace));
    };
    camera_.look_at(window, whole * 0.5F + Vec2f{sway(spare.x, 0.05), sway(spare.y, 0.037)});
}

void WorldView::draw_backdrop(Picture& picture) const {
    Canvas canvas{picture, camera_, scenery_.level->background};
    canvas.tiles(scenery_);
    canvas.wash(Color::rgb(0x120e1c, 150));
}

}  // namespace shrapnel::ui
