// Hands the lines of chat to each client, no faster than the match can afford.
//
// Chat shares a client's reliable stream with the messages that start a round, and the server's uplink with
// everybody's snapshots. So a line is not queued for every client when it is said. It waits here, once:
//
//     lines     | 41 | 42 | 43 | 44 |
//                  ^         ^       ^
//                 Cy        Bob     Ann       each client's next line
//
// A client gets its next line only while its stream is nearly empty, so no other message waits behind more
// than a line or two. All clients together keep to a budget of bytes per second. A line that is still waiting
// after 30 s is dropped, and those who missed it are told so.
#pragma once

#include <deque>

#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {

class ChatReplicator {
public:
    ChatReplicator(const Context& context, const SessionTable& sessions, const Roster& roster,
                   RosterReplicator& roster_replicator)
        : context_{context}, sessions_{sessions}, roster_{roster}, roster_replicator_{roster_replicator} {}

    // A newcomer gets only the lines that are added after this call.
    void add_reader(Session& session) const { session.next_chat_line = end(); }
    // Sends it at once to those who can take it. `speaker` is null for a notice from the server.
    void add(const protocol::Chat& chat, const protocol::PlayerInfo* speaker);
    void drop_lines_of(game::ActorId speaker);
    // Call once a frame.
    void update();

private:
    struct Line {
        protocol::Chat chat;
        std::string speaker_name{};
        std::optional<game::Team> team{};
        Time added;
        bool dropped = false;
    };

    std::uint64_t end() const { return first_ + lines_.size(); }
    void send_waiting();
    bool send_next(Session& session);
    void send(Session& session, const Line& line);

    const Context& context_;
    const SessionTable& sessions_;
    const Roster& roster_;
    RosterReplicator& roster_replicator_;
    std::deque<Line> lines_;
    std::uint64_t first_ = 0;  // The number of the oldest line.
    std::size_t next_reader_ =
        0;  // Whose turn it is, so that nobody is always last when the budget is short.
    Time budget_full_at_ = Time::min();  // Each byte that is sent moves this later.
};

}  // namespace shrapnel::server
