// The options screen, from the lobby or a match.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

class Options {
public:
    void open() { open_ = true; }
    // One step: out of waiting for a key, or else out of the screen.
    void back();
    bool is_open() const { return open_; }
    bool waits_for_key() const { return binding_.has_value(); }
    void draw(Kit& kit);

private:
    void draw_keys(Kit& kit);
    void bind(Kit& kit, std::size_t action);

    bool open_ = false;
    std::optional<std::size_t> binding_;  // The action that the next key goes to.
    bool swallow_click_ = false;
};

}  // namespace shrapnel::ui
