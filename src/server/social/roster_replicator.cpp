#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {
namespace {

// In a crowd, what can wait is refreshed once in so many frames, for different clients in different frames.
constexpr std::uint64_t frames_per_refresh = 20;
constexpr std::uint64_t frames_per_ranking = 10;

// A ping changes all the time. The published one follows it only when the change is worth a message to
// everyone.
std::int32_t ping_to_publish(Time now, Session& session) {
    const std::int32_t min_change = 5 + session.published_ping_ms / 8;
    if (std::abs(session.ping_ms() - session.published_ping_ms) > min_change &&
        session.ping_update_limit.allow(now))
        session.published_ping_ms = session.ping_ms();
    return session.published_ping_ms;
}

}  // namespace

void RosterReplicator::update() {
    const Match& match = parts_.match;
    const Time now = parts_.context.now;
    for (const auto& [id, player] : match.roster().players()) {
        if (player.role == protocol::PlayerRole::bot) table_.update(player, parts_.scores.of(id), 0);
    }
    for (Session* session : parts_.sessions.all()) {
        protocol::PlayerInfo& player = session->player();
        player.muted = parts_.mutes.contains(now, session->key());
        player.downloading = !session->in_match() && parts_.uploads.serves(session->connection());
        table_.update(player, parts_.scores.of(player.id), ping_to_publish(now, *session));
    }
    if (parts_.context.counters.frames % frames_per_ranking == 0 || match.phase() != protocol::Phase::playing)
        table_.rank();
    update_observer();
}

void RosterReplicator::remove(game::ActorId id) {
    const protocol::ServerMessage left{protocol::PlayerLeft{id}};
    table_.remove(id);
    if (observer_cursor_.forget(id)) parts_.broadcaster.send_to_observer(left);
    for (Session* session : parts_.sessions.all()) {
        if (session->roster_cursor.forget(id)) session->send(left);
    }
}

// Players can change their names and ready marks at will. So changes are held back while the client's stream
// is full, and it later gets only the newest state.
void RosterReplicator::send_changes(Session& session) {
    constexpr std::size_t max_backlog = 1400;
    if (session.connection().backlog() > max_backlog) return;
    const std::uint64_t turn = parts_.context.counters.frames + game::index_of(session.id());
    send_roster(session, turn % frames_per_refresh == 0);
}

void RosterReplicator::send_final_scores() {
    table_.rank();
    for (Session* session : parts_.sessions.all()) send_roster(*session, true);
}

void RosterReplicator::send_roster(Session& session, bool refresh) {
    RosterTable::Cursor& cursor = session.roster_cursor;
    if (crowded() && session.player().role != protocol::PlayerRole::host) {
        send_crowded_roster(session, refresh);
    } else {
        table_.send_everyone(cursor, [&](ByteView bytes) { session.connection().send_message(bytes); });
    }
    if (!refresh) return;
    const protocol::PlayerCounts counts = table_.counts_for(session.id());
    if (counts != cursor.counts) session.send({counts});
    cursor.counts = counts;
}

// Between refreshes, only the client's own entry and the names of players who have just come into view are
// sent.
void RosterReplicator::send_crowded_roster(Session& session, bool refresh) {
    // Names are held back while this many bytes are waiting, so that they never delay anything else by much.
    constexpr std::size_t max_backlog_for_names = 200;
    const auto can_take_names = [&] { return session.connection().backlog() <= max_backlog_for_names; };

    send_player(session, session.id(), RosterTable::Detail::all);
    for (const game::ActorId leader : table_.leaders()) {
        if (!refresh || session.link().backlogged()) break;
        send_player(session, leader, RosterTable::Detail::all);
    }
    if (!session.in_match() || !can_take_names()) return;
    const auto which = refresh ? Replicator::Players::all : Replicator::Players::newly_seen;
    for (const game::ActorId id : session.replicator()->players_in_view(which)) {
        if (!can_take_names()) break;
        send_name(session, id);
    }
}

void RosterReplicator::send_player(Session& session, game::ActorId id, RosterTable::Detail detail) {
    table_.send_player(id, detail, session.roster_cursor,
                       [&](ByteView bytes) { session.connection().send_message(bytes); });
}

void RosterReplicator::update_observer() {
    if (!parts_.broadcaster.observer()) return;
    table_.send_everyone(observer_cursor_, [&](ByteView bytes) {
        if (const auto message = net::decode<protocol::ServerMessage>(bytes))
            parts_.broadcaster.send_to_observer(*message);
    });
}

void RosterReplicator::restart_observer() {
    observer_cursor_ = {};
    update_observer();
}

}  // namespace shrapnel::server
