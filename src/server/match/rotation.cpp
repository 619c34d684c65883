#include "server/match/rotation.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {

// A word after a map is its mode, if it names one. A map with no mode has that of the entry before it, and
// the first has sv_mode.
std::vector<MapChoice> Rotation::entries() const {
    std::string text = *settings_.rotation;
    std::ranges::replace_if(
        text, [](char letter) { return letter == ',' || letter == ';' || letter == ':'; }, ' ');
    std::vector<MapChoice> entries;
    bool after_map = false;
    for (const std::string_view word : split(text, ' ')) {
        if (word.empty()) continue;
        if (const auto mode = after_map ? game::find_mode(lower_ascii(trim(word))) : std::nullopt) {
            entries.back().mode = *mode;
            after_map = false;
        } else {
            const game::ModeId inherited = entries.empty() ? settings_.mode_id() : entries.back().mode;
            entries.push_back({.map = std::string{word}, .mode = inherited});
            after_map = true;
        }
    }
    return entries;
}

Result<> Rotation::check() const {
    if (const auto config = load_(MapChoice::of(settings_)); !config) return fail(config);
    for (const MapChoice& entry : entries()) {
        if (const auto config = load_(entry); !config) return fail("sv_rotation: {}", config.error());
    }
    return {};
}

Result<MatchConfig> Rotation::load_first() {
    const std::vector<MapChoice> all = entries();
    if (!all.empty() && settings_.map->empty()) override_ = all.front();
    const auto first = std::ranges::find(all, current().map, &MapChoice::map);
    next_entry_ = first == all.end() ? 0 : static_cast<std::size_t>(first - all.begin()) + 1;
    if (const auto checked = all.empty() ? Result<>{} : check(); !checked) return fail(checked);
    return load_(current());
}

std::optional<MatchConfig> Rotation::load_next() {
    const std::vector<MapChoice> all = entries();
    for (std::size_t tries = 0; tries < all.size(); ++tries) {
        const MapChoice& entry = all[next_entry_++ % all.size()];
        const auto config = load_(entry);
        if (config) {
            override_ = entry;
            return *config;
        }
        log_.warn("sv_rotation: {}; skipping it", config.error());
    }
    return std::nullopt;
}

// A vote names only a map or only a mode. The other stays as it is, unless the two would not go together.
MapChoice Rotation::choice_for(const VotePassed& vote) const {
    MapChoice choice = current();
    const bool had_own_maps = row_of(choice.mode).has_own_maps;
    if (vote.mode) {
        if (*vote.mode != choice.mode && (had_own_maps || row_of(*vote.mode).has_own_maps))
            choice.map.clear();
        choice.mode = *vote.mode;
    } else {
        choice.map = vote.map;
        if (had_own_maps && !load_(choice)) choice.mode = game::all_modes.front();
    }
    return choice;
}

std::optional<MatchConfig> Rotation::load_voted(const VotePassed& vote) {
    const MapChoice choice = choice_for(vote);
    const auto config = load_(choice);
    if (!config) {
        log_.warn("{}", config.error());
        return std::nullopt;
    }
    override_ = choice;
    return *config;
}

std::optional<MatchConfig> Rotation::load_reloaded() {
    if (!settings_.rotation->empty()) return std::nullopt;
    const auto config = load_(MapChoice::of(settings_));
    if (!config) return std::nullopt;
    override_.reset();
    return *config;
}

}  // namespace shrapnel::server
