#include "server/snapshot/snapshot_replicator.hpp"

#include "server/match/match_state.hpp"
#include "server/snapshot/rewind_limit.hpp"

namespace shrapnel::server {

bool SnapshotReplicator::receive(Time now, const FrameClock& clock, ByteView payload) {
    const auto input = net::decode<protocol::Input>(payload);
    if (!input) return false;
    if (input->acks) builder_.acknowledge(*input->acks);
    inputs_.add(now, clock, *input);
    return true;
}

game::Usercmd SnapshotReplicator::take_usercmd(const Context& context, const net::LinkStats& link) {
    const game::World& world = source_.state.world;
    const Tick tick = world.tick + 1;
    game::Usercmd usercmd = inputs_.take(context.now, tick);
    usercmd.view = clamp_rewind(usercmd.view, tick, estimate_view_age(link, inputs_.earliness()),
                                *context.settings.max_rewind * 1ms, world.lag_compensation);
    return usercmd;
}

void SnapshotReplicator::prefetch_usercmd() const {
    inputs_.prefetch(source_.state.world.tick + 1);
}

Point SnapshotReplicator::observe(bool overloaded) {
    const game::World& world = source_.state.world;
    head_.describe_own(world, source_.rules, world.entity_of(client_));
    const std::int32_t load_limit =
        overloaded ? Interest::overloaded_player_limit : Interest::usual_player_limit;
    builder_.limit_enemies(adaptation_.enemy_radius_squared());
    builder_.observe(source_.history, head_.viewer(), std::min(load_limit, adaptation_.player_limit()),
                     source_.scratch);
    return head_.viewer();
}

std::span<const game::ActorId> SnapshotReplicator::players_in_view(Players which) {
    std::vector<game::ActorId>& players = source_.players_in_view;
    players.clear();
    players.reserve(game::max_players);
    for (const ActorBaseline& actor : builder_.baselines()) {
        if (!is_player(actor.id)) break;
        if (!actor.gone && (which == Players::all || actor.age == ActorBaseline::no_baseline))
            players.push_back(actor.id);
    }
    return players;
}

bool SnapshotReplicator::send_frame(Context& context, const FrameClock& clock, ClientLink& link) {
    const bool throttled = link.throttled(context.settings);
    if (!throttled) adaptation_ = {};
    const std::size_t limit = link.begin_frame(context.settings, adaptation_.wanted_bytes());
    if (limit == 0) return false;
    const std::size_t max_space =
        link.overdue() ? limit : static_cast<std::size_t>(*context.settings.snapshot_bytes);
    head_.match = source_.state.id;
    head_.tick = wrap(clock.tick);
    head_.input_timing = inputs_.take_input_timing(clock);
    const SnapshotBuilder::Written written = builder_.write(
        source_.history, head_, link.connection().payload_capacity(context.now, limit), source_.scratch);

    context.timer.begin(FramePhase::send);
    link.send_frame(context, written.payload.view(), limit,
                    written.wanted_more || builder_.area().narrowed() || adaptation_.hides_enemies());
    if (throttled) {
        adaptation_.on_sent({.bytes = context.outbox.back().packet.size(),
                             .space = limit,
                             .max_space = max_space,
                             .players = written.players,
                             .farthest_enemy = builder_.farthest_enemy(source_.history),
                             .left_out_movers = written.left_out_movers,
                             .players_hidden = builder_.area().narrowed()});
    }
    link.send_long_backlog(context, limit);
    return true;
}

}  // namespace shrapnel::server
