#include "server/replication/frames.hpp"

#include "game/combat/attacks.hpp"

namespace shrapnel::server {
namespace {

// Telegraphed attacks are drawn ahead of the server, so they must be known before they get near.
constexpr std::int64_t look_ahead = 24;

void widen(Volley& volley, Point low, Point high) {
    volley.low = {std::min(volley.low.x, low.x), std::min(volley.low.y, low.y)};
    volley.high = {std::max(volley.high.x, high.x), std::max(volley.high.y, high.y)};
}

Volley volley_of(const game::Bullet& bullet, const game::Rules& rules, Tick from, Tick to) {
    const Point start = position_at(bullet, rules, from).round();
    const Point end =
        position_at(bullet, rules, is_telegraphed(bullet.attack.weapon) ? to + look_ahead : to).round();
    Volley volley{bullet.attack, start, start};
    widen(volley, end, end);
    return volley;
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
    std::ranges::sort(volleys, {}, [](const Volley& volley) { return volley.attack.id; });

    std::size_t kept = 0;
    for (const Volley& pellet : volleys) {
        if (kept > 0 && volleys[kept - 1].attack.id == pellet.attack.id) {
            widen(volleys[kept - 1], pellet.low, pellet.high);
        } else {
            volleys[kept++] = pellet;
        }
    }
    volleys.resize(kept);
}

}  // namespace

const FrameActor* Frame::find(game::ActorId id) const {
    const auto found = std::ranges::lower_bound(actors, id, {}, &FrameActor::id);
    return found != actors.end() && found->id == id ? &*found : nullptr;
}

void Frames::record(const game::World& world, const game::Rules& rules) {
    latest_ = world.tick.frame();
    const Frame* previous = frames_.find(latest_ - 1);
    Frame& frame = frames_.claim(latest_);
    frame.tick = world.tick;
    frame.actors.clear();
    world.entities.each<game::Actor>([&](EntityId entity, const game::Actor& actor) {
        if (actor.kind == game::Kind::spectator) return;
        const protocol::ActorState state = protocol::quantize(world, rules, entity);
        const FrameActor* before = previous ? previous->find(actor.id) : nullptr;
        frame.actors.push_back(
            {actor.id, state, before && before->state == state ? before->changed : latest_});
    });
    std::ranges::sort(frame.actors, {}, &FrameActor::id);
    record_volleys(world, rules, frame.volleys);

    const Tick first = world.tick - (ticks_per_frame - 1);
    const auto hits = world.events.since<game::Hit>(first);
    frame.hits.assign(hits.begin(), hits.end());
    frame.called_off.clear();
    for (const auto& [tick, called_off] : world.events.since<game::CalledOff>(first))
        frame.called_off.push_back(called_off);
}

const Frame* Frames::find(std::int64_t frame) const {
    return frame >= latest_ - protocol::ActorDelta::max_baseline_age ? frames_.find(frame) : nullptr;
}

}  // namespace shrapnel::server
