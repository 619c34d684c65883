// Groups of widgets that several screens show.
#pragma once

#include "ui/front/kit.hpp"

namespace shrapnel::ui {

// Map, mode, limits and bots, for a host.
void match_form(Kit& kit);
// The addresses to give to friends.
void invitation(Kit& kit);
void options_form(Kit& kit);
// The keys, named as the current layout prints them.
std::string controls_hint(const KeyLabel& label);

}  // namespace shrapnel::ui
