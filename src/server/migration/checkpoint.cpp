#include "server/migration/checkpoint.hpp"

#include "net/byte_stream.hpp"
#include "server/match/map_list.hpp"
#include "server/match/state_check.hpp"

namespace shrapnel::server {
namespace {

void remove_paths(MapListEntry& entry) {
    entry.map = entry.name();
    std::erase_if(entry.map, [](char letter) { return letter == '.' || letter == ':' || letter == '"'; });
    entry.overrides.erase("sv_tuning");
}

void remove_paths_from_lists(Settings& settings) {
    for (TextVariable* list : {&settings.rotation, &settings.vote_list}) {
        const std::string text = with_entries_changed(**list, remove_paths);
        // Odd quoting could make the new text read as other entries than those that were written.
        const bool has_no_path = text.find_first_of("/\\.") == std::string::npos &&
                                 with_entries_changed(text, remove_paths) == text;
        if (!has_no_path || !list->set(text)) list->set("");
    }
}

}  // namespace

const Seat* find_seat(std::span<const Seat> seats, game::ActorId player, const net::Key& key) {
    const auto seat = std::ranges::find(seats, player, &Seat::player);
    return seat != seats.end() && seat->key == key ? &*seat : nullptr;
}

Result<> Checkpoint::check(const content::Level& level) const {
    if (auto checked = check_state(match, level); !checked) return checked;
    if (!match.world.tick.ends_frame()) return fail("it was not taken at the end of a frame");
    if (match.roster.players().size() > protocol::max_migrating_players)
        return fail("it has too many players");
    std::vector<game::ActorId> people;
    for (const auto& [id, player] : match.roster.players()) {
        if (player.role != protocol::PlayerRole::bot) people.push_back(id);
    }
    if (!std::ranges::is_permutation(people, seats, {}, {}, &Seat::player))
        return fail("its seats are not those of the people in its roster");
    Settings settings;
    return inherit(settings, variables);
}

std::vector<Variable*> inherited_variables(Settings& settings) {
    return {&settings.name,          &settings.password,      &settings.mode,       &settings.max_players,
            &settings.max_per_ip,    &settings.bots,          &settings.bot_fill,   &settings.bot_skill,
            &settings.frag_limit,    &settings.friendly_fire, &settings.time_limit, &settings.results_seconds,
            &settings.max_rewind,    &settings.rotation,      &settings.motd,       &settings.votes,
            &settings.capture_limit, &settings.difficulty,    &settings.run_seed,   &settings.countdown,
            &settings.vote_list,     &settings.vote_kick,     &settings.idle_time,  &settings.idle_kick,
            &settings.lock_teams,    &settings.team_balance};
}

std::vector<std::string> values_to_inherit(Settings settings) {
    remove_paths_from_lists(settings);
    std::vector<std::string> values;
    for (const Variable* variable : inherited_variables(settings)) values.push_back(variable->text());
    return values;
}

Result<> inherit(Settings& settings, std::span<const std::string> values) {
    const std::vector<Variable*> variables = inherited_variables(settings);
    if (values.size() != variables.size()) return fail("it has the wrong number of variables");
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (!variables[index]->set(values[index]))
            return fail("its {} is not valid", variables[index]->about().name);
    }
    remove_paths_from_lists(settings);
    return {};
}

std::string state_hash(const MatchState& state) {
    const net::Key hash = net::sha256(net::ByteWriter::encode(state));
    return to_hex(ByteView{hash}.first(8));
}

}  // namespace shrapnel::server
