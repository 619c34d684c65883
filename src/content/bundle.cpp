#include "content/bundle.hpp"

#include <sodium.h>
#include <zstd.h>

#include "content/limits.hpp"
#include "content/visuals/image_header.hpp"
#include "engine/state/stored.hpp"

namespace shrapnel::content {
namespace {

constexpr std::string_view magic = "SHRPMAP";
constexpr std::uint8_t format = 1;
constexpr std::size_t header_bytes = magic.size() + 1;

// The order of these lists is part of the format, so new values may only be appended.
constexpr std::array teams{game::Team::none, game::Team::red, game::Team::blue};
constexpr std::array kinds{game::Kind::barrel, game::Kind::crate,  game::Kind::door,  game::Kind::health,
                           game::Kind::ammo,   game::Kind::weapon, game::Kind::chest, game::Kind::exit};

void point_field(auto& stream, Point& point, std::int32_t min, std::int32_t max) {
    stream.number(point.x, min, max);
    stream.number(point.y, min, max);
}

void color_field(auto& stream, Color& color) {
    for (std::uint8_t* part : {&color.red, &color.green, &color.blue, &color.alpha})
        stream.number(*part, 0, UINT8_MAX);
}

// Codes a list whose entries are subtracted from a budget that it shares with other lists.
void list_within(auto& stream, auto& values, std::size_t& budget, const auto& fields) {
    stream.list(values, budget, fields);
    budget -= values.size();
}

void serialize(auto& stream, game::Map& map) {
    point_field(stream, map.size, 1, game::max_map_tiles);
    stream.text(map.walls, static_cast<std::size_t>(map.size.x) * map.size.y);
    const auto inside = [&](Point& point, std::int32_t unit, std::int32_t less) {
        stream.number(point.x, 0, map.size.x * unit - less);
        stream.number(point.y, 0, map.size.y * unit - less);
    };
    stream.list(map.spawns, max_spawns, [&](game::Spawn& spawn) {
        inside(spawn.position, game::tile_pixels, 1);
        stream.word(spawn.team, teams);
    });
    stream.list(map.map_objects, game::max_map_objects, [&](game::MapObject& object) {
        inside(object.tile, 1, 1);
        stream.word(object.kind, kinds);
        stream.word(object.weapon, game::arena_weapons);
    });
    // A flag is stored as a goal of no size. So the format is the same as before there were flags, and a
    // client of
    // protocol 2 can play a deathmatch on a map that has some.
    std::vector<game::Goal> goals = std::exchange(map.goals, {});
    for (const game::FlagStand& flag : std::exchange(map.flags, {}))
        goals.push_back({flag.position, flag.position, flag.team});
    stream.list(goals, max_goals, [&](game::Goal& goal) {
        inside(goal.low, game::tile_pixels, 0);
        inside(goal.high, game::tile_pixels, 0);
        stream.word(goal.team, teams);
    });
    for (const game::Goal& goal : goals) {
        if (goal.low == goal.high) {
            map.flags.push_back({goal.low, goal.team});
        } else {
            map.goals.push_back(goal);
        }
    }
}

void serialize(auto& stream, MapVisuals& visuals) {
    point_field(stream, visuals.tile_size, 1, max_tile_side);
    color_field(stream, visuals.background);
    stream.flags(visuals.from_the_right, visuals.from_below);
    std::size_t budget = max_bundle_bytes;
    stream.list(visuals.images, max_images, [&](Image& image) {
        stream.text(image.file, budget);
        budget -= image.file.size();
        stream.maybe(image.key, [&](Color& key) { color_field(stream, key); });
    });
    budget = max_frames;
    stream.list(visuals.tiles, max_tiles, [&](Tile& tile) {
        stream.maybe(tile.image,
                     [&](std::uint16_t& image) { stream.number(image, 0, std::ssize(visuals.images) - 1); });
        point_field(stream, tile.source.corner, 0, max_image_side);
        point_field(stream, tile.source.size, 0, max_image_side);
        point_field(stream, tile.size, 1, max_image_side);
        point_field(stream, tile.offset, -max_image_side, max_image_side);
        stream.list(tile.frames, std::min(budget, max_frames_of_a_tile), [&](Frame& frame) {
            stream.number(frame.tile, 0, std::ssize(visuals.tiles) - 1);
            stream.number(frame.ms, 0, INT32_MAX);
        });
        budget -= tile.frames.size();
    });
    budget = max_cells;
    std::size_t decal_budget = max_decals;
    const std::int64_t last_cell = 8 * std::ssize(visuals.tiles) + 7;
    stream.list(visuals.layers, max_layers, [&](Layer& layer) {
        point_field(stream, layer.area.corner, -2 * max_offset, 2 * max_offset);
        point_field(stream, layer.area.size, 0, game::max_map_tiles);
        list_within(stream, layer.cells, budget, [&](Cell& cell) { stream.number(cell.bits, 0, last_cell); });
        point_field(stream, layer.offset, -max_offset, max_offset);
        color_field(stream, layer.tint);
        list_within(stream, layer.decals, decal_budget, [&](Decal& decal) {
            stream.number(decal.cell.bits, 8, last_cell);
            point_field(stream, decal.target.corner, -max_offset, max_offset);
            point_field(stream, decal.target.size, 1, max_offset);
            stream.number(decal.degrees, -360, 360);
        });
    });
}

// Checks the constraints that the ranges of single fields cannot express.
Result<> check(const game::Map& map, const MapVisuals& visuals) {
    const auto area = [](Point size) { return static_cast<std::size_t>(size.x) * size.y; };
    if (map.walls.size() != area(map.size) || std::ranges::any_of(visuals.layers, [&](const Layer& layer) {
            return layer.cells.size() != area(layer.area.size);
        }))
        return fail("a layer has the wrong number of cells");
    std::int64_t pixels = 0;
    for (const Image& image : visuals.images) {
        const auto size = image_size(image.file);
        if (!size) return fail("one of its images is not an image");
        if (const auto counted = count_image(*size, pixels); !counted)
            return fail("an image is too large: {}", counted.error());
    }
    return {};
}

MapHash hash_of(ByteView fields) {
    MapHash hash{};
    crypto_generichash(hash.data(), hash.size(), fields.data(), fields.size(), nullptr, 0);
    return hash;
}

Result<Bytes> unpack(ByteView bundle) {
    if (bundle.size() > max_bundle_bytes)
        return fail("it is over the limit of {} MiB", max_bundle_bytes >> 20);
    if (bundle.size() < header_bytes || !std::ranges::equal(bundle.first(magic.size()), bytes_of(magic)))
        return fail("it is not a map");
    if (bundle[magic.size()] != format)
        return fail("it has format {}, and this version reads {}", bundle[magic.size()], format);
    const ByteView packed = bundle.subspan(header_bytes);
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR) return fail("it is damaged");
    if (size > max_unpacked_bytes)
        return fail("unpacked, it is over the limit of {} MiB", max_unpacked_bytes >> 20);
    Bytes fields(static_cast<std::size_t>(size));
    if (ZSTD_decompress(fields.data(), fields.size(), packed.data(), packed.size()) != size)
        return fail("it is damaged");
    return fields;
}

}  // namespace

Result<Level> make_level(std::string name, game::Map map, MapVisuals visuals) {
    Bytes fields;
    stored::Writer writer{fields};
    serialize(writer, map);
    serialize(writer, visuals);
    if (fields.size() > max_unpacked_bytes)
        return fail("the map with its images takes {} MiB unpacked, and the limit is {}",
                    (fields.size() >> 20) + 1, max_unpacked_bytes >> 20);

    Bytes bundle(header_bytes + std::min(ZSTD_compressBound(fields.size()), max_bundle_bytes - header_bytes));
    std::ranges::copy(magic, bundle.begin());
    bundle[magic.size()] = format;
    const std::size_t size =
        ZSTD_compress(&bundle[header_bytes], bundle.size() - header_bytes, fields.data(), fields.size(), 3);
    if (ZSTD_isError(size) != 0)
        return fail("the map with its images is over the limit of {} MiB for a bundle",
                    max_bundle_bytes >> 20);
    bundle.resize(header_bytes + size);
    bundle.shrink_to_fit();
    return Level{.name = std::move(name),
                 .map = std::make_shared<const game::Map>(std::move(map)),
                 .visuals = std::move(visuals),
                 .hash = hash_of(fields),
                 .bundle = std::move(bundle)};
}

Result<Level> read_bundle(std::string name, Bytes bundle) {
    const auto fields = unpack(bundle);
    if (!fields) return fail(fields);
    game::Map map;
    MapVisuals visuals;
    stored::Reader reader{*fields};
    serialize(reader, map);
    serialize(reader, visuals);
    if (!reader.ok() || reader.bytes_left() > 0) return fail("it is damaged, or over a limit");
    if (const auto checked = check(map, visuals); !checked) return fail(checked);
    // Adding the objects again rebuilds their index by tile, which is not stored.
    const std::vector<game::MapObject> objects = std::exchange(map.map_objects, {});
    for (const game::MapObject& object : objects) map.add(object);
    return Level{.name = std::move(name),
                 .map = std::make_shared<const game::Map>(std::move(map)),
                 .visuals = std::move(visuals),
                 .hash = hash_of(*fields),
                 .bundle = std::move(bundle),
                 .generated = std::ranges::count(objects, game::Kind::exit, &game::MapObject::kind) > 0};
}

}  // namespace shrapnel::content
