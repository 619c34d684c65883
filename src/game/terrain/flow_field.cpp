#include "game/terrain/flow_field.hpp"

namespace shrapnel::game {

void FlowField::spread(const Terrain& terrain, std::span<const Point> players) {
    constexpr std::size_t max_tiles = 16'384;
    const Map& map = terrain.map;
    steps_.resize(map.walls.size());
    for (const Point tile : tiles_) steps_[map.cell(tile)] = 0;
    tiles_.clear();
    const auto reach = [&](Point tile, int count) {
        if (terrain.solid(tile) || steps_[map.cell(tile)] != 0) return;
        steps_[map.cell(tile)] = static_cast<std::uint16_t>(count);
        tiles_.push_back(tile);
    };
    for (const Point tile : players) reach(tile, 1);
    for (std::size_t next = 0; next < tiles_.size() && tiles_.size() < max_tiles; ++next) {
        const Point tile = tiles_[next];
        for (const Point way : neighbours) reach(tile + way, steps_[map.cell(tile)] + 1);
    }
}

std::optional<int> FlowField::steps(const Map& map, Point tile) const {
    if (steps_.empty() || !map.contains(tile) || steps_[map.cell(tile)] == 0) return std::nullopt;
    return steps_[map.cell(tile)] - 1;
}

std::optional<Point> FlowField::downhill(const Map& map, Point tile) const {
    std::optional<Point> best;
    int fewest = steps(map, tile).value_or(INT32_MAX);
    for (std::size_t side = 0; side < neighbours.size(); ++side) {
        const Point way = neighbours[side];
        const Point beside = neighbours[(side + 1) % neighbours.size()];
        const bool open_corner = steps(map, tile + way) && steps(map, tile + beside);
        for (const Point next : {tile + way, open_corner ? tile + way + beside : tile}) {
            if (const auto count = steps(map, next); count && *count < fewest) {
                fewest = *count;
                best = next;
            }
        }
    }
    return best;
}

}  // namespace shrapnel::game
