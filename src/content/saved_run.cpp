#include "content/saved_run.hpp"

#include <nlohmann/json.hpp>

#include "engine/text.hpp"
#include "game/campaign/areas.hpp"

namespace shrapnel::content {
namespace {

using RunJson = nlohmann::json;

constexpr int run_format = 1;

// Copies fields between a JSON object and their variables, in either direction. Reading throws at the first
// that is missing or out of range.
template <bool Reads>
struct RunFields {
    RunJson& object;

    template <typename T>
    void number(const char* key, T& value, std::int64_t min, std::int64_t max) const {
        if constexpr (Reads) {
            const RunJson& field = object[key];
            if (!field.is_number_integer() || field < min || field > max)
                throw std::invalid_argument{
                    fmt::format("{} must be a whole number from {} to {}", key, min, max)};
            value = field.get<T>();
        } else {
            object[key] = value;
        }
    }

    void text(const char* key, std::string& value) const {
        if constexpr (Reads) {
            value = clean_line(object.at(key).template get<std::string>(), 64, 256);
        } else {
            object[key] = value;
        }
    }

    template <typename Enum>
    void word(const char* key, Enum& value, std::span<const char* const> names) const {
        std::string name = names[game::index_of(value)];
        text(key, name);
        const auto found = std::ranges::find(names, name);
        if (found == names.end())
            throw std::invalid_argument{fmt::format("there is no {} \"{}\"", key, name)};
        value = static_cast<Enum>(found - names.begin());
    }

    RunFields inside(const char* key) const { return {object[key]}; }

    void gun(game::Gun& carried) const {
        word("weapon", carried.weapon, game::weapon_names);
        if (!is_carried(carried.weapon)) throw std::invalid_argument{"a weapon cannot be carried"};
        number("ammo", carried.ammo, 0, 999);
    }

    void member(SavedRun::Member& saved) const {
        auto& [perks, arsenal, health] = saved.loadout;
        text("key", saved.key);
        text("name", saved.name);
        number("health", health, 0, 8000);
        inside("held").gun(arsenal.held);
        if (Reads && object.contains("spare")) arsenal.spare.emplace();
        if (arsenal.spare) inside("spare").gun(*arsenal.spare);
        const RunFields upgrades = inside("upgrades");
        for (const game::PerkRow& perk : game::perk_table) {
            std::uint8_t& level = perks.levels[index_of(perk.id)];
            if (Reads ? upgrades.object.contains(perk.name) : level > 0)
                upgrades.number(perk.name, level, 0, game::Perks::max_level);
        }
        for (const auto& [key, count] : {std::pair{"kills", &saved.score.frags},
                                         {"downs", &saved.score.deaths},
                                         {"shots", &saved.stats.shots},
                                         {"hits", &saved.stats.hits},
                                         {"damage", &saved.stats.damage},
                                         {"revives", &saved.stats.revives}})
            number(key, *count, 0, game::max_count);
    }

    void run(SavedRun& saved) const {
        number("saved_at", saved.saved_at, 0, INT64_MAX);
        number("seed", saved.run.seed, 0, game::Run::max_seed);
        word("difficulty", saved.run.difficulty, game::skill_names);
        number("levels_finished", saved.run.level, 0, game::max_level);
        number("seconds", saved.run.seconds, 0, game::max_count);
        number("kills", saved.run.kills, 0, game::max_count);
        RunJson& members = object["members"];
        if (Reads && (!members.is_array() || members.size() > SavedRun::max_members))
            throw std::invalid_argument{
                fmt::format("members must be a list of at most {}", SavedRun::max_members)};
        if (Reads) {
            saved.members.resize(members.size());
        } else {
            members = RunJson::array();
        }
        for (std::size_t index = 0; index < saved.members.size(); ++index)
            RunFields{members[index]}.member(saved.members[index]);
    }

    void best(BestRuns& levels) const {
        for (std::size_t skill = 0; skill < levels.size(); ++skill)
            number(game::skill_names[skill], levels[skill], 0, game::max_level);
    }
};

template <typename Value>
std::string format_run_file(const Value& value, void (RunFields<false>::*fields)(Value&) const) {
    RunJson root{{"format", run_format}};
    Value copy = value;  // The list of fields is for reading too, so it takes no constant.
    (RunFields<false>{root}.*fields)(copy);
    return root.dump(2, ' ', false, RunJson::error_handler_t::replace) + '\n';
}

template <typename Value>
Result<Value> parse_run_file(std::string_view bytes, void (RunFields<true>::*fields)(Value&) const) {
    const auto text = decode_text_file(bytes);
    if (!text) return fail(text);
    try {
        RunJson root = RunJson::parse(*text);
        int format = 0;
        RunFields<true>{root}.number("format", format, 1, INT32_MAX);
        if (format > run_format)
            return fail("it has format {}, but this version reads only up to {}", format, run_format);
        Value value{};
        (RunFields<true>{root}.*fields)(value);
        return value;
    } catch (const std::exception& error) {
        return fail("it is damaged: {}", clean_line(error.what(), 200, 800));
    }
}

}  // namespace

std::string name_of(const game::Run& run) {
    return fmt::format("{}-{}", run.seed, game::skill_names[index_of(run.difficulty)]);
}

std::string format_saved_run(const SavedRun& saved) {
    return format_run_file(saved, &RunFields<false>::run);
}

Result<SavedRun> parse_saved_run(std::string_view bytes) {
    return parse_run_file(bytes, &RunFields<true>::run);
}

std::string format_best_runs(const BestRuns& best) {
    return format_run_file(best, &RunFields<false>::best);
}

Result<BestRuns> parse_best_runs(std::string_view bytes) {
    return parse_run_file(bytes, &RunFields<true>::best);
}

}  // namespace shrapnel::content
