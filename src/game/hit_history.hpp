// Where everyone was in recent snapshots, so that a shot can meet them where its shooter saw them without
// moving any entity.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/state/ring.hpp"
#include "game/components.hpp"

namespace shrapnel::game {

// In whole pixels, as snapshots carry it: client and server then test against the very same numbers.
struct PastActor {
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

class HitHistory {
public:
    static constexpr std::size_t frames = 32;

    // An empty list for the caller to fill with the living fighters, in order of id.
    std::vector<PastActor>& record(Tick tick) {
        std::vector<PastActor>& actors = frames_.claim(tick.frame());
        actors.clear();
        return actors;
    }

    bool covers(const View& view) const {
        return view.from.ends_frame() && frames_.find(view.from.frame()) && frames_.find(view.to().frame());
    }

    // Calls `visit(actor, before, position)` for each actor that was drawn alive in `view`. One that is
    // missing from the second snapshot, or has respawned by then, is drawn standing still.
    template <typename Visit>
    void each(const View& view, const Visit& visit) const {
        if (!covers(view)) return;
        const View earlier{view.from, view.span, view.steps - View::steps_per_tick};
        const std::vector<PastActor>& later = *frames_.find(view.to().frame());
        auto next = later.begin();
        for (const PastActor& actor : *frames_.find(view.from.frame())) {
            while (next != later.end() && next->id < actor.id) ++next;
            const bool goes_on = next != later.end() && next->id == actor.id && next->life == actor.life;
            const Point end = goes_on ? next->position : actor.position;
            visit(actor, earlier.blend(actor.position, end), view.blend(actor.position, end));
        }
    }

private:
    Ring<std::vector<PastActor>, frames> frames_;
};

}  // namespace shrapnel::game
