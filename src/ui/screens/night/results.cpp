#include "ui/screens/night/results.hpp"

#include "game/campaign/areas.hpp"
#include "ui/screens/campaign/level_status.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/screens/match/hud_parts.hpp"
#include "ui/wording.hpp"

namespace shrapnel::ui {
namespace {

constexpr float results_width = 944;
constexpr float results_max_height = 696;
constexpr float results_gap = 10;
constexpr float outcome_height = 92;
constexpr float footer_height = 30;
constexpr float awards_height = 84;
constexpr float side_width = 304;
constexpr float tally_row_height = 24;

struct RoundOutcome {
    const char* title = "";
    Color title_color = colors::accent;
    std::string line{};
    Color line_color = colors::text;
    std::optional<int> winners_suit{};
};

std::string place_of_fall(std::int32_t level) {
    const std::int32_t loop = game::loop_of(level);
    return fmt::format("The team fell in {} {}{}", game::area_of(level).title, level_number(level),
                       loop > 0 ? fmt::format(", in loop {}", loop + 1) : "");
}

RoundOutcome outcome_against_horde(const client::LobbyState& lobby, const client::MatchView& match) {
    const bool won = match.winning_team == game::Team::blue;
    RoundOutcome outcome{.title = won ? "VICTORY" : "GAME OVER",
                         .title_color = won ? colors::accent : colors::bad};
    if (const auto& run = lobby.progress.run) {
        outcome.line = place_of_fall(run->level);
    } else {
        outcome.line = won ? "The boss is scrap" : fmt::format("Overrun in wave {}", lobby.progress.wave);
    }
    return outcome;
}

RoundOutcome outcome_of_round(const client::LobbyState& lobby, const client::MatchView& match) {
    if (is_against_the_horde(match.mode)) return outcome_against_horde(lobby, match);
    if (match.winning_team != game::Team::none) {
        const client::Player* own = lobby.find(lobby.own_id);
        const bool red = match.winning_team == game::Team::red;
        const int suit = red ? client::red_suit : client::blue_suit;
        const auto [low, high] = std::ranges::minmax(lobby.progress.team_frags);
        return {.title = own && own->info.team == match.winning_team ? "VICTORY" : "ROUND OVER",
                .line = fmt::format("{} wins, {} to {}", red ? "Red" : "Blue", high, low),
                .line_color = name_color(suit),
                .winners_suit = suit};
    }
    if (!lobby.winner) return {.title = "DRAW", .title_color = colors::text, .line = "Nobody wins"};
    return {.title = lobby.winner->id == lobby.own_id ? "VICTORY" : "ROUND OVER",
            .line = lobby.winner->name + " wins",
            .line_color = name_color(lobby.winner->color),
            .winners_suit = lobby.winner->color};
}

void draw_round_outcome(const Placard& placard, const RoundOutcome& outcome) {
    const Vec2f centre{results_width / 2, outcome_height / 2};
    placard.band(centre, {results_width, outcome_height}, colors::panel);
    for (const float y : {1.0F, outcome_height - 1})
        placard.band({centre.x, y}, {results_width, 2}, outcome.title_color);
    placard.text(outcome.title, {centre.x, 32}, middle, outcome.title_color, Font::title);
    placard.text(outcome.line, {centre.x, 68}, middle, outcome.line_color, Font::heading);
    if (!outcome.winners_suit) return;
    const float text_width =
        std::max(placard.width_of(outcome.title, Font::title), placard.width_of(outcome.line, Font::heading));
    const float x = centre.x - text_width / 2 - 56;
    placard.player(*outcome.winners_suit, {x, 54}, 64);
    placard.icon(sprite::crown, {x, 24}, 32);
}

struct AwardWording {
    const char* title = "";
    std::string feat;
};

AwardWording wording_of_award(const client::AwardLine& award, game::ModeId mode) {
    using enum client::AwardKind;
    switch (award.kind) {
        case captures: return {"FLAG RUNNER", counted(award.value, "capture")};
        case goals: return {"TOP SCORER", counted(award.value, "goal")};
        case revives: return {"MEDIC", counted(award.value, "revive")};
        case accuracy: return {"SHARPSHOOTER", fmt::format("{}% accuracy", award.value)};
        case damage: return {"HEAVY HITTER", fmt::format("{} damage", award.value)};
        case returns: return {"GUARDIAN", counted(award.value, "flag") + " returned"};
        case fewest_deaths:
        case count: break;
    }
    return {"SURVIVOR", counted(award.value, is_against_the_horde(mode) ? "fall" : "death")};
}

void draw_awards(const Placard& placard, const client::LobbyState& lobby, game::ModeId mode, float width) {
    const auto cards = static_cast<float>(lobby.results.awards.size());
    const Vec2f size{(width + results_gap) / cards - results_gap, awards_height};
    float left = 0;
    for (const client::AwardLine& award : lobby.results.awards) {
        const Placard card = placard.moved({left, 0});
        const AwardWording wording = wording_of_award(award, mode);
        card.panel(size);
        if (award.player.id == lobby.own_id) card.frame({}, size, colors::accent, 2);
        card.icon(sprite::medal, {34, size.y / 2}, 64);
        const float room = size.x - 76;
        card.text(wording.title, {68, 19}, left_middle, colors::accent, Font::small, room);
        card.text(award.player.name, {68, 42}, left_middle, name_color(award.player.color), Font::heading,
                  room);
        card.text(wording.feat, {68, 65}, left_middle, colors::dim, Font::regular, room);
        left += size.x + results_gap;
    }
}

float tally_height(const client::TallyView& tally) {
    if (tally.rows.empty()) return 0;
    return Placard::title_height + tally_row_height * static_cast<float>(tally.rows.size()) + 8;
}

void draw_tally(const Placard& placard, const client::TallyView& tally, Vec2f size) {
    constexpr int max_crowns = 5;
    placard.panel(size, "WINS TONIGHT");
    placard.text(counted(tally.rounds, "round"), {size.x - 12, 16}, right_middle, colors::dim, Font::small);
    float y = Placard::title_height + tally_row_height / 2;
    for (const client::TallyView::Row& row : tally.rows) {
        placard.text(row.name, {12, y}, left_middle, name_color(row.color), Font::regular, 130);
        for (int crown = 0; crown < std::min(row.wins, max_crowns); ++crown)
            placard.icon(sprite::crown, {size.x - 56 - 21 * static_cast<float>(crown), y}, 32);
        placard.text(std::to_string(row.wins), {size.x - 12, y}, right_middle, colors::text, Font::regular,
                     30);
        y += tally_row_height;
    }
}

// The height that a part takes in a stack of them, with the gap after it.
float stacked(float height) {
    return height > 0 ? height + results_gap : 0;
}

void draw_results_footer(const Placard& placard, const client::LobbyState& lobby,
                         const client::MatchView& match) {
    if (!match.phase_ends) return;
    const char* next = row_of(match.mode).scoring == game::Scoring::goals ? "The rematch" : "The next round";
    if (lobby.progress.run) next = "A new run";
    const std::string text =
        lobby.pause.is_deliberate()
            ? "The game is paused"
            : fmt::format("{} {}", next, countdown_text(placard.widgets.model, match, *match.phase_ends));
    placard.text(text, {results_width / 2, footer_height / 2}, middle, colors::text, Font::regular);
}

}  // namespace

void draw_results(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match,
                  bool takes_input) {
    const client::Results& results = lobby.results;
    const std::optional<game::Run>& run = lobby.progress.run;
    const float top = stacked(outcome_height) + stacked(run ? run_summary_height : 0);
    const float vote = map_vote_height(results.ballot);
    const float tally = tally_height(results.tally);
    const float awards = stacked(results.awards.empty() ? 0 : awards_height);
    const float side = stacked(vote) + stacked(tally);
    const float body = std::min(std::max(side, stacked(results_table_height(lobby)) + awards),
                                results_max_height - top - footer_height);
    const float left_width = results_width - stacked(side > 0 ? side_width : 0);

    dim_screen(0.62F);
    const Placard whole{widgets, {middle, {-results_width / 2, -(top + body + footer_height) / 2}}};
    draw_round_outcome(whole, outcome_of_round(lobby, match));
    if (run) draw_run_summary(whole.moved({0, stacked(outcome_height)}), *run, results_width);
    const Placard left = whole.moved({0, top});
    draw_results_table(left, lobby, match.mode, {left_width, body - awards - results_gap});
    if (awards > 0) draw_awards(left.moved({0, body - awards}), lobby, match.mode, left_width);
    const Placard right = left.moved({stacked(left_width), 0});
    if (vote > 0)
        draw_map_vote(right, results.ballot, match, {side_width, tally > 0 ? vote : body - results_gap},
                      takes_input);
    if (tally > 0)
        draw_tally(right.moved({0, stacked(vote)}), results.tally,
                   {side_width, body - stacked(vote) - results_gap});
    draw_results_footer(left.moved({0, body - results_gap / 2}), lobby, match);
}

}  // namespace shrapnel::ui
