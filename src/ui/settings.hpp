// The console variables of the window, its sound and its controls.
#pragma once

#include <algorithm>
#include <array>

#include "ui/key_variable.hpp"

namespace shrapnel::ui {

enum class Action : std::uint8_t {
    up,
    left,
    down,
    right,
    fire,
    roll,
    swap,
    use,
    ping,
    scores,
    chat,
    team_chat
};

inline constexpr Key key_g{10};

struct Settings {
    using enum VariableFlags;

    BoolVariable crosshair{{"cl_crosshair", "Draws a crosshair in place of the mouse pointer.", saved}, true};
    BoolVariable aim_line{{"cl_aim_line", "Draws a dotted line along your aim.", saved}, true};
    BoolVariable minimap{{"cl_minimap", "Draws the map in small.", saved}, true};
    BoolVariable hint{
        {"cl_hint", "Shows the controls when the next match starts, and then turns itself off.", saved},
        true};
    BoolVariable net_graph{
        {"cl_net_graph", "Shows ping, loss, traffic and corrections. F3 switches it.", saved}, false};
    BoolVariable perf_graph{
        {"cl_perf_graph", "For a host: plots the time of the server's frames by phase.", saved}, false};
    IntVariable shake{{"cl_shake", "How hard the camera kicks and shakes, in percent.", saved}, 100, 0, 150};
    IntVariable scale{
        {"ui_scale", "The interface's size in percent. Outside a match it grows no larger than fits.", saved},
        100,
        60,
        150};
    IntVariable volume{{"snd_volume", "Loudness in percent.", saved}, 70, 0, 100};
    IntVariable music_volume{
        {"snd_music_volume", "The music's loudness, in percent of snd_volume.", saved}, 50, 0, 100};
    BoolVariable fullscreen{{"vid_fullscreen", "Fills the screen. F11 and Alt+Enter switch it.", saved},
                            false};
    BoolVariable maximised{{"vid_maximised", "Whether the window is maximised.", saved}, false};
    IntVariable width{
        {"vid_width", "The window's width, if the screen has room for it.", saved}, 1280, 640, 16384};
    IntVariable height{
        {"vid_height", "The window's height, if the screen has room for it.", saved}, 720, 360, 16384};
    BoolVariable hold_pointer{
        {"vid_hold_pointer", "Keeps the mouse pointer inside the window while you play.", saved}, true};
    BoolVariable vsync{{"vid_vsync", "Waits for the display between pictures.", saved}, true};

    // These are in the order of Action. The help text is also the label on the options screen.
    std::array<KeyVariable, 12> keys{{
        {{"key_up", "Move up", saved}, Key::w},
        {{"key_left", "Move left", saved}, Key::a},
        {{"key_down", "Move down", saved}, Key::s},
        {{"key_right", "Move right", saved}, Key::d},
        {{"key_fire", "Fire", saved}, Key::mouse_left},
        {{"key_roll", "Dodge roll", saved}, Key::space},
        {{"key_swap", "Swap weapons", saved}, Key::q},
        {{"key_use", "Take weapon", saved}, Key::e},
        {{"key_ping", "Ping a place", saved}, key_g},
        {{"key_scores", "Scores", saved}, Key::tab},
        {{"key_chat", "Chat", saved}, Key::enter},
        {{"key_team_chat", "Team chat", saved}, Key::y},
    }};

    // These are in the order of Action too, from `fire` on. A gamepad moves with its stick and cannot chat.
    std::array<KeyVariable, 6> buttons{{
        {{"pad_fire", "Fire, on a gamepad", saved}, Key::pad_right_trigger},
        {{"pad_roll", "Dodge roll, on a gamepad", saved}, Key::pad_left_trigger},
        {{"pad_swap", "Swap weapons, on a gamepad", saved}, Key::pad_y},
        {{"pad_use", "Take weapon, on a gamepad", saved}, Key::pad_x},
        {{"pad_ping", "Ping a place, on a gamepad", saved}, Key::pad_down},
        {{"pad_scores", "Scores, on a gamepad", saved}, Key::pad_back},
    }};

    static constexpr bool has_button(Action action) {
        return action >= Action::fire && action <= Action::scores;
    }

    // The action must have a button if `gamepad` is set.
    const KeyVariable& binding(Action action, bool gamepad) const {
        const auto index = static_cast<std::size_t>(action);
        return gamepad ? buttons[index - static_cast<std::size_t>(Action::fire)] : keys[index];
    }
    Key key(Action action) const { return *binding(action, false); }
    Key button(Action action) const { return *binding(action, true); }
    bool is_bound(Key wanted) const {
        const auto has_it = [&](const KeyVariable& variable) { return *variable == wanted; };
        return std::ranges::any_of(keys, has_it) || std::ranges::any_of(buttons, has_it);
    }

    // A saved binding may be older than the action whose default has the same key, and then comes first.
    bool is_bound_twice(Key wanted) const {
        const auto key_of = [](const KeyVariable& variable) { return *variable; };
        return std::ranges::count(keys, wanted, key_of) + std::ranges::count(buttons, wanted, key_of) > 1;
    }

    std::vector<Variable*> variables() {
        std::vector<Variable*> all{&crosshair, &aim_line,     &minimap,      &hint,
                                   &net_graph, &perf_graph,   &shake,        &scale,
                                   &volume,    &music_volume, &fullscreen,   &maximised,
                                   &width,     &height,       &hold_pointer, &vsync};
        for (KeyVariable& variable : keys) all.push_back(&variable);
        for (KeyVariable& variable : buttons) all.push_back(&variable);
        return all;
    }
};

}  // namespace shrapnel::ui
