#include "ui/screens/campaign/flag_status.hpp"
#include "ui/screens/campaign/level_status.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/wording.hpp"
#include "ui/world/minimap.hpp"

namespace shrapnel::ui {
namespace {

void draw_count(Widgets& widgets, std::int32_t count, const std::string& first_line,
                const std::string& second_line) {
    // On a narrow screen it goes below the clock and the teams' scores.
    const float top = widgets.is_narrow() ? 46 : 10;
    const float lines =
        std::max(widgets.measure(first_line, Font::small).x, widgets.measure(second_line, Font::small).x);
    widgets.text_background(
        widgets.place({{0, 0}, {20, top}}),
        {widgets.measure(std::to_string(count), Font::title).x + widgets.px(8) + lines, widgets.px(42)}, {});
    const ImVec2 size = widgets.outlined_text(std::to_string(count), widgets.place({{0, 0}, {20, top}}), {},
                                              colors::accent, Font::title);
    const float left = 28 + size.x / widgets.px(1);
    widgets.outlined_text(first_line, widgets.place({{0, 0}, {left, top + 5}}), {}, colors::text,
                          Font::small);
    widgets.outlined_text(second_line, widgets.place({{0, 0}, {left, top + 22}}), {}, colors::text,
                          Font::small);
}

void draw_frags(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const client::Player* own = lobby.find(lobby.own_id);
    const auto ranking = lobby.ranking();
    if (!own || !own->info.team || ranking.empty()) return;
    const client::Player& leader = *ranking.front();
    std::string lead =
        &leader == own ? "You lead" : fmt::format("{} leads with {}", leader.info.name, leader.score.frags);
    draw_count(
        widgets, own->score.frags,
        match.frag_limit > 0 ? "of " + counted(match.frag_limit, "frag") : noun_for(own->score.frags, "frag"),
        leader.score.frags > 0 ? lead : "");
}

void draw_teams(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const auto& frags = lobby.progress.team_frags;
    for (const float side : {-1.0F, 1.0F})
        widgets.text_background(widgets.place({top_centre, {105 * side, 12}}), widgets.px({106, 24}),
                                top_centre);
    widgets.outlined_text(fmt::format("RED {}", frags[0]), widgets.place({top_centre, {-56, 12}}), {1, 0},
                          name_color(client::red_suit), Font::heading);
    widgets.outlined_text(fmt::format("{} BLUE", frags[1]), widgets.place({top_centre, {56, 12}}), {0, 0},
                          name_color(client::blue_suit), Font::heading);
    const client::Player* own = lobby.find(lobby.own_id);
    if (!own || !own->info.team) return;
    draw_count(
        widgets, own->score.frags,
        noun_for(own->score.frags, "frag") + (own->info.team == game::Team::red ? " for red" : " for blue"),
        match.frag_limit > 0 ? fmt::format("The first team to {} wins", match.frag_limit) : "");
}

void draw_wave(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const game::Progress& progress = lobby.progress;
    if (const auto next = progress.next_wave) {
        const ImVec2 place = widgets.place({top_centre, {0, 50}});
        widgets.outlined_text(fmt::format("WAVE {}", progress.wave + 1), place, {0.5F, 1}, colors::accent,
                              Font::title);
        widgets.outlined_text(countdown_text(widgets.model, match, *next), place, top_centre, colors::text,
                              Font::heading);
    } else if (progress.wave > 0) {
        draw_count(widgets, progress.wave, "of " + counted(match.tuning.coop.waves, "wave"),
                   fmt::format("Enemies left: {}", progress.enemies));
    }
}

const char* weapon_title(game::Weapon weapon) {
    if (weapon == game::Weapon::fuel) return "Barrel";
    if (weapon == game::Weapon::ricochet) return "Ricochet";
    return is_carried(weapon) ? row_of(weapon).title : row_of(weapon).name;
}

void draw_kills(Widgets& widgets, const client::LobbyState& lobby) {
    const Camera* camera = widgets.model.camera;
    ImVec2 at = widgets.place({{1, 0}, {-18, 12}});
    if (camera && *widgets.model.settings.minimap) {
        at.y += (static_cast<float>(camera->viewport().target.corner.y) +
                 (minimap_size.y + 4) * camera->viewport().scale().y) /
                ImGui::GetIO().DisplayFramebufferScale.y;
    }
    for (const client::KillLine& kill : lobby.kills) {
        const auto opacity = static_cast<float>(seconds_in(kill.time + 6s - widgets.model.now));
        if (opacity <= 0) continue;
        const Color verb = kill.victim.id == lobby.own_id || (kill.killer && kill.killer->id == lobby.own_id)
                               ? colors::accent
                               : colors::text;
        std::vector<std::pair<std::string, Color>> parts{{kill.victim.name, name_color(kill.victim.color)}};
        if (kill.killer && kill.killer->id != kill.victim.id) {
            parts.emplace(parts.begin(), fmt::format(" [{}] ", weapon_title(kill.weapon)), verb);
            parts.emplace(parts.begin(), kill.killer->name, name_color(kill.killer->color));
        } else {
            parts.emplace_back(kill.killer ? " blew up" : " went down", verb);
        }
        float x = at.x;
        for (const auto& [text, color] : parts) x -= widgets.measure(text, Font::small).x;
        widgets.text_background(at, {at.x - x, widgets.px(14)}, {1, 0}, opacity);
        for (const auto& [text, color] : parts)
            x += widgets.outlined_text(text, {x, at.y}, {}, faded(color, opacity), Font::small).x;
        at.y += widgets.px(20);
    }
}

}  // namespace

std::string clock_text(std::int64_t seconds) {
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::int64_t seconds_until(const Model& model, const client::MatchView& match, Tick tick) {
    const Tick now = model.scene ? model.scene->tick : match.now;
    return std::max<std::int64_t>(tick - now + ticks_per_second - 1, 0) / ticks_per_second;
}

std::string countdown_text(const Model& model, const client::MatchView& match, Tick tick) {
    // The predicted clock reaches the tick a little before the server's word of it arrives.
    return "starts in " + counted(std::max<std::int64_t>(seconds_until(model, match, tick), 1), "second");
}

void draw_round_status(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    draw_kills(widgets, lobby);
    if (match.phase != client::Phase::playing) return;
    const game::Progress& progress = lobby.progress;
    switch (row_of(match.mode).scoring) {
        case game::Scoring::frags: draw_frags(widgets, lobby, match); break;
        case game::Scoring::captures:
            if (progress.flag_game) draw_flag_status(widgets, lobby, match, *progress.flag_game);
            break;
        case game::Scoring::team_frags: draw_teams(widgets, lobby, match); break;
        case game::Scoring::levels:
            if (progress.run) draw_level_status(widgets, lobby, match, *progress.run);
            break;
        case game::Scoring::waves: draw_wave(widgets, lobby, match); break;
        case game::Scoring::goals: draw_ball_status(widgets, lobby); break;
    }
    const bool overtime = progress.flag_game && progress.flag_game->overtime;
    if (!match.phase_ends || is_against_the_horde(match.mode) || overtime) return;
    widgets.text_background(widgets.place({top_centre, {0, 12}}), widgets.px({64, 24}), top_centre);
    const std::int64_t seconds = seconds_until(widgets.model, match, *match.phase_ends);
    widgets.outlined_text(clock_text(seconds), widgets.place({top_centre, {0, 12}}), top_centre,
                          seconds <= 10 ? colors::bad : colors::text, Font::heading);
}

}  // namespace shrapnel::ui
