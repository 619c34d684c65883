// When a round begins and ends, and what everyone is told of it.
#pragma once

#include "server/match/map_vote.hpp"
#include "server/social/statistics.hpp"

namespace shrapnel::server {

class Rounds {
public:
    struct Parts {
        Context& context;
        const SessionTable& sessions;
        MapUploads& uploads;
        Match& match;
        const ShownScores& scores;
        Broadcaster& broadcaster;
        RosterReplicator& roster_replicator;
        Statistics& statistics;
        // On a listen server the host starts a round from the room. With no rotation and no votes, the next
        // one is on another map.
        bool has_host = false;
    };

    explicit Rounds(const Parts& parts) : parts_{parts} {}

    // Starts a round, or brings everyone to the room. Nobody is disconnected.
    void begin(protocol::Phase phase, MatchConfig config);
    // Starts a round, or with sv_ready_up opens the room until the players are ready for it.
    void begin_when_ready(MatchConfig config);
    // Calls `begin_when_ready`. In the room, it only changes what the room is for.
    void change_map(MatchConfig config);
    // Sets what the next round is played on. With nothing, the current map and mode are repeated. While there
    // is a rotation, the results stay up after a RoundOver event until this is called, or for a minute.
    void play_next(std::optional<MatchConfig> config);
    // Answers a MapsWanted event. The players then vote among these and the map that was to be played.
    void offer(std::vector<MatchConfig> others);
    void pick_map(game::ActorId voter, const protocol::MapPick& pick) { map_vote_.cast(voter, pick); }

    // Goes on with a match that has just been restored, before anybody has joined it.
    void resume(std::size_t rotation_position);
    // The entry of the rotation that follows the last one played.
    std::size_t rotation_position() const { return rotation_position_; }

    // What `play_next` was given, if anything.
    const std::optional<MatchConfig>& next() const { return next_; }

    // Call these three in each frame: before anybody joins, before the first tick, and after the last.
    void before_joins();
    void before_ticks();
    void after_ticks();

private:
    void set_up(protocol::Phase phase, MatchConfig config, Duration countdown);
    bool has_ready_up() const { return !parts_.has_host && *parts_.context.settings.ready_up > 0; }
    bool players_are_ready() const;
    void begin_next();
    void begin_next_level(const game::Run& finished);
    void announce_results();
    void end_run(const game::Run& run);
    void count_wins();
    void ask_rotation();
    bool votes_on_map() const;
    std::string outcome_text() const;
    void place_players();
    void refresh_loading_clients();
    bool deserted() const;
    bool waits_for_rotation() const;

    Parts parts_;
    MapVote map_vote_{parts_.match};
    std::optional<MatchConfig> next_;
    std::optional<MatchConfig> awaiting_ready_;  // The round that the room waits for, with sv_ready_up.
    // The run as it was when this level of the campaign began, for as long as it is not lost.
    std::optional<content::SavedRun> level_start_;
    bool level_awaits_people_ = false;  // It began with nobody there, and begins again for the first person.
    std::optional<Time> rotation_asked_;  // Set until the rotation has answered.
    bool choice_unplayed_ = false;        // The rotation has been asked for a round that has not begun.
    bool was_deserted_ = true;
    std::size_t rotation_position_ = 0;
    std::vector<const protocol::PlayerInfo*> people_in_match_;  // Reused between frames, to avoid allocating.
};

}  // namespace shrapnel::server
