#include "server/snapshot/interest.hpp"

namespace shrapnel::server {

void Interest::select(const SnapshotHistory& history, Point centre, std::int32_t player_limit,
                      Selection& selection) {
    area_.centre = centre;
    selection.set_size(history.positions().size());
    select_players(history, player_limit, selection);

    const InterestArea box{centre};
    const InterestArea enemy_area{centre, enemy_radius_squared_};
    const auto is_far_enemy = [&](std::size_t actor) {
        const protocol::ActorState& state = history.latest().actors[actor].state;
        return is_enemy(state.vitals.kind) && !enemy_area.contains(state.position);
    };
    history.other_grid().each(box.bounds(), [&](std::size_t item) {
        const std::size_t actor = history.player_count() + item;
        selection.add(actor, box.contains(history.positions()[actor]) &&
                                 !(enemy_area.narrowed() && is_far_enemy(actor)));
    });
}

// Selects roughly the nearest `player_limit`, without sorting anybody by distance. Sorting a crowd for each
// client would cost more than the rest of the frame. Instead the circle's radius is kept from the last frame
// and corrected by feedback: count the players inside, narrow it at once if there are too many, and widen it
// slowly if there is space to spare. The slow widening keeps players at the edge from flickering in and out.
//
// Usually this is one scan of the grid cells under the circle. The scan is repeated with the narrowed circle
// only if it found at least twice too many, as when the viewer has just spawned in a crowd.
void Interest::select_players(const SnapshotHistory& history, std::int32_t player_limit,
                              Selection& selection) {
    constexpr int max_scans = 4;
    // The count of the whole box tells `widen` when the crowd has gone, and is shown to the player. Making it
    // is most of the work in a crowd, so clients take turns. The circle may therefore stay narrow for this
    // many frames too long.
    constexpr std::int64_t frames_per_count = 16;
    const bool count_is_due =
        !area_.narrowed() || (history.latest().tick.frame() + index_of(viewer_)) % frames_per_count == 0;

    for (int scan = 1;; ++scan) {
        const bool count_whole_box = count_is_due && scan == 1;
        const PlayerCount found = scan_players(history, count_whole_box, selection);
        players_in_box_ = count_whole_box ? found.in_box : std::max(found.in_box, players_in_box_);
        if (found.in_circle <= player_limit) {
            widen(found.in_circle, player_limit);
            return;
        }
        narrow(found.in_circle, player_limit);
        if (scan == max_scans || found.in_circle < 2 * player_limit) return;
        selection.clear();
    }
}

// Selects the players in the circle and in a margin around it. With the margin, a player who walks along the
// edge is not dropped and sent afresh again and again.
Interest::PlayerCount Interest::scan_players(const SnapshotHistory& history, bool count_whole_box,
                                             Selection& selection) const {
    const Frame& frame = history.latest();
    const std::span<const Point> positions = history.positions();
    const std::size_t own = frame.find(viewer_) ? frame.slots[index_of(viewer_)] - 1 : positions.size();
    const InterestArea circle = area_;
    const InterestArea with_margin{circle.centre,
                                   std::min(circle.radius_squared * 5 / 4, InterestArea::max_radius_squared)};
    const Box bounds = count_whole_box ? InterestArea{circle.centre}.bounds() : with_margin.bounds();

    PlayerCount found;
    history.player_grid().each(bounds, [&](std::size_t player) {
        const std::int32_t distance = player == own ? INT32_MAX : circle.distance_squared(positions[player]);
        found.in_box += static_cast<int>(distance <= InterestArea::max_radius_squared);
        found.in_circle += static_cast<int>(distance <= circle.radius_squared);
        selection.add(player, distance <= with_margin.radius_squared);
    });
    return found;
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
