#include "ui/screens/screens.hpp"

#include "ui/mode_traits.hpp"
#include "ui/screens/match/demo_bar.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/screens/match/perf_graph.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/menus/map_widgets.hpp"
#include "ui/screens/menus/room.hpp"

namespace shrapnel::ui {

Requests Screens::draw(const Model& model, Theme& theme, const Images& images) {
    Requests requests;
    Widgets widgets{model, theme, images, requests.commands};
    const client::LobbyState* lobby = model.client ? &model.client->lobby() : nullptr;
    if (model.demo) lobby = &model.demo->lobby();
    const client::MatchView* match = lobby && lobby->match ? &*lobby->match : nullptr;
    in_match_ = match && match->phase != client::Phase::room;
    if (model.client) lobby_.dismiss();
    if (!in_match_) {
        menu_open_ = false;
        players_panel_open_ = false;
        chat_.close();
    }
    handle_keys(widgets, match && model.client);

    if (match && in_match_) {
        draw_match(widgets, *lobby, *match);
    } else if (options_.is_open()) {
        options_.draw(widgets);
    } else if (match) {
        draw_room(widgets, *lobby, *match, chat_);
    } else if (model.client) {
        Lobby::draw_connecting(widgets);
    } else if (lobby_.draw(widgets)) {
        options_.open();
    }
    if (lobby && model.client) draw_vote(widgets, lobby->vote);
    requests.console_line = console_.draw(widgets);

    // ImGui navigates the menus with the gamepad, but only while the player is using one.
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags &= ~ImGuiConfigFlags_NavEnableGamepad;
    if (model.input.gamepad && (!in_match_ || captures_input())) flags |= ImGuiConfigFlags_NavEnableGamepad;
    return requests;
}

KeySet Screens::focus_keys(const Settings& settings) const {
    // Enter takes the focus from a field, which then asks for it again.
    KeySet keys;
    for (const Key key : {Key::f1, Key::grave, Key::enter, Key::keypad_enter}) keys.set(key);
    if (!in_match_ || captures_input()) keys.set(Key::mouse_left);
    if (captures_input()) return keys;
    for (const Action action : {Action::chat, Action::team_chat}) keys.set(settings.key(action));
    return keys;
}

void Screens::handle_keys(Widgets& widgets, bool joined) {
    const KeySet& pressed = widgets.model.input.pressed;
    const Settings& settings = widgets.model.settings;
    const bool typing = ImGui::GetIO().WantTextInput;
    if (pressed.has(Key::escape) || pressed.has(Key::pad_start) ||
        (pressed.has(Key::pad_b) && captures_input()))
        go_back(widgets, joined);
    if (options_.waits_for_key()) return;
    // On some layouts the key left of 1 is a letter or a dead key, so F1 opens the console too.
    if (pressed.has(Key::f1) || (pressed.has(Key::grave) && (console_.is_open() || !typing))) {
        console_.toggle();
        chat_.close();
        ImGui::GetIO().InputQueueCharacters.resize(0);
    }
    if (pressed.has(Key::f3)) widgets.run({"set", "cl_net_graph", *settings.net_graph ? "0" : "1"});

    if (joined && (pressed.has(Key::f5) || pressed.has(Key::f6)))
        widgets.run({"vote", pressed.has(Key::f5) ? "yes" : "no"});
    const bool to_team = pressed.has(settings.key(Action::team_chat));
    if ((to_team || pressed.has(settings.key(Action::chat)) || pressed.has(Key::keypad_enter)) && joined &&
        !captures_input() && !typing) {
        chat_.open(to_team);
        ImGui::GetIO().InputQueueCharacters.resize(0);
    }
}

// Each press closes only the topmost thing that is open.
void Screens::go_back(Widgets& widgets, bool joined) {
    if (console_.is_open()) {
        console_.toggle();
    } else if (options_.is_open()) {
        options_.back();
    } else if (players_panel_open_) {
        players_panel_open_ = false;
    } else if (chat_.is_open()) {
        chat_.close();
    } else if (joined) {
        menu_open_ = in_match_ && !menu_open_;
    } else if (widgets.model.client) {
        widgets.run({"disconnect"});
    } else if (widgets.model.demo) {
        widgets.run({"stop"});
    } else {
        lobby_.back();
    }
}

void Screens::draw_match(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const Model& model = widgets.model;
    const client::MapFetch* fetch = model.client ? model.client->fetch() : nullptr;
    if (model.scene) draw_hud(widgets, lobby, match, *model.scene);
    draw_round_status(widgets, lobby, match);
    if (model.recording)
        widgets.outlined_text("• REC", widgets.place({{1, 1}, {-16, -8}}), {1, 1}, colors::bad, Font::small);
    if (model.demo) draw_demo_bar(widgets, *model.demo);
    if (model.client) {
        if (!counts_goals(match.mode) && !fetch) draw_hint(widgets);
        net_graph_.sample(model.now, *model.client);
        if (*model.settings.net_graph) net_graph_.draw(widgets, *model.client);
        if (*model.settings.perf_graph) draw_perf_graph(widgets);
    }
    chat_.draw_overlay(widgets, lobby);

    const bool wants_scores =
        model.input.held.has(model.settings.key(Action::scores)) || model.input.held.has(Key::pad_back);
    if (options_.is_open()) {
        options_.draw(widgets);
    } else if (players_panel_open_) {
        players_panel_open_ = players_panel_.draw(widgets, lobby);
    } else if (menu_open_) {
        draw_menu(widgets, lobby, match);
    } else if (fetch) {
        draw_fetch_panel(widgets, *fetch, match.map_name);
    } else if (match.phase == client::Phase::results || (wants_scores && !captures_input())) {
        draw_scoreboard(widgets, lobby, match);
    }
    if (!captures_input() && model.client && model.scene && *model.settings.crosshair)
        ImGui::SetMouseCursor(ImGuiMouseCursor_None);
}

void Screens::draw_hint(Widgets& widgets) {
    if (!*widgets.model.settings.hint) return;
    const Time until = hint_until_.value_or(widgets.model.now + 14s);
    hint_until_ = until;
    const auto opacity = static_cast<float>(seconds_in(until - widgets.model.now));
    const std::string keys =
        widgets.model.input.gamepad
            ? "Sticks move and aim  •  RT fire  •  LT roll  •  Y swap  •  X take  •  Start menu"
            : controls_hint(widgets.model.settings, widgets.model.key_label);
    widgets.outlined_text(keys, widgets.place({{0.5F, 0.7F}}), {0.5F, 0.5F}, faded(colors::text, opacity),
                          Font::small);
    if (opacity > 0) return;
    widgets.run({"set", "cl_hint", "0"});
    hint_until_.reset();
}

void Screens::draw_menu(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const Panel panel = widgets.panel("menu", {{0.5F, 0.5F}}, {440, 0}, PanelStyle::on_top);
    widgets.heading("MENU");
    if (widgets.main_button("Back to the fight")) menu_open_ = false;
    if (team_buttons(widgets, lobby, match)) menu_open_ = false;
    if (widgets.button(widgets.model.recording ? "Stop recording" : "Record a demo", -1))
        widgets.run({widgets.model.recording ? "stop" : "record"});
    if (widgets.button("Players and votes", -1)) players_panel_open_ = true;
    if (widgets.button("Options", -1)) options_.open();
    if (widgets.model.hosting_port) {
        ImGui::Separator();
        if (widgets.button("Rematch", -1)) {
            widgets.run({"start"});
            menu_open_ = false;
        }
        if (widgets.button("Reload the map from its files", -1)) {
            widgets.run({"map_reload"});
            menu_open_ = false;
        }
        if (widgets.button("Bring everyone back to the room", -1)) widgets.run({"room"});
        draw_share_addresses(widgets);
    }
    ImGui::Separator();
    if (widgets.button(widgets.model.hosting_port ? "Stop hosting" : "Leave", -1))
        widgets.run({"disconnect"});
    if (widgets.button("Quit", -1)) widgets.run({"quit"});
}

}  // namespace shrapnel::ui
