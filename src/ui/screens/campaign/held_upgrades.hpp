// The upgrades that the own player holds.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// What `level` levels of a perk do together.
std::string perk_effect(const game::Tuning& tuning, game::Perk perk, std::int32_t level);
bool holds_upgrades(const game::Perks& perks);

// Draws their icons beside the weapons.
void draw_upgrade_icons(Widgets& widgets, const game::Perks& perks);
// In layout pixels, if the list gets as much room as it wants.
float upgrade_list_height(const game::Perks& perks);
// Lists them with their names and effects, from the bottom of the screen up to at most `height` layout
// pixels.
void draw_upgrade_list(Widgets& widgets, const game::Perks& perks, const game::Tuning& tuning, float height);

}  // namespace shrapnel::ui
