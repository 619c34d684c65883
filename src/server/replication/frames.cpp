#include "server/replication/frames.hpp"

#include "game/combat/attacks.hpp"

namespace shrapnel::server {
namespace {

// Room for this many is taken at the start.
constexpr std::size_t usual_most = 256;
// Telegraphed attacks are drawn ahead of the server, so they must be known before they get near.
constexpr std::int64_t look_ahead = 24;

Volley volley_of(const game::Bullet& bullet, const game::Rules& rules, Tick from, Tick to) {
    const Point start = position_at(bullet, rules, from).round();
    const Point end =
        position_at(bullet, rules, is_telegraphed(bullet.attack.weapon) ? to + look_ahead : to).round();
    return {bullet.attack, Box::at(start).with(Box::at(end))};
}

void record_volleys(const game::World& world, const game::Rules& rules, std::vector<Volley>& volleys) {
    const Tick before = world.tick - ticks_per_frame;
    volleys.clear();
    // Some of the new ones have not outlived the frame.
    for (const auto& [tick, fired] : world.events.since<game::Fired>(before + 1)) {
        volleys.push_back(volley_of(pellet_of(fired.attack, 0, rules.tuning), rules, before, world.tick));
    }
    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        volleys.push_back(volley_of(bullet, rules, before, world.tick));
    });
    std::ranges::sort(volleys, {}, [](const Volley& volley) { return key_of(volley.attack.id); });
    std::size_t kept = 0;
    for (const Volley& pellet : volleys) {
        if (kept > 0 && volleys[kept - 1].attack.id == pellet.attack.id) {
            volleys[kept - 1].box = volleys[kept - 1].box.with(pellet.box);
        } else {
            volleys[kept++] = pellet;
        }
    }
    volleys.resize(kept);
}

}  // namespace

void Frames::record(const game::World& world, const game::Rules& rules) {
    record_actors(world, rules);
    record_happenings(world, rules);
    changes_.clear();
    change_places_.assign(positions_.size() * protocol::ActorDelta::max_baseline_age, 0);
}

void Frames::record_actors(const game::World& world, const game::Rules& rules) {
    latest_ = world.tick.frame();
    const Frame* previous = frames_.find(latest_ - 1);
    Frame& frame = frames_.claim(latest_);
    frame.tick = world.tick;
    frame.actors.clear();
    frame.actors.reserve(previous ? previous->actors.capacity() : 0);
    frame.places.reserve(game::max_actors);
    frame.places.assign(world.actors.size(), 0);
    for (const EntityId entity : world.actors) {
        const auto* actor = entity.generation == 0 ? nullptr : world.entities.find<game::Actor>(entity);
        if (!actor || actor->kind == game::Kind::spectator) continue;
        const protocol::ActorState state = protocol::quantize(world, rules, entity);
        const FrameActor* before = previous ? previous->find(actor->id) : nullptr;
        frame.actors.push_back(
            {actor->id, state, before && before->state == state ? before->changed : latest_});
        frame.places[index_of(actor->id)] = static_cast<std::uint16_t>(frame.actors.size());
    }
    positions_.clear();
    for (const FrameActor& actor : frame.actors) positions_.push_back(actor.state.position);
    player_count_ =
        static_cast<std::size_t>(std::ranges::count_if(frame.actors, game::is_player, &FrameActor::id));
    player_grid_.build(player_count_, [&](std::size_t item) { return Box::at(positions_[item]); });
    other_grid_.build(positions_.size() - player_count_,
                      [&](std::size_t item) { return Box::at(positions_[player_count_ + item]); });
}

void Frames::record_happenings(const game::World& world, const game::Rules& rules) {
    auto& [volleys, boxes, keys, hits, cancelled, volley_grid, hit_grid] = happenings_;
    record_volleys(world, rules, volleys);
    boxes.clear();
    keys.clear();
    for (const Volley& volley : volleys) {
        boxes.push_back(volley.box);
        keys.push_back(key_of(volley.attack.id));
    }
    const auto fresh_hits = world.events.since<game::Hit>({});
    hits.clear();
    hits.reserve(usual_most);
    hits.insert(hits.end(), fresh_hits.begin(), fresh_hits.end());
    cancelled.clear();
    for (const auto& [tick, event] : world.events.since<game::AttackCancelled>({}))
        cancelled.push_back(event);

    volley_grid.build(volleys.size(), [this](std::size_t item) { return happenings_.volley_boxes[item]; });
    hit_grid.build(hits.size(), [this](std::size_t item) {
        const game::Hit& hit = happenings_.hits[item].event;
        Box box = Box::at(hit.position);
        for (const game::ActorId id : {hit.shot.owner, hit.victim.value_or(hit.shot.owner)}) {
            if (const FrameActor* actor = latest().find(id)) box = box.with(Box::at(actor->state.position));
        }
        return box;
    });
}

const net::BitString& Frames::code_change(std::size_t actor, std::int32_t age) const {
    const FrameActor& now = latest().actors[actor];
    diff(now.id, age, frames_.find(latest_ - age)->find(now.id)->state, now.state)
        .serialize_change(changes_.emplace_back());
    change_places_[(age - 1) * positions_.size() + actor] = static_cast<std::uint32_t>(changes_.size());
    return changes_.back();
}

}  // namespace shrapnel::server
