// Chooses the map and the mode of each round, from sv_map and sv_mode, sv_rotation, and the players' votes.
//
// Choosing means trying to load maps, which takes a disk. So the Server does not own this. Whoever drives the
// Server answers its RoundOver and VotePassed events from here, on a thread that may wait.
#pragma once

#include <functional>

#include "engine/io/log.hpp"
#include "server/events.hpp"
#include "server/match/map_list.hpp"
#include "server/match/match_config.hpp"
#include "server/settings.hpp"

namespace shrapnel::server {

struct MapChoice {
    std::string map;  // A name or a file. If it is empty, the mode's usual map is meant.
    game::ModeId mode{};
    Overrides overrides{};

    // What sv_map and sv_mode say.
    static MapChoice of(const Settings& settings) { return {*settings.map, settings.mode_id()}; }
    std::string map_or_usual() const { return map.empty() ? row_of(mode).usual_map : map; }
};

// The entries of sv_rotation. A map with no mode has that of the entry before it, and the first has sv_mode.
std::vector<MapChoice> rotation_of(const Settings& settings);

class Rotation {
public:
    // Loads the map and the tuning, and checks that the mode can be played on them.
    using Load = std::function<Result<MatchConfig>(const MapChoice&)>;

    // It reads `settings` afresh in each call.
    Rotation(const Settings& settings, Load load, Log& log)
        : settings_{settings}, load_{std::move(load)}, log_{log} {}

    // sv_map and sv_mode, unless the rotation, a vote or `override_round` has overridden them. The variables
    // never change, so that what the admin chose is what is saved.
    MapChoice current() const { return override_.value_or(MapChoice::of(settings_)); }
    // Call when the admin starts a round on another map. The rotation goes on after it as if it had not been.
    void override_round(const MapChoice& choice) { override_ = choice; }
    // Call when a round has begun on the map that won the vote on the next one.
    void on_picked(const MapPicked& picked) { override_ = candidate(picked.map, picked.mode); }
    // Call when any variable is set. With no rotation, setting sv_map leaves the current mode as it is, and
    // setting sv_mode the current map.
    void on_set(const Variable& changed);
    // Goes on where another host's rotation was.
    void resume(const MapChoice& playing, std::size_t position) {
        override_ = playing;
        next_entry_ = position;
    }
    void clear_override() { override_.reset(); }

    // Loads sv_map and every entry of the rotation and the vote list, to find what is wrong before anybody
    // plays.
    Result<> check() const;
    // The match that a new server starts with. The rotation goes on from the entry after it.
    Result<MatchConfig> load_first();
    // The same for a restart, which nobody may be watching. So what does not load is skipped, as between
    // rounds.
    Result<MatchConfig> load_first_that_works();
    // The next entry that loads. Returns nothing if there is none, and the round is then repeated.
    std::optional<MatchConfig> load_next(RoundOver over);
    // Up to two more maps for the vote on the next one. They suit the mode, and are taken from sv_vote_list,
    // or from `names` if that is empty.
    std::vector<MatchConfig> load_others(const MapsWanted& wanted, std::vector<std::string> names) const;
    // If the map cannot be loaded, it logs why and returns nothing.
    std::optional<MatchConfig> load_voted(const VotePassed& vote);
    // What the variables name, to be played next after a reload. Returns nothing if there is a rotation.
    std::optional<MatchConfig> load_reloaded();

private:
    // The map as sv_vote_list has it for that mode, or else as it is.
    MapChoice candidate(const std::string& name, game::ModeId mode) const;
    MapChoice choice_for(const VotePassed& vote) const;

    const Settings& settings_;
    Load load_;
    Log& log_;
    std::size_t next_entry_ = 0;
    std::optional<MapChoice> override_;
};

}  // namespace shrapnel::server
