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

Result<> Moderation::kick(std::string_view id_or_name, const std::string& reason) {
    return find_guest(id_or_name).map([&](Session* guest) {
        parts_.membership.disconnect(
            *guest, close_reason(protocol::DisconnectCode::kicked, clean_close_text(reason)), "was kicked");
    });
}

Result<> Moderation::mute(std::string_view id_or_name, Duration length) {
    return find_guest(id_or_name).map([&](const Session* guest) {
        parts_.mutes.set(parts_.context.now, guest->key(), length);
        parts_.chat.announce(guest->player().name + (length > 0s ? " was muted" : " may speak again"));
    });
}

void Moderation::ban(const Ban& ban) {
    parts_.bans.add(ban);
    // A copy, because disconnecting changes the table.
    const std::vector<Session*> sessions{parts_.sessions.all().begin(), parts_.sessions.all().end()};
    for (Session* session : sessions) {
        const bool covered = ban.covers(session->key(), session->connection().peer()) ||
                             ban.covers(session->key(), session->joined_from());
        if (covered && session->player().role != protocol::PlayerRole::host)
            parts_.membership.disconnect(*session, ban.close_reason(parts_.context.calendar()), "was banned");
    }
}

}  // namespace shrapnel::server
