#include "server/match/rotation.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {

namespace {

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

std::vector<std::string> listed_names(std::string_view vote_list, game::ModeId mode) {
    std::vector<std::string> names;
    for (const MapListEntry& entry : parse_map_list(vote_list)) {
        if (entry.mode.value_or(mode) == mode && std::ranges::count(names, entry.name()) == 0)
            names.push_back(entry.name());
    }
    return names;
}

}  // namespace

std::vector<MapChoice> rotation_of(const Settings& settings) {
    std::vector<MapChoice> choices;
    game::ModeId mode = settings.mode_id();
    for (const MapListEntry& entry : parse_map_list(*settings.rotation)) {
        mode = entry.mode.value_or(mode);
        choices.push_back({.map = entry.map, .mode = mode, .overrides = entry.overrides});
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
    for (const MapChoice& entry : rotation_of(settings_)) {
        if (const auto config = load_(entry); !config) return fail("sv_rotation: {}", config.error());
    }
    for (const MapListEntry& entry : parse_map_list(*settings_.vote_list)) {
        const game::ModeId mode = entry.mode.value_or(game::all_modes.front());
        if (const auto config = load_({.map = entry.map, .mode = mode, .overrides = entry.overrides});
            !config)
            return fail("sv_vote_list: {}", config.error());
    }
    return {};
}

Result<MatchConfig> Rotation::load_first() {
    const std::vector<MapChoice> all = rotation_of(settings_);
    override_.reset();
    if (!all.empty() && settings_.map->empty()) override_ = all.front();
    const auto first = std::ranges::find(all, current().map, &MapChoice::map);
    if (first != all.end() && first->mode == current().mode) override_ = *first;
    next_entry_ = first == all.end() ? 0 : static_cast<std::size_t>(first - all.begin()) + 1;
    const bool has_lists = !all.empty() || !settings_.vote_list->empty();
    if (const auto checked = has_lists ? check() : Result<>{}; !checked) return fail(checked);
    auto config = load_(current());
    if (config) config->rotation_position = next_entry_;
    return config;
}

Result<MatchConfig> Rotation::load_first_that_works() {
    auto first = load_first();
    if (first) return first;
    log_.warn("{}", first.error());
    if (auto config = load_(current())) {
        config->rotation_position = next_entry_;
        return config;
    }
    const auto next = load_next({});
    return next ? *next : first;
}

std::optional<MatchConfig> Rotation::load_next(RoundOver over) {
    const std::vector<MapChoice> all = rotation_of(settings_);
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
    if (settings_.vote_list->empty()) {
        std::erase_if(names, [&](const std::string& name) {
            return name != wanted.playing && std::ranges::count(special_maps, name) > 0;
        });
    } else {
        names = listed_names(*settings_.vote_list, wanted.mode);
    }
    std::erase(names, wanted.planned);
    order_for_ballot(names, wanted);
    names.resize(std::min(names.size(), max_tries));
    const bool needs_goals = row_of(wanted.mode).scoring == game::Scoring::goals;
    std::vector<MatchConfig> others;
    for (const std::string& name : names) {
        if (others.size() == protocol::max_map_choices - 1) break;
        auto config = load_(candidate(name, wanted.mode));
        // A pitch can be fought on, but it is not made for that.
        if (config && config->level->map->goals.empty() != needs_goals) others.push_back(std::move(*config));
    }
    return others;
}

MapChoice Rotation::candidate(const std::string& name, game::ModeId mode) const {
    for (const MapListEntry& entry : parse_map_list(*settings_.vote_list)) {
        if (entry.name() == name && entry.mode.value_or(mode) == mode)
            return {.map = entry.map, .mode = mode, .overrides = entry.overrides};
    }
    return {.map = name, .mode = mode};
}

// If a vote names only a map or only a mode, the other stays as it is, unless the two would not go together.
MapChoice Rotation::choice_for(const VotePassed& vote) const {
    if (vote.mode && !vote.map.empty()) return candidate(vote.map, *vote.mode);
    MapChoice choice{.map = current().map, .mode = current().mode};
    const bool had_own_maps = row_of(choice.mode).has_own_maps;
    if (vote.mode) {
        if (*vote.mode != choice.mode && (had_own_maps || row_of(*vote.mode).has_own_maps))
            choice.map.clear();
        choice.mode = *vote.mode;
    } else {
        choice = candidate(vote.map, choice.mode);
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
