// Sends a reliable message to every client and to the observer. It also keeps them up to date on the match.
#pragma once

#include "server/connections/session_table.hpp"
#include "server/match/shown_scores.hpp"
#include "server/match_observer.hpp"

namespace shrapnel::server {

class Broadcaster {
public:
    Broadcaster(const Context& context, const SessionTable& sessions, const Match& match,
                const ShownScores& scores)
        : context_{context}, sessions_{sessions}, match_{match}, scores_{scores} {}

    // Null if there is none.
    MatchObserver* observer() const { return observer_; }
    void set_observer(MatchObserver* observer);

    void send(const protocol::ServerMessage& message);
    void send_to_observer(const protocol::ServerMessage& message);

    void send_match_info();
    // A client resets the round's progress when it learns of a new match, so that is not sent.
    void send_new_match();
    void send_progress_if_changed();
    // Sends a newcomer what everyone else has been sent about the match.
    void send_current_state(Session& session) const;

private:
    void send_coded(const protocol::ServerMessage& message, ByteView bytes);

    const Context& context_;
    const SessionTable& sessions_;
    const Match& match_;
    const ShownScores& scores_;
    MatchObserver* observer_ = nullptr;
    game::Progress progress_sent_;
};

}  // namespace shrapnel::server
