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

#include "server/snapshot/neighbourhood.hpp"

namespace shrapnel::server {

// Reused between clients, to avoid allocating.
struct SelectionScratch {
    std::vector<std::int32_t> distances;
    std::vector<std::int32_t> earlier_distances;
    std::vector<std::uint32_t> indexes = std::vector<std::uint32_t>(Neighbourhood::usual_max_size);
};

// The actors that Interest has found for a viewer.
struct RelevantActors {
    std::span<const Neighbourhood::Actor> nearby;
    std::span<const std::int32_t> distances;  // Of each in `nearby`, squared.
    std::span<const std::uint32_t> indexes;   // Which of them are relevant, in ascending order.
};

// One client's area of interest. It keeps the circle's radius from frame to frame.
class Interest {
public:
    // The circle is sized to hold about this many players. It may hold more for a few frames, while it
    // narrows.
    static constexpr std::int32_t usual_player_limit = 160;
    static constexpr std::int32_t overloaded_player_limit = 32;

    explicit Interest(game::ActorId viewer) : viewer_{viewer} {}

    // Moves the area to `centre`, resizes the circle, and selects the relevant actors. The viewer is left
    // out. Players just outside the circle are selected too, and Baselines keeps those that the client
    // already has.
    RelevantActors select(const Neighbourhood& nearby, Point centre, std::int32_t player_limit,
                          SelectionScratch& scratch);

    // On a slow link, enemies are selected only within a circle of their own.
    void limit_enemies(std::int32_t radius_squared) { enemy_radius_squared_ = radius_squared; }

    const InterestArea& area() const { return area_; }
    // The area whose attacks and hits are sent. In a crowd it has half the circle's radius, or the shots
    // would leave no space for the players.
    InterestArea event_area() const {
        return {area_.centre, area_.narrowed() ? area_.radius_squared / 4 : InterestArea::max_radius_squared};
    }
    // How many other players are in the box, selected or not.
    std::int32_t players_in_box() const { return players_in_box_; }

private:
    std::int32_t resize_circle(const RelevantActors& players_in_box, std::int32_t player_limit);
    void widen(std::int32_t in_circle, std::int32_t player_limit);
    void narrow(std::int32_t in_circle, std::int32_t player_limit);

    game::ActorId viewer_;
    InterestArea area_;
    std::int32_t players_in_box_ = 0;
    std::int32_t enemy_radius_squared_ = InterestArea::max_radius_squared;
};

}  // namespace shrapnel::server
