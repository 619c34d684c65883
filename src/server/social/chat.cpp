#include "server/social/chat.hpp"

#include "engine/text.hpp"
#include "server/social/event_log.hpp"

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
    log_chat(parts_.context.log, speaker, text, to_team);
    relay({.from = player.id, .text = text, .to_team = to_team}, player);
}

// Team chat is kept out of demos.
void Chat::relay(const protocol::Chat& chat, const protocol::PlayerInfo& speaker) {
    parts_.roster_replicator.update_player(speaker);
    if (!chat.to_team) {
        parts_.roster_replicator.update_observer();
        parts_.broadcaster.send_to_observer({chat});
    }
    parts_.chat_replicator.add(chat, &speaker);
}

void Chat::rename(Session& session, std::string_view name) {
    if (parts_.mutes.contains(parts_.context.now, session.key())) return;
    const std::string old_name = session.player().name;
    parts_.roster.rename(session.id(), name);
    if (session.player().name == old_name) return;
    log_rename(parts_.context.log, session, old_name);
    send_roster_notice(fmt::format("{} is now {}", old_name, session.player().name));
}

void Chat::announce(const std::string& text) {
    parts_.context.log.info("{}", clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes));
    send_to_everyone(text);
}

void Chat::send_to_everyone(const std::string& text) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    parts_.broadcaster.send_to_observer({protocol::Chat{.from = std::nullopt, .text = line}});
    for (Session* session : parts_.sessions.all()) session->send_notice(line);
}

void Chat::send_roster_notice(const std::string& text) {
    if (parts_.roster_replicator.crowded()) return;
    const protocol::Chat notice{.from = std::nullopt, .text = text};
    parts_.broadcaster.send_to_observer({notice});
    parts_.chat_replicator.add(notice, nullptr);
}

}  // namespace shrapnel::server
