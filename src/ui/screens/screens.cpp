#include "ui/screens/screens.hpp"

#include <algorithm>
#include <utility>

#include "ui/mode_traits.hpp"
#include "ui/screens/match/demo_bar.hpp"
#include "ui/screens/match/hud.hpp"
#include "ui/screens/match/perf_graph.hpp"
#include "ui/screens/match/threat_marks.hpp"
#include "ui/screens/match/touch_overlay.hpp"
#include "ui/screens/menus/forms.hpp"
#include "ui/screens/menus/keyboard_navigation.hpp"
#include "ui/screens/menus/map_widgets.hpp"
#include "ui/screens/menus/room.hpp"
#include "ui/screens/vote_box.hpp"

namespace shrapnel::ui {
namespace {

// A double click's first half may close a panel, and its second would then press whatever lay beneath. So
// ImGui is made to miss the second half, except in a text field, where it selects a word.
void drop_repeated_click(const InputState& input) {
    ImGuiIO& io = ImGui::GetIO();
    if (!input.repeated_click || !io.MouseClicked[ImGuiMouseButton_Left] || io.WantTextInput) return;
    io.MouseClicked[ImGuiMouseButton_Left] = false;
    io.MouseDoubleClicked[ImGuiMouseButton_Left] = false;
    io.MouseDownDuration[ImGuiMouseButton_Left] = FLT_MIN;
}

std::string hint_for_device(const Widgets& widgets) {
    using enum Action;
    const Model& model = widgets.model;
    if (model.input.touch) return "Drag on the left to move  •  Drag on the right to aim and fire";
    if (!model.input.gamepad) return controls_hint(model.settings, model.key_label);
    return fmt::format("Sticks move and aim  •  {} fire  •  {} roll  •  {} swap  •  {} take  •  Start menu",
                       key_for(widgets, fire), key_for(widgets, roll), key_for(widgets, swap),
                       key_for(widgets, use));
}

}  // namespace

Requests Screens::draw(const Model& model, Theme& theme, const Images& images) {
    WidgetOutput output{.commands = std::exchange(requested_, {}), .hud_targets = {}};
    Widgets widgets{model, theme, images, output};
    const client::LobbyState* lobby = model.client ? &model.client->lobby() : nullptr;
    if (model.demo) lobby = &model.demo->lobby();
    const client::MatchView* match = lobby && lobby->match ? &*lobby->match : nullptr;
    if (model.client) lobby_.dismiss();
    follow_match(match);
    drop_repeated_click(model.input);
    handle_keys(widgets, match && model.client);
    // On a server, Enter opens the chat.
    if (!match) press_focused_item_on_enter(model.input);

    std::vector<Sound> sounds = night_.update(model, lobby);
    bool fight_in_view = false;
    if (match && in_match_) {
        fight_in_view = draw_match(widgets, *lobby, *match);
    } else if (!match && !model.has_lobby) {
        options_ = {};
    } else if (!draw_open_panel(widgets, lobby)) {
        if (match) {
            go_to(draw_room(widgets, *lobby, *match, chat_, room_profile_));
        } else if (model.client) {
            Lobby::draw_connecting(widgets);
        } else if (lobby_.draw(widgets)) {
            options_.open();
        }
    }
    if (match && model.client) draw_questions(widgets, *lobby, fight_in_view);

    Requests requests{.commands = std::exchange(output.commands, {}),
                      .console_line = {},
                      .wants_bans = players_panel_open_ && players_panel_.shows_bans(),
                      .sounds = std::move(sounds)};
    confirmation_.hold_back(requests.commands, model);
    if (confirmation_.is_open()) chat_.close();
    if (!confirmation_.is_open()) requests.console_line = console_.draw(widgets);
    for (Words& command : confirmation_.draw(widgets)) requests.commands.push_back(std::move(command));
    last_frame_ = std::move(output);
    update_pointer(model, match);

    // ImGui navigates the menus with the gamepad, but only while the player is using one.
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags &= ~ImGuiConfigFlags_NavEnableGamepad;
    if (model.input.gamepad && (!in_match_ || captures_input()) && !options_.holds_gamepad())
        flags |= ImGuiConfigFlags_NavEnableGamepad;
    allow_keyboard_navigation(
        !in_match_ && !console_.is_open() && !chat_.is_open() && !options_.waits_for_key(), model.input);
    return requests;
}

// One question at a time has the keys for yes and no.
void Screens::draw_questions(Widgets& widgets, const client::LobbyState& lobby, bool over_fight) {
    const bool takes_keys = !options_.waits_for_key() && !confirmation_.is_open();
    const bool is_asking = migration_.draw(widgets, lobby, takes_keys, over_fight);
    draw_vote(widgets, lobby.vote, over_fight);
    if (takes_keys && !is_asking) handle_vote_keys(widgets, lobby.vote);
}

// The menu closes when a new round starts, since a host starts one from there.
void Screens::follow_match(const client::MatchView* match) {
    in_match_ = match && match->phase != client::Phase::room;
    shows_results_ = match && match->phase == client::Phase::results;
    if (!in_match_ || match->match != shown_match_) menu_open_ = false;
    if (!in_match_) chat_.close();
    if (match) {
        shown_match_ = match->match;
    } else {
        players_panel_open_ = false;
    }
}

void Screens::go_to(MenuChoice choice) {
    if (choice == MenuChoice::close) menu_open_ = false;
    if (choice == MenuChoice::options) options_.open();
    if (choice == MenuChoice::players) players_panel_open_ = true;
}

bool Screens::draw_open_panel(Widgets& widgets, const client::LobbyState* lobby) {
    if (options_.is_open()) {
        options_.draw(widgets);
        return true;
    }
    if (!players_panel_open_ || !lobby) return false;
    players_panel_open_ = players_panel_.draw(widgets, *lobby);
    return true;
}

// The crosshair is part of the world's picture, so the pointer is shown wherever the HUD would cover it,
// and on the bars beside that picture.
void Screens::update_pointer(const Model& model, const client::MatchView* match) {
    const bool playing = !captures_input() && model.client && model.scene && match;
    holds_pointer_ =
        playing && match->phase == client::Phase::playing && model.scene->own.kind == game::Kind::player;
    if (!playing) return;
    const ImGuiIO& io = ImGui::GetIO();
    const std::vector<HudTarget>& targets = last_frame_.hud_targets;
    const bool on_target =
        std::ranges::any_of(targets, [&](const HudTarget& target) { return target.contains(io.MousePos); });
    const bool on_bar = !model.camera->sees(model.camera->to_world(model.input.cursor) +
                                            Vec2f::of(model.camera->shake_offset()));
    const bool needs_pointer = io.WantCaptureMouse || ((on_bar || shows_results_) && !model.input.gamepad) ||
                               (!targets.empty() && !model.scene->aims_with_cursor);
    if (on_target) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    } else if (*model.settings.crosshair && !needs_pointer) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    }
}

// A repeated click is left to the weapon, since it comes from firing quickly where the target then appeared.
std::optional<HudClick> Screens::hud_click(const InputState& input) const {
    if (!input.pressed.has(Key::mouse_left) || input.repeated_click) return std::nullopt;
    const HudTarget* target = hud_target_at(input.cursor_at_click);
    return target ? std::optional{target->click} : std::nullopt;
}

const HudTarget* Screens::hud_target_at(Vec2f pixels) const {
    const Vec2f place = pixels * (1 / ImGui::GetIO().DisplayFramebufferScale.x);
    for (const HudTarget& target : last_frame_.hud_targets) {
        if (target.contains({place.x, place.y})) return &target;
    }
    return nullptr;
}

void Screens::apply_touch(InputState& input, Point window, const Settings& settings) {
    touch_.apply(input,
                 {.size = window,
                  .density = ImGui::GetIO().DisplayFramebufferScale.x,
                  .active = in_match_ && !captures_input(),
                  .has_weapons = has_weapons_,
                  .is_hud_target = [this](Vec2f place) { return hud_target_at(place) != nullptr; }},
                 settings);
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
    const bool in_lobby = !widgets.model.client && !widgets.model.demo;
    if (pressed.has(Key::escape) || pressed.has(Key::pad_start) ||
        (pressed.has(Key::pad_b) && (captures_input() || in_lobby) && !options_.waits_for_key()))
        go_back(widgets, joined);
    if (options_.waits_for_key()) return;
    // F11 could be bound to an action before it had this use, and such a binding comes first.
    if (widgets.model.input.toggle_fullscreen || (pressed.has(Key::f11) && !settings.is_bound(Key::f11)))
        widgets.run({"set", "vid_fullscreen", *settings.fullscreen ? "0" : "1"});
    if (confirmation_.is_open()) return;
    // On some layouts the key left of 1 is a letter or a dead key, so F1 opens the console too.
    if (pressed.has(Key::f1) || (pressed.has(Key::grave) && (console_.is_open() || !typing))) {
        console_.toggle();
        chat_.close();
        ImGui::GetIO().InputQueueCharacters.resize(0);
    }
    if (pressed.has(Key::f3)) widgets.run({"set", "cl_net_graph", *settings.net_graph ? "0" : "1"});

    const bool to_team = pressed.has(settings.key(Action::team_chat));
    if ((to_team || pressed.has(settings.key(Action::chat)) || pressed.has(Key::keypad_enter)) && joined &&
        !captures_input() && !typing) {
        chat_.open(to_team);
        ImGui::GetIO().InputQueueCharacters.resize(0);
    }
}

// Each press closes only the topmost thing that is open.
void Screens::go_back(Widgets& widgets, bool joined) {
    if (last_frame_.dropdown_open) return;  // It closes itself.
    if (confirmation_.is_open()) {
        confirmation_.cancel();
    } else if (console_.is_open()) {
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

bool Screens::draw_match(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match) {
    const Model& model = widgets.model;
    const client::MapFetch* fetch = model.client ? model.client->fetch() : nullptr;
    if (model.scene) draw_hud(widgets, lobby, match, *model.scene);
    has_weapons_ = !counts_goals(match.mode);
    draw_touch_overlay(widgets, touch_);
    draw_round_status(widgets, lobby, with_clock_held(match, lobby.pause, model.scene));
    if (model.recording)
        widgets.outlined_text("• REC", widgets.place({{1, 1}, {-16, -8}}), {1, 1}, colors::bad, Font::small);
    if (model.demo) draw_demo_bar(widgets, *model.demo);
    if (model.client) {
        // The upgrades' cards are drawn where the hint is.
        const bool choosing_upgrade = model.scene && model.scene->perks.may_choose;
        if (has_weapons_ && !fetch && !choosing_upgrade && !captures_input()) draw_hint(widgets);
        net_graph_.sample(model.now, *model.client);
        if (*model.settings.net_graph) net_graph_.draw(widgets, *model.client);
        if (*model.settings.perf_graph) draw_perf_graph(widgets);
    }
    chat_.draw_overlay(widgets, lobby);

    if (draw_open_panel(widgets, &lobby)) return false;
    const KeySet& held = model.input.held;
    const bool wants_scores =
        held.has(model.settings.key(Action::scores)) || held.has(model.settings.button(Action::scores));
    if (menu_open_) {
        go_to(draw_match_menu(widgets, lobby, match));
    } else if (fetch) {
        draw_fetch_panel(widgets, *fetch, match.map_name);
    } else if (shows_results_) {
        night_.draw_after_round(widgets, lobby, match, !captures_input());
    } else if (wants_scores && !captures_input()) {
        draw_scoreboard(widgets, lobby, match);
    } else {
        night_.draw_over_fight(widgets, lobby, match, !captures_input());
        if (model.scene) draw_threat_marks(widgets, model.threats);
        return model.scene != nullptr;
    }
    return false;
}

void Screens::draw_hint(Widgets& widgets) {
    if (!*widgets.model.settings.hint) return;
    const Time until = hint_until_.value_or(widgets.model.now + 14s);
    hint_until_ = until;
    const auto opacity = static_cast<float>(seconds_in(until - widgets.model.now));
    const std::string keys = hint_for_device(widgets);
    // A narrow screen has it in two lines, broken at a bullet.
    constexpr std::string_view bullet = "  •  ";
    const std::size_t cut =
        widgets.is_narrow() ? keys.find(bullet, keys.size() / 2 - bullet.size()) : std::string::npos;
    const ImVec2 place = widgets.place({{0.5F, widgets.is_narrow() ? 0.6F : 0.7F}});
    const Color color = faded(colors::text, opacity);
    widgets.outlined_text(keys.substr(0, cut), place, {0.5F, 1}, color, Font::small);
    if (cut != std::string::npos)
        widgets.outlined_text(keys.substr(cut + bullet.size()), place, {0.5F, -0.3F}, color, Font::small);
    if (opacity > 0) return;
    widgets.run({"set", "cl_hint", "0"});
    hint_until_.reset();
}

}  // namespace shrapnel::ui
