// The root of the ImGui interface. It picks the screen to show and handles the hot keys.
#pragma once

#include <algorithm>

#include "ui/screens/chat.hpp"
#include "ui/screens/confirmation.hpp"
#include "ui/screens/console_window.hpp"
#include "ui/screens/match/net_graph.hpp"
#include "ui/screens/menus/lobby.hpp"
#include "ui/screens/menus/match_menu.hpp"
#include "ui/screens/menus/options.hpp"
#include "ui/screens/menus/players_panel.hpp"
#include "ui/screens/menus/profile_form.hpp"
#include "ui/screens/migration_notices.hpp"
#include "ui/screens/night/night_screens.hpp"
#include "ui/touch_controls.hpp"

namespace shrapnel::ui {

// What the player asked for in one frame.
struct Requests {
    std::vector<Words> commands;              // From buttons. Each runs only if those before it succeeded.
    std::optional<std::string> console_line;  // A line that was typed into the console.
    bool wants_bans = false;      // The bans are on show, so Model::bans should be kept up to date.
    std::vector<Sound> sounds{};  // To be played, with no position.
};

class Screens {
public:
    // Call this between ImGui::NewFrame and ImGui::Render.
    Requests draw(const Model& model, Theme& theme, const Images& images);

    // Adds to `input` what the fingers on a touch screen do. `window` is in the renderer's pixels.
    void apply_touch(InputState& input, Point window, const Settings& settings);

    // Whether the keyboard and mouse go to the interface instead of controlling the player.
    bool captures_input() const { return console_.is_open() || chat_.is_open() || in_menu(); }
    // Whether the menu is open, or something that it leads to.
    bool in_menu() const {
        return menu_open_ || options_.is_open() || players_panel_open_ || confirmation_.is_open();
    }
    // Whether a text field has the focus or is about to take it.
    bool is_typing() const { return console_.is_open() || chat_.is_open() || ImGui::GetIO().WantTextInput; }
    // Whether the mouse controls a player, so that the pointer should stay inside the window.
    bool holds_pointer() const { return holds_pointer_; }
    // The click in `input`, if it fell on a part of the last frame's HUD that takes clicks.
    std::optional<HudClick> hud_click(const InputState& input) const;
    // The lobby, the room and the results fill the window at 100%, so only a round's screens grow beyond
    // that.
    int scale_percent(const Settings& settings) const {
        return in_match_ && !shows_results_ ? *settings.scale : std::min(*settings.scale, 100);
    }
    // Treats a command as if a button had asked for it in the next frame.
    void request(Words command) { requested_.push_back(std::move(command)); }
    // The keys and mouse buttons whose next press may move the focus in the menus.
    KeySet focus_keys(const Settings& settings) const;
    bool in_match() const { return in_match_; }
    void print(LogLevel level, std::string text) { console_.print(level, std::move(text)); }
    void show_console() {
        if (!console_.is_open()) console_.toggle();
    }
    void notify(client::DisconnectReason notice, bool can_retry) {
        lobby_.notify(std::move(notice), can_retry);
    }

private:
    const HudTarget* hud_target_at(Vec2f pixels) const;
    void handle_keys(Widgets& widgets, bool joined);
    void go_back(Widgets& widgets, bool joined);
    void follow_match(const client::MatchView* match);
    void go_to(MenuChoice choice);
    void draw_questions(Widgets& widgets, const client::LobbyState& lobby, bool over_fight);
    void draw_hint(Widgets& widgets);
    // Draws the options or the players panel. Returns false if neither is open.
    bool draw_open_panel(Widgets& widgets, const client::LobbyState* lobby);
    // Returns true if no panel covers the fight.
    bool draw_match(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match);
    void update_pointer(const Model& model, const client::MatchView* match);

    Lobby lobby_;
    ProfileForm room_profile_;
    Confirmation confirmation_;
    Chat chat_;
    ConsoleWindow console_;
    MigrationNotices migration_;
    NetGraph net_graph_;
    NightScreens night_;
    Options options_;
    PlayersPanel players_panel_;
    TouchControls touch_;
    bool has_weapons_ = true;
    bool players_panel_open_ = false;
    bool in_match_ = false;
    bool shows_results_ = false;
    bool menu_open_ = false;
    bool holds_pointer_ = false;
    std::uint8_t shown_match_ = 0;
    std::optional<Time> hint_until_;
    std::vector<Words> requested_;
    WidgetOutput last_frame_;
};

}  // namespace shrapnel::ui
