#include "server/social/chat.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {

void Chat::say(Session& speaker, const protocol::Say& say) {
    if (parts_.mutes.contains(parts_.context.now, speaker.key())) {
        speaker.send_notice("You are muted.");
        return;
    }
    const std::string text = clean_line(say.text, protocol::max_chat_characters, protocol::max_chat_bytes);
    if (text.empty()) return;
    const protocol::PlayerInfo& player = speaker.player();
    const bool to_team = say.to_team && player.team != game::Team::none;
    parts_.context.log.info("{}: {}: {}", to_team ? "team chat" : "chat", player.name, text);
    relay({.from = player.id, .text = text, .to_team = to_team}, player);
}

// A chat message holds only the speaker's id, so each client is first sent the name if it lacks it. Team chat
// is kept out of demos.
void Chat::relay(const protocol::Chat& chat, const protocol::PlayerInfo& speaker) {
    RosterReplicator& roster_replicator = parts_.roster_replicator;
    roster_replicator.update_player(speaker);
    if (!chat.to_team) {
        roster_replicator.update_observer();
        parts_.broadcaster.send_to_observer({chat});
    }
    const net::Packet bytes = net::Packet::of(protocol::ServerMessage{chat});
    for (Session* session : parts_.sessions.all()) {
        if (session->link().backlogged() || (chat.to_team && session->player().team != speaker.team))
            continue;
        roster_replicator.send_name(*session, speaker.id);
        session->connection().send_message(bytes.view());
    }
}

void Chat::rename(Session& session, std::string_view name) {
    if (parts_.mutes.contains(parts_.context.now, session.key())) return;
    const std::string old_name = session.player().name;
    parts_.roster.rename(session.id(), name);
    if (session.player().name == old_name) return;
    const std::string notice = fmt::format("{} is now {}", old_name, session.player().name);
    parts_.context.log.info("{}", notice);
    send_roster_notice(notice);
}

void Chat::announce(const std::string& text) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    parts_.context.log.info("{}", line);
    parts_.broadcaster.send({protocol::Chat{.from = std::nullopt, .text = line}});
}

void Chat::send_roster_notice(const std::string& text) {
    if (!parts_.roster_replicator.crowded())
        parts_.broadcaster.send({protocol::Chat{.from = std::nullopt, .text = text}});
}

}  // namespace shrapnel::server
