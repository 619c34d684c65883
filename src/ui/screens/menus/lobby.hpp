// The first screen: who you are, Host and Join, and what became of the last try.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class Lobby {
public:
    // True if Options was pressed.
    bool draw(Widgets& widgets);
    static void draw_connecting(Widgets& widgets);
    // Shown in a dialog until it is answered. `can_retry` offers Reconnect.
    void notify(client::DisconnectReason notice, bool can_retry);
    void dismiss() { notice_.reset(); }
    // One step: out of a notice, or else out of the list of demos.
    void back() {
        if (!std::exchange(notice_, std::nullopt)) demos_open_ = false;
    }

private:
    void draw_host(Widgets& widgets);
    void draw_port(Widgets& widgets);
    bool draw_join(Widgets& widgets);
    void draw_notice(Widgets& widgets, const client::DisconnectReason& notice);
    bool draw_password_prompt(Widgets& widgets);
    void join(Widgets& widgets);

    std::string address_;
    std::string address_error_;
    std::string port_;
    bool editing_port_ = false;
    std::string password_;
    std::optional<client::DisconnectReason> notice_;
    bool demos_open_ = false;
    bool can_retry_ = false;
    int notice_age_ = 0;  // In pictures.
};

}  // namespace shrapnel::ui
