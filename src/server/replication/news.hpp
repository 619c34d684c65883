// The events that one client should hear of, until it acknowledges them.
#pragma once

#include "protocol/snapshot.hpp"
#include "server/replication/frame_set.hpp"
#include "server/replication/frames.hpp"

namespace shrapnel::server {

// A client's area of interest, and the circle to which a crowd has narrowed it.
struct Area {
    static constexpr std::int32_t whole = 1 << 20;

    Point centre;
    std::int32_t radius_squared = whole;

    Box box() const { return Box::around(centre, protocol::interest_reach); }
    // For a place in the box.
    std::int32_t distance_squared(Point place) const {
        const Point offset = place - centre;
        return offset.x * offset.x + offset.y * offset.y;
    }
    bool contains(Point place) const {
        return protocol::in_interest(centre, place) && distance_squared(place) <= radius_squared;
    }
};

class News {
public:
    // What to send, most urgent first.
    enum class Batch : std::uint8_t { new_attacks, other_new, repeats };

    explicit News(game::ActorId viewer);

    // `acknowledged` is as of this frame, and `elapsed` counts the frames since the last call.
    void observe(const Frames& frames, const Area& area, FrameSet acknowledged, std::int64_t elapsed,
                 Selection& selection);
    // Writes what `bits` allow, as part of the list of events. True if that was all of the batch.
    bool write(Batch batch, Point viewer, std::size_t& bits, net::BitWriter& writer);

private:
    struct Item {
        protocol::Event event;  // As of when it was noted, and for a viewer at the map's corner.
        std::int32_t age = 0;   // In frames.
        FrameSet sent{};
    };

    bool note(const protocol::Event& event);
    void observe_attacks(const Happenings& happenings, Tick tick, const Area& area, Selection& selection);
    static bool write(Item& item, Point viewer, std::size_t& bits, net::BitWriter& writer);

    game::ActorId viewer_;
    std::vector<Item> items_;         // The oldest first.
    std::vector<game::ShotId> told_;  // Of the attacks under way in the area, in order.
    std::vector<game::ShotId> next_told_;
};

}  // namespace shrapnel::server
