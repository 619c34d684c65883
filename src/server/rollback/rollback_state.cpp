#include "server/rollback/rollback_state.hpp"

#include "engine/state/verdict.hpp"
#include "game/consistency.hpp"

namespace shrapnel::server {

// The ranges of the encoding already bound the speeds, the timers and the score.
Result<> RollbackState::check(const game::World& players, const game::Map& map) const {
    Verdict verdict;
    verdict.require(map.contains(game::tile_at(world.ball.position)), "the ball is outside the map");
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        verdict.require(map.contains(game::tile_at(world.players[seat].body.position)),
                        "a seat's body is outside the map");
        const std::optional<game::ActorId> id = seats[seat];
        if (!id) continue;
        const auto* actor = players.find<game::Actor>(*id);
        verdict.require(actor != nullptr && actor->team == game::ball::team_of(seat),
                        "a seat is taken by somebody who is not on its team");
        verdict.require(std::ranges::count(seats, id) == 1, "a player has two seats");
    }
    verdict.in_range("the time without an opponent", ticks_without_opponent, 0, game::max_restored_count);
    return verdict.result();
}

}  // namespace shrapnel::server
