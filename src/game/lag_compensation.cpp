#include "game/lag_compensation.hpp"

#include "game/spatial_index.hpp"

namespace shrapnel::game {

std::vector<HitboxRecord>& LagCompensation::record(Tick tick) {
    frames_.resize(frames);
    Past& past = frames_[static_cast<std::size_t>(tick.frame()) % frames];
    past.frame = tick.frame();
    past.actors.clear();
    past.grid.clear();
    past.stride = unknown_stride;
    return past.actors;
}

void LagCompensation::index(Tick tick) {
    Past& past = frames_[static_cast<std::size_t>(tick.frame()) % frames];
    const Past* before = find(tick.frame() - 1);
    if (past.actors.size() <= SpatialIndex::few || !before) return;
    past.grid.build(past.actors.size(),
                    [&](std::size_t item) { return Box::at(past.actors[item].position); });
    past.stride = 0;
    auto old = before->actors.begin();
    for (const HitboxRecord& actor : past.actors) {
        while (old != before->actors.end() && old->id < actor.id) ++old;
        if (old == before->actors.end() || old->id != actor.id || old->life != actor.life) continue;
        const Point way = actor.position - old->position;
        past.stride = std::max({past.stride, std::abs(way.x), std::abs(way.y)});
    }
}

// A view is at most a tick before its first snapshot, and `steps` after it.
std::int32_t LagCompensation::farthest_move(const ViewTime& view) const {
    std::int32_t stride = 0;
    for (std::int64_t frame = view.from.frame() + 1; frame <= view.to().frame(); ++frame) {
        const Past* past = find(frame);
        stride = std::max(stride, past ? past->stride : unknown_stride);
    }
    return stride * std::max(std::abs(view.steps), ViewTime::steps_per_tick) / ViewTime::steps_per_frame + 2;
}

}  // namespace shrapnel::game
