#include "ui/front/match/hud.hpp"
#include "ui/world/minimap.hpp"

namespace shrapnel::ui {
namespace {

void draw_count(Kit& kit, std::int32_t count, const std::string& first_line, const std::string& second_line) {
    const float lines =
        std::max(kit.measure(first_line, Font::small).x, kit.measure(second_line, Font::small).x);
    kit.plate(kit.place({{0, 0}, {20, 10}}),
              {kit.measure(std::to_string(count), Font::title).x + kit.px(8) + lines, kit.px(42)}, {});
    const ImVec2 size =
        kit.stamp(std::to_string(count), kit.place({{0, 0}, {20, 10}}), {}, ink::accent, Font::title);
    const float left = 28 + size.x / kit.px(1);
    kit.stamp(first_line, kit.place({{0, 0}, {left, 15}}), {}, ink::text, Font::small);
    kit.stamp(second_line, kit.place({{0, 0}, {left, 32}}), {}, ink::text, Font::small);
}

void draw_frags(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const client::Player* own = lobby.find(lobby.own_id);
    const auto ranking = lobby.ranking();
    if (!own || !own->info.team || ranking.empty()) return;
    const client::Player& leader = *ranking.front();
    std::string lead =
        &leader == own ? "You lead" : fmt::format("{} leads with {}", leader.info.name, leader.score.frags);
    draw_count(kit, own->score.frags,
               match.frag_limit > 0 ? fmt::format("of {} frags", match.frag_limit) : "frags",
               leader.score.frags > 0 ? lead : "");
}

void draw_teams(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const auto& frags = lobby.progress.team_frags;
    for (const float side : {-1.0F, 1.0F})
        kit.plate(kit.place({top_centre, {105 * side, 12}}), kit.px({106, 24}), top_centre);
    kit.stamp(fmt::format("RED {}", frags[0]), kit.place({top_centre, {-56, 12}}), {1, 0},
              name_color(client::red_suit), Font::heading);
    kit.stamp(fmt::format("{} BLUE", frags[1]), kit.place({top_centre, {56, 12}}), {0, 0},
              name_color(client::blue_suit), Font::heading);
    const client::Player* own = lobby.find(lobby.own_id);
    if (!own || !own->info.team) return;
    draw_count(kit, own->score.frags, own->info.team == game::Team::red ? "for red" : "for blue",
               match.frag_limit > 0 ? fmt::format("The first team to {} wins", match.frag_limit) : "");
}

void draw_wave(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const game::Progress& progress = lobby.progress;
    if (const auto next = progress.next_wave) {
        kit.stamp(fmt::format("WAVE {} IN {}", progress.wave + 1, seconds_until(kit.model, match, *next)),
                  kit.place({top_centre, {0, 12}}), top_centre, ink::accent, Font::title);
    } else if (progress.wave > 0) {
        draw_count(kit, progress.wave, fmt::format("of {} waves", match.tuning.coop.waves),
                   fmt::format("Enemies left: {}", progress.enemies));
    }
}

void draw_kills(Kit& kit, const client::LobbyState& lobby) {
    const Camera* camera = kit.model.camera;
    ImVec2 at = kit.place({{1, 0}, {-18, 12}});
    if (camera && *kit.model.settings.minimap) {
        at.y += static_cast<float>((minimap_size.y + 4) * camera->viewport().scale) /
                ImGui::GetIO().DisplayFramebufferScale.y;
    }
    for (const client::KillLine& kill : lobby.kills) {
        const auto opacity = static_cast<float>(seconds_in(kill.time + 6s - kit.model.now));
        if (opacity <= 0) continue;
        const Color verb = kill.victim.id == lobby.own_id || (kill.killer && kill.killer->id == lobby.own_id)
                               ? ink::accent
                               : ink::text;
        std::vector<std::pair<std::string, Color>> parts{{kill.victim.name, name_color(kill.victim.color)}};
        if (kill.killer && kill.killer->id != kill.victim.id) {
            parts.emplace(parts.begin(), fmt::format(" [{}] ", game::weapon_names[index_of(kill.weapon)]),
                          verb);
            parts.emplace(parts.begin(), kill.killer->name, name_color(kill.killer->color));
        } else {
            parts.emplace_back(kill.killer ? " blew up" : " went down", verb);
        }
        float x = at.x;
        for (const auto& [text, color] : parts) x -= kit.measure(text, Font::small).x;
        kit.plate(at, {at.x - x, kit.px(14)}, {1, 0}, opacity);
        for (const auto& [text, color] : parts)
            x += kit.stamp(text, {x, at.y}, {}, faded(color, opacity), Font::small).x;
        at.y += kit.px(20);
    }
}

}  // namespace

std::string clock_text(std::int64_t seconds) {
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::int64_t seconds_until(const Model& model, const protocol::MatchInfo& match, Tick tick) {
    const Tick now = model.scene ? model.scene->tick : match.now;
    return std::max<std::int64_t>(tick - now + ticks_per_second - 1, 0) / ticks_per_second;
}

void draw_standing(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    draw_kills(kit, lobby);
    if (match.phase != client::Phase::playing) return;
    constexpr std::array by_mode{draw_frags, draw_teams, draw_wave, draw_ball_standing};
    by_mode[index_of(match.mode)](kit, lobby, match);
    if (!match.phase_ends || match.mode == game::ModeId::coop) return;
    kit.plate(kit.place({top_centre, {0, 12}}), kit.px({64, 24}), top_centre);
    const std::int64_t seconds = seconds_until(kit.model, match, *match.phase_ends);
    kit.stamp(clock_text(seconds), kit.place({top_centre, {0, 12}}), top_centre,
              seconds <= 10 ? ink::bad : ink::text, Font::heading);
}

}  // namespace shrapnel::ui
