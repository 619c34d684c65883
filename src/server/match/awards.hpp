// Who is honoured for what at the end of a round.
#pragma once

#include <span>

#include "protocol/night.hpp"

namespace shrapnel::server {

struct Contender {
    game::ActorId id{};
    game::Score score{};
    game::Stats stats{};
};

// Each award goes to the best at one thing, and of equals to the earlier contender. Awards for players who
// have none yet come first. A player who is alone gets none.
protocol::Awards choose_awards(std::span<const Contender> contenders, game::ModeId mode);

}  // namespace shrapnel::server
