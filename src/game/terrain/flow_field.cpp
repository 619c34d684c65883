#include "game/terrain/flow_field.hpp"

#include <algorithm>

namespace shrapnel::game {

void FlowField::update(const std::shared_ptr<const Map>& map, const FlowSources& sources) {
    constexpr std::size_t max_tiles = 16'384;
    if (map == map_ && sources == sources_) return;
    for (const Point tile : tiles_) steps_[map_->cell(tile)] = 0;
    map_ = map;
    sources_.reserve();
    sources_ = sources;
    tiles_.reserve(std::min(map->walls.size(), max_tiles + neighbours.size()));
    steps_.resize(map->walls.size());
    const Terrain terrain{*map, sources.cover, Cover::all};
    tiles_.clear();
    const auto reach = [&](Point tile, int count) {
        if (terrain.solid(tile) || steps_[map->cell(tile)] != 0) return;
        steps_[map->cell(tile)] = static_cast<std::uint16_t>(count);
        tiles_.push_back(tile);
    };
    for (const Point tile : sources.players) reach(tile, 1);
    for (std::size_t next = 0; next < tiles_.size() && tiles_.size() < max_tiles; ++next) {
        const Point tile = tiles_[next];
        for (const Point way : neighbours) reach(tile + way, steps_[map->cell(tile)] + 1);
    }
}

std::optional<int> FlowField::steps(Point tile) const {
    if (!map_ || !map_->contains(tile) || steps_[map_->cell(tile)] == 0) return std::nullopt;
    return steps_[map_->cell(tile)] - 1;
}

std::optional<Point> FlowField::downhill(Point tile) const {
    std::optional<Point> best;
    int fewest = steps(tile).value_or(INT32_MAX);
    for (std::size_t side = 0; side < neighbours.size(); ++side) {
        const Point way = neighbours[side];
        const Point beside = neighbours[(side + 1) % neighbours.size()];
        const bool open_corner = steps(tile + way) && steps(tile + beside);
        for (const Point next : {tile + way, open_corner ? tile + way + beside : tile}) {
            if (const auto count = steps(next); count && *count < fewest) {
                fewest = *count;
                best = next;
            }
        }
    }
    return best;
}

}  // namespace shrapnel::game
