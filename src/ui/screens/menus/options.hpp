// The options screen, from the lobby or a match.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class Options {
public:
    void open();
    // Stops waiting for a key, or if it is not waiting, closes the screen.
    void back();
    bool is_open() const { return open_; }
    bool waits_for_key() const { return binding_.has_value(); }
    // While this is true, a gamepad's buttons must not work the menus.
    bool holds_gamepad() const { return open_ && (binding_ || until_release_); }
    void draw(Widgets& widgets);

private:
    void draw_bindings(Widgets& widgets);
    // Returns true if the pointer is on the button.
    bool draw_binding(Widgets& widgets, Action action, bool gamepad, float width);
    void bind_pressed_key(Widgets& widgets, Action action, bool pointer_on_button);
    void draw_note(Widgets& widgets) const;

    bool open_ = false;
    std::optional<Action> binding_;  // The action that the next key goes to.
    bool binding_gamepad_ = false;   // Which of that action's two buttons was pressed.
    // The press that was bound must not also press a button, so buttons do nothing until it is released.
    bool until_release_ = false;
    Result<std::string> note_;  // What the last rebinding did, or why it was refused.
};

}  // namespace shrapnel::ui
