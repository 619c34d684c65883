#include "client/demo/header.hpp"

#include "client/demo/words.hpp"
#include "engine/text.hpp"
#include "protocol/demo/stream.hpp"

namespace shrapnel::client::demo {
namespace {

constexpr std::size_t max_image_bytes = 16 << 20;
constexpr std::size_t max_cells = std::size_t{game::max_map_tiles} * game::max_map_tiles;

// By name, so that keys may come and go.
using Numbers = std::vector<std::pair<std::string, std::int32_t>>;

template <typename Visit>
void each_number(game::Tuning& tuning, const Visit& visit) {
    tuning.sections([&](const char* section, auto& fields) {
        auto field = [&](const char* key, std::int32_t& value, std::int32_t min, std::int32_t max,
                         auto... /*need*/) { visit(fmt::format("{}.{}", section, key), value, min, max); };
        fields.fields(field);
    });
}

struct Fields {
    protocol::MatchInfo match;
    Numbers tuning;
    content::Level level;
    game::Map map;

    void serialize(auto& stream) {
        stream.text(match.server_name, protocol::max_title_bytes);
        stream.text(match.map_name, protocol::max_title_bytes);
        stream.word(match.mode, modes);
        stream.flags(match.friendly_fire);
        stream.list(tuning, 4096, [&](auto& entry) {
            stream.text(entry.first, 100);
            stream.number(entry.second, INT32_MIN, INT32_MAX);
        });
        serialize_map(stream);
        for (std::uint8_t* part : {&level.background.red, &level.background.green, &level.background.blue})
            stream.number(*part, 0, UINT8_MAX);
        stream.list(level.tilesets, 256, [&](content::Tileset& tileset) {
            stream.number(tileset.first_tile, 0, UINT32_MAX);
            stream.number(tileset.count, 0, 1 << 20);
            stream.number(tileset.columns, 1, 1 << 20);
            stream.text(tileset.bytes, max_image_bytes);
        });
        stream.list(level.layers, 256, [&](std::vector<std::uint32_t>& layer) {
            stream.list(layer, max_cells, [&](std::uint32_t& tile) { stream.number(tile, 0, UINT32_MAX); });
        });
    }

    void serialize_map(auto& stream) {
        const auto point = [&](Point& place, std::int32_t min, std::int32_t max) {
            stream.number(place.x, min, max);
            stream.number(place.y, min, max);
        };
        point(map.size, 1, game::max_map_tiles);
        stream.text(map.walls, max_cells);
        stream.list(map.spawns, max_cells, [&](game::Spawn& spawn) {
            point(spawn.position, 0, game::max_map_pixels);
            stream.word(spawn.team, teams);
        });
        stream.list(map.things, game::max_things, [&](game::Thing& thing) {
            point(thing.tile, 0, game::max_map_tiles);
            stream.word(thing.kind, kinds);
            stream.word(thing.weapon, weapons);
        });
        stream.list(map.goals, 16, [&](game::Goal& goal) {
            point(goal.low, 0, game::max_map_pixels);
            point(goal.high, 0, game::max_map_pixels);
            stream.word(goal.team, teams);
        });
    }

    bool fit_together() const {
        const std::size_t cells = static_cast<std::size_t>(map.size.x) * map.size.y;
        return map.walls.size() == cells &&
               std::ranges::all_of(level.layers, [&](const auto& layer) { return layer.size() == cells; }) &&
               std::ranges::all_of(map.things,
                                   [&](const game::Thing& thing) { return map.contains(thing.tile); });
    }
};

}  // namespace

Bytes encode_header(const Header& header, const Files& files) {
    Fields fields{header.match, {}, *header.level, *header.level->map};
    each_number(fields.match.tuning, [&](const std::string& name, std::int32_t value, std::int32_t,
                                         std::int32_t) { fields.tuning.emplace_back(name, value); });
    std::size_t room = 2 * max_image_bytes;
    for (content::Tileset& tileset : fields.level.tilesets) {
        if (tileset.bytes.empty())
            tileset.bytes = files.read(tileset.image, std::min(room, max_image_bytes)).value_or("");
        room -= std::min(room, tileset.bytes.size());
    }
    Bytes bytes;
    protocol::demo::Writer writer{bytes};
    fields.serialize(writer);
    return bytes;
}

Result<Header> decode_header(ByteView bytes) {
    Fields fields;
    protocol::demo::Reader reader{bytes};
    fields.serialize(reader);
    if (!reader.ok() || !fields.fit_together()) return fail("the demo is damaged: its map cannot be read");

    each_number(fields.match.tuning,
                [&](const std::string& name, std::int32_t& value, std::int32_t min, std::int32_t max) {
                    const auto entry = std::ranges::find(fields.tuning, name, &Numbers::value_type::first);
                    value = entry == fields.tuning.end() ? min : std::clamp(entry->second, min, max);
                });
    for (std::string* title : {&fields.match.server_name, &fields.match.map_name})
        *title = clean_line(*title, protocol::max_title_characters, protocol::max_title_bytes);
    for (const game::Thing& thing : std::exchange(fields.map.things, {})) fields.map.add(thing);
    for (content::Tileset& tileset : fields.level.tilesets)
        tileset.image = "that was missing when the demo was recorded";
    fields.level.name = fields.match.map_name;
    fields.level.hash = fields.match.map_hash = content::hash_of(fields.map);
    fields.level.map = std::make_shared<const game::Map>(std::move(fields.map));
    return Header{fields.match, std::make_shared<const content::Level>(std::move(fields.level))};
}

}  // namespace shrapnel::client::demo
