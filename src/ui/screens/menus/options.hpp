// The options screen, from the lobby or a match.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

class Options {
public:
    void open() { open_ = true; }
    // Stops waiting for a key, or if it is not waiting, closes the screen.
    void back();
    bool is_open() const { return open_; }
    bool waits_for_key() const { return binding_.has_value(); }
    void draw(Widgets& widgets);

private:
    void draw_keys(Widgets& widgets);
    void bind(Widgets& widgets, std::size_t action);

    bool open_ = false;
    std::optional<std::size_t> binding_;  // The action that the next key goes to.
    bool swallow_click_ = false;
};

}  // namespace shrapnel::ui
