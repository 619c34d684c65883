#include "server/snapshot/snapshot_history.hpp"

namespace shrapnel::server {

void SnapshotHistory::record(const game::World& world, const game::Rules& rules) {
    record_actors(world, rules);
    index_actors();
    events_.record(world, rules, latest());
    changes_.clear();
    change_slots_.assign(positions_.size() * protocol::ActorDelta::max_baseline_age, 0);
}

void SnapshotHistory::record_actors(const game::World& world, const game::Rules& rules) {
    latest_ = world.tick.frame();
    const Frame* previous = frames_.find(latest_ - 1);
    Frame& frame = frames_.claim(latest_);
    frame.tick = world.tick;
    frame.actors.clear();
    frame.actors.reserve(previous ? previous->actors.capacity() : 0);
    frame.slots.reserve(game::max_actors);
    frame.slots.assign(world.actors.size(), 0);
    for (const EntityId entity : world.actors) {
        const auto* actor = entity.generation == 0 ? nullptr : world.entities.find<game::Actor>(entity);
        if (!actor || actor->kind == game::Kind::spectator) continue;
        const protocol::ActorState state = protocol::quantize(world, rules, entity);
        const FrameActor* before = previous ? previous->find(actor->id) : nullptr;
        frame.actors.push_back({.id = actor->id,
                                .state = state,
                                .changed = before && before->state == state ? before->changed : latest_});
        frame.slots[index_of(actor->id)] = static_cast<std::uint16_t>(frame.actors.size());
    }
}

void SnapshotHistory::index_actors() {
    const std::vector<FrameActor>& actors = latest().actors;
    positions_.clear();
    for (const FrameActor& actor : actors) positions_.push_back(actor.state.position);
    player_count_ = static_cast<std::size_t>(std::ranges::count_if(actors, game::is_player, &FrameActor::id));
    player_grid_.build(player_count_, [&](std::size_t item) { return Box::at(positions_[item]); });
    other_grid_.build(positions_.size() - player_count_,
                      [&](std::size_t item) { return Box::at(positions_[player_count_ + item]); });
}

const net::BitString& SnapshotHistory::code_change(std::size_t actor, std::int32_t age) const {
    const FrameActor& now = latest().actors[actor];
    const FrameActor& baseline = *frames_.find(latest_ - age)->find(now.id);
    diff(now.id, age, baseline.state, now.state).serialize_change(changes_.emplace_back());
    change_slots_[(age - 1) * positions_.size() + actor] = static_cast<std::uint32_t>(changes_.size());
    return changes_.back();
}

}  // namespace shrapnel::server
