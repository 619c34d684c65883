#include "server/netcode.hpp"

#include "game/modes/mode_table.hpp"
#include "server/match/match_state.hpp"
#include "server/rollback/rollback_server.hpp"
#include "server/snapshot/snapshot_server.hpp"

namespace shrapnel::server {

std::unique_ptr<ServerNetcode> make_netcode(MatchState& state, const game::Rules& rules,
                                            game::StepCaches& caches) {
    // Nobody plays in the room. Its world only counts ticks, which the snapshot model does for any mode.
    if (row_of(state.mode).netcode == game::NetcodeModel::rollback && state.phase != protocol::Phase::room)
        return std::make_unique<RollbackServer>(state, rules);
    return std::make_unique<SnapshotServer>(state, rules, caches);
}

}  // namespace shrapnel::server
