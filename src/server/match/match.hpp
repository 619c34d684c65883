// A MatchState together with what it takes to run it: the map, the netcode model and the caches. It knows
// nothing of connections.
//
//     room  --begin-->  playing  --show_results_if_over-->  results  --begin-->  playing ...
#pragma once

#include <set>

#include "server/match/match_config.hpp"
#include "server/match/match_state.hpp"
#include "server/match/teams.hpp"
#include "server/netcode.hpp"

namespace shrapnel::server {

class Match {
public:
    // Call `begin` before anything else.
    Match(Tick first_tick, std::uint64_t seed);
    // Carries on from a saved state. `level` must be the one whose hash the state holds.
    Match(MatchState state, content::LevelPtr level);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;

    const MatchState& state() const { return state_; }
    protocol::MatchId id() const { return state_.id; }
    protocol::Phase phase() const { return state_.phase; }
    const game::World& world() const { return state_.world; }
    const Roster& roster() const { return state_.roster; }
    Roster& roster() { return state_.roster; }
    SavedPlayers& saved_players() { return state_.saved_players; }
    PauseState& pause() { return state_.pause; }
    Ballot& ballot() { return state_.ballot; }
    NightTally& tally() { return state_.tally; }
    // Tests use this to set up a situation that play would take long to reach.
    MatchState& edit_state() { return state_; }

    const content::LevelPtr& level() const { return level_; }
    // In the campaign, this is for a new run.
    MatchConfig config() const;
    const Overrides& overrides() const { return overrides_; }
    // For a match that has been restored, since its state does not hold them.
    void set_overrides(Overrides overrides) { overrides_ = std::move(overrides); }
    // A client of an older protocol cannot play this match.
    std::uint16_t oldest_protocol() const;
    const game::Mode& mode() const { return *rules_.mode; }
    const game::Rules& rules() const { return rules_; }
    ServerNetcode& netcode() { return *netcode_; }
    const ServerNetcode& netcode() const { return *netcode_; }
    protocol::MatchInfo info(const Settings& settings) const;

    // Starts a new match with an empty world. The roster stays, and the tick goes on counting. `config` must
    // pass its check.
    void begin(protocol::Phase phase, MatchConfig config, const Settings& settings);
    // Replaces the match with a saved one. `level` must be the one whose hash the state holds.
    void restore(MatchState state, content::LevelPtr level);
    // Holds everything still for `length`, and takes the players' hands off their keys. The time is not
    // counted against any limit.
    void begin_countdown(Duration length);
    // The same for a round that has just begun, unless its mode has a countdown of its own.
    void open_with_countdown(Duration length, FrameTimer& timer);
    bool counts_down() const { return world().tick < state_.countdown_end; }
    // Whether the countdown is the one in which the players find their new host.
    bool awaits_followers() const { return counts_down() && !state_.countdown_opens_round; }
    // Applies the bots' skill, the balancing and the round's limits. A time limit counts from the start of
    // the round.
    void configure(const Settings& settings);

    // Arranges the teams. Then, except in the room, it puts each bot and each of `people` into the world if
    // they are not there yet, and onto the team that the roster gives them. Call it before each frame.
    void place_players(std::span<const protocol::PlayerInfo* const> people);
    void set_balancing(Balancing balancing) { balancing_ = balancing; }
    // Balancing leaves this player on their team for the rest of the round.
    void pin_to_team(game::ActorId id) { pinned_.insert(id); }
    // Keeps the player's score, team and life for the rest of the round.
    void save_player(Time now, const net::Key& key, game::ActorId id);
    // Removes them from the world and the roster.
    void remove_player(Time now, game::ActorId id);
    bool in_world(game::ActorId id) const { return world().entities.alive(world().entity_of(id)); }
    // Zero for a player who has none. A player who has come back has theirs while still loading.
    game::Score score_of(game::ActorId id) const;
    game::Stats stats_of(game::ActorId id) const;
    // All that the player would come back with. Nothing if they have no part in this round.
    std::optional<SavedPlayer> saved_of(game::ActorId id) const;

    // Sets what a player in the world does in the next tick.
    void set_usercmd(game::ActorId id, const game::Usercmd& usercmd) {
        state_.world.entities.put(world().entity_of(id), usercmd);
    }
    void step(FrameTimer& timer);
    // Lets the netcode record the world for sending. Call it after the last tick of each frame.
    void record_frame(std::size_t workers) { netcode_->record_frame(workers); }
    // Moves on to the results if the round has just ended, and returns true if it did.
    bool show_results_if_over(const Settings& settings);
    bool next_round_due() const;
    // Whether the player has won the round that is over, alone or with their team.
    bool has_won(const protocol::PlayerInfo& player) const;
    // Nothing unless one player has won the round.
    std::optional<std::string> winner_name() const;

private:
    void load(content::LevelPtr level);
    game::Run first_level_of(const MatchConfig& config, const Settings& settings);
    void place(const protocol::PlayerInfo& player, std::optional<game::WorldIndex>& index);

    MatchState state_;
    content::LevelPtr level_;
    content::BestRuns best_runs_{};
    Overrides overrides_;
    Balancing balancing_ = Balancing::on;
    std::set<game::ActorId> pinned_;
    game::Rules rules_;
    game::StepCaches caches_;
    std::unique_ptr<ServerNetcode> netcode_;
};

}  // namespace shrapnel::server
