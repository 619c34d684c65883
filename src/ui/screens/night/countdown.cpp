#include "ui/screens/night/countdown.hpp"

#include <numbers>

#include "ui/screens/answer_buttons.hpp"
#include "ui/screens/match/hud_parts.hpp"
#include "ui/screens/night/placard.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

constexpr Duration go_shown_for = 700ms;

std::int64_t seconds_to_go(const client::PauseView& pause, const client::Scene* scene) {
    if (pause.cause == client::PauseCause::resuming) return pause.seconds_left;
    if (pause.cause != client::PauseCause::new_round || !scene) return 0;
    return std::max<std::int64_t>(pause.ends - scene->tick + ticks_per_second - 1, 0) / ticks_per_second;
}

// A dark disc, with a ring that runs out once a second.
void draw_countdown_dial(const Placard& placard, float share_left) {
    constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
    const float radius = placard.widgets.px(84);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircleFilled(placard.at({}), radius + placard.widgets.px(8), packed(faded(colors::night, 0.8F)));
    list.PathArcTo(placard.at({}), radius, -quarter_turn, quarter_turn * (4 * share_left - 1));
    list.PathStroke(packed(colors::accent), 0, placard.widgets.px(5));
}

std::string aim_of_round(const client::MatchView& match) {
    const bool has_limit = match.frag_limit > 0;
    switch (row_of(match.mode).scoring) {
        case game::Scoring::frags:
            return has_limit ? "The first to " + counted(match.frag_limit, "frag") + " wins"
                             : "The most frags win";
        case game::Scoring::team_frags:
            return has_limit ? "The first team to " + counted(match.frag_limit, "frag") + " wins"
                             : "The team with the most frags wins";
        case game::Scoring::captures: return "Bring their flag to yours";
        case game::Scoring::waves: return "Survive " + counted(match.tuning.coop.waves, "wave") + " together";
        case game::Scoring::levels: return "Clear each level, then take the exit";
        case game::Scoring::goals: break;
    }
    return "";
}

}  // namespace

std::optional<Sound> Countdown::update(Time now, const client::LobbyState& lobby,
                                       const client::Scene* scene) {
    const std::int64_t seconds = seconds_to_go(lobby.pause, scene);
    const bool interrupted =
        lobby.pause.cause != client::PauseCause::none && lobby.pause.cause != client::PauseCause::new_round;
    const bool goes = number_ == 1 && scene && !interrupted;
    if (seconds == 0 && !goes) {
        if (number_ != 0 || now > since_ + go_shown_for) number_.reset();
        return std::nullopt;
    }
    if (number_ == seconds) return std::nullopt;
    if (seconds > 0) opens_round_ = lobby.pause.cause == client::PauseCause::new_round;
    number_ = seconds;
    since_ = now;
    return seconds > 0 ? Sound::beep : Sound::whistle;
}

void Countdown::draw(Widgets& widgets, const client::MatchView& match) const {
    if (!number_) return;
    const Time now = widgets.model.now;
    const auto age = static_cast<float>(seconds_in(now - since_));
    const float square = 14 + 4 * std::max(1 - age / 0.15F, 0.0F);
    const Anchor origin{{0.5F, 0.26F}};
    if (*number_ == 0) {
        const Placard fading{widgets, origin, opacity_at(now, since_, go_shown_for)};
        fading.block_text("GO", {}, square, colors::good);
        return;
    }
    const Placard placard{widgets, origin};
    draw_countdown_dial(placard, std::max(1 - age, 0.0F));
    placard.block_text(std::to_string(*number_), {}, square, colors::accent);
    const Placard caption{widgets, {{0.5F, 0.64F}}};
    caption.band({}, {620, opens_round_ ? 60.0F : 38.0F}, faded(colors::night, 0.82F));
    caption.text(opens_round_ ? row_of(match.mode).title : "Get ready", {0, opens_round_ ? -11.0F : 0},
                 middle, colors::text, Font::heading);
    if (opens_round_) caption.text(aim_of_round(match), {0, 14}, middle, colors::accent, Font::regular);
}

client::MatchView with_clock_held(client::MatchView match, const client::PauseView& pause,
                                  const client::Scene* scene) {
    if (match.phase_ends && scene && pause.ends > scene->tick)
        match.phase_ends = *match.phase_ends - (pause.ends - scene->tick);
    return match;
}

void draw_pause(Widgets& widgets, const client::LobbyState& lobby, bool takes_keys) {
    if (lobby.pause.cause != client::PauseCause::command) return;
    const client::Player* host = lobby.host();
    std::string text =
        host ? host->info.name + " has paused the game" : "The server's admin has paused the game";
    if (widgets.model.hosting) text = "You have paused the game for everybody";
    dim_screen(0.5F);
    const Placard placard{widgets, {{0.5F, 0.3F}}};
    placard.band({0, 20}, {900, 160}, faded(colors::night, 0.8F));
    placard.block_text("PAUSED", {}, 11, colors::accent);
    placard.text(text, {0, 72}, middle, colors::text, Font::heading);
    if (!widgets.model.hosting) return;
    const Panel panel = widgets.panel("paused", {{0.5F, 0.68F}}, {260, 0}, PanelStyle::aside);
    const bool pressed =
        takes_keys && lobby.vote.text.empty() && pressed_answer(widgets.model.input) == Answer::yes;
    if (answer_button(widgets, Answer::yes, "Go on", -1) || pressed) widgets.run({"unpause"});
}

}  // namespace shrapnel::ui
