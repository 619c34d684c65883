#include "game/ball/pitch.hpp"

#include <algorithm>

namespace shrapnel::game::ball {
namespace {

// Returns a team's spawns, ordered by distance from the line between the goals, then from the centre.
std::vector<Vec2> kick_off_positions(const Pitch& pitch, Team team) {
    std::vector<Vec2> positions;
    for (const Spawn& spawn : pitch.map->spawns) {
        if (spawn.team == team) positions.push_back(Vec2::pixels(spawn.position));
    }
    const Vec2 axis = pitch.goals[1].middle() - pitch.goals[0].middle();
    std::ranges::stable_sort(positions, {}, [&](Vec2 position) {
        const Vec2 offset = position - pitch.centre;
        return std::pair{std::abs(cross(axis, offset)), dot(offset, offset)};
    });
    return positions;
}

}  // namespace

std::vector<Vec2> posts_of(const Map& map) {
    std::vector<Vec2> posts;
    for (std::size_t index = 0; index < 2 && map.goals.size() == 2; ++index) {
        const Goal& goal = map.goals[index];
        const Vec2 other = map.goals[1 - index].middle();
        std::array corners{Vec2::pixels(goal.low), Vec2::pixels({goal.high.x, goal.low.y}),
                           Vec2::pixels({goal.low.x, goal.high.y}), Vec2::pixels(goal.high)};
        std::ranges::stable_sort(corners, {},
                                 [&](Vec2 corner) { return dot(corner - other, corner - other); });
        posts.insert(posts.end(), corners.begin(), corners.begin() + 2);
    }
    return posts;
}

Point corner_at(const Map& map, Point tile) {
    const auto toward = [&](Point direction) {
        return (map.solid(tile + direction) ? 1 : 0) - (map.solid(tile - direction) ? 1 : 0);
    };
    const Point direction{toward({1, 0}), toward({0, 1})};
    const Point centre = tile_centre(tile);
    const auto contains_tile = [&](const Goal& goal) {
        return centre.x >= goal.low.x && centre.y >= goal.low.y && centre.x <= goal.high.x &&
               centre.y <= goal.high.y;
    };
    return direction.x == 0 || direction.y == 0 || map.solid(tile) ||
                   std::ranges::any_of(map.goals, contains_tile)
               ? Point{}
               : direction;
}

Result<Pitch> Pitch::of(std::shared_ptr<const Map> map, const BallTuning& tuning) {
    Pitch pitch{std::move(map), tuning};
    const std::vector<Goal>& goals = pitch.map->goals;
    for (std::size_t side = 0; side < 2; ++side) {
        if (std::ranges::count(goals, team_of(side), &Goal::team) != 1)
            return fail(R"(ball needs one rectangle of type "goal" named "red", and one named "blue")");
        pitch.goals[side] = *std::ranges::find(goals, team_of(side), &Goal::team);
    }
    std::ranges::copy(posts_of(*pitch.map), pitch.posts.begin());
    pitch.centre = (pitch.goals[0].middle() + pitch.goals[1].middle()).scaled(1, 2);
    if (blocked({*pitch.map}, pitch.centre, Fixed::pixels(tuning.ball_radius)))
        return fail("ball needs open ground halfway between the goals");
    for (std::size_t side = 0; side < 2; ++side) {
        const auto starts = kick_off_positions(pitch, team_of(side));
        if (starts.size() < 2) return fail(R"(ball needs two spawns named "red" and two named "blue")");
        pitch.kick_off[side] = starts[0];
        pitch.kick_off[side + 2] = starts[1];
    }
    for (Point tile; tile.y < pitch.map->size.y; ++tile.y) {
        for (tile.x = 0; tile.x < pitch.map->size.x; ++tile.x)
            pitch.rounded.push_back(corner_at(*pitch.map, tile) != Point{});
    }
    return pitch;
}

}  // namespace shrapnel::game::ball
