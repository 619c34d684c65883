#include "ui/front/match/hud.hpp"

namespace shrapnel::ui {
namespace {

Color team_color(game::Team team) {
    return name_color(team == game::Team::red ? client::red_suit : client::blue_suit);
}

void draw_score(Kit& kit, const client::SceneBall& ball) {
    kit.plate(kit.place({top_centre, {0, 12}}), kit.px({330, 44}), top_centre);
    for (const auto team : {game::Team::red, game::Team::blue}) {
        const bool red = team == game::Team::red;
        const float side = red ? -1 : 1;
        kit.stamp(std::to_string(ball.score[red ? 0 : 1]), kit.place({top_centre, {76 * side, 34}}),
                  {0.5F, 0.5F}, team_color(team), Font::title);
        kit.stamp(red ? "RED" : "BLUE", kit.place({top_centre, {138 * side, 34}}), {0.5F, 0.5F},
                  team_color(team), Font::small);
    }
    const ImVec2 centre = kit.place({top_centre, {0, 34}});
    if (ball.golden) {
        kit.stamp("GOLDEN", centre, {0.5F, 1}, ink::accent, Font::small);
        kit.stamp("GOAL", centre, {0.5F, 0}, ink::accent, Font::small);
    } else if (ball.ticks_left) {
        const std::int32_t seconds = (*ball.ticks_left + ticks_per_second - 1) / ticks_per_second;
        kit.stamp(clock_text(seconds), centre, {0.5F, 0.5F}, seconds <= 10 ? ink::bad : ink::text,
                  Font::heading);
    } else {
        kit.stamp("∞", centre, {0.5F, 0.5F}, ink::text, Font::heading);
    }
}

void draw_call(Kit& kit, const std::string& title, Color color, const std::string& line) {
    kit.stamp(title, kit.place({{0.5F, 0.26F}}), {0.5F, 1}, color, Font::title);
    kit.stamp(line, kit.place({{0.5F, 0.26F}}), top_centre, ink::text, Font::heading);
}

}  // namespace

void draw_ball_standing(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& /*match*/) {
    if (!kit.model.scene) return;
    const std::optional<client::SceneBall>& shown = kit.model.scene->ball;
    if (!shown) return;
    const client::SceneBall& ball = *shown;
    draw_score(kit, ball);
    if (ball.scored != game::Team::none) {
        const auto scorer = ball.scorer ? lobby.tag(*ball.scorer) : std::nullopt;
        draw_call(kit, "GOAL!", team_color(ball.scored), scorer ? scorer->name : "An own goal");
    } else if (ball.countdown_ticks > 0) {
        draw_call(kit, std::to_string((ball.countdown_ticks + ticks_per_second - 1) / ticks_per_second),
                  ink::accent, ball.golden ? "The next goal wins" : "");
    } else if (ball.waiting) {
        draw_call(kit, "WARM-UP", ink::accent, "The match starts when both sides have a player");
    }
}

}  // namespace shrapnel::ui
