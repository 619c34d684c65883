#include "server/social/moderation.hpp"

#include "server/connections/disconnect.hpp"
#include "server/match/player_names.hpp"
#include "server/social/event_log.hpp"

namespace shrapnel::server {
namespace {

KnownPlayer known_player_of(const Session& session) {
    const net::Address& peer = session.connection().peer();
    return {.key = session.key(),
            .name = session.player().name,
            .address = peer.via == net::Via::memory ? std::nullopt : std::optional{peer},
            .id = session.id()};
}

}  // namespace

Result<KnownPlayer> Moderation::find(std::string_view text, std::span<const KnownPlayer> stored) const {
    if (const auto id = parts_.roster.find(text)) {
        const Session* session = parts_.sessions.find(*id);
        if (!session) return fail("{} is a bot; lower sv_bots instead", parts_.roster.at(*id).name);
        return known_player_of(*session);
    }
    // A number is never a name, although release 0.1.0 stored such names.
    if (starts_like_a_target(text) && !is_key_prefix(text)) stored = {};
    std::vector<KnownPlayer> candidates;
    for (const Session* session : parts_.sessions.all()) {
        // Somebody who has changed their name is still found by the one that is stored.
        const bool is_stored = std::ranges::count(stored, session->key(), &KnownPlayer::key) > 0;
        if (is_stored || is_key_prefix(text)) candidates.push_back(known_player_of(*session));
    }
    const std::size_t present = candidates.size();
    candidates.insert(candidates.end(), stored.begin(), stored.end());
    return pick_player(text, candidates).map([&](const KnownPlayer& picked) {
        const auto here = std::span{candidates}.first(present);
        const auto same = std::ranges::find(here, picked.key, &KnownPlayer::key);
        return same == here.end() ? picked : *same;
    });
}

Result<Session*> Moderation::find_guest(std::string_view text) const {
    const auto player = find(text);
    if (!player) return fail(player);
    const std::optional<game::ActorId> id = player->id;
    if (!id) return fail("{} is not on the server", player->text());
    if (parts_.roster.at(*id).role == protocol::PlayerRole::host) return fail("{} is the host", player->name);
    return parts_.sessions.find(*id);
}

void Moderation::kick(Session& guest, const std::string& reason) {
    parts_.membership.disconnect(
        guest, close_reason(protocol::DisconnectCode::kicked, clean_close_text(reason)), "was kicked");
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
        const bool exempt =
            session->player().role == protocol::PlayerRole::host ||
            (std::holds_alternative<Range>(ban.target) && parts_.roles.moderates(session->key()));
        if (!covered || exempt) continue;
        removed.push_back(name_and_id(session->player()));
        parts_.membership.disconnect(*session, ban.close_reason(today), "was banned");
    }
    return removed;
}

// A mute goes by key, so it also hits that player's other windows.
void Moderation::change_mute(const MuteChange& change) {
    constexpr std::chrono::seconds for_ever = std::chrono::years{20};
    const Context& context = parts_.context;
    const bool was_muted = is_muted(change.key);
    const auto left = change.ends ? std::clamp(*change.ends - context.calendar(), 0s, for_ever) : for_ever;
    parts_.mutes.set(context.now, change.key, change.lifted ? 0s : left);
    if (is_muted(change.key) == was_muted) return;
    for (const Session* session : parts_.sessions.all()) {
        if (session->key() != change.key) continue;
        if (!was_muted) parts_.chat.drop_waiting_lines(*session);
        parts_.chat.announce(session->player().name + (was_muted ? " may speak again" : " was muted"));
    }
}

void Moderation::change_role(const RoleGrant& grant) {
    const Role before = parts_.roles.of(grant.key);
    parts_.roles.set(grant);
    if (grant.role == before) return;
    for (Session* session : parts_.sessions.all()) {
        if (session->key() == grant.key)
            session->send_notice(fmt::format("Your role on this server is now: {}", name_of(grant.role)));
    }
}

std::vector<std::string> Moderation::apply(const AccessChange& change) {
    if (const auto* mute = std::get_if<MuteChange>(&change)) change_mute(*mute);
    if (const auto* grant = std::get_if<RoleGrant>(&change)) change_role(*grant);
    const auto* ban_change = std::get_if<BanChange>(&change);
    if (ban_change && ban_change->lifted) unban(ban_change->ban);
    return ban_change && !ban_change->lifted ? ban(ban_change->ban) : std::vector<std::string>{};
}

void Moderation::record(Action action) {
    log_action(parts_.context.log, action);
    parts_.context.events.emplace_back(std::move(action));
}

}  // namespace shrapnel::server
