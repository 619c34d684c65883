// Decides which track suits what is going on.
#pragma once

#include "client/lobby_state.hpp"
#include "client/scene.hpp"
#include "ui/world/music_player.hpp"

namespace shrapnel::ui {

// `scene` is null while there is none. `before` is the last answer: a boss's music starts when the boss is
// close by or hurt, and then lasts until the fight is over, wherever the player goes meanwhile.
Track track_for(const client::LobbyState& lobby, const client::Scene* scene, Track before = Track::none);

}  // namespace shrapnel::ui
