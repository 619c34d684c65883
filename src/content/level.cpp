#include "content/level.hpp"

#include <sodium.h>

#include "engine/bytes.hpp"

namespace shrapnel::content {

const Tileset* Level::tileset_of(std::uint32_t tile) const {
    for (const Tileset& tileset : tilesets) {
        if (tile >= tileset.first_tile && tile - tileset.first_tile < tileset.count) return &tileset;
    }
    return nullptr;
}

MapHash hash_of(const game::Map& map) {
    Bytes fields;
    const auto add = [&](Point point) {
        for (const std::int32_t value : {point.x, point.y}) {
            fields.push_back(static_cast<std::uint8_t>(value >> 8));
            fields.push_back(static_cast<std::uint8_t>(value));
        }
    };
    add(map.size);
    append(fields, map.walls);
    for (const game::Spawn& spawn : map.spawns) {
        add(spawn.position);
        fields.push_back(static_cast<std::uint8_t>(spawn.team));
    }
    for (const game::Thing& thing : map.things) {
        add(thing.tile);
        add({static_cast<std::int32_t>(thing.kind), static_cast<std::int32_t>(thing.weapon)});
    }

    for (const game::Goal& goal : map.goals) {
        add(goal.low);
        add(goal.high);
        fields.push_back(static_cast<std::uint8_t>(goal.team));
    }
    MapHash hash{};
    crypto_generichash(hash.data(), hash.size(), fields.data(), fields.size(), nullptr, 0);
    return hash;
}

}  // namespace shrapnel::content
