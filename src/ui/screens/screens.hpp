// The root of the ImGui interface. It picks the screen to show and handles the hot keys.
#pragma once

#include "ui/screens/chat.hpp"
#include "ui/screens/console_window.hpp"
#include "ui/screens/match/net_graph.hpp"
#include "ui/screens/menus/lobby.hpp"
#include "ui/screens/menus/options.hpp"
#include "ui/screens/menus/players_panel.hpp"

namespace shrapnel::ui {

// What the player asked for in one frame.
struct Requests {
    std::vector<Words> commands;              // From buttons. Each runs only if those before it succeeded.
    std::optional<std::string> console_line;  // A line that was typed into the console.
};

class Screens {
public:
    // Call this between ImGui::NewFrame and ImGui::Render.
    Requests draw(const Model& model, Theme& theme, const Images& images);

    // Whether the keyboard and mouse go to the interface instead of controlling the player.
    bool captures_input() const {
        return console_.is_open() || chat_.is_open() || menu_open_ || options_.is_open() ||
               players_panel_open_;
    }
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
    void handle_keys(Widgets& widgets, bool joined);
    void go_back(Widgets& widgets, bool joined);
    void draw_hint(Widgets& widgets);
    void draw_match(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match);
    void draw_menu(Widgets& widgets, const client::LobbyState& lobby, const client::MatchView& match);

    Lobby lobby_;
    Chat chat_;
    ConsoleWindow console_;
    NetGraph net_graph_;
    Options options_;
    PlayersPanel players_panel_;
    bool players_panel_open_ = false;
    bool in_match_ = false;
    bool menu_open_ = false;
    std::optional<Time> hint_until_;
};

}  // namespace shrapnel::ui
