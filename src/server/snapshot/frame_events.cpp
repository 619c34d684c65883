#include "server/snapshot/frame_events.hpp"

#include "engine/state/radix_sort.hpp"
#include "game/combat/attacks.hpp"

namespace shrapnel::server {
namespace {

// Capacity for so many is reserved at the start, so that a usual frame allocates nothing.
constexpr std::size_t usual_max_events = 256;
constexpr std::size_t usual_max_pellets = 2048;
// A client draws telegraphed attacks ahead of the server, so it must have them this many ticks early.
constexpr std::int64_t telegraph_look_ahead = 24;

std::uint64_t key_of(const game::ShotId& shot) {
    return static_cast<std::uint64_t>(shot.fired.count) << 24 | index_of(shot.owner) << 8 | shot.serial;
}

Box path_of(const game::Bullet& bullet, const game::Rules& rules, Tick from, Tick to) {
    const Tick last = is_telegraphed(bullet.attack.weapon) ? to + telegraph_look_ahead : to;
    return Box::at(position_at(bullet, rules, from).round())
        .with(Box::at(position_at(bullet, rules, last).round()));
}

Box box_of(const RecentHit& hit, const Frame& frame) {
    const game::ActorId shooter = hit.event.shot.owner;
    Box box = Box::at(hit.position);
    for (const game::ActorId id : {shooter, hit.event.victim.value_or(shooter)}) {
        if (const FrameActor* actor = frame.find(id)) box = box.with(Box::at(actor->state.position));
    }
    return box;
}

}  // namespace

FrameEvents::FrameEvents() {
    attacks_.reserve(usual_max_pellets);
    earlier_attacks_.reserve(usual_max_pellets);
    pellets_.reserve(usual_max_pellets);
    hits_.reserve(usual_max_events);
    cancelled_.reserve(usual_max_events);
    attack_grid_.reserve(usual_max_pellets);
    hit_grid_.reserve(usual_max_events);
}

void FrameEvents::record(const game::World& world, const game::Rules& rules, const Frame& frame) {
    attacks_.swap(earlier_attacks_);
    record_cancelled(world);
    gather_pellets(world, rules);
    record_attacks(world.tick);
    record_hits(world, frame);
}

// No client has heard of an attack that was announced and cancelled within one frame.
void FrameEvents::record_cancelled(const game::World& world) {
    cancelled_.clear();
    for (const auto& [tick, cancelled] : world.events.since<game::AttackCancelled>({})) {
        const std::uint64_t key = key_of(cancelled.shot);
        const auto attack = std::ranges::lower_bound(earlier_attacks_, key, {}, &ActiveAttack::key);
        if (attack == earlier_attacks_.end() || attack->key != key) continue;
        cancelled_.push_back(
            {attack->path,
             {.shot = protocol::ShotReference::of(cancelled.shot, world.tick), .pellet = cancelled.pellet}});
    }
}

void FrameEvents::gather_pellets(const game::World& world, const game::Rules& rules) {
    const Tick before = world.tick - ticks_per_frame;
    pellets_.clear();
    // An attack may have been fired and have ended within this frame, so that no bullet of it is left.
    for (const auto& [tick, fired] : world.events.since<game::Fired>(before + 1))
        pellets_.push_back({key_of(fired.attack.id), &fired.attack,
                            path_of(pellet_of(fired.attack, 0, rules.tuning), rules, before, world.tick)});
    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        pellets_.push_back(
            {key_of(bullet.attack.id), &bullet.attack, path_of(bullet, rules, before, world.tick)});
    });
    radix_sort(pellets_, spare_pellets_, [](const Pellet& pellet) { return pellet.key; });
}

// Merges the pellets of each attack into one entry. The earlier attacks are in the same order, so one pass
// finds each among them.
void FrameEvents::record_attacks(Tick tick) {
    attacks_.clear();
    auto earlier = earlier_attacks_.begin();
    for (const auto& [key, attack, path] : pellets_) {
        if (!attacks_.empty() && attacks_.back().key == key) {
            attacks_.back().path = attacks_.back().path.with(path);
            continue;
        }
        while (earlier != earlier_attacks_.end() && earlier->key < key) ++earlier;
        const bool existed = earlier != earlier_attacks_.end() && earlier->key == key;
        attacks_.push_back({.path = path,
                            .earlier_path = existed ? earlier->path : ActiveAttack::nowhere,
                            .key = key,
                            .event = {.shot = protocol::ShotReference::of(attack->id, tick),
                                      .weapon = attack->weapon,
                                      .offset = attack->origin,
                                      .direction = attack->direction,
                                      .traits = attack->traits}});
    }
    attack_grid_.build(attacks_.size(), [this](std::size_t item) { return attacks_[item].path; });
}

void FrameEvents::record_hits(const game::World& world, const Frame& frame) {
    hits_.clear();
    for (const auto& [tick, hit] : world.events.since<game::Hit>({})) {
        hits_.push_back({hit.position,
                         {.shot = protocol::ShotReference::of(hit.shot, world.tick),
                          .pellet = hit.pellet,
                          .victim = hit.victim,
                          .hit_ago = static_cast<std::int32_t>(world.tick - tick)}});
    }
    hit_grid_.build(hits_.size(), [&](std::size_t item) { return box_of(hits_[item], frame); });
}

}  // namespace shrapnel::server
