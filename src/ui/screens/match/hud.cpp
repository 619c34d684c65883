#include "ui/screens/match/hud.hpp"

#include <algorithm>
#include <cmath>

#include "ui/mode_traits.hpp"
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

void draw_box(ImVec2 corner, ImVec2 size, Color fill, float rim, Color rim_color = colors::night) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({corner.x - rim, corner.y - rim}, {corner.x + size.x + rim, corner.y + size.y + rim},
                       packed(rim_color));
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(fill));
}

void draw_bar(ImVec2 corner, ImVec2 size, float share, Color color, float rim) {
    draw_box(corner, size, colors::field, rim);
    draw_box(corner, {std::round(size.x * std::min(share, 1.0F)), size.y}, color, 0);
}

// Converts a position in the world to ImGui's coordinates.
ImVec2 on_screen(const Widgets& widgets, Vec2f world) {
    const Vec2f place = widgets.model.camera->to_screen(Vec2f::of(rounded(world))) *
                        (1 / ImGui::GetIO().DisplayFramebufferScale.x);
    return {place.x, place.y};
}

void draw_tag(Widgets& widgets, const client::LobbyState& lobby, const SceneActor& actor) {
    const bool is_wounded_enemy = is_enemy(actor.kind) && actor.kind != Kind::boss && actor.health < 1;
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
    widgets.icon(art_of(gun.weapon).sprite, {corner.x + widgets.px(24), corner.y + widgets.px(19)}, 2);
    const std::string ammo = tuning.of(gun.weapon).ammo == 0 ? "∞" : std::to_string(gun.ammo);
    widgets.outlined_text(ammo, {corner.x + widgets.px(112), corner.y + widgets.px(19)}, {1, 0.5F},
                          held ? colors::text : colors::dim, Font::heading);
    widgets.outlined_text(held ? row_of(gun.weapon).title : key_for(widgets, Action::swap),
                          {corner.x, corner.y - widgets.px(4)}, {0, 1}, held ? colors::text : colors::dim,
                          Font::small);
}

void draw_own(Widgets& widgets, const client::Scene& scene, const game::Tuning& tuning) {
    draw_bar(widgets.place({{0, 1}, {20, -58}}), widgets.px({220, 26}), scene.own.health,
             health_color(scene.own.health), widgets.px(2));
    widgets.outlined_text(std::to_string(scene.health_points), widgets.place({{0, 1}, {28, -45}}), {0, 0.5F},
                          colors::text, Font::heading);
    draw_bar(widgets.place({{0, 1}, {20, -26}}), widgets.px({220, 6}), scene.roll_readiness,
             scene.roll_readiness < 1 ? colors::dim : suit_colors[6], widgets.px(2));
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

void draw_upgrades(Widgets& widgets, const client::LobbyState& lobby, const game::Tuning& tuning) {
    constexpr std::array<std::pair<const char*, const char*>, game::coop_perks> perks{
        {{"Hot loads", "damage"},
         {"Hair trigger", "fire rate"},
         {"Light boots", "speed"},
         {"Plating", "health"},
         {"Springs", "roll recovery"}}};
    constexpr std::array buttons{Key::pad_left, Key::pad_up, Key::pad_right};
    widgets.outlined_text("CHOOSE AN UPGRADE", widgets.place({{0.5F, 1}, {0, -186}}), middle, colors::text,
                          Font::small);
    for (std::size_t place = 0; place < buttons.size(); ++place) {
        const std::size_t perk = index_of(lobby.progress.offer[place]);
        const float centre = 208 * (static_cast<float>(place) - 1);
        std::string key = widgets.model.input.gamepad ? widgets.model.key_label(buttons[place])
                                                      : fmt::format("Click or press {}", place + 1);
        if (widgets.model.input.touch) key = "Tap";
        const HudTarget card{.low = widgets.place({{0.5F, 1}, {centre - 96, -170}}),
                             .high = widgets.place({{0.5F, 1}, {centre + 96, -92}}),
                             .click = {.upgrade = static_cast<std::uint8_t>(place + 1)}};
        widgets.add_hud_target(card);
        const bool hovered = !widgets.model.input.gamepad && card.contains(ImGui::GetIO().MousePos);
        // It is translucent, because the player may walk beneath it.
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddRectFilled(card.low, card.high, packed(faded(hovered ? colors::edge : colors::panel, 0.85F)));
        list.AddRect(card.low, card.high, packed(hovered ? colors::text : colors::accent), 0, 0,
                     widgets.px(2));
        widgets.outlined_text(key, widgets.place({{0.5F, 1}, {centre, -157}}), middle, colors::accent,
                              Font::small);
        widgets.outlined_text(perks[perk].first, widgets.place({{0.5F, 1}, {centre, -134}}), middle,
                              colors::text, Font::heading);
        widgets.outlined_text(fmt::format("+{}% {}", tuning.perks.percent[perk], perks[perk].second),
                              widgets.place({{0.5F, 1}, {centre, -109}}), middle, colors::good,
                              Font::regular);
    }
}

void draw_boss_bar(Widgets& widgets, float health) {
    const float width = widgets.is_narrow() ? 240 : 480;
    draw_bar(widgets.place({top_centre, {-width / 2, 22}}), widgets.px({width, 14}), health, horde_color,
             widgets.px(3));
}

void draw_banner(Widgets& widgets, const char* title, const std::string& line) {
    widgets.outlined_text(title, widgets.place({{0.5F, 0.24F}}), {0.5F, 1}, colors::bad, Font::title);
    widgets.outlined_text(line, widgets.place({{0.5F, 0.24F}}), {0.5F, 0}, colors::text, Font::heading);
}

void draw_death(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                const client::Scene& scene) {
    if (counts_waves(match.mode)) {
        draw_banner(
            widgets, "DOWN",
            scene.own.revived > 0 ? "You are being helped up" : "A friend can revive you by standing close");
        return;
    }
    std::optional<client::Tag> killer;
    for (const client::KillLine& kill : lobby.kills) {
        if (kill.victim.id == lobby.own_id) killer = kill.killer;
    }
    const std::string back = fmt::format("back in {} s", scene.respawn_ticks / ticks_per_second + 1);
    draw_banner(widgets, "FRAGGED", killer ? fmt::format("by {}  •  {}", killer->name, back) : back);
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

}  // namespace

void draw_hud(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
              const client::Scene& scene) {
    // In a crowd only the nearest players get name tags, which would otherwise hide the fight.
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
        if (other.kind == Kind::boss && other.alive()) draw_boss_bar(widgets, other.health);
    }
    draw_tag(widgets, lobby, scene.own);
    if (scene.interrupted && !MigrationNotices::explains_stop(widgets.model, lobby))
        widgets.outlined_text("CONNECTION INTERRUPTED", widgets.place({{0.5F, 0}, {0, 60}}), {0.5F, 0},
                              colors::bad, Font::heading);
    if (match.phase != client::Phase::playing || widgets.model.demo) return;
    if (scene.own.kind == Kind::spectator) {
        draw_spectating(widgets, lobby, scene);
        return;
    }
    if (scene.rollback.ball) {
        draw_ball_controls(widgets, scene);
        return;
    }
    draw_own(widgets, scene, match.tuning);
    if (scene.perks.may_choose) draw_upgrades(widgets, lobby, match.tuning);
    if (!scene.own.alive()) draw_death(widgets, lobby, match, scene);
}

}  // namespace shrapnel::ui
