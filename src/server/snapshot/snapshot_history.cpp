#include "server/snapshot/snapshot_history.hpp"

namespace shrapnel::server {
namespace {

// Capacity for so many is reserved, so that a growing wave of enemies allocates nothing.
constexpr std::size_t usual_max_actors = 1024;

}  // namespace

void SnapshotHistory::record(const game::World& world, const game::Rules& rules, const AgeCounts& ages_used) {
    record_actors(world, rules);
    const std::vector<FrameActor>& actors = latest().actors;
    player_count_ = static_cast<std::size_t>(
        std::ranges::partition_point(actors, game::is_player, &FrameActor::id) - actors.begin());
    actor_grid_.reserve(usual_max_actors);
    actor_grid_.build(actors.size(), [&](std::size_t item) { return Box::at(actors[item].state.position); });
    code_changes(ages_used);
    events_.record(world, rules, latest());
    ++recordings_;
}

void SnapshotHistory::record_actors(const game::World& world, const game::Rules& rules) {
    latest_ = world.tick.frame();
    const Frame* previous = frames_.find(latest_ - 1);
    Frame& frame = frames_.claim(latest_);
    frame.tick = world.tick;
    frame.actors.clear();
    frame.actors.reserve(previous ? previous->actors.capacity() : usual_max_actors);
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

// Changes that are longer than a word are left out, as are those of props and enemies that have not changed.
// Few of either are sent.
[[gnu::flatten]] void SnapshotHistory::code_changes(const AgeCounts& ages_used) {
    const std::vector<FrameActor>& actors = latest().actors;
    changes_.reserve(actors.capacity());
    changes_.assign(actors.size(), {});
    for (std::int32_t age = 1; age <= ages_coded; ++age) {
        const Frame* earlier = frames_.find(latest_ - age);
        if (!earlier || ages_used[age] < actors.size() / 2) continue;
        for (std::size_t index = 0; index < actors.size(); ++index) {
            const FrameActor& now = actors[index];
            const FrameActor* baseline = earlier->find(now.id);
            if (!baseline || (now.changed <= latest_ - age && !is_player(now.id))) continue;
            net::BitString bits;
            diff(now.id, age, baseline->state, now.state).serialize_change(bits);
            if (bits.is_one_word()) changes_[index].by_age[age - 1] = bits.last_word();
        }
    }
}

[[gnu::flatten]] void SnapshotHistory::code_change(std::size_t actor, std::int32_t age, Point viewer,
                                                   net::BitString& coded) const {
    const FrameActor& now = latest().actors[actor];
    const protocol::ActorState baseline =
        age == 0 ? protocol::ActorState{viewer} : frames_.find(latest_ - age)->find(now.id)->state;
    diff(now.id, age, baseline, now.state).serialize_change(coded);
}

}  // namespace shrapnel::server
