#include "content/tiled/markers.hpp"

#include <algorithm>
#include <cmath>

#include "content/limits.hpp"
#include "content/tiled/layers.hpp"
#include "engine/text.hpp"

namespace shrapnel::content::tiled {
namespace {

using Role = Marker::Role;

constexpr std::array spawn_keywords{"spawn", "spawnpoint", "playerspawn", "playerstart", "start", "player"};

// The names of the props and pickups that a map can have.
constexpr auto object_keywords = std::span{game::kind_names}.subspan(
    index_of(game::Kind::barrel), index_of(game::Kind::weapon) - index_of(game::Kind::barrel) + 1);

std::optional<game::Weapon> weapon_named(std::string_view word) {
    for (const game::Weapon weapon : game::arena_weapons) {
        if (row_of(weapon).name == (word == "railgun" ? "rail" : word)) return weapon;
    }
    return std::nullopt;
}

std::string list_arena_weapons() {
    std::vector<std::string> names(game::arena_weapons.size());
    std::ranges::transform(game::arena_weapons, names.begin(),
                           [](auto weapon) { return row_of(weapon).name; });
    return join(std::span{names}.first(names.size() - 1), ", ") + " or " + names.back();
}

// Removes "red" or "blue" from either end of `word`, and returns that team.
game::Team take_team(std::string_view& word) {
    for (const game::Team team : {game::Team::red, game::Team::blue}) {
        const std::string_view name = game::team_names[index_of(team)];
        if (word.starts_with(name)) {
            word.remove_prefix(name.size());
            return team;
        }
        if (word.ends_with(name)) {
            word.remove_suffix(name.size());
            return team;
        }
    }
    return game::Team::none;
}

std::optional<Marker> parse_marker(std::string_view word) {
    const game::Team team = take_team(word);
    if (word.ends_with('s')) word.remove_suffix(1);
    if (std::ranges::find(spawn_keywords, word) != spawn_keywords.end()) return Marker{Role::spawn, team};
    if (word == "goal") return Marker{Role::goal, team};
    if (word == "flag") return Marker{Role::flag, team};
    if (const auto weapon = weapon_named(word))
        return Marker{Role::map_object, team, game::Kind::weapon, weapon};
    const auto kind = std::ranges::find(object_keywords, word);
    if (kind == object_keywords.end()) return std::nullopt;
    return Marker{Role::map_object, team,
                  static_cast<game::Kind>(index_of(game::Kind::barrel) + (kind - object_keywords.begin()))};
}

// Reads "red", "blue team" or "red spawn".
game::Team team_named(std::string_view word) {
    const game::Team team = take_team(word);
    return word.empty() || word == "team" || parse_marker(word) ? team : game::Team::none;
}

Point floored(Vec2f point) {
    const auto to_integer = [](float value) {
        return static_cast<std::int32_t>(std::clamp(std::floor(value), -1e8F, 1e8F));
    };
    return {to_integer(point.x), to_integer(point.y)};
}

// Each `add` function returns null on success, or the reason why the marker cannot be placed.
const char* add_goal(game::Map& map, const Marker& marker, Point origin) {
    const auto pixel = [&](float side) {
        return floored((marker.middle + marker.size * side - Vec2f::of(origin)) * game::tile_pixels +
                       Vec2f{0.5F, 0.5F});
    };
    const game::Goal goal{pixel(-0.5F), pixel(0.5F), marker.team};
    const Point size = goal.high - goal.low;
    if (marker.team == game::Team::none) return "must be named red or blue, for who defends it";
    if (std::min(size.x, size.y) < game::tile_pixels || std::min(goal.low.x, goal.low.y) < 0 ||
        goal.high.x > map.size.x * game::tile_pixels || goal.high.y > map.size.y * game::tile_pixels)
        return "must be a rectangle inside the map, at least a tile each way";
    if (map.goals.size() + map.flags.size() == max_goals) return "is one too many";
    map.goals.push_back(goal);
    return nullptr;
}

const char* add_map_object(game::Map& map, const Marker& marker, Point tile) {
    if (map.map_object_at(tile)) return "shares its tile with another thing";
    if (map.map_objects.size() == game::max_map_objects) return "is past the limit of 1024 things";
    const std::optional<game::Weapon> weapon =
        marker.kind == game::Kind::weapon ? marker.weapon : game::Weapon{};
    static const std::string unknown_weapon = "must be named " + list_arena_weapons();
    if (!weapon) return unknown_weapon.c_str();
    map.add({tile, marker.kind, *weapon});
    return nullptr;
}

const char* add_spawn(game::Map& map, const Marker& marker, Point tile) {
    if (const auto map_object = map.map_object_at(tile);
        map_object && is_prop(map.map_objects[*map_object].kind))
        return "is inside a prop";
    if (map.spawns.size() == max_spawns) return "is one too many";
    map.spawns.push_back({game::tile_centre(tile), marker.team});
    return nullptr;
}

const char* add_flag(game::Map& map, const Marker& marker, Point tile) {
    if (marker.team == game::Team::none) return "must be named red or blue, for whose it is";
    if (map.map_object_at(tile)) return "shares its tile with another thing";
    if (std::ranges::count(map.flags, marker.team, &game::FlagStand::team) > 0 ||
        map.goals.size() + map.flags.size() == max_goals)
        return "is one too many";
    map.flags.push_back({game::tile_centre(tile), marker.team});
    return nullptr;
}

// Everything except goals is snapped to the centre of its tile, where a body of any allowed size fits.
const char* add(game::Map& map, const Marker& marker, Point origin) {
    if (marker.role == Role::goal) return add_goal(map, marker, origin);
    const Point tile = floored(marker.middle) - origin;
    if (!map.contains(tile)) return "is outside the map";
    if (map.solid(tile)) return "is in a wall";
    if (marker.role == Role::flag) return add_flag(map, marker, tile);
    return marker.role == Role::spawn ? add_spawn(map, marker, tile) : add_map_object(map, marker, tile);
}

}  // namespace

std::vector<std::string> marker_keywords() {
    std::vector<std::string> words{spawn_keywords.begin(), spawn_keywords.end()};
    words.insert(words.end(), object_keywords.begin(), object_keywords.end());
    for (const game::Weapon weapon : game::arena_weapons) words.emplace_back(row_of(weapon).name);
    words.insert(words.end(), {"railgun", "goal", "flag"});
    return words;
}

std::string_view without_team(std::string_view word) {
    take_team(word);
    return word;
}

std::optional<Marker> marker_of(const Object& object, const TileInfo& tile, const std::string& layer) {
    auto marker = parse_marker(object.type.empty() ? object.name : object.type);
    const bool is_wall = object.solid.value_or(means_walls(object.name));
    if (!marker && object.type.empty() && !is_wall) marker = parse_marker(layer);
    if (!marker) return std::nullopt;
    if (const game::Team team = team_named(object.name); team != game::Team::none) marker->team = team;
    const std::string team =
        object.team.value_or(marker->team == game::Team::none ? tile.team.value_or("") : "");
    if (team_named(team) != game::Team::none) {
        marker->team = team_named(team);
    } else if (team != "none") {
        marker->unknown_team = team;
    }
    // Something that is merely named "flag" is scenery, and may be a wall.
    if (marker->role == Role::flag && marker->team == game::Team::none && object.type.empty())
        return std::nullopt;
    if (!marker->weapon) {
        const std::string weapon =
            object.weapon.value_or(weapon_named(object.name) ? "" : tile.weapon.value_or(""));
        marker->weapon = weapon_named(weapon.empty() ? object.name : weapon);
    }
    return marker;
}

std::vector<Element> place_markers(game::Map& map, std::span<const Marker> markers, Point origin,
                                   SourceFiles& sources) {
    std::vector<Element> spawns;
    for (const auto& [role, role_name] : {std::pair{Role::map_object, ""},
                                          {Role::spawn, "spawn"},
                                          {Role::goal, "goal"},
                                          {Role::flag, "flag"}}) {
        for (const Marker& marker : markers) {
            if (marker.role != role) continue;
            if (const char* problem = add(map, marker, origin)) {
                sources.warn(marker.element, "the {} in column {}, row {} {}; it is left out",
                             role == Role::map_object ? game::kind_names[index_of(marker.kind)] : role_name,
                             floored(marker.middle).x, floored(marker.middle).y, problem);
            } else if (role == Role::spawn) {
                spawns.push_back(marker.element);
                if (!marker.unknown_team.empty())
                    sources.warn(marker.element,
                                 R"(its team "{}" is neither "red" nor "blue", and is ignored)",
                                 shortened(marker.unknown_team));
            }
        }
    }
    return spawns;
}

}  // namespace shrapnel::content::tiled
