#include "server/match/rotation.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {

namespace {

constexpr std::string_view rotation_separators = " ,;:";

struct RotationEntry {
    std::string map;
    std::optional<game::ModeId> mode{};
};

// A word after a map is its mode, if it names one. Quotation marks make one word of a name with separators.
std::vector<RotationEntry> parse_rotation(std::string_view text) {
    std::vector<RotationEntry> entries;
    for (std::size_t start = text.find_first_not_of(rotation_separators); start < text.size();) {
        const bool quoted = text[start] == '"';
        const std::size_t end = std::min(
            quoted ? text.find('"', ++start) : text.find_first_of(rotation_separators, start), text.size());
        const std::string_view word = text.substr(start, end - start);
        const bool takes_mode = !entries.empty() && !entries.back().mode;
        if (const auto mode = takes_mode ? game::find_mode(lower_ascii(word)) : std::nullopt) {
            entries.back().mode = mode;
        } else {
            entries.push_back({std::string{word}});
        }
        start = text.find_first_not_of(rotation_separators, end + 1);
    }
    return entries;
}

// These are for a thousand players, for learning Tiled and for measuring.
constexpr std::array<std::string_view, 3> special_maps{"wastes", "starter", "pit"};

// Puts the maps that the last host offered first, and the one that has just been played last.
void order_for_ballot(std::vector<std::string>& names, const MapsWanted& wanted) {
    Rng rng{wanted.seed};
    for (std::size_t left = names.size(); left > 1; --left)
        std::swap(names[left - 1], names[rng.next() % left]);
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        return std::pair{std::ranges::find(wanted.preferred, name) - wanted.preferred.begin(),
                         name == wanted.playing};
    });
}

}  // namespace

std::string with_maps_changed(std::string_view rotation,
                              const std::function<std::string(const std::string&)>& change) {
    std::vector<std::string> texts;
    bool changed = false;
    for (const RotationEntry& entry : parse_rotation(rotation)) {
        const std::string map = change(entry.map);
        changed = changed || map != entry.map;
        const bool plain = !map.empty() && map.find_first_of(rotation_separators) == std::string::npos;
        texts.push_back(plain ? map : '"' + map + '"');
        if (entry.mode) texts.back() += fmt::format(" {}", row_of(*entry.mode).name);
    }
    return changed ? join(texts, ", ") : std::string{rotation};
}

// A map with no mode has that of the entry before it, and the first has sv_mode.
std::vector<MapChoice> Rotation::entries() const {
    std::vector<MapChoice> choices;
    game::ModeId mode = settings_.mode_id();
    for (const RotationEntry& entry : parse_rotation(*settings_.rotation)) {
        mode = entry.mode.value_or(mode);
        choices.push_back({.map = entry.map, .mode = mode});
    }
    return choices;
}

void Rotation::on_set(const Variable& changed) {
    if (!override_ || (&changed != &settings_.map && &changed != &settings_.mode)) return;
    if (!settings_.rotation->empty()) {
        override_.reset();
    } else if (&changed == &settings_.map) {
        override_->map = *settings_.map;
    } else {
        override_->mode = settings_.mode_id();
    }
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
    override_.reset();
    if (!all.empty() && settings_.map->empty()) override_ = all.front();
    const auto first = std::ranges::find(all, current().map, &MapChoice::map);
    next_entry_ = first == all.end() ? 0 : static_cast<std::size_t>(first - all.begin()) + 1;
    if (const auto checked = all.empty() ? Result<>{} : check(); !checked) return fail(checked);
    auto config = load_(current());
    if (config) config->rotation_position = next_entry_;
    return config;
}

std::optional<MatchConfig> Rotation::load_next(RoundOver over) {
    const std::vector<MapChoice> all = entries();
    if (over.last_choice_unplayed && next_entry_ > 0) --next_entry_;
    for (std::size_t tries = 0; tries < all.size(); ++tries) {
        const MapChoice& entry = all[next_entry_++ % all.size()];
        auto config = load_(entry);
        if (config) {
            override_ = entry;
            config->rotation_position = next_entry_ % all.size();
            return *config;
        }
        log_.warn("sv_rotation: {}; skipping it", config.error());
    }
    return std::nullopt;
}

std::vector<MatchConfig> Rotation::load_others(const MapsWanted& wanted,
                                               std::vector<std::string> names) const {
    constexpr std::size_t max_tries = 24;
    std::erase_if(names, [&](const std::string& name) {
        return name == wanted.planned ||
               (name != wanted.playing && std::ranges::count(special_maps, name) > 0);
    });
    order_for_ballot(names, wanted);
    names.resize(std::min(names.size(), max_tries));
    const bool needs_goals = row_of(wanted.mode).scoring == game::Scoring::goals;
    std::vector<MatchConfig> others;
    for (const std::string& name : names) {
        if (others.size() == protocol::max_map_choices - 1) break;
        auto config = load_({.map = name, .mode = wanted.mode});
        // A pitch can be fought on, but it is not made for that.
        if (config && config->level->map->goals.empty() != needs_goals) others.push_back(std::move(*config));
    }
    return others;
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
