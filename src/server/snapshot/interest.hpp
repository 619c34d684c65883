// Interest management: which actors a client is told about.
//
// A client gets only what is near its player, and in a crowd only the nearest players. That bounds a
// snapshot's cost however large the match is, and a modified client cannot reveal what it was never sent.
//
//     +-------------------------------+   The box is the largest screen, plus a margin. Usually every actor
//     |    p        .-----.      e    |   in it is selected.
//     |  p    p   / p  p  p \    p    |
//     |     p    |  p  @  p  |  p     |   If the box holds too many players, only those in a circle around
//     |  e    p   \ p  p  p /      p  |   the viewer (@) are selected. Enemies, pickups and props (e) are
//     |    p        '-----'    p      |   still selected in the whole box.
//     +-------------------------------+
//
// Interest only says who is relevant. Baselines remembers what the client has of them, and Priority chooses
// which of them fit the next snapshot.
#pragma once

#include "engine/state/grid.hpp"
#include "protocol/limits.hpp"
#include "server/snapshot/snapshot_history.hpp"

namespace shrapnel::server {

// The part of the box around `centre` that also lies within a circle.
struct InterestArea {
    // A circle this large contains the whole box.
    static constexpr std::int32_t max_radius_squared = 1 << 20;

    Point centre;
    std::int32_t radius_squared = max_radius_squared;

    bool narrowed() const { return radius_squared < max_radius_squared; }
    Box bounds() const {
        const auto radius = static_cast<std::int32_t>(isqrt(radius_squared));
        return Box::around(centre, {std::min(radius, protocol::interest_reach.x),
                                    std::min(radius, protocol::interest_reach.y)});
    }
    // For a position outside the box, the result is more than `max_radius_squared`. This is the server's
    // innermost loop and the CPU could not predict its branches, so it has none.
    std::int32_t distance_squared(Point position) const {
        constexpr std::int32_t max_offset = 2048;  // Keeps the squares from overflowing.
        const std::int32_t across = std::min(std::abs(position.x - centre.x), max_offset);
        const std::int32_t down = std::min(std::abs(position.y - centre.y), max_offset);
        const int edges_passed = static_cast<int>(across > protocol::interest_reach.x) +
                                 static_cast<int>(down > protocol::interest_reach.y);
        return across * across + down * down + edges_passed * 2 * max_radius_squared;
    }
    bool contains(Point position) const { return distance_squared(position) <= radius_squared; }
};

// One client's area of interest. It keeps the circle's radius from frame to frame.
class Interest {
public:
    // The circle is sized to hold about this many players. It may hold more for a few frames, while it
    // narrows.
    static constexpr std::int32_t usual_player_limit = 160;
    static constexpr std::int32_t overloaded_player_limit = 32;

    explicit Interest(game::ActorId viewer) : viewer_{viewer} {}

    // Moves the area to `centre`, resizes the circle, and fills `selection`, which must be empty, with the
    // index of each relevant actor of the latest frame. The viewer is left out. Players just outside the
    // circle are selected too, and Baselines keeps those that the client already has.
    void select(const SnapshotHistory& history, Point centre, std::int32_t player_limit,
                Selection& selection);

    // On a slow link, enemies are selected only within a circle of their own.
    void limit_enemies(std::int32_t radius_squared) { enemy_radius_squared_ = radius_squared; }

    const InterestArea& area() const { return area_; }
    // The area whose attacks and hits are sent. In a crowd it has half the circle's radius, or the shots
    // would leave no space for the players.
    InterestArea event_area() const {
        return {area_.centre, area_.narrowed() ? area_.radius_squared / 4 : InterestArea::max_radius_squared};
    }
    // How many other players are in the box, selected or not. In a crowd it may be up to a second old.
    std::int32_t players_in_box() const { return players_in_box_; }

private:
    struct PlayerCount {
        std::int32_t in_box = 0;
        std::int32_t in_circle = 0;
    };

    void select_players(const SnapshotHistory& history, std::int32_t player_limit, Selection& selection);
    PlayerCount scan_players(const SnapshotHistory& history, bool count_whole_box,
                             Selection& selection) const;
    void widen(std::int32_t in_circle, std::int32_t player_limit);
    void narrow(std::int32_t in_circle, std::int32_t player_limit);

    game::ActorId viewer_;
    InterestArea area_;
    std::int32_t players_in_box_ = 0;
    std::int32_t enemy_radius_squared_ = InterestArea::max_radius_squared;
};

}  // namespace shrapnel::server
