// Makes a ServerStatus from the parts of a running server.
#pragma once

#include "server/connections/admission.hpp"
#include "server/connections/session_table.hpp"
#include "server/match/match.hpp"
#include "server/queries/server_status.hpp"

namespace shrapnel::server {

class StatusReader {
public:
    StatusReader(const Context& context, const Admission& admission, const SessionTable& sessions,
                 const Match& match, const Roles& roles, const LoadShedder& shedder, const Workers& workers)
        : context_{context},
          admission_{admission},
          sessions_{sessions},
          match_{match},
          roles_{roles},
          shedder_{shedder},
          workers_{workers} {}

    ServerStatus read(ServerStatus::Detail detail) const;
    // Whether there are no players, no bots are wanted, and nobody is joining.
    bool asleep() const;

private:
    std::vector<PlayerStatus> read_players() const;

    const Context& context_;
    const Admission& admission_;
    const SessionTable& sessions_;
    const Match& match_;
    const Roles& roles_;
    const LoadShedder& shedder_;
    const Workers& workers_;
};

}  // namespace shrapnel::server
