#include "server/snapshot/frame_events.hpp"

#include "game/combat/attacks.hpp"

namespace shrapnel::server {
namespace {

// Capacity for this many hits is reserved at the start, so that a usual frame allocates nothing.
constexpr std::size_t usual_max_hits = 256;
// A client draws telegraphed attacks ahead of the server, so it must have them this many ticks early.
constexpr std::int64_t telegraph_look_ahead = 24;

ActiveAttack path_of(const game::Bullet& bullet, const game::Rules& rules, Tick from, Tick to) {
    const Tick last = is_telegraphed(bullet.attack.weapon) ? to + telegraph_look_ahead : to;
    const Point start = position_at(bullet, rules, from).round();
    const Point end = position_at(bullet, rules, last).round();
    return {.attack = bullet.attack, .box = Box::at(start).with(Box::at(end))};
}

void gather_attacks(const game::World& world, const game::Rules& rules, std::vector<ActiveAttack>& attacks) {
    const Tick before = world.tick - ticks_per_frame;
    attacks.clear();
    // An attack may have been fired and have ended within this frame, so that no bullet of it is left.
    for (const auto& [tick, fired] : world.events.since<game::Fired>(before + 1))
        attacks.push_back(path_of(pellet_of(fired.attack, 0, rules.tuning), rules, before, world.tick));
    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        attacks.push_back(path_of(bullet, rules, before, world.tick));
    });

    // Merge the pellets of each attack into one entry.
    std::ranges::sort(attacks, {}, [](const ActiveAttack& pellet) { return key_of(pellet.attack.id); });
    std::size_t merged = 0;
    for (const ActiveAttack& pellet : attacks) {
        if (merged > 0 && attacks[merged - 1].attack.id == pellet.attack.id) {
            attacks[merged - 1].box = attacks[merged - 1].box.with(pellet.box);
        } else {
            attacks[merged++] = pellet;
        }
    }
    attacks.resize(merged);
}

Box box_of(const game::Hit& hit, const Frame& frame) {
    Box box = Box::at(hit.position);
    for (const game::ActorId id : {hit.shot.owner, hit.victim.value_or(hit.shot.owner)}) {
        if (const FrameActor* actor = frame.find(id)) box = box.with(Box::at(actor->state.position));
    }
    return box;
}

}  // namespace

void FrameEvents::record(const game::World& world, const game::Rules& rules, const Frame& frame) {
    gather_attacks(world, rules, attacks);
    attack_boxes.clear();
    attack_keys.clear();
    for (const ActiveAttack& active : attacks) {
        attack_boxes.push_back(active.box);
        attack_keys.push_back(key_of(active.attack.id));
    }
    attack_grid.build(attacks.size(), [this](std::size_t item) { return attack_boxes[item]; });

    const auto new_hits = world.events.since<game::Hit>({});
    hits.clear();
    hits.reserve(usual_max_hits);
    hits.insert(hits.end(), new_hits.begin(), new_hits.end());
    hit_grid.build(hits.size(), [&](std::size_t item) { return box_of(hits[item].event, frame); });

    cancelled.clear();
    for (const auto& [tick, event] : world.events.since<game::AttackCancelled>({}))
        cancelled.push_back(event);
}

}  // namespace shrapnel::server
