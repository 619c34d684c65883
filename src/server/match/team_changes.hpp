// Who plays, who watches and on which team, as the players ask and as an admin decides.
//
// Each function changes the player's entry in the roster. The world follows in the same frame.
#pragma once

#include <map>

#include "server/connections/session.hpp"
#include "server/match/match.hpp"

namespace shrapnel::server {

class TeamChanges {
public:
    TeamChanges(const Context& context, Match& match) : context_{context}, match_{match} {}

    // The player's own choice. If it is refused, they are told why.
    void request(Session& session, const protocol::TeamChoice& choice);
    // An admin's choice, which holds even if the teams are locked. If it makes them uneven while they are
    // balanced, somebody else is moved the other way.
    Result<> move(Session& session, const protocol::TeamChoice& choice);

    // While the teams are locked, a newcomer watches, and a player who comes back has their old team.
    void on_join(Session& session);
    void on_leave(const Session& session);

private:
    Result<> change(protocol::PlayerInfo& player, const protocol::TeamChoice& choice,
                    Balancing balancing) const;

    const Context& context_;
    Match& match_;
    std::map<net::Key, game::Team> teams_of_leavers_;
};

}  // namespace shrapnel::server
