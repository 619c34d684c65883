#include "ui/front/match/hud.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {
namespace {

using client::SceneActor;
using game::Kind;

constexpr std::array weapon_titles{"Pistol", "SMG", "Shotgun", "Rail gun", "Launcher", "Blade"};

Color health_color(float share) {
    if (share > 0.6F) return ink::good;
    return share > 0.3F ? ink::accent : ink::bad;
}

void draw_box(ImVec2 corner, ImVec2 size, Color fill, float rim, Color rim_color = ink::night) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({corner.x - rim, corner.y - rim}, {corner.x + size.x + rim, corner.y + size.y + rim},
                       packed(rim_color));
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(fill));
}

void draw_bar(ImVec2 corner, ImVec2 size, float share, Color color, float rim) {
    draw_box(corner, size, ink::field, rim);
    draw_box(corner, {std::round(size.x * std::min(share, 1.0F)), size.y}, color, 0);
}

std::string key_for(const Kit& kit, Action action, const char* button) {
    return kit.model.input.gamepad ? button : kit.model.key_label(kit.model.settings.key(action));
}

// Where a place in the world is for ImGui.
ImVec2 on_screen(const Kit& kit, Vec2f world) {
    const Vec2f place = kit.model.camera->to_screen(Vec2f::of(rounded(world))) *
                        (1 / ImGui::GetIO().DisplayFramebufferScale.x);
    return {place.x, place.y};
}

void draw_tag(Kit& kit, const client::LobbyState& lobby, const SceneActor& actor) {
    const bool is_wounded_enemy = is_enemy(actor.kind) && actor.kind != Kind::boss && actor.health < 1;
    if ((actor.kind != Kind::player && !is_wounded_enemy) || !actor.alive() ||
        !kit.model.camera->sees(actor.position))
        return;
    const ImVec2 corner = on_screen(kit, actor.position + Vec2f{-10, -19});
    const ImVec2 end = on_screen(kit, actor.position + Vec2f{10, is_wounded_enemy ? -18.0F : -17.0F});
    if (!kit.model.scene->ball)
        draw_bar(corner, {end.x - corner.x, end.y - corner.y}, actor.health,
                 is_wounded_enemy ? horde_color : health_color(actor.health), 1);
    if (const auto tag = lobby.tag(actor.id)) {
        kit.stamp(tag->name, {(corner.x + end.x) / 2, corner.y - 2}, {0.5F, 1},
                  actor.id == lobby.own_id ? ink::text : name_color(tag->color), Font::small);
    }
}

void draw_gun(Kit& kit, const game::Gun& gun, const game::Tuning& tuning, float left, bool held) {
    const ImVec2 corner = kit.place({{0, 1}, {left, -58}});
    draw_box(corner, kit.px({118, 38}), ink::field, kit.px(2), held ? ink::accent : ink::night);
    kit.stamp(sprite::of_weapon(gun.weapon), {corner.x + kit.px(24), corner.y + kit.px(19)}, 2);
    const std::string ammo = tuning.of(gun.weapon).ammo == 0 ? "∞" : std::to_string(gun.ammo);
    kit.stamp(ammo, {corner.x + kit.px(112), corner.y + kit.px(19)}, {1, 0.5F}, held ? ink::text : ink::dim,
              Font::heading);
    kit.stamp(held ? weapon_titles[index_of(gun.weapon)] : key_for(kit, Action::swap, "Y"),
              {corner.x, corner.y - kit.px(4)}, {0, 1}, held ? ink::text : ink::dim, Font::small);
}

void draw_own(Kit& kit, const client::Scene& scene, const game::Tuning& tuning) {
    draw_bar(kit.place({{0, 1}, {20, -58}}), kit.px({220, 26}), scene.own.health,
             health_color(scene.own.health), kit.px(2));
    kit.stamp(std::to_string(scene.health_points), kit.place({{0, 1}, {28, -45}}), {0, 0.5F}, ink::text,
              Font::heading);
    draw_bar(kit.place({{0, 1}, {20, -26}}), kit.px({220, 6}), scene.roll_readiness,
             scene.roll_readiness < 1 ? ink::dim : suit_colors[6], kit.px(2));
    draw_gun(kit, scene.arsenal.held, tuning, 254, true);
    if (!scene.arsenal.spare) return;
    draw_gun(kit, *scene.arsenal.spare, tuning, 382, false);
    for (const SceneActor& other : scene.others) {
        const bool carried =
            other.weapon == scene.arsenal.held.weapon || other.weapon == scene.arsenal.spare->weapon;
        if (other.kind != Kind::weapon || !other.alive() || carried ||
            length(other.position - scene.own.position) > static_cast<float>(tuning.things.pickup_reach))
            continue;
        kit.stamp(fmt::format("{}: take the {}", key_for(kit, Action::use, "X"),
                              weapon_titles[index_of(other.weapon)]),
                  on_screen(kit, other.position + Vec2f{0, 24}), {0.5F, 0}, ink::accent, Font::small);
    }
}

void draw_upgrades(Kit& kit, const client::LobbyState& lobby, const game::Tuning& tuning) {
    constexpr std::array<std::pair<const char*, const char*>, game::perk_names.size()> perks{
        {{"Hot loads", "damage"},
         {"Hair trigger", "fire rate"},
         {"Light boots", "speed"},
         {"Plating", "health"},
         {"Springs", "roll recovery"}}};
    constexpr std::array buttons{"Left", "Up", "Right"};
    kit.stamp("CHOOSE AN UPGRADE", kit.place({{0.5F, 1}, {0, -186}}), middle, ink::text, Font::small);
    for (std::size_t place = 0; place < buttons.size(); ++place) {
        const std::size_t perk = index_of(lobby.progress.offer[place]);
        const float centre = 208 * (static_cast<float>(place) - 1);
        const std::string key = kit.model.input.gamepad ? buttons[place] : std::to_string(place + 1);
        draw_box(kit.place({{0.5F, 1}, {centre - 96, -170}}), kit.px({192, 78}), ink::panel, kit.px(2),
                 ink::accent);
        kit.stamp(key, kit.place({{0.5F, 1}, {centre, -157}}), middle, ink::accent, Font::small);
        kit.stamp(perks[perk].first, kit.place({{0.5F, 1}, {centre, -134}}), middle, ink::text,
                  Font::heading);
        kit.stamp(fmt::format("+{}% {}", tuning.perks.percent[perk], perks[perk].second),
                  kit.place({{0.5F, 1}, {centre, -109}}), middle, ink::good, Font::regular);
    }
}

void draw_banner(Kit& kit, const char* title, const std::string& line) {
    kit.stamp(title, kit.place({{0.5F, 0.24F}}), {0.5F, 1}, ink::bad, Font::title);
    kit.stamp(line, kit.place({{0.5F, 0.24F}}), {0.5F, 0}, ink::text, Font::heading);
}

void draw_death(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match,
                const client::Scene& scene) {
    if (match.mode == game::ModeId::coop) {
        draw_banner(
            kit, "DOWN",
            scene.own.revived > 0 ? "You are being helped up" : "A friend can revive you by standing close");
        return;
    }
    std::optional<client::Tag> killer;
    for (const client::KillLine& kill : lobby.kills) {
        if (kill.victim.id == lobby.own_id) killer = kill.killer;
    }
    const std::string back = fmt::format("back in {}", scene.respawn_ticks / ticks_per_second + 1);
    draw_banner(kit, "FRAGGED", killer ? fmt::format("by {}  •  {}", killer->name, back) : back);
}

void draw_footwork(Kit& kit, const client::Scene& scene) {
    draw_bar(kit.place({{0.5F, 1}, {-80, -20}}), kit.px({160, 8}), scene.roll_readiness,
             scene.roll_readiness < 1 ? ink::dim : suit_colors[6], kit.px(2));
    kit.plate(kit.place({{0.5F, 1}, {0, -28}}), kit.px({300, 16}), {0.5F, 1});
    kit.stamp(fmt::format("{} or {} kick  •  {} dash", key_for(kit, Action::fire, "RT"),
                          key_for(kit, Action::use, "X"), key_for(kit, Action::roll, "A")),
              kit.place({{0.5F, 1}, {0, -29}}), {0.5F, 1}, ink::text, Font::small);
}

void draw_spectating(Kit& kit, const client::LobbyState& lobby, const client::Scene& scene) {
    if (scene.ball) {
        const client::Player* own = lobby.find(lobby.own_id);
        kit.plate(kit.place({{0.5F, 1}, {0, -24}}), kit.px({480, 20}), middle);
        kit.stamp(own && own->info.wants_to_watch ? "Watching  •  The menu lets you play"
                                                  : "Watching  •  You play when a place or a partner comes",
                  kit.place({{0.5F, 1}, {0, -24}}), middle, ink::text, Font::small);
        return;
    }
    const auto followed = scene.following ? lobby.tag(*scene.following) : std::nullopt;
    kit.plate(kit.place({{0.5F, 1}, {0, -59}}), kit.px({560, 56}), middle);
    kit.stamp(followed ? "Watching " + followed->name : "Flying free", kit.place({{0.5F, 1}, {0, -70}}),
              middle, ink::text, Font::heading);
    kit.stamp("Fire follows the next player  •  Move flies free  •  The menu lets you play",
              kit.place({{0.5F, 1}, {0, -44}}), middle, ink::text, Font::small);
}

}  // namespace

void draw_hud(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match,
              const client::Scene& scene) {
    // In a crowd, names on all would hide the fight.
    constexpr std::size_t most_tags = 24;
    std::vector<float> distances;
    for (const SceneActor& other : scene.others) {
        if (other.kind == Kind::player && other.alive())
            distances.push_back(length(other.position - scene.own.position));
    }
    std::ranges::sort(distances);
    for (const SceneActor& other : scene.others) {
        if (other.kind != Kind::player || distances.size() <= most_tags ||
            length(other.position - scene.own.position) < distances[most_tags])
            draw_tag(kit, lobby, other);
        if (other.kind == Kind::boss && other.alive())
            draw_bar(kit.place({{0.5F, 0}, {-240, 22}}), kit.px({480, 14}), other.health, horde_color,
                     kit.px(3));
    }
    draw_tag(kit, lobby, scene.own);
    if (scene.interrupted)
        kit.stamp("CONNECTION INTERRUPTED", kit.place({{0.5F, 0}, {0, 60}}), {0.5F, 0}, ink::bad,
                  Font::heading);
    if (match.phase != client::Phase::playing || kit.model.demo) return;
    if (scene.own.kind == Kind::spectator) {
        draw_spectating(kit, lobby, scene);
        return;
    }
    if (scene.ball) {
        draw_footwork(kit, scene);
        return;
    }
    draw_own(kit, scene, match.tuning);
    if (scene.perks.may_choose) draw_upgrades(kit, lobby, match.tuning);
    if (!scene.own.alive()) draw_death(kit, lobby, match, scene);
}

}  // namespace shrapnel::ui
