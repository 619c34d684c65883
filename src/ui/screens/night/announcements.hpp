// Shows what the client's Announcer has to say, and who got the own player.
#pragma once

#include "ui/screens/widgets.hpp"

namespace shrapnel::ui {

// `has_banner` is false while something else has the banner's place. Its text then joins the notices.
void draw_announcements(Widgets& widgets, const client::Announcer& announcer, bool has_banner);

// For a player who is dead and waits to come back.
void draw_death_card(Widgets& widgets, const client::Announcer& announcer, const client::Scene& scene);

}  // namespace shrapnel::ui
