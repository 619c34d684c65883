// The first screen: who you are, Host and Join, and what became of the last try.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

class Lobby {
public:
    // True if Options was pressed.
    bool draw(Kit& kit);
    static void draw_connecting(Kit& kit);
    // Shown in a dialog until it is answered. `can_retry` offers Reconnect.
    void notify(client::Ending notice, bool can_retry);
    void dismiss() { notice_.reset(); }
    // One step: out of a notice, or else out of the list of demos.
    void back() {
        if (!std::exchange(notice_, std::nullopt)) demos_open_ = false;
    }

private:
    void draw_host(Kit& kit);
    void draw_port(Kit& kit);
    bool draw_join(Kit& kit);
    void draw_notice(Kit& kit, const client::Ending& notice);
    bool draw_password_prompt(Kit& kit);
    void join(Kit& kit);

    std::string address_;
    std::string address_error_;
    std::string port_;
    bool editing_port_ = false;
    std::string password_;
    std::optional<client::Ending> notice_;
    bool demos_open_ = false;
    bool can_retry_ = false;
    int notice_age_ = 0;  // In pictures.
};

}  // namespace shrapnel::ui
