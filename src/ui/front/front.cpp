#include "ui/front/front.hpp"

#include "ui/front/match/demo_bar.hpp"
#include "ui/front/match/hud.hpp"
#include "ui/front/match/perf_graph.hpp"
#include "ui/front/menus/forms.hpp"
#include "ui/front/menus/map_widgets.hpp"
#include "ui/front/menus/room.hpp"

namespace shrapnel::ui {

Requests Front::draw(const Model& model, Theme& theme, const Images& images) {
    Requests requests;
    Kit kit{model, theme, images, requests.commands};
    const client::LobbyState* lobby = model.client ? &model.client->lobby() : nullptr;
    if (model.demo) lobby = &model.demo->lobby();
    const protocol::MatchInfo* match = lobby && lobby->match ? &*lobby->match : nullptr;
    in_match_ = match && match->phase != client::Phase::room;
    if (model.client) lobby_.dismiss();
    if (!in_match_) {
        menu_open_ = people_open_ = false;
        chat_.close();
    }
    handle_keys(kit, match && model.client);

    if (match && in_match_) {
        draw_match(kit, *lobby, *match);
    } else if (options_.is_open()) {
        options_.draw(kit);
    } else if (match) {
        draw_room(kit, *lobby, *match, chat_);
    } else if (model.client) {
        Lobby::draw_connecting(kit);
    } else if (lobby_.draw(kit)) {
        options_.open();
    }
    if (lobby && model.client) draw_vote(kit, lobby->vote);
    requests.console_line = console_.draw(kit);

    // ImGui walks through the menus with the gamepad, but only while that is what the player holds.
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags &= ~ImGuiConfigFlags_NavEnableGamepad;
    if (model.input.gamepad && (!in_match_ || captures_input())) flags |= ImGuiConfigFlags_NavEnableGamepad;
    return requests;
}

void Front::handle_keys(Kit& kit, bool joined) {
    const KeySet& pressed = kit.model.input.pressed;
    const Settings& settings = kit.model.settings;
    const bool typing = ImGui::GetIO().WantTextInput;
    if (pressed.has(Key::escape) || pressed.has(Key::pad_start) ||
        (pressed.has(Key::pad_b) && captures_input()))
        go_back(kit, joined);
    if (options_.waits_for_key()) return;
    // On some layouts the key left of 1 is a letter or a dead key, so F1 opens the console too.
    if (pressed.has(Key::f1) || (pressed.has(Key::grave) && (console_.is_open() || !typing))) {
        console_.toggle();
        chat_.close();
        ImGui::GetIO().InputQueueCharacters.resize(0);
    }
    if (pressed.has(Key::f3)) kit.run({"set", "cl_net_graph", *settings.net_graph ? "0" : "1"});

    if (joined && (pressed.has(Key::f5) || pressed.has(Key::f6)))
        kit.run({"vote", pressed.has(Key::f5) ? "yes" : "no"});
    const bool to_team = pressed.has(settings.key(Action::team_chat));
    if ((to_team || pressed.has(settings.key(Action::chat)) || pressed.has(Key::keypad_enter)) && joined &&
        !captures_input() && !typing) {
        chat_.open(to_team);
        ImGui::GetIO().InputQueueCharacters.resize(0);
    }
}

// One press closes one thing: whatever is on top.
void Front::go_back(Kit& kit, bool joined) {
    if (console_.is_open()) {
        console_.toggle();
    } else if (options_.is_open()) {
        options_.back();
    } else if (people_open_) {
        people_open_ = false;
    } else if (chat_.is_open()) {
        chat_.close();
    } else if (joined) {
        menu_open_ = in_match_ && !menu_open_;
    } else if (kit.model.client) {
        kit.run({"disconnect"});
    } else if (kit.model.demo) {
        kit.run({"stop"});
    } else {
        lobby_.back();
    }
}

void Front::draw_match(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const Model& model = kit.model;
    const client::MapFetch* fetch = model.client ? model.client->fetch() : nullptr;
    if (model.scene) draw_hud(kit, lobby, match, *model.scene);
    draw_standing(kit, lobby, match);
    if (model.recording) kit.stamp("• REC", kit.place({{1, 1}, {-16, -8}}), {1, 1}, ink::bad, Font::small);
    if (model.demo) draw_demo_bar(kit, *model.demo);
    if (model.client) {
        if (match.mode != game::ModeId::ball && !fetch) draw_hint(kit);
        net_graph_.sample(model.now, *model.client);
        if (*model.settings.net_graph) net_graph_.draw(kit, *model.client);
        if (*model.settings.perf_graph) draw_perf_graph(kit);
    }
    chat_.draw_overlay(kit, lobby);

    const bool wants_scores =
        model.input.held.has(model.settings.key(Action::scores)) || model.input.held.has(Key::pad_back);
    if (options_.is_open()) {
        options_.draw(kit);
    } else if (people_open_) {
        people_open_ = people_.draw(kit, lobby);
    } else if (menu_open_) {
        draw_menu(kit, lobby, match);
    } else if (fetch) {
        draw_fetch_panel(kit, *fetch, match.map_name);
    } else if (match.phase == client::Phase::results || (wants_scores && !captures_input())) {
        draw_scoreboard(kit, lobby, match);
    }
    if (!captures_input() && model.client && model.scene && *model.settings.crosshair)
        ImGui::SetMouseCursor(ImGuiMouseCursor_None);
}

void Front::draw_hint(Kit& kit) {
    if (!*kit.model.settings.hint) return;
    const Time until = hint_until_.value_or(kit.model.now + 14s);
    hint_until_ = until;
    const auto opacity = static_cast<float>(seconds_in(until - kit.model.now));
    const std::string keys =
        kit.model.input.gamepad
            ? "Sticks move and aim  •  RT fire  •  LT roll  •  Y swap  •  X take  •  Start menu"
            : controls_hint(kit.model.settings, kit.model.key_label);
    kit.stamp(keys, kit.place({{0.5F, 0.7F}}), {0.5F, 0.5F}, faded(ink::text, opacity), Font::small);
    if (opacity > 0) return;
    kit.run({"set", "cl_hint", "0"});
    hint_until_.reset();
}

void Front::draw_menu(Kit& kit, const client::LobbyState& lobby, const protocol::MatchInfo& match) {
    const Panel panel = kit.panel("menu", {{0.5F, 0.5F}}, {440, 0}, PanelStyle::on_top);
    kit.heading("MENU");
    if (kit.main_button("Back to the fight")) menu_open_ = false;
    if (side_buttons(kit, lobby, match)) menu_open_ = false;
    if (kit.button(kit.model.recording ? "Stop recording" : "Record a demo", -1))
        kit.run({kit.model.recording ? "stop" : "record"});
    if (kit.button("Players and votes", -1)) people_open_ = true;
    if (kit.button("Options", -1)) options_.open();
    if (kit.model.hosting_port) {
        ImGui::Separator();
        if (kit.button("Rematch", -1)) {
            kit.run({"start"});
            menu_open_ = false;
        }
        if (kit.button("Reload the map from its files", -1)) {
            kit.run({"map_reload"});
            menu_open_ = false;
        }
        if (kit.button("Bring everyone back to the room", -1)) kit.run({"room"});
        invitation(kit);
    }
    ImGui::Separator();
    if (kit.button(kit.model.hosting_port ? "Stop hosting" : "Leave", -1)) kit.run({"disconnect"});
    if (kit.button("Quit", -1)) kit.run({"quit"});
}

}  // namespace shrapnel::ui
