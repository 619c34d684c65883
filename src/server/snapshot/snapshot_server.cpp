#include "server/snapshot/snapshot_server.hpp"

#include "game/countdown.hpp"
#include "game/map_objects.hpp"
#include "game/step.hpp"
#include "server/match/match_state.hpp"

namespace shrapnel::server {

SnapshotServer::SnapshotServer(MatchState& state, const game::Rules& rules, game::StepCaches& caches)
    : world_{state.world}, caches_{caches}, source_{.state = state, .rules = rules} {
    reserve_for_round(world_);
    caches_.reserve();
}

void SnapshotServer::start() {
    spawn_map_objects(world_, source_.rules);
}

void SnapshotServer::step(FrameTimer& timer) {
    if (world_.tick < source_.state.countdown_end) {
        game::step_still(world_);
    } else {
        game::step(world_, source_.rules, caches_, &timer);
    }
}

void SnapshotServer::begin_countdown(std::int32_t ticks) {
    // What is left of an earlier countdown has been allowed for already.
    prepare_countdown(world_, ticks - std::max<std::int64_t>(source_.state.countdown_end - world_.tick, 0));
}

void SnapshotServer::record_frame(std::size_t workers) {
    SnapshotHistory::AgeCounts ages_used{};
    for (SnapshotSource::Scratch& scratch : source_.scratch)
        std::ranges::transform(ages_used, scratch.builder.priority.take_ages_used(), ages_used.begin(),
                               std::plus{});
    source_.history.record(world_, source_.rules, ages_used);
    if (source_.scratch.size() < workers) source_.scratch.resize(workers);
}

bool SnapshotServer::is_in_action(game::ActorId player) const {
    const auto* health = world_.find<game::Health>(player);
    return health && health->alive();
}

Point SnapshotServer::position_of(game::ActorId player) const {
    return world_.find<game::Body>(player)->position.round();
}

}  // namespace shrapnel::server
