// The first screen: the modes, the player's name and colour, joining, and why the last connection ended.
#pragma once

#include "ui/screens/menus/demo_list.hpp"
#include "ui/screens/menus/mode_page.hpp"
#include "ui/screens/menus/profile_form.hpp"
#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class Lobby {
public:
    // Returns true if Options was pressed.
    bool draw(Widgets& widgets);
    static void draw_connecting(Widgets& widgets);
    // Shows the notice in a dialog until the player answers it. `can_retry` adds a Reconnect button.
    void notify(client::DisconnectReason notice, bool can_retry);
    // Goes back to the first screen, for when the player next comes to the lobby.
    void dismiss();
    // Closes the notice, or if there is none, goes back a step from the demos or from a mode's page.
    void back();

private:
    void follow_choices(const Widgets& widgets);
    void draw_header(Widgets& widgets);
    void draw_cards(Widgets& widgets);
    void draw_servers(Widgets& widgets);
    bool draw_join(Widgets& widgets);
    void draw_notice(Widgets& widgets, const client::DisconnectReason& notice);
    bool draw_password_prompt(Widgets& widgets);
    void join(Widgets& widgets);

    ProfileForm profile_;
    ModePage page_;
    game::ModeId picked_ = game::ModeId::campaign;  // The card that was last pressed.
    std::optional<std::string> known_map_;          // sv_map, as the last frame found it.
    bool page_asked_ = false;
    bool page_open_ = false;
    std::string address_;
    std::string address_error_;
    std::string password_;
    std::optional<client::DisconnectReason> notice_;
    DemoList demos_;
    bool can_retry_ = false;
    int notice_age_ = 0;  // Counts the frames that have shown the notice.
};

}  // namespace shrapnel::ui
