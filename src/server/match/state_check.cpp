#include "server/match/state_check.hpp"

#include "engine/state/verdict.hpp"
#include "engine/text.hpp"
#include "game/consistency.hpp"
#include "game/countdown.hpp"
#include "game/modes/mode.hpp"
#include "net/bit_stream.hpp"
#include "server/match/player_names.hpp"

namespace shrapnel::server {
namespace {

// As `make_netcode` decides it.
bool runs_on_rollback(const MatchState& state) {
    return row_of(state.mode).netcode == game::NetcodeModel::rollback && state.phase != protocol::Phase::room;
}

// The limits are the largest values of sv_results_time and sv_time_limit.
Result<> check_ticks(const MatchState& state) {
    // The other half of the ticks is left for the match to go on in.
    constexpr Tick latest{protocol::last_tick.count / 2};
    using game::max_countdown;
    const Tick now = state.world.tick;
    Verdict verdict;
    if (!verdict.in_range("the world's tick", now, Tick{}, latest)) return verdict.result();
    verdict.require(now.ends_frame() || runs_on_rollback(state), "the world is in the middle of a frame");
    verdict.in_range("the round's first tick", state.began, Tick{}, std::max(now, state.countdown_end));
    verdict.in_range("the round's last tick", state.world.round.ends.value_or(now), Tick{},
                     now + ticks_in(24h + max_countdown));
    verdict.in_range("the last tick of the results", state.results_end, Tick{},
                     now + ticks_in(2min + max_countdown));
    verdict.require(state.countdown_end <= now + ticks_in(max_countdown),
                    "the countdown is longer than 10 seconds");
    return verdict.result();
}

Result<> check_phase(const MatchState& state) {
    constexpr int max_frag_limit = 1000;
    const game::Round& round = state.world.round;
    const bool shows_results = state.phase == protocol::Phase::results;
    Verdict verdict;
    verdict.in_range("the frag limit", round.frag_limit, 0, max_frag_limit);
    verdict.require(round.over || !shows_results, "the results are shown, but the round is not over");
    verdict.require(state.phase != protocol::Phase::room || state.world.entities.count<game::Usercmd>() == 0,
                    "a player is in the world before the match has begun");
    return verdict.result();
}

// A team in the roster may be one that the mode lacks, as after a change of mode. `arrange_teams` mends that.
Result<> check_roster(const MatchState& state) {
    const Roster::Players& players = state.roster.players();
    Verdict verdict;
    std::set<std::string> skeletons;
    for (const auto& [id, player] : players) {
        verdict.require(player.id == id, "a player is in the roster under another's id");
        verdict.require(player.name == allowed_name(player.name, 0), "a player's name is not allowed");
        verdict.require(skeletons.insert(skeleton(player.name)).second, "two players' names look alike");
        verdict.require(player.team != game::Team::horde, "a player is of the horde");
    }
    state.world.entities.each<game::Actor>([&](EntityId, const game::Actor& actor) {
        verdict.require(!is_player(actor.id) || players.contains(actor.id),
                        "a player is in the world but not in the roster");
    });
    for (const auto& [id, saved] : state.saved_players.all_held())
        verdict.require(players.contains(id), "a score is held for a player who is not in the roster");
    return verdict.result();
}

Result<> check_night(const MatchState& state) {
    const Ballot& ballot = state.ballot;
    Verdict verdict;
    verdict.require(
        state.phase != protocol::Phase::room || (!state.pause.paused && state.pause.resumes_in_frames == 0),
        "the room is paused");
    verdict.require(ballot.maps.empty() || state.phase == protocol::Phase::results,
                    "the next map is voted on before the results");
    for (const auto& [voter, choice] : ballot.picks) {
        verdict.require(state.roster.players().contains(voter), "a voter is not in the roster");
        verdict.require(choice < ballot.maps.size(), "a vote is for a map that is not on the ballot");
    }
    for (const NightTally::Entry& entry : state.tally.entries()) {
        verdict.require(entry.row.name == allowed_name(entry.row.name, 0),
                        "a name in the tally is not allowed");
        verdict.in_range("a player's number of wins", entry.row.wins, 1, state.tally.rounds());
    }
    return verdict.result();
}

Result<> check_saved_players(const MatchState& state, const game::Rules& rules) {
    Result<> result;
    state.saved_players.each([&](const SavedPlayer& saved) {
        if (result)
            result = check_absent_player(state.world, rules, state.mode, saved.score, saved.stats,
                                         saved.perks, saved.life);
    });
    return result.map_error([](const std::string& fault) { return "among the saved players, " + fault; });
}

}  // namespace

// Each step may rely on those before it.
Result<> check_state(const MatchState& state, const content::Level& level) {
    if (!net::fits_its_ranges(state)) return fail("a field is outside the range of its encoding");
    if (state.map != level.hash) return fail("the match is played on another map");
    const game::Rules rules{.map = level.map, .tuning = state.tuning};
    const bool rollback = runs_on_rollback(state);
    const auto use = rollback ? game::WorldUse::scores : game::WorldUse::stepped;
    return mode_of(state.mode)
        .check_map(rules)
        .and_then([&] { return check_ticks(state); })
        .and_then([&] { return check_world(state.world, rules, state.mode, use); })
        .and_then([&] { return check_phase(state); })
        .and_then([&] { return check_roster(state); })
        .and_then([&] { return check_night(state); })
        .and_then([&] { return check_saved_players(state, rules); })
        .and_then([&] { return rollback ? state.rollback.check(state.world, *level.map) : Result<>{}; });
}

}  // namespace shrapnel::server
