#include "ui/screens/match/hud.hpp"

#include <algorithm>

#include "ui/mode_traits.hpp"
#include "ui/screens/campaign/downed_notice.hpp"
#include "ui/screens/campaign/guide_arrows.hpp"
#include "ui/screens/campaign/held_upgrades.hpp"
#include "ui/screens/campaign/level_status.hpp"
#include "ui/screens/campaign/upgrade_cards.hpp"
#include "ui/screens/match/hud_parts.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/migration_notices.hpp"

namespace shrapnel::ui {
namespace {

using client::SceneActor;
using game::Kind;

Color health_color(float share) {
    if (share > 0.6F) return colors::good;
    return share > 0.3F ? colors::accent : colors::bad;
}

void draw_tag(Widgets& widgets, const client::LobbyState& lobby, const SceneActor& actor) {
    const bool is_wounded_enemy = is_enemy(actor.kind) && !is_boss(actor.kind) && actor.health < 1;
    if ((actor.kind != Kind::player && !is_wounded_enemy) || !actor.alive() ||
        !widgets.model.camera->sees(actor.position))
        return;
    const ImVec2 corner = on_screen(widgets, actor.position + Vec2f{-10, -19});
    const ImVec2 end = on_screen(widgets, actor.position + Vec2f{10, is_wounded_enemy ? -18.0F : -17.0F});
    if (!widgets.model.scene->rollback.ball)
        draw_bar(corner, {end.x - corner.x, end.y - corner.y}, actor.health,
                 is_wounded_enemy ? horde_color : health_color(actor.health), 1);
    if (const auto tag = lobby.tag(actor.id)) {
        widgets.outlined_text(tag->name, {(corner.x + end.x) / 2, corner.y - 2}, {0.5F, 1},
                              actor.id == lobby.own_id ? colors::text : name_color(tag->color), Font::small);
    }
}

void draw_gun(Widgets& widgets, const game::Gun& gun, const game::Tuning& tuning, float left, bool held) {
    const ImVec2 corner = widgets.place({{0, 1}, {left, -58}});
    draw_box(corner, widgets.px({118, 38}), colors::field, widgets.px(2),
             held ? colors::accent : colors::night);
    widgets.icon(art_of(gun.weapon).sprite,
                 {corner.x + widgets.px(art_of(gun.weapon).sprite.sheet == Sheet::gear ? 34.0F : 24.0F),
                  corner.y + widgets.px(19)},
                 2);
    const char* title = gun.weapon == game::Weapon::sidearm ? "Sidearm" : row_of(gun.weapon).title;
    const std::string ammo = tuning.of(gun.weapon).ammo == 0 ? "∞" : std::to_string(gun.ammo);
    widgets.outlined_text(ammo, {corner.x + widgets.px(112), corner.y + widgets.px(19)}, {1, 0.5F},
                          held ? colors::text : colors::dim, Font::heading);
    widgets.outlined_text(held ? title : key_for(widgets, Action::swap), {corner.x, corner.y - widgets.px(4)},
                          {0, 1}, held ? colors::text : colors::dim, Font::small);
}

void draw_own(Widgets& widgets, const client::Scene& scene, const game::Tuning& tuning) {
    draw_bar(widgets.place({{0, 1}, {20, -58}}), widgets.px({220, 26}), scene.own.health,
             health_color(scene.own.health), widgets.px(2));
    widgets.outlined_text(std::to_string(scene.health_points), widgets.place({{0, 1}, {28, -45}}), {0, 0.5F},
                          colors::text, Font::heading);
    draw_bar(widgets.place({{0, 1}, {20, -26}}), widgets.px({220, 6}), scene.roll_readiness,
             scene.roll_readiness < 1 ? colors::dim : suit_colors[6], widgets.px(2));
    if (!scene.own.alive() && scene.perks.fights_when_down) {
        draw_gun(widgets, {.weapon = game::Weapon::sidearm}, tuning, 254, true);
        return;
    }
    draw_gun(widgets, scene.arsenal.held, tuning, 254, true);
    if (!scene.arsenal.spare) return;
    draw_gun(widgets, *scene.arsenal.spare, tuning, 382, false);
    for (const SceneActor& other : scene.others) {
        const bool carried =
            other.weapon == scene.arsenal.held.weapon || other.weapon == scene.arsenal.spare->weapon;
        if (other.kind != Kind::weapon || !other.alive() || carried ||
            length(other.position - scene.own.position) > static_cast<float>(tuning.map_objects.pickup_reach))
            continue;
        widgets.outlined_text(
            fmt::format("{}: take the {}", key_for(widgets, Action::use), row_of(other.weapon).title),
            on_screen(widgets, other.position + Vec2f{0, 24}), {0.5F, 0}, colors::accent, Font::small);
    }
}

void draw_boss_bar(Widgets& widgets, const SceneActor& boss) {
    const float width = widgets.is_narrow() ? 240 : 420;
    const float top = widgets.is_narrow() ? 112 : 46;
    draw_bar(widgets.place({top_centre, {-width / 2, top}}), widgets.px({width, 18}), boss.health,
             Color::rgb(0xc92aa8), widgets.px(3));
    widgets.outlined_text(row_of(boss.kind).title, widgets.place({top_centre, {0, top + 9}}), middle,
                          colors::text, Font::small);
}

void draw_ball_controls(Widgets& widgets, const client::Scene& scene) {
    draw_bar(widgets.place({{0.5F, 1}, {-80, -20}}), widgets.px({160, 8}), scene.roll_readiness,
             scene.roll_readiness < 1 ? colors::dim : suit_colors[6], widgets.px(2));
    if (widgets.model.input.touch) return;  // The buttons have labels.
    widgets.text_background(widgets.place({{0.5F, 1}, {0, -28}}), widgets.px({300, 16}), {0.5F, 1});
    widgets.outlined_text(fmt::format("{} or {} kick  •  {} dash", key_for(widgets, Action::fire),
                                      key_for(widgets, Action::use), key_for(widgets, Action::roll)),
                          widgets.place({{0.5F, 1}, {0, -29}}), {0.5F, 1}, colors::text, Font::small);
}

void draw_spectating(Widgets& widgets, const client::LobbyState& lobby, const client::Scene& scene) {
    if (scene.rollback.ball) {
        const client::Player* own = lobby.find(lobby.own_id);
        widgets.text_background(widgets.place({{0.5F, 1}, {0, -24}}), widgets.px({520, 20}), middle);
        widgets.outlined_text(own && own->info.wants_to_watch
                                  ? "Watching  •  The menu lets you play"
                                  : "Watching  •  You play once there is a free place or an opponent",
                              widgets.place({{0.5F, 1}, {0, -24}}), middle, colors::text, Font::small);
        return;
    }
    const auto followed = scene.following ? lobby.tag(*scene.following) : std::nullopt;
    widgets.text_background(widgets.place({{0.5F, 1}, {0, -59}}), widgets.px({560, 56}), middle);
    widgets.outlined_text(followed ? "Watching " + followed->name : "Free camera",
                          widgets.place({{0.5F, 1}, {0, -70}}), middle, colors::text, Font::heading);
    widgets.outlined_text(fmt::format("{}: next player  •  Move: free camera  •  The menu lets you play",
                                      key_for(widgets, Action::fire)),
                          widgets.place({{0.5F, 1}, {0, -44}}), middle, colors::text, Font::small);
}

// In a crowd only the nearest players get name tags, which would otherwise hide the fight.
void draw_tags(Widgets& widgets, const client::LobbyState& lobby, const client::Scene& scene) {
    constexpr std::size_t max_tags = 24;
    std::vector<float> distances;
    for (const SceneActor& other : scene.others) {
        if (other.kind == Kind::player && other.alive())
            distances.push_back(length(other.position - scene.own.position));
    }
    std::ranges::sort(distances);
    for (const SceneActor& other : scene.others) {
        if (other.kind != Kind::player || distances.size() <= max_tags ||
            length(other.position - scene.own.position) < distances[max_tags])
            draw_tag(widgets, lobby, other);
    }
    draw_tag(widgets, lobby, scene.own);
}

// A campaign's boss sleeps until it is found, and its bar would give it away.
void draw_boss(Widgets& widgets, const client::MatchView& match, const client::Scene& scene) {
    const auto boss = std::ranges::find_if(scene.others, [&](const SceneActor& other) {
        return is_boss(other.kind) && other.alive() &&
               (!is_campaign(match.mode) || other.health < 1 || widgets.model.camera->sees(other.position));
    });
    if (boss != scene.others.end()) draw_boss_bar(widgets, *boss);
}

// While the scores are shown, the list of upgrades takes the place of the health and the weapons.
void draw_player_hud(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                     const client::Scene& scene) {
    const Model& model = widgets.model;
    const bool wants_scores = model.input.held.has(model.settings.key(Action::scores)) ||
                              model.input.held.has(model.settings.button(Action::scores));
    if (wants_scores && holds_upgrades(scene.perks) && !ImGui::GetIO().WantTextInput) {
        draw_upgrade_list(widgets, scene.perks, match.tuning, 0.37F * widgets.room().y);
        return;
    }
    draw_own(widgets, scene, match.tuning);
    draw_upgrade_icons(widgets, scene.perks);
    if (scene.perks.may_choose && counts_waves(match.mode)) draw_wave_upgrades(widgets, lobby, match.tuning);
    if (!scene.own.alive() && is_against_the_horde(match.mode)) draw_downed_notice(widgets, lobby, scene);
}

void draw_play(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
               const client::Scene& scene) {
    const std::optional<game::Run>& run = lobby.progress.run;
    if (run && run->stage >= game::Run::Stage::upgrading) {
        draw_upgrade_screen(widgets, match, *run, scene);
        return;
    }
    draw_boss(widgets, match, scene);
    draw_guide_arrows(widgets, lobby, scene);
    if (run) draw_title_card(widgets, *run);
    if (widgets.model.demo) return;
    if (scene.own.kind == Kind::spectator) {
        draw_spectating(widgets, lobby, scene);
    } else if (scene.rollback.ball) {
        draw_ball_controls(widgets, scene);
    } else {
        draw_player_hud(widgets, lobby, match, scene);
    }
}

}  // namespace

void draw_hud(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
              const client::Scene& scene) {
    draw_tags(widgets, lobby, scene);
    if (match.phase == client::Phase::playing) draw_play(widgets, lobby, match, scene);
    if (scene.interrupted && !MigrationNotices::explains_stop(widgets.model, lobby))
        widgets.outlined_text("CONNECTION INTERRUPTED", widgets.place({{0.5F, 0}, {0, 76}}), {0.5F, 0},
                              colors::bad, Font::heading);
}

}  // namespace shrapnel::ui
