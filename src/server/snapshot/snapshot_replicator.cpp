#include "server/snapshot/snapshot_replicator.hpp"

#include "server/match/match_state.hpp"
#include "server/snapshot/rewind_limit.hpp"

namespace shrapnel::server {
namespace {

[[gnu::flatten]] bool decode_input(ByteView payload, protocol::Input& input) {
    return net::decode_into(payload, input);
}

}  // namespace

bool SnapshotReplicator::receive(Time now, const FrameClock& clock, ByteView payload) {
    protocol::Input input;
    if (!decode_input(payload, input)) return false;
    if (input.acks) builder_.acknowledge(*input.acks);
    inputs_.add(now, clock, input);
    return true;
}

// Hitboxes are recorded only at the end of a frame, so the history is the same for all of its ticks.
void SnapshotReplicator::take_usercmds(const Worker& worker, const net::LinkStats& link,
                                       std::span<game::Usercmd> usercmds) {
    const game::World& world = source_.state.world;
    const Duration view_age = estimate_view_age(link, inputs_.earliness());
    Tick tick = world.tick;
    for (game::Usercmd& usercmd : usercmds) {
        usercmd = inputs_.take(worker.now, ++tick);
        usercmd.view = clamp_rewind(usercmd.view, tick, view_age, *worker.settings.max_rewind * 1ms,
                                    world.lag_compensation);
    }
}

void SnapshotReplicator::prefetch_input() const {
    prefetch_object(builder_);
    inputs_.prefetch();
}

void SnapshotReplicator::prefetch_output() const {
    prefetch_between(client_, builder_);
    inputs_.prefetch_timing();
}

void SnapshotReplicator::prefetch_lists() const {
    builder_.prefetch();
    protocol::prefetch_own_state(source_.state.world, source_.state.world.entity_of(client_));
}

Point SnapshotReplicator::observe(const Worker& worker, bool overloaded) {
    const game::World& world = source_.state.world;
    head_.describe_own(world, source_.rules, world.entity_of(client_));
    const std::int32_t load_limit =
        overloaded ? Interest::overloaded_player_limit : Interest::usual_player_limit;
    builder_.limit_enemies(adaptation_.enemy_radius_squared());
    builder_.observe(source_.history, head_.viewer(), std::min(load_limit, adaptation_.player_limit()),
                     source_.scratch[worker.number].builder);
    return head_.viewer();
}

std::span<const game::ActorId> SnapshotReplicator::players_in_view(const Worker& worker, Players which) {
    std::vector<game::ActorId>& players = source_.scratch[worker.number].players_in_view;
    players.resize(game::max_actors);
    // As in `filter_indexes`, there is no branch for the CPU to mispredict.
    const std::uint8_t min_age = which == Players::all ? 0 : ActorBaseline::no_baseline;
    std::size_t count = 0;
    for (const ActorBaseline& actor : builder_.baselines()) {
        if (!is_player(actor.id)) break;
        players[count] = actor.id;
        count += static_cast<std::size_t>(actor.age >= min_age) & static_cast<std::size_t>(!actor.gone());
    }
    return std::span{players}.first(count);
}

bool SnapshotReplicator::send_frame(Worker& worker, const FrameClock& clock, ClientLink& link) {
    const bool throttled = link.throttled(worker.settings);
    if (!throttled) adaptation_ = {};
    const std::size_t limit = link.begin_frame(worker.settings, adaptation_.wanted_bytes());
    if (limit == 0) return false;
    const std::size_t max_space =
        link.overdue() ? limit : static_cast<std::size_t>(*worker.settings.snapshot_bytes);
    head_.match = source_.state.id;
    head_.tick = wrap(clock.tick);
    head_.input_timing = inputs_.take_input_timing(clock);
    const SnapshotBuilder::Written written =
        builder_.write(source_.history, head_, link.connection().payload_capacity(worker.now, limit),
                       source_.scratch[worker.number].builder);

    link.send_frame(worker, written.payload.view(), limit,
                    written.wanted_more || builder_.area().narrowed() || adaptation_.hides_enemies());
    if (throttled) {
        adaptation_.on_sent({.bytes = worker.outbox.back().packet.size(),
                             .space = limit,
                             .max_space = max_space,
                             .players = written.players,
                             .farthest_enemy = builder_.farthest_enemy(source_.history),
                             .left_out_movers = written.left_out_movers,
                             .players_hidden = builder_.area().narrowed()});
    }
    link.send_long_backlog(worker, limit);
    return true;
}

}  // namespace shrapnel::server
