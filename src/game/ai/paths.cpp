#include "game/ai/paths.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace shrapnel::game {
namespace {

constexpr std::int32_t reach = 48;
constexpr std::int32_t side = 2 * reach + 1;
constexpr std::size_t cells = std::size_t{side} * side;

// A breadth-first search of the square of tiles around the start.
class Search {
public:
    Search(const Terrain& terrain, Point start, Point goal, std::size_t preferred)
        : start_{start}, nearest_{start} {
        const auto gap = [&](Point tile) { return std::abs(tile.x - goal.x) + std::abs(tile.y - goal.y); };
        std::array<std::uint16_t, cells> queue;
        std::size_t queued = 0;
        queue[queued++] = cell(start);
        entered_by_[cell(start)] = 1;
        for (std::size_t next = 0; next < queued && nearest_ != goal; ++next) {
            const Point tile = start + Point{queue[next] % side - reach, queue[next] / side - reach};
            if (gap(tile) < gap(nearest_)) nearest_ = tile;
            for (std::size_t turn = 0; turn < neighbours.size(); ++turn) {
                const std::size_t direction = (preferred + turn) % neighbours.size();
                const Point neighbour = tile + neighbours[direction];
                if (!inside(neighbour) || entered_by_[cell(neighbour)] != 0 || terrain.solid(neighbour))
                    continue;
                entered_by_[cell(neighbour)] = static_cast<std::uint8_t>(direction + 1);
                queue[queued++] = cell(neighbour);
            }
        }
    }

    Point nearest() const { return nearest_; }
    Point predecessor(Point tile) const { return tile - neighbours[entered_by_[cell(tile)] - 1]; }

private:
    bool inside(Point tile) const {
        return std::abs(tile.x - start_.x) <= reach && std::abs(tile.y - start_.y) <= reach;
    }

    std::uint16_t cell(Point tile) const {
        return static_cast<std::uint16_t>((tile.y - start_.y + reach) * side + tile.x - start_.x + reach);
    }

    Point start_;
    Point nearest_;
    // For each cell, 1 plus the index in `neighbours` of the step that reached it; 0 if it was not reached.
    std::array<std::uint8_t, cells> entered_by_{};
};

}  // namespace

// Casts a ray from each corner of the body. A body is narrower than a tile, so no wall fits between the rays.
bool can_walk(const Terrain& terrain, Vec2 from, Vec2 to, Fixed radius) {
    const Fixed in = radius - Fixed{1};
    return std::ranges::none_of(
        std::array<Vec2, 4>{{{in, in}, {in, -in}, {-in, in}, {-in, -in}}},
        [&](Vec2 corner) { return cast_ray(terrain, from + corner, to + corner).has_value(); });
}

Vec2 next_waypoint(const Terrain& terrain, Vec2 from, Vec2 goal, Fixed radius, std::size_t preferred) {
    constexpr Fixed look_ahead = Fixed::pixels(6 * tile_pixels);
    if (within(goal - from, look_ahead) && can_walk(terrain, from, goal, radius)) return goal;
    const Point start = tile_at(from);
    const Search search{terrain, start, tile_at(goal), preferred};
    // Walk the path backward and take the farthest tile that is in a straight line, which cuts the corners.
    for (Point tile = search.nearest(); tile != start; tile = search.predecessor(tile)) {
        const Vec2 position = Vec2::pixels(tile_centre(tile));
        if (within(position - from, look_ahead) && can_walk(terrain, from, position, radius)) return position;
    }
    return Vec2::pixels(tile_centre(start));
}

}  // namespace shrapnel::game
