#include "ui/front/hud.hpp"

#include <algorithm>
#include <cmath>

namespace shrapnel::ui {
namespace {

Color health_color(float share) {
    if (share > 0.6F) return ink::good;
    return share > 0.3F ? ink::accent : ink::bad;
}

void draw_bar(ImVec2 corner, ImVec2 size, float share, float rim) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({corner.x - rim, corner.y - rim}, {corner.x + size.x + rim, corner.y + size.y + rim},
                       packed(ink::night));
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(ink::field));
    list.AddRectFilled(corner, {corner.x + std::round(size.x * std::min(share, 1.0F)), corner.y + size.y},
                       packed(health_color(share)));
}

void draw_tag(Kit& kit, const client::LobbyState& lobby, const client::SceneActor& actor) {
    const client::Player* player = lobby.find(actor.id);
    const Camera& camera = *kit.model.camera;
    if (!player || !actor.alive() || !camera.sees(actor.position)) return;
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const float pixel = static_cast<float>(camera.viewport().scale) / density;
    const Vec2f top = camera.to_screen(Vec2f::of(rounded(actor.position) + Point{0, -19})) * (1 / density);
    draw_bar({top.x - 10 * pixel, top.y}, {20 * pixel, 2 * pixel}, actor.health, 1);
    kit.stamp(player->info.name, {top.x, top.y - 2}, {0.5F, 1},
              actor.own ? ink::text : name_color(player->info.color), Font::small);
}

void draw_health(Kit& kit, const client::Scene& scene) {
    draw_bar(kit.place({{0, 1}, {20, -50}}), kit.px({240, 28}), scene.own.health, kit.px(3));
    kit.stamp(std::to_string(scene.health_points), kit.place({{0, 1}, {30, -36}}), {0, 0.5F}, ink::text,
              Font::heading);
}

void draw_standing(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    if (const auto seconds = seconds_left(kit.model, match)) {
        kit.stamp(fmt::format("{}:{:02}", *seconds / 60, *seconds % 60), kit.place({{0.5F, 0}, {0, 12}}),
                  {0.5F, 0}, *seconds <= 10 ? ink::bad : ink::text, Font::heading);
    }
    const client::Player* own = lobby.find(lobby.own_id);
    if (!own) return;
    const auto ranking = lobby.ranking();
    const ImVec2 size = kit.stamp(std::to_string(own->score.frags), kit.place({{0, 0}, {20, 10}}), {},
                                  ink::accent, Font::title);
    const float left = 28 + size.x / kit.px(1);
    kit.stamp(match.frag_limit > 0 ? fmt::format("of {} frags", match.frag_limit) : "frags",
              kit.place({{0, 0}, {left, 15}}), {}, ink::text, Font::small);
    const client::Player& leader = *ranking.front();
    if (leader.score.frags == 0) return;
    kit.stamp(
        &leader == own ? "You lead" : fmt::format("{} leads with {}", leader.info.name, leader.score.frags),
        kit.place({{0, 0}, {left, 32}}), {}, ink::text, Font::small);
}

void draw_kills(Kit& kit, const client::LobbyState& lobby) {
    ImVec2 at = kit.place({{1, 0}, {-20, 16}});
    for (const client::KillLine& kill : lobby.kills) {
        const auto opacity = static_cast<float>(seconds_in(kill.time + 6s - kit.model.now));
        if (opacity <= 0) continue;
        float x = at.x;
        const auto part = [&](std::string_view text, Color color) {
            x -= kit.stamp(text, {x, at.y}, {1, 0}, faded(color, opacity), Font::small).x;
        };
        part(kill.victim.name, name_color(kill.victim.color));
        part(" fragged ",
             kill.killer.id == lobby.own_id || kill.victim.id == lobby.own_id ? ink::accent : ink::text);
        part(kill.killer.name, name_color(kill.killer.color));
        at.y += kit.px(20);
    }
}

void draw_death(Kit& kit, const client::LobbyState& lobby, const client::Scene& scene) {
    const auto kill =
        std::find_if(lobby.kills.rbegin(), lobby.kills.rend(),
                     [&](const client::KillLine& line) { return line.victim.id == lobby.own_id; });
    kit.stamp("FRAGGED", kit.place({{0.5F, 0.24F}}), {0.5F, 1}, ink::bad, Font::title);
    const std::string back = fmt::format("back in {}", scene.respawn_ticks / ticks_per_second + 1);
    kit.stamp(kill == lobby.kills.rend() ? back : fmt::format("by {}  •  {}", kill->killer.name, back),
              kit.place({{0.5F, 0.24F}}), {0.5F, 0}, ink::text, Font::heading);
}

}  // namespace

std::optional<std::int64_t> seconds_left(const Model& model, const protocol::MatchInfo& match) {
    if (!match.phase_ends) return std::nullopt;
    const Tick now = model.scene ? model.scene->tick : match.now;
    return std::max<std::int64_t>(*match.phase_ends - now + ticks_per_second - 1, 0) / ticks_per_second;
}

void draw_hud(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match,
              const client::Scene& scene) {
    for (const client::SceneActor& other : scene.others) draw_tag(kit, lobby, other);
    draw_tag(kit, lobby, scene.own);
    draw_kills(kit, lobby);
    if (scene.interrupted)
        kit.stamp("CONNECTION INTERRUPTED", kit.place({{0.5F, 0}, {0, 48}}), {0.5F, 0}, ink::bad,
                  Font::heading);
    if (match.phase != client::Phase::playing) return;
    draw_health(kit, scene);
    draw_standing(kit, lobby, match);
    if (!scene.own.alive()) draw_death(kit, lobby, scene);
}

}  // namespace shrapnel::ui
