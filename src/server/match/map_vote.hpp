// The vote on the next map. Its Ballot is in the MatchState, and this holds the loaded maps that go with it.
#pragma once

#include "server/events.hpp"
#include "server/match/match.hpp"

namespace shrapnel::server {

class MapVote {
public:
    explicit MapVote(Match& match) : match_{match} {}

    // What the Rotation is to find other maps for. `planned` is the next round, if that has been set.
    MapsWanted maps_wanted(const std::optional<MatchConfig>& planned) const;
    // Fills the ballot. Its first choice is `planned`. Without that it is the present map, or the first of
    // `others` if the server `moves_on`. Votes stay with the maps that were on the ballot already.
    void open(const std::optional<MatchConfig>& planned, std::vector<MatchConfig> others, bool moves_on);
    void cast(game::ActorId voter, const protocol::MapPick& pick);
    // Nothing if there is no vote, or its maps have not been loaded.
    std::optional<MatchConfig> winner() const;
    void close();
    // Call when the match has been restored. The votes stay, and `open` brings the maps.
    void forget_maps() { configs_.clear(); }

private:
    Match& match_;
    std::vector<MatchConfig> configs_;  // In the ballot's order.
};

// The name that a map is loaded by. That of a generated level has its seed too.
std::string map_name_of(const MatchConfig& config);

}  // namespace shrapnel::server
