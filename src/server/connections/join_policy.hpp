// Whether a client that has passed the password may have a place on the server.
#pragma once

#include <map>

#include "server/connections/admission.hpp"
#include "server/connections/session_table.hpp"
#include "server/load_shedder.hpp"
#include "server/match/match.hpp"
#include "server/social/bans.hpp"

namespace shrapnel::server {

// How many places anybody may take.
inline int public_places(const Settings& settings) {
    return std::max(*settings.max_players - *settings.reserved_slots, 0);
}

class JoinPolicy {
public:
    JoinPolicy(const Context& context, const SessionTable& sessions, const Match& match, const BanList& bans,
               const Roles& roles, const LoadShedder& shedder)
        : context_{context},
          sessions_{sessions},
          match_{match},
          bans_{bans},
          roles_{roles},
          shedder_{shedder} {}

    // Returns nothing if the client may join. `replaced` is their own dead session, if they have one.
    std::optional<net::Close> reason_to_refuse(const JoinRequest& request, const Session* replaced) const;
    // Whoever has just left may come back while newcomers are turned away for overload.
    void note_left(const net::Key& key);

private:
    const Ban* ban_on(const net::Key& key, const net::Address& address) const;
    std::optional<net::Close> reason_for_lack_of_role(const net::Key& key) const;

    const Context& context_;
    const SessionTable& sessions_;
    const Match& match_;
    const BanList& bans_;
    const Roles& roles_;
    const LoadShedder& shedder_;
    std::map<net::Key, Time> left_at_;
};

}  // namespace shrapnel::server
