#include "game/ai/paths.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace shrapnel::game {
namespace {

constexpr std::int32_t reach = 48;
constexpr std::int32_t side = 2 * reach + 1;
constexpr std::size_t cells = std::size_t{side} * side;

// Breadth first, over the square of tiles around the start.
class Search {
public:
    Search(const Terrain& terrain, Point start, Point goal) : start_{start}, nearest_{start} {
        const auto gap = [&](Point tile) { return std::abs(tile.x - goal.x) + std::abs(tile.y - goal.y); };
        std::array<std::uint16_t, cells> queue;
        std::size_t queued = 0;
        queue[queued++] = cell(start);
        entered_by_[cell(start)] = 1;
        for (std::size_t next = 0; next < queued && nearest_ != goal; ++next) {
            const Point tile = start + Point{queue[next] % side - reach, queue[next] / side - reach};
            if (gap(tile) < gap(nearest_)) nearest_ = tile;
            for (std::size_t way = 0; way < neighbours.size(); ++way) {
                const Point onward = tile + neighbours[way];
                if (!inside(onward) || entered_by_[cell(onward)] != 0 || terrain.solid(onward)) continue;
                entered_by_[cell(onward)] = static_cast<std::uint8_t>(way + 1);
                queue[queued++] = cell(onward);
            }
        }
    }

    Point nearest() const { return nearest_; }
    Point before(Point tile) const { return tile - neighbours[entered_by_[cell(tile)] - 1]; }

private:
    bool inside(Point tile) const {
        return std::abs(tile.x - start_.x) <= reach && std::abs(tile.y - start_.y) <= reach;
    }

    std::uint16_t cell(Point tile) const {
        return static_cast<std::uint16_t>((tile.y - start_.y + reach) * side + tile.x - start_.x + reach);
    }

    Point start_;
    Point nearest_;
    std::array<std::uint8_t, cells> entered_by_{};
};

}  // namespace

// A body is narrower than a tile, so no wall fits between the lines that its corners take.
bool can_walk(const Terrain& terrain, Vec2 from, Vec2 to, Fixed radius) {
    const Fixed in = radius - Fixed{1};
    return std::ranges::none_of(
        std::array<Vec2, 4>{{{in, in}, {in, -in}, {-in, in}, {-in, -in}}},
        [&](Vec2 corner) { return cast_ray(terrain, from + corner, to + corner).has_value(); });
}

Vec2 next_waypoint(const Terrain& terrain, Vec2 from, Vec2 goal, Fixed radius) {
    constexpr Fixed look_ahead = Fixed::pixels(6 * tile_pixels);
    if (within(goal - from, look_ahead) && can_walk(terrain, from, goal, radius)) return goal;
    const Point start = tile_at(from);
    const Search search{terrain, start, tile_at(goal)};
    for (Point tile = search.nearest(); tile != start; tile = search.before(tile)) {
        const Vec2 place = Vec2::pixels(tile_centre(tile));
        if (within(place - from, look_ahead) && can_walk(terrain, from, place, radius)) return place;
    }
    return Vec2::pixels(tile_centre(start));
}

}  // namespace shrapnel::game
