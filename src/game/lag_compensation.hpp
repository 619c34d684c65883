// Where everyone was in recent snapshots, so that a shot can meet them where its shooter saw them without
// moving any entity.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/state/grid.hpp"
#include "game/components.hpp"

namespace shrapnel::game {

// In whole pixels, as snapshots carry it: client and server then test against the very same numbers.
struct HitboxRecord {
    ActorId id{};
    Kind kind{};
    Team team{};
    std::uint8_t life = 0;
    bool rolling = false;
    Point position;
};

// Somebody a shot can meet in this tick, and where they were a tick before.
struct Target {
    ActorId id{};
    Vec2 before;
    Vec2 position;
    Fixed radius;
};

class LagCompensation {
public:
    static constexpr std::size_t frames = 32;

    // An empty list for the caller to fill with the living fighters, in order of id.
    std::vector<HitboxRecord>& record(Tick tick);
    // Once that list is filled, if it will be searched often.
    void index(Tick tick);
    void clear() { frames_.clear(); }

    bool covers(const ViewTime& view) const {
        return view.from.ends_frame() && find(view.from.frame()) && find(view.to().frame());
    }

    // Calls `visit(actor, before, position)` for each actor that was drawn alive and inside `box` in `view`,
    // and for some others. One that is missing from the second snapshot, or has respawned by then, is drawn
    // standing still.
    template <typename Visit>
    void each(const ViewTime& view, const Box& box, const Visit& visit) const {
        if (!covers(view)) return;
        const Past& first = *find(view.from.frame());
        const std::vector<HitboxRecord>& later = find(view.to().frame())->actors;
        const ViewTime earlier{view.from, view.span, view.steps - ViewTime::steps_per_tick};
        const Box reach = box.grown(farthest_move(view));
        const auto consider = [&](const HitboxRecord& actor) {
            if (!reach.contains(actor.position)) return;
            const auto next = std::ranges::lower_bound(later, actor.id, {}, &HitboxRecord::id);
            const bool goes_on = next != later.end() && next->id == actor.id && next->life == actor.life;
            const Point end = goes_on ? next->position : actor.position;
            visit(actor, earlier.blend(actor.position, end), view.blend(actor.position, end));
        };
        if (first.grid.empty()) std::ranges::for_each(first.actors, consider);
        first.grid.each(reach, [&](std::size_t item) { consider(first.actors[item]); });
    }

private:
    static constexpr std::int32_t unknown_stride = 1 << 17;

    struct Past {
        std::int64_t frame = INT64_MIN;
        std::vector<HitboxRecord> actors;
        Grid grid;
        std::int32_t stride =
            0;  // The farthest that anyone moved, along either axis, since the frame before.
    };

    const Past* find(std::int64_t frame) const {
        const Past* past = frames_.empty() ? nullptr : &frames_[static_cast<std::size_t>(frame) % frames];
        return past && past->frame == frame ? past : nullptr;
    }
    std::int32_t farthest_move(const ViewTime& view) const;

    std::vector<Past> frames_;  // Empty until the first is recorded, so a world without any copies quickly.
};

}  // namespace shrapnel::game
