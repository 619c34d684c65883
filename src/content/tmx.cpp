#include "content/tmx.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "engine/bytes.hpp"
#include "engine/text.hpp"

namespace shrapnel::content {
namespace {

constexpr std::size_t max_file_bytes = 32 << 20;

std::string beside(const std::string& path, const std::string& relative) {
    return relative.starts_with('/') ? relative : path.substr(0, path.rfind('/') + 1) + relative;
}

bool is_named(const pugi::xml_node& node, const char* attribute, std::string_view name) {
    return lower_ascii(node.attribute(attribute).value()) == name;
}

Result<> parse_xml(const Files& files, const std::string& path, pugi::xml_document& document) {
    const auto bytes = files.read(path, max_file_bytes);
    if (!bytes) return fail(bytes);
    const auto parsed = document.load_buffer(bytes->data(), bytes->size());
    if (parsed) return {};
    const auto line = 1 + std::ranges::count(bytes->substr(0, static_cast<std::size_t>(parsed.offset)), '\n');
    return fail("{}:{}: broken XML: {}", path, line, parsed.description());
}

Result<Point> read_size(const pugi::xml_node& root) {
    if (!root) return fail("this is not a Tiled map");
    if (!is_named(root, "orientation", "orthogonal")) return fail("the map must be orthogonal");
    if (root.attribute("infinite").as_bool()) return fail("the map must not be infinite");
    if (root.attribute("tilewidth").as_int() != game::tile_pixels ||
        root.attribute("tileheight").as_int() != game::tile_pixels) {
        return fail("tiles must be {0}x{0} pixels", game::tile_pixels);
    }
    if (root.child("group")) return fail("layers must not be in groups");
    const Point size{root.attribute("width").as_int(), root.attribute("height").as_int()};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > game::max_map_tiles) {
        return fail("each side of the map must have 1 to {} tiles", game::max_map_tiles);
    }
    return size;
}

Result<Tileset> read_tileset(const Files& files, std::string path, pugi::xml_node node) {
    Tileset tileset{node.attribute("firstgid").as_uint()};
    pugi::xml_document external;
    if (const auto source = node.attribute("source")) {
        path = beside(path, source.value());
        if (const auto parsed = parse_xml(files, path, external); !parsed) return fail(parsed);
        node = external.child("tileset");
    }
    const auto image = node.child("image").attribute("source");
    tileset.count = node.attribute("tilecount").as_uint();
    tileset.columns = node.attribute("columns").as_int();
    if (!image || tileset.columns < 1 || node.attribute("margin").as_int() != 0 ||
        node.attribute("spacing").as_int() != 0 ||
        node.attribute("tilewidth").as_int() != game::tile_pixels ||
        node.attribute("tileheight").as_int() != game::tile_pixels) {
        return fail("the tileset \"{}\" must be one image of 32x32 tiles with no margin or spacing",
                    node.attribute("name").value());
    }
    tileset.image = beside(path, image.value());
    return tileset;
}

Result<std::vector<std::uint32_t>> read_cells(const pugi::xml_node& layer, const Level& level, Point size) {
    const auto data = layer.child("data");
    if (!is_named(data, "encoding", "csv"))
        return fail("its tile layer format must be CSV (Map > Map Properties)");
    std::vector<std::uint32_t> cells;
    for (const std::string_view word : split(data.child_value(), ',')) {
        const std::int64_t tile = parse_integer(trim(word)).value_or(-1);
        const auto known =
            tile > 0 && tile <= UINT32_MAX && level.tileset_of(static_cast<std::uint32_t>(tile));
        if (tile != 0 && !known) {
            return fail("the tile in column {}, row {} is flipped or in no tileset",
                        std::ssize(cells) % size.x, std::ssize(cells) / size.x);
        }
        cells.push_back(static_cast<std::uint32_t>(tile));
    }
    if (std::ssize(cells) != std::int64_t{size.x} * size.y) {
        return fail("it has {} cells, not {} x {}", cells.size(), size.x, size.y);
    }
    return cells;
}

Result<> read_layers(const pugi::xml_node& root, Level& level, game::Map& map) {
    map.walls.resize(static_cast<std::size_t>(map.size.x) * map.size.y);
    for (const auto& layer : root.children("layer")) {
        auto cells = read_cells(layer, level, map.size);
        if (!cells) return fail("layer \"{}\": {}", layer.attribute("name").value(), cells.error());
        if (is_named(layer, "name", "walls")) {
            for (std::size_t at = 0; at < cells->size(); ++at) {
                if ((*cells)[at] != 0) map.walls[at] = 1;
            }
        }
        if (layer.attribute("visible").as_bool(true)) level.layers.push_back(std::move(*cells));
    }
    return {};
}

// The index of `word` among `names`, or their count.
std::size_t index_among(std::span<const char* const> names, std::string_view word) {
    return static_cast<std::size_t>(std::ranges::find(names, word) - names.begin());
}

Result<> read_goal(const pugi::xml_node& object, const std::string& name, game::Map& map) {
    const auto pixels = [&](const char* across, const char* down) {
        return Point{std::clamp(object.attribute(across).as_int(), -1, game::max_map_pixels),
                     std::clamp(object.attribute(down).as_int(), -1, game::max_map_pixels)};
    };
    const Point low = pixels("x", "y");
    const Point size = pixels("width", "height");
    const int id = object.attribute("id").as_int();
    if (name != "red" && name != "blue")
        return fail("goal {} must be named red or blue, for who defends it", id);
    if (std::min(size.x, size.y) < game::tile_pixels || !map.contains(game::tile_at(Vec2::pixels(low))) ||
        !map.contains(game::tile_at(Vec2::pixels(low + size - Point{1, 1})))) {
        return fail("goal {} must be a rectangle inside the map, at least a tile each way", id);
    }
    map.goals.push_back({low, low + size, name == "red" ? game::Team::red : game::Team::blue});
    return {};
}

// Everything else is put in the middle of its tile, where a body of any allowed size fits.
Result<> read_object(const pugi::xml_node& object, game::Map& map) {
    const std::string type =
        lower_ascii(object.attribute("type").as_string(object.attribute("class").value()));
    const std::string name = lower_ascii(object.attribute("name").value());
    if (type == "goal") return read_goal(object, name, map);
    const std::size_t kind = index_among(game::kind_names, type);
    const bool is_thing = kind >= game::index_of(game::Kind::barrel) && kind < game::kind_names.size();
    if (type != "spawn" && !is_thing) return {};

    const auto pixel = [&](const char* axis) {
        return std::clamp(object.attribute(axis).as_int(), -1, game::max_map_pixels);
    };
    const Point tile = game::tile_at(Vec2::pixels({pixel("x"), pixel("y")}));
    const auto refuse = [&](std::string_view why) {
        return fail("{} {} {}", type, object.attribute("id").as_int(), why);
    };
    if (map.solid(tile)) return refuse("is in a wall");
    if (!is_thing) {
        const bool sided = name == "red" || name == "blue";
        map.spawns.push_back({game::tile_centre(tile),
                              static_cast<game::Team>(sided ? index_among(game::team_names, name) : 0)});
        return {};
    }
    if (map.thing_at(tile)) return refuse("shares its tile with another thing");
    if (map.things.size() == game::max_things)
        return refuse(fmt::format("is one more than the {} things allowed", game::max_things));
    const std::size_t weapon = type == "weapon" ? index_among(game::weapon_names, name) : 0;
    if (weapon >= game::carried_weapons)
        return refuse("must be named pistol, smg, shotgun, rail, launcher or blade");
    map.add({tile, static_cast<game::Kind>(kind), static_cast<game::Weapon>(weapon)});
    return {};
}

Result<> read_objects(const pugi::xml_node& root, game::Map& map) {
    for (const auto& group : root.children("objectgroup")) {
        for (const auto& object : group.children("object")) {
            if (auto read = read_object(object, map); !read) return read;
        }
    }
    if (map.spawns.empty()) return fail("the map has no objects of type \"spawn\"");
    for (const game::Spawn& spawn : map.spawns) {
        const Point tile = game::tile_at(Vec2::pixels(spawn.position));
        if (const auto thing = map.thing_at(tile); thing && is_prop(map.things[*thing].kind)) {
            return fail("the spawn in column {}, row {} is inside a prop", tile.x, tile.y);
        }
    }
    return {};
}

Result<Level> read_level(const Files& files, const std::string& path, const pugi::xml_node& root) {
    const auto size = read_size(root);
    if (!size) return fail(size);
    Level level;
    for (const auto& node : root.children("tileset")) {
        const auto tileset = read_tileset(files, path, node);
        if (!tileset) return fail(tileset);
        level.tilesets.push_back(*tileset);
    }
    game::Map map{*size, {}, {}};
    const auto read = read_layers(root, level, map).and_then([&] { return read_objects(root, map); });
    if (!read) return fail(read);

    const std::string_view color = root.attribute("backgroundcolor").value();
    if (std::array<std::uint8_t, 3> rgb{}; color.size() == 7 && from_hex(color.substr(1), rgb)) {
        level.background = {rgb[0], rgb[1], rgb[2]};
    }
    const std::string file = path.substr(path.rfind('/') + 1);
    level.name = file.substr(0, file.rfind('.'));
    level.hash = hash_of(map);
    level.map = std::make_shared<const game::Map>(std::move(map));
    return level;
}

}  // namespace

Result<Level> load_tmx(const Files& files, const std::string& path) {
    pugi::xml_document document;
    if (const auto parsed = parse_xml(files, path, document); !parsed) return fail(parsed);
    return read_level(files, path, document.child("map")).map_error([&](const std::string& why) {
        return fmt::format("{}: {}", path, why);
    });
}

}  // namespace shrapnel::content
