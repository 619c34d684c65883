// The first screen: the player's name and colour, hosting, joining, and why the last connection ended.
#pragma once

#include "ui/screens/menus/demo_list.hpp"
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
    void dismiss() { notice_.reset(); }
    // Closes the notice, or if there is none, goes back a step in the list of demos.
    void back() {
        if (!notice_) demos_.back();
        notice_.reset();
    }

private:
    void draw_player(Widgets& widgets);
    void draw_host(Widgets& widgets);
    void draw_port(Widgets& widgets);
    bool draw_join(Widgets& widgets);
    void draw_notice(Widgets& widgets, const client::DisconnectReason& notice);
    bool draw_password_prompt(Widgets& widgets);
    void join(Widgets& widgets);

    ProfileForm profile_;
    std::string address_;
    std::string address_error_;
    std::string port_;
    bool editing_port_ = false;
    std::string password_;
    std::optional<client::DisconnectReason> notice_;
    DemoList demos_;
    bool can_retry_ = false;
    int notice_age_ = 0;  // Counts the frames that have shown the notice.
};

}  // namespace shrapnel::ui
