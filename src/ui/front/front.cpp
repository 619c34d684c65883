#include "ui/front/front.hpp"

#include "ui/front/forms.hpp"
#include "ui/front/hud.hpp"
#include "ui/front/room.hpp"

namespace shrapnel::ui {

Requests Front::draw(const Model& model, Theme& theme, const Images& images) {
    Requests requests;
    Kit kit{model, theme, images, requests.commands};
    const auto* match = model.client && model.client->lobby().match ? &*model.client->lobby().match : nullptr;
    const bool in_match = match && match->phase != client::Phase::room;
    if (model.client) lobby_.dismiss();
    if (!in_match) {
        menu_open_ = false;
        chat_.close();
    }
    handle_keys(kit, in_match);

    if (in_match) {
        draw_match(kit, *model.client, *match);
    } else if (match) {
        draw_room(kit, model.client->lobby(), *match, chat_);
    } else if (model.client) {
        Lobby::draw_connecting(kit);
    } else {
        lobby_.draw(kit);
    }
    requests.console_line = console_.draw(kit);
    return requests;
}

void Front::handle_keys(Kit& kit, bool in_match) {
    const KeySet& pressed = kit.model.input.pressed;
    const bool typing = ImGui::GetIO().WantTextInput;
    // On some layouts the key left of 1 is a letter or a dead key, so F1 opens the console too.
    if (pressed.has(Key::f1) || (pressed.has(Key::grave) && (console_.is_open() || !typing))) {
        console_.toggle();
        chat_.close();
        ImGui::GetIO().InputQueueCharacters.resize(0);
    }
    if (pressed.has(Key::f3)) kit.run({"set", "cl_net_graph", *kit.model.settings.net_graph ? "0" : "1"});
    if (pressed.has(Key::escape)) {
        if (console_.is_open()) {
            console_.toggle();
        } else if (chat_.is_open()) {
            chat_.close();
        } else {
            menu_open_ = in_match && !menu_open_;
        }
    }
    if ((pressed.has(Key::enter) || pressed.has(Key::keypad_enter)) && !captures_input() && !typing)
        chat_.open();
}

void Front::draw_match(Kit& kit, const client::Client& client, const protocol::MatchInfo& match) {
    const Model& model = kit.model;
    if (model.scene) draw_hud(kit, client.lobby(), match, *model.scene);
    if (!first_match_) first_match_ = model.now;
    if (const auto opacity = static_cast<float>(seconds_in(*first_match_ + 8s - model.now)); opacity > 0) {
        kit.stamp(controls_hint(model.key_label), kit.place({{0.5F, 1}, {0, -12}}), {0.5F, 0.5F},
                  faded(ink::text, opacity), Font::small);
    }
    net_graph_.sample(model.now, client);
    if (*model.settings.net_graph) net_graph_.draw(kit, client);
    chat_.draw_overlay(kit, client.lobby());

    if (menu_open_) {
        draw_menu(kit);
    } else if (match.phase == client::Phase::results ||
               (model.input.held.has(Key::tab) && !captures_input())) {
        draw_scoreboard(kit, client.lobby(), match);
    }
    if (!captures_input() && model.scene && *model.settings.crosshair)
        ImGui::SetMouseCursor(ImGuiMouseCursor_None);
}

void Front::draw_menu(Kit& kit) {
    const Panel panel = kit.panel("menu", {{0.5F, 0.5F}}, {440, 0}, PanelStyle::on_top);
    kit.heading("MENU");
    if (kit.main_button("Back to the fight")) menu_open_ = false;
    options_form(kit);
    if (kit.model.hosting_port) {
        ImGui::Separator();
        invitation(kit);
        if (kit.button("Bring everyone back to the room", -1)) kit.run({"room"});
    }
    ImGui::Separator();
    if (kit.button(kit.model.hosting_port ? "Stop hosting" : "Leave", -1)) kit.run({"disconnect"});
    if (kit.button("Quit", -1)) kit.run({"quit"});
}

}  // namespace shrapnel::ui
