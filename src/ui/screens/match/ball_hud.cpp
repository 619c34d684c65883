#include "ui/screens/match/hud.hpp"

namespace shrapnel::ui {
namespace {

Color team_color(game::Team team) {
    return name_color(team == game::Team::red ? client::red_suit : client::blue_suit);
}

void draw_score(Widgets& widgets, const client::SceneBall& ball, const std::array<std::int32_t, 2>& score) {
    widgets.text_background(widgets.place({top_centre, {0, 12}}), widgets.px({330, 44}), top_centre);
    for (const auto team : {game::Team::red, game::Team::blue}) {
        const bool red = team == game::Team::red;
        const float side = red ? -1 : 1;
        widgets.outlined_text(std::to_string(score[red ? 0 : 1]),
                              widgets.place({top_centre, {76 * side, 34}}), {0.5F, 0.5F}, team_color(team),
                              Font::title);
        widgets.outlined_text(red ? "RED" : "BLUE", widgets.place({top_centre, {138 * side, 34}}),
                              {0.5F, 0.5F}, team_color(team), Font::small);
    }
    const ImVec2 centre = widgets.place({top_centre, {0, 34}});
    if (ball.golden) {
        widgets.outlined_text("GOLDEN", centre, {0.5F, 1}, colors::accent, Font::small);
        widgets.outlined_text("GOAL", centre, {0.5F, 0}, colors::accent, Font::small);
    } else if (ball.ticks_left) {
        const std::int32_t seconds = (*ball.ticks_left + ticks_per_second - 1) / ticks_per_second;
        widgets.outlined_text(clock_text(seconds), centre, {0.5F, 0.5F},
                              seconds <= 10 ? colors::bad : colors::text, Font::heading);
    } else {
        widgets.outlined_text("∞", centre, {0.5F, 0.5F}, colors::text, Font::heading);
    }
}

void draw_announcement(Widgets& widgets, const std::string& title, Color color, const std::string& line) {
    widgets.outlined_text(title, widgets.place({{0.5F, 0.26F}}), {0.5F, 1}, color, Font::title);
    widgets.outlined_text(line, widgets.place({{0.5F, 0.26F}}), top_centre, colors::text, Font::heading);
}

}  // namespace

void draw_ball_status(Widgets& widgets, const client::LobbyState& lobby) {
    if (!widgets.model.scene) return;
    const std::optional<client::SceneBall>& shown = widgets.model.scene->rollback.ball;
    if (!shown) return;
    const client::SceneBall& ball = *shown;
    // The score that the server has announced is the one that a change of host cannot take back.
    draw_score(widgets, ball, widgets.model.demo ? ball.score : lobby.progress.team_frags);
    if (ball.scored != game::Team::none) {
        const auto scorer = ball.scorer ? lobby.tag(*ball.scorer) : std::nullopt;
        draw_announcement(widgets, "GOAL!", team_color(ball.scored), scorer ? scorer->name : "An own goal");
    } else if (ball.countdown_ticks > 0) {
        draw_announcement(widgets,
                          std::to_string((ball.countdown_ticks + ticks_per_second - 1) / ticks_per_second),
                          colors::accent, ball.golden ? "The next goal wins" : "");
    } else if (ball.waiting) {
        draw_announcement(widgets, "WARM-UP", colors::accent,
                          "The match starts when both sides have a player");
    }
}

}  // namespace shrapnel::ui
