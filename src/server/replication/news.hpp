// The events that one client should hear of, until it acknowledges them.
#pragma once

#include "engine/prefetch.hpp"
#include "protocol/snapshot.hpp"
#include "server/replication/frame_set.hpp"
#include "server/replication/frames.hpp"

namespace shrapnel::server {

// A client's area of interest, and the circle to which a crowd has narrowed it.
struct Area {
    static constexpr std::int32_t whole = 1 << 20;

    Point centre;
    std::int32_t radius_squared = whole;

    Box box() const {
        const auto radius = static_cast<std::int32_t>(isqrt(radius_squared));
        return Box::around(centre, {std::min(radius, protocol::interest_reach.x),
                                    std::min(radius, protocol::interest_reach.y)});
    }
    // Over `whole` for a place outside the box. It has no branches, which chance would decide.
    std::int32_t distance_squared(Point place) const {
        const std::int32_t across = std::min(std::abs(place.x - centre.x), 2048);
        const std::int32_t down = std::min(std::abs(place.y - centre.y), 2048);
        const int edges_passed = static_cast<int>(across > protocol::interest_reach.x) +
                                 static_cast<int>(down > protocol::interest_reach.y);
        return across * across + down * down + edges_passed * 2 * whole;
    }
    bool contains(Point place) const { return distance_squared(place) <= radius_squared; }
};

class News {
public:
    // What to send, most urgent first.
    enum class Batch : std::uint8_t { new_attacks, other_new, repeats };

    struct Scratch {
        Selection selection;
        std::vector<std::uint64_t> keys;
    };

    explicit News(game::ActorId viewer);

    // `acknowledged` is as of this frame, and `elapsed` counts the frames since the last call.
    void observe(const Frames& frames, const Area& area, FrameSet acknowledged, std::int64_t elapsed,
                 Scratch& scratch);
    void prefetch() const {
        engine::prefetch(items_);
        engine::prefetch(told_);
    }
    // Writes what `bits` allow, as part of the list of events. True if that was all of the batch.
    bool write(Batch batch, Point viewer, std::size_t& bits, net::BitWriter& writer);

private:
    struct Item {
        protocol::Event event;  // As of when it was noted, and for a viewer at the map's corner.
        std::int32_t age = 0;   // In frames.
        FrameSet sent{};
    };

    bool note(const protocol::Event& event);
    bool note_attack(const game::Attack& attack, Tick tick);
    void observe_attacks(const Happenings& happenings, Tick tick, const Area& area, Scratch& scratch);
    static bool write(Item& item, Point viewer, std::size_t& bits, net::BitWriter& writer);

    game::ActorId viewer_;
    std::vector<Item> items_;          // The oldest first.
    std::vector<std::uint64_t> told_;  // The keys of the attacks under way in the area, in order.
};

}  // namespace shrapnel::server
