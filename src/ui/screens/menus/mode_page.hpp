// The lobby's second screen: the picked mode, to play in private or to host for friends.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class ModePage {
public:
    // Returns false if Back was pressed.
    bool draw(Widgets& widgets);
    // Whether a field or a slider was in use in the last frame. Esc and a gamepad's B then only leave that.
    bool is_editing() const { return editing_; }

private:
    void draw_host(Widgets& widgets);
    void draw_port(Widgets& widgets);

    std::string port_;
    bool editing_port_ = false;
    bool editing_ = false;
};

}  // namespace shrapnel::ui
