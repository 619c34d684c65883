// All text that players read: their own chat, their names, and the server's announcements.
#pragma once

#include "server/social/chat_replicator.hpp"

namespace shrapnel::server {

class Chat {
public:
    struct Parts {
        const Context& context;
        const SessionTable& sessions;
        Roster& roster;
        const Mutes& mutes;
        Broadcaster& broadcaster;
        RosterReplicator& roster_replicator;
        ChatReplicator& chat_replicator;
    };

    explicit Chat(const Parts& parts) : parts_{parts} {}

    void add_reader(Session& session) const { parts_.chat_replicator.add_reader(session); }
    void drop_waiting_lines(const Session& speaker) { parts_.chat_replicator.drop_lines_of(speaker.id()); }
    void say(Session& speaker, const protocol::Say& say);
    // A muted player keeps their name, because a name can carry a message too.
    void rename(Session& session, std::string_view name);
    // Sends everyone a line from the server, and logs it. It does not wait behind the players' chat.
    void announce(const std::string& text);
    // The same, for a line that the caller logs as an event.
    void send_to_everyone(const std::string& text);
    // For notices of joins, leaves and renames. They are not sent above 64 players.
    void send_roster_notice(const std::string& text);

private:
    void relay(const protocol::Chat& chat, const protocol::PlayerInfo& speaker);

    Parts parts_;
};

}  // namespace shrapnel::server
