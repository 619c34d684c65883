#include "ui/screens/night/night_screens.hpp"

#include "ui/screens/night/announcements.hpp"
#include "ui/screens/night/pings.hpp"
#include "ui/screens/night/results.hpp"

namespace shrapnel::ui {

std::vector<Sound> NightScreens::update(const Model& model, const client::LobbyState* lobby) {
    if (!lobby || !lobby->match || !model.client) {
        *this = {};
        return {};
    }
    const bool over = lobby->match->phase == client::Phase::results;
    results_since_ = over ? std::optional{results_since_.value_or(model.now)} : std::nullopt;
    std::vector<Sound> sounds;
    if (const auto sound = countdown_.update(model.now, *lobby, model.scene)) sounds.push_back(*sound);
    sounds_.hear(model.now, *lobby, model.client->announcer(), sounds);
    return sounds;
}

void NightScreens::draw_over_fight(Widgets& widgets, const client::LobbyState& lobby,
                                   const client::MatchView& match, bool takes_input) const {
    const Model& model = widgets.model;
    if (!model.client) return;
    const bool paused = lobby.pause.is_deliberate();
    if (const client::Scene* scene = model.scene) {
        const bool dead = scene->own.kind == game::Kind::player && !scene->own.alive() &&
                          !scene->rollback.ball && !is_against_the_horde(match.mode);
        if (takes_input) handle_ping_key(widgets);
        draw_pings(widgets, lobby);
        if (dead && !paused) draw_death_card(widgets, model.client->announcer(), *scene);
        if (!paused) draw_announcements(widgets, model.client->announcer(), !dead);
    }
    draw_pause(widgets, lobby, takes_input);
    countdown_.draw(widgets, match);
}

// A player who was still firing as the round ended has not meant to vote.
void NightScreens::draw_after_round(Widgets& widgets, const client::LobbyState& lobby,
                                    const client::MatchView& match, bool takes_input) const {
    constexpr Duration reaction_time = 700ms;
    const Time now = widgets.model.now;
    draw_results(widgets, lobby, match, takes_input && now >= results_since_.value_or(now) + reaction_time);
}

}  // namespace shrapnel::ui
