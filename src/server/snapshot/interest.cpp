#include "server/snapshot/interest.hpp"

namespace shrapnel::server {
namespace {

std::int32_t count_within(const RelevantActors& actors, std::int32_t radius_squared) {
    std::int32_t count = 0;
    for (const std::uint32_t index : actors.indexes)
        count += static_cast<int>(actors.distances[index] <= radius_squared);
    return count;
}

}  // namespace

RelevantActors Interest::select(const Neighbourhood& nearby, Point centre, std::int32_t player_limit,
                                SelectionScratch& scratch) {
    constexpr std::int32_t whole_box = InterestArea::max_radius_squared;
    area_.centre = centre;
    const std::span<const Neighbourhood::Actor> actors = nearby.actors();
    const std::span<std::int32_t> distances = nearby.actor_places().measure(centre, scratch.distances);
    const auto own = std::ranges::lower_bound(actors, viewer_, {}, &Neighbourhood::Actor::id);
    if (own != actors.end() && own->id == viewer_) distances[own - actors.begin()] = InterestArea::outside;

    const auto in_box = filter_indexes(actors.size(), scratch.indexes, [distances](std::size_t index) {
        return distances[index] <= whole_box;
    });
    const std::span<const std::uint32_t> players{in_box.begin(),
                                                 std::ranges::lower_bound(in_box, nearby.player_count())};
    // With the margin, a player who walks along the edge is not dropped and sent afresh again and again.
    const std::int32_t with_margin = resize_circle({actors, distances, players}, player_limit) * 5 / 4;
    if (std::min(with_margin, enemy_radius_squared_) >= whole_box) return {actors, distances, in_box};

    const auto in_circles = [&](std::size_t index) {
        const std::int32_t unless_player = actors[index].is_enemy ? enemy_radius_squared_ : whole_box;
        return distances[index] <=
               std::min(index < nearby.player_count() ? with_margin : unless_player, whole_box);
    };
    return {actors, distances, filter_indexes(actors.size(), scratch.indexes, in_circles)};
}

// Makes the circle hold roughly the nearest `player_limit`, without sorting anybody by distance. Sorting a
// crowd for each client would cost more than the rest of the frame. Instead the radius is kept from the last
// frame and corrected by feedback: count the players inside, narrow it at once if there are too many, and
// widen it slowly if there is space to spare. The slow widening keeps players at the edge from flickering in
// and out.
//
// The count is repeated with the narrowed circle only if it found at least twice too many, as when the viewer
// has just spawned in a crowd. Returns the squared radius that the last count was made with.
std::int32_t Interest::resize_circle(const RelevantActors& players_in_box, std::int32_t player_limit) {
    constexpr int max_counts = 4;
    players_in_box_ = static_cast<std::int32_t>(players_in_box.indexes.size());
    for (int counts = 1;; ++counts) {
        const std::int32_t radius_squared = area_.radius_squared;
        const std::int32_t in_circle =
            area_.narrowed() ? count_within(players_in_box, radius_squared) : players_in_box_;
        if (in_circle <= player_limit) {
            widen(in_circle, player_limit);
            return radius_squared;
        }
        narrow(in_circle, player_limit);
        if (counts == max_counts || in_circle < 2 * player_limit) return radius_squared;
    }
}

// While the circle is less than three quarters full, its area grows by a sixteenth in each frame.
void Interest::widen(std::int32_t in_circle, std::int32_t player_limit) {
    constexpr std::int32_t min_growth = 16;  // Lets a circle grow that has shrunk to nothing.
    std::int32_t& radius_squared = area_.radius_squared;
    if (players_in_box_ <= player_limit) {
        radius_squared = InterestArea::max_radius_squared;
    } else if (in_circle < player_limit * 3 / 4) {
        radius_squared =
            std::min(radius_squared + radius_squared / 16 + min_growth, InterestArea::max_radius_squared);
    }
}

// If players are spread evenly, their number is proportional to the circle's area. This aims for seven
// eighths of the limit, so that the next few arrivals do not narrow it again. A circle that still reaches
// beyond the box loses fewer players than that, so the first narrowing takes a few frames.
void Interest::narrow(std::int32_t in_circle, std::int32_t player_limit) {
    area_.radius_squared =
        static_cast<std::int32_t>(std::int64_t{area_.radius_squared} * player_limit * 7 / 8 / in_circle);
}

}  // namespace shrapnel::server
