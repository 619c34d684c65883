// The rules for giving an action another key.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/console/console.hpp"
#include "ui/settings.hpp"

namespace shrapnel::ui {

using KeyLabel = std::function<std::string(Key)>;

// A gamepad votes by pressing its sticks, which have no other use in a match or in a menu.
inline constexpr Key vote_yes_button = Key::pad_left_stick;
inline constexpr Key vote_no_button = Key::pad_right_stick;

struct Rebinding {
    std::vector<Words> commands;
    std::string note;  // Says which other action changes, if one does.
};

// Binds a key, a mouse button, the wheel or a gamepad's button, or says why not. Another action that had the
// key gets this action's old one, so that no key is bound twice and no action is left unbound.
Result<Rebinding> rebind(const Settings& settings, Action action, Key key, const KeyLabel& label);

// The commands that put every binding back to its default.
std::vector<Words> reset_bindings();

}  // namespace shrapnel::ui
