#include "content/tiled/advice.hpp"

#include <algorithm>

#include "content/tiled/markers.hpp"
#include "engine/spelling.hpp"
#include "engine/text.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::content::tiled {
namespace {

constexpr std::size_t max_words_checked = 4096;

const std::vector<std::string>& all_keywords() {
    static const std::vector<std::string> words = [] {
        std::vector<std::string> all = marker_keywords();
        all.insert(all.end(), wall_keywords.begin(), wall_keywords.end());
        return all;
    }();
    return words;
}

// Names are free text, so only one that starts like a keyword and is a slip or two from it counts.
std::optional<std::string> keyword_mistyped_as(std::string_view word, std::span<const std::string> keywords) {
    word = without_team(word);
    if (word.ends_with('s')) word.remove_suffix(1);
    if (word.size() < 3) return std::nullopt;
    const std::string keyword = nearest(word, keywords);
    const std::size_t slips = keyword.size() < 7 ? 1 : 2;
    const bool close =
        keyword != word && keyword.front() == word.front() && edit_distance(word, keyword) <= slips;
    return close ? std::optional{keyword} : std::nullopt;
}

}  // namespace

void Advice::check_layer(const FlatLayer& layer) {
    if (layer.solid || layer.element.name() == "imagelayer") return;
    const std::span keywords = all_keywords();
    const bool of_tiles = layer.element.name() == "layer";
    if (const auto keyword =
            keyword_mistyped_as(layer.name, of_tiles ? keywords.last(wall_keywords.size()) : keywords))
        sources_.warn(layer.element, "its name means nothing to the game; did you mean \"{}\"?", *keyword);
}

void Advice::check_unused(const Element& element, const Object& object, const TileInfo& tile) {
    const bool has_class = !object.type.empty();
    const std::string& word = has_class ? object.type : object.name;
    const bool is_drawn = object.gid.number() != 0;
    const char* const result = is_drawn ? "only drawn" : "left out";
    const bool has_weapon = object.weapon || tile.weapon;
    if (!has_class && (has_weapon || object.team || tile.team)) {
        sources_.warn(element, "it has a {} property but no class such as \"{}\", so it is {}",
                      has_weapon ? "weapon" : "team", has_weapon ? "weapon" : "spawn", result);
        return;
    }
    if (means_walls(word) || words_seen_.size() == max_words_checked ||
        !words_seen_.insert(fmt::format("{} {} {}", has_class, is_drawn, word)).second)
        return;
    // A tile object is of use as decoration, whatever its class.
    const auto keyword = has_class && !is_drawn ? nearest(without_team(word), all_keywords())
                                                : keyword_mistyped_as(word, all_keywords());
    if (!keyword) return;
    sources_.warn(element,
                  R"(objects {} "{}" mean nothing to the game and are {}; the nearest keyword is "{}")",
                  has_class ? "of class" : "named",
                  shortened(has_class ? object.written_type : object.written_name), result, *keyword);
}

void Advice::check_wall_by_layer(const Element& element, const Object& object) {
    const std::string_view label = object.written_name.empty() ? object.written_type : object.written_name;
    if (label.empty() || means_walls(object.name)) return;
    sources_.warn(
        element,
        "\"{}\" is a wall only because its layer is solid; give it the class \"wall\" if it is one, or "
        "move it to another layer",
        shortened(label));
}

void Advice::check_map(const game::Map& map, bool spawns_placed) {
    if (std::ranges::count(map.walls, 1) == 0) {
        sources_.warn_of_map(
            "the map has no walls; name a layer \"walls\", or give a layer or a tile the property "
            "\"solid\"");
    }
    if (spawns_placed) return;
    for (const game::Team team : {game::Team::none, game::Team::red, game::Team::blue}) {
        const game::SpawnSupply supply = game::spawn_supply(map, team);
        if (supply.enough()) continue;
        sources_.warn_of_map(fmt::format(
            "{} only {} to spawn, so a match adds more; draw at least {} spawns",
            team == game::Team::none ? "the map has"
                                     : fmt::format("the {} team has", game::team_names[index_of(team)]),
            supply.places == 1 ? "one place" : fmt::format("{} places", supply.places), supply.wanted));
        return;
    }
}

}  // namespace shrapnel::content::tiled
