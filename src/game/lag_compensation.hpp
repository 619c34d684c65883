// Lag compensation: a shot is tested against other players where its shooter saw them.
//
// A shooter sees everyone else in the past, by the interpolation delay plus the way from the server, and the
// shot then takes time to get back. By then the target has moved on:
//
//     tick               90          93          96          99         102
//     snapshot taken      *           *           *           *           *
//     shooter's screen    |-----^-----|                                   |
//                           ViewTime: halfway from 90 to 93               usercmd is run here
//
// So each usercmd carries its ViewTime, and the world keeps everybody's hitbox for the last 32 snapshots.
// `LagCompensation::each` blends two of them just as the shooter's screen did, and `each_target` in
// game/combat/damage.hpp tests the shot against the result. No entity is moved back and forth for this.
//
// The ViewTime is the client's claim. server/snapshot/rewind_limit.hpp limits how far back it may reach.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/state/grid.hpp"
#include "game/components.hpp"

namespace shrapnel::game {

// A living fighter in one past frame. The position is in whole pixels, as snapshots carry it, so that the
// client and the server test against the very same numbers.
struct HitboxRecord {
    ActorId id{};
    Kind kind{};
    Team team{};
    std::uint8_t life = 0;
    bool rolling = false;
    Point position;
};

// A fighter that a shot can hit in this tick, with where they were a tick before.
struct Target {
    ActorId id{};
    Vec2 before;
    Vec2 position;
    Fixed radius;
};

class LagCompensation {
public:
    static constexpr std::size_t frames = 32;
    // Capacity for so many is reserved, so that a growing wave of enemies allocates nothing.
    static constexpr std::size_t usual_max_fighters = 512;

    // Returns an empty list for the caller to fill with the living fighters, in order of id.
    std::vector<HitboxRecord>& record(Tick tick);
    // Call once that list is filled, if it will be searched often. It makes searching a crowd faster.
    void index(Tick tick);
    void clear() { frames_.clear(); }

    // Whether both snapshots of `view` are still kept.
    bool covers(const ViewTime& view) const {
        return view.from.ends_frame() && find(view.from.frame()) && find(view.to().frame());
    }

    // Calls `visit(hitbox, before, position)` for each fighter that was drawn alive and inside `box` at
    // `view`, and perhaps for some outside it. `before` is where it was drawn one tick earlier. A fighter
    // that is missing from the second snapshot, or has respawned by then, stands still, as it does on the
    // screen.
    template <typename Visit>
    void each(const ViewTime& view, const Box& box, const Visit& visit) const {
        if (!covers(view)) return;
        const Frame& first = *find(view.from.frame());
        const Frame& second = *find(view.to().frame());
        const ViewTime tick_earlier{view.from, view.span, view.steps - ViewTime::steps_per_tick};
        const Box reach = box.grown(farthest_move(view));
        const auto consider = [&](const HitboxRecord& hitbox) {
            if (!reach.contains(hitbox.position)) return;
            const HitboxRecord* next = second.find(hitbox.id);
            const Point end = next && next->life == hitbox.life ? next->position : hitbox.position;
            visit(hitbox, tick_earlier.blend(hitbox.position, end), view.blend(hitbox.position, end));
        };
        if (first.grid.empty()) {
            std::ranges::for_each(first.hitboxes, consider);
        } else {
            first.grid.each(reach, [&](std::size_t item) { consider(first.hitboxes[item]); });
        }
    }

    // Calls `visit(number, hitboxes)` for each frame that is kept, in no particular order.
    void each_frame(const auto& visit) const {
        for (const Frame& frame : frames_) {
            if (frame.number != no_frame) visit(frame.number, frame.hitboxes);
        }
    }

    // A frame's grid follows from its hitboxes alone, so it is built again and not stored.
    void serialize(auto& stream, const auto& hitbox_field) {
        bool any = !frames_.empty();
        stream.flag(any);
        frames_.resize(any ? frames : 0);
        for (Frame& frame : frames_) {
            stream.signed_small(frame.number, 8, -no_frame);
            stream.ranged(frame.stride, 0, unknown_stride);
            stream.list(frame.hitboxes, max_actors, hitbox_field);
            if constexpr (std::decay_t<decltype(stream)>::fills) frame.build_grid();
        }
    }

private:
    static constexpr std::int32_t unknown_stride = 1 << 17;  // Wider than any map.
    static constexpr std::int64_t no_frame = -(std::int64_t{1} << 40);

    struct Frame {
        std::int64_t number = no_frame;
        std::vector<HitboxRecord> hitboxes;
        // The farthest that anyone moved along either axis since the frame before, if it has been measured.
        std::int32_t stride = unknown_stride;
        // These two are empty unless the stride has been measured.
        Grid grid;
        std::vector<std::uint16_t> places;  // By id: the index in `hitboxes`, if it is there.

        void build_grid();
        // Null if that fighter is not there.
        const HitboxRecord* find(ActorId id) const {
            const bool is_indexed = index_of(id) < places.size();
            const auto found = is_indexed ? hitboxes.begin() + places[index_of(id)]
                                          : std::ranges::lower_bound(hitboxes, id, {}, &HitboxRecord::id);
            return found != hitboxes.end() && found->id == id ? &*found : nullptr;
        }
    };

    const Frame* find(std::int64_t number) const {
        const Frame* frame = frames_.empty() ? nullptr : &frames_[static_cast<std::size_t>(number) % frames];
        return frame && frame->number == number ? frame : nullptr;
    }
    std::int32_t farthest_move(const ViewTime& view) const;

    std::vector<Frame> frames_;  // Empty until the first is recorded, so a world without any copies quickly.
};

}  // namespace shrapnel::game
