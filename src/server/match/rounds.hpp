// When a round begins and ends, and what everyone is told of it.
#pragma once

#include "server/social/statistics.hpp"

namespace shrapnel::server {

class Rounds {
public:
    struct Parts {
        Context& context;
        const SessionTable& sessions;
        MapUploads& uploads;
        Match& match;
        Broadcaster& broadcaster;
        RosterReplicator& roster_replicator;
        Statistics& statistics;
    };

    explicit Rounds(const Parts& parts) : parts_{parts} {}

    // Starts a round, or brings everyone to the room. Nobody is disconnected.
    void begin(protocol::Phase phase, MatchConfig config);
    // Starts a round with `config` at once. In the room, it only changes what the room is for.
    void change_map(MatchConfig config);
    // Sets what the next round is played on. Without this, the current map and mode are repeated.
    void play_next(MatchConfig config) { next_ = std::move(config); }

    // Call these three in each frame: before anybody joins, before the first tick, and after the last.
    void before_joins();
    void before_ticks();
    void after_ticks();

private:
    void begin_next();
    void announce_results();
    void log_outcome() const;
    bool deserted() const;

    Parts parts_;
    std::optional<MatchConfig> next_;
    bool was_deserted_ = true;
    std::vector<const protocol::PlayerInfo*> people_in_match_;  // Reused between frames, to avoid allocating.
};

}  // namespace shrapnel::server
