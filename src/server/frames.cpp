#include "server/frames.hpp"

#include "game/shooting.hpp"

namespace shrapnel::server {

void Frames::record(const game::World& world, const game::Rules& rules) {
    latest_ = world.tick.frame();
    Frame& frame = frames_.claim(latest_);
    frame.tick = world.tick;
    frame.actors.assign(world.actors.size(), std::nullopt);
    world.entities.each<game::Actor>([&](EntityId entity, game::Actor actor) {
        frame.actors[game::index_of(actor.id)] = protocol::quantize(world, rules, entity);
    });

    const Tick first = world.tick - (ticks_per_frame - 1);
    const auto add_flight = [&](const game::Bullet& bullet) {
        const Tick start = std::max(first, bullet.id.fired);
        frame.flights.push_back({bullet, static_cast<std::int32_t>(start - bullet.id.fired),
                                 bullet_position(bullet, rules.tuning.pistol, start - 1).round(),
                                 bullet_position(bullet, rules.tuning.pistol, world.tick).round()});
    };
    frame.flights.clear();
    // New bullets come from the events, because some have not outlived the frame.
    for (const auto& [tick, fired] : world.events.since<game::Fired>(first)) add_flight(fired.bullet);
    world.entities.each<game::Bullet>([&](EntityId, const game::Bullet& bullet) {
        if (bullet.id.fired < first) add_flight(bullet);
    });
    const auto hits = world.events.since<game::Hit>(first);
    frame.hits.assign(hits.begin(), hits.end());
}

const Frame* Frames::find(std::int64_t frame) const {
    return frame >= latest_ - protocol::ActorDelta::max_baseline_age ? frames_.find(frame) : nullptr;
}

}  // namespace shrapnel::server
