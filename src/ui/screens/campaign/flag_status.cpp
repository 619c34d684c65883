#include "ui/screens/campaign/flag_status.hpp"

#include "ui/screens/match/hud.hpp"
#include "ui/screens/match/hud_parts.hpp"
#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {
namespace {

std::string flag_whereabouts(const Model& model, const client::LobbyState& lobby,
                             const client::MatchView& match, const game::Flag& flag) {
    if (flag.state == game::Flag::State::home) return "At home";
    if (flag.state == game::Flag::State::dropped)
        return fmt::format("Dropped  •  {} s", seconds_until(model, match, flag.returns));
    if (flag.carrier == lobby.own_id) return "You have it";
    const auto carrier = lobby.tag(flag.carrier);
    return carrier ? carrier->name + " has it" : "Taken";
}

// A flag that is away from home blinks.
void draw_flag_side(Widgets& widgets, const game::Flag& flag, game::Team team, std::int32_t captures,
                    const std::string& whereabouts) {
    const bool red = team == game::Team::red;
    const auto at = [&](float x, float y) { return widgets.place({top_centre, {red ? -x : x, y}}); };
    const Color color = name_color(red ? client::red_suit : client::blue_suit);
    const bool home = flag.state == game::Flag::State::home;
    const auto frame = static_cast<int>(ImGui::GetTime() * 7);
    const Vec2f inner{red ? 1.0F : 0.0F, 0.5F};
    widgets.text_background(at(51, 12), widgets.px({166, 40}), {inner.x, 0});
    widgets.outlined_text(std::to_string(captures), at(70, 32), middle, color, Font::title, widgets.px(42));
    widgets.sized_icon(sprite::flag(team).frame(frame), at(red ? 114 : 104, 33), 32,
                       faded({}, home || frame % 4 < 2 ? 1 : 0.3F));
    widgets.outlined_text(red ? "RED" : "BLUE", at(126, 23), inner, color, Font::small);
    widgets.outlined_text(whereabouts, at(126, 41), inner, home ? colors::dim : colors::accent, Font::small,
                          widgets.px(95));
}

void draw_carrier_notice(Widgets& widgets, const game::Flag& own_flag) {
    const bool can_score = own_flag.state == game::Flag::State::home;
    draw_caption(widgets, "You have the flag", {{0.5F, 1}, {0, -132}}, colors::accent, Font::heading);
    draw_caption(widgets,
                 can_score ? "Bring it to your base" : "Your own flag must be at home before you can score",
                 {{0.5F, 1}, {0, -105}}, can_score ? colors::text : colors::bad, Font::small);
}

}  // namespace

void draw_flag_status(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                      const game::FlagGame& flag_game) {
    for (std::size_t side = 0; side < flag_owners.size(); ++side) {
        const game::Flag& flag = flag_game.flags[side];
        draw_flag_side(widgets, flag, flag_owners[side], lobby.progress.team_frags[side],
                       flag_whereabouts(widgets.model, lobby, match, flag));
        if (flag.state == game::Flag::State::carried && flag.carrier == lobby.own_id)
            draw_carrier_notice(widgets, flag_game.flags[1 - side]);
    }
    if (flag_game.overtime) {
        widgets.text_background(widgets.place({top_centre, {0, 12}}), widgets.px({64, 40}), top_centre);
        widgets.outlined_text("OVER", widgets.place({top_centre, {0, 32}}), {0.5F, 1}, colors::bad,
                              Font::small);
        widgets.outlined_text("TIME", widgets.place({top_centre, {0, 32}}), top_centre, colors::bad,
                              Font::small);
        draw_caption(widgets, "The next capture wins", {top_centre, {0, 58}}, colors::accent, Font::small);
    } else if (match.frag_limit > 0) {
        widgets.text_background(widgets.place({top_centre, {0, 40}}), widgets.px({64, 12}), top_centre);
        widgets.outlined_text(fmt::format("First to {}", match.frag_limit),
                              widgets.place({top_centre, {0, 45}}), middle, colors::dim, Font::small,
                              widgets.px(74));
    }
}

}  // namespace shrapnel::ui
