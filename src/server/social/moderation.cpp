#include "server/social/moderation.hpp"

#include "server/connections/disconnect.hpp"

namespace shrapnel::server {

Result<Session*> Moderation::find_guest(std::string_view id_or_name) const {
    const auto id = parts_.roster.find(id_or_name);
    if (!id) return fail(id);
    const protocol::PlayerInfo& player = parts_.roster.at(*id);
    if (player.role == protocol::PlayerRole::bot)
        return fail("{} is a bot; lower sv_bots instead", player.name);
    if (player.role == protocol::PlayerRole::host) return fail("{} is the host", player.name);
    return parts_.sessions.find(*id);
}

Result<std::string> Moderation::kick(std::string_view id_or_name, const std::string& reason) {
    return find_guest(id_or_name).map([&](Session* guest) {
        std::string kicked = name_and_id(guest->player());
        parts_.membership.disconnect(
            *guest, close_reason(protocol::DisconnectCode::kicked, clean_close_text(reason)), "was kicked");
        return kicked;
    });
}

Result<std::string> Moderation::mute(std::string_view id_or_name, Duration length) {
    return find_guest(id_or_name).map([&](const Session* guest) {
        parts_.mutes.set(parts_.context.now, guest->key(), length);
        std::vector<std::string> hit;
        for (const Session* session : parts_.sessions.all()) {
            if (session->key() != guest->key()) continue;
            if (length > 0s) parts_.chat.drop_waiting_lines(*session);
            parts_.chat.announce(session->player().name + (length > 0s ? " was muted" : " may speak again"));
            hit.push_back(name_and_id(session->player()));
        }
        return join(hit, " and ");
    });
}

std::vector<std::string> Moderation::ban(const Ban& ban) {
    const Date today = parts_.context.calendar();
    parts_.bans.remove_expired(today);
    parts_.bans.add(ban);
    std::vector<std::string> removed;
    // A copy, because disconnecting changes the table.
    const std::vector<Session*> sessions{parts_.sessions.all().begin(), parts_.sessions.all().end()};
    for (Session* session : sessions) {
        const bool covered = ban.covers(session->key(), session->connection().peer()) ||
                             ban.covers(session->key(), session->joined_from());
        if (!covered || session->player().role == protocol::PlayerRole::host) continue;
        removed.push_back(name_and_id(session->player()));
        parts_.membership.disconnect(*session, ban.close_reason(today), "was banned");
    }
    return removed;
}

}  // namespace shrapnel::server
