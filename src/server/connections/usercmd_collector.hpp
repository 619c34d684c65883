// Takes each player's usercmds from their queue, for all the ticks that are about to be stepped. So each
// session is visited once in a frame, and not once in a tick.
#pragma once

#include "server/connections/session_table.hpp"

namespace shrapnel::server {

class UsercmdCollector {
public:
    UsercmdCollector(Workers& workers, const SessionTable& sessions, Match& match)
        : workers_{workers}, sessions_{sessions}, match_{match} {}

    // The ticks must all belong to one frame.
    void collect(std::size_t ticks);
    // Puts the usercmds for one of those ticks into the world. The first is 0.
    void apply(std::size_t tick);

private:
    struct Collected {
        std::optional<game::ActorId> player;  // Nothing for a session that is not in the world.
        std::array<game::Usercmd, ticks_per_frame> usercmds;
    };

    void collect_from(const Worker& worker, Session& session, std::size_t ticks, Collected& collected) const;

    Workers& workers_;
    const SessionTable& sessions_;
    Match& match_;
    std::vector<Collected> collected_;  // For each session.
};

}  // namespace shrapnel::server
