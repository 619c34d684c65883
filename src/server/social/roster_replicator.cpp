#include "server/social/roster_replicator.hpp"

namespace shrapnel::server {
namespace {

// In a crowd, what can wait is refreshed once in so many frames, for different clients in different frames.
constexpr std::uint64_t frames_per_refresh = 20;
constexpr std::uint64_t frames_per_ranking = 10;
constexpr std::size_t frames_per_crowded_look = 5;

// A ping changes all the time. The published one follows it only when the change is worth a message to
// everyone.
std::int32_t ping_to_publish(Time now, Session& session) {
    const std::int32_t min_change = 5 + session.published_ping_ms / 8;
    if (std::abs(session.ping_ms() - session.published_ping_ms) > min_change &&
        session.ping_update_limit.allow(now))
        session.published_ping_ms = session.ping_ms();
    return session.published_ping_ms;
}

RosterTable::Send sender_to(Session& session) {
    return [&session](ByteView message) { session.connection().send_message(message); };
}

}  // namespace

void RosterReplicator::update() {
    const Match& match = parts_.match;
    const std::span<Session* const> sessions = parts_.sessions.all();
    if (match.roster().players().size() > sessions.size()) {
        for (const auto& [id, player] : match.roster().players()) {
            if (player.role == protocol::PlayerRole::bot) table_.set_info(player);
        }
    }
    // A crowd of people takes turns, unless somebody is not in the table yet.
    const bool all_listed = table_.players().size() == match.roster().players().size();
    const bool in_play = match.phase() == protocol::Phase::playing;
    const std::size_t stride =
        sessions.size() > RosterTable::max_uncrowded && all_listed && in_play ? frames_per_crowded_look : 1;
    for (std::size_t index = updates_++ % stride; index < sessions.size(); index += stride)
        update_person(*sessions[index]);
    for (const game::ActorId id : table_.players()) table_.set_score(id, parts_.scores.of(id));
    outdate_names();
    if (parts_.context.counters.frames % frames_per_ranking == 0 || !in_play) table_.rank();
    update_observer();
}

void RosterReplicator::update_person(Session& session) {
    const Time now = parts_.context.now;
    protocol::PlayerInfo& player = session.player();
    player.muted = parts_.mutes.contains(now, session.key());
    player.downloading = !session.in_match() && parts_.uploads.serves(session.connection());
    table_.set_info(player);
    table_.set_ping(player.id, ping_to_publish(now, session));
}

void RosterReplicator::update_player(const protocol::PlayerInfo& player) {
    table_.set_info(player);
    outdate_names();
}

void RosterReplicator::outdate_names() {
    const RosterTable::PlayerSet current = ~table_.take_outdated();
    if (current.all()) return;
    observer_cursor_.named &= current;
    for (Session* session : parts_.sessions.all()) session->roster_cursor.named &= current;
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
void RosterReplicator::send_changes(const Worker& worker, Session& session, std::uint64_t frame) const {
    constexpr std::size_t max_backlog = 1400;
    if (session.connection().backlog() > max_backlog) return;
    const bool refresh = (frame + game::index_of(session.id())) % frames_per_refresh == 0;
    send_roster(session, refresh);
    if (!gets_everyone(session)) send_names_in_view(worker, session, refresh);
}

void RosterReplicator::send_name(Session& session, game::ActorId id) const {
    table_.send_name(id, session.roster_cursor, sender_to(session));
}

void RosterReplicator::send_final_scores() {
    table_.rank();
    for (Session* session : parts_.sessions.all()) send_roster(*session, true);
}

bool RosterReplicator::gets_everyone(const Session& session) const {
    return !crowded() || session.player().role == protocol::PlayerRole::host;
}

// In a crowd, only the client's own entry is sent between refreshes.
void RosterReplicator::send_roster(Session& session, bool refresh) const {
    RosterTable::Cursor& cursor = session.roster_cursor;
    if (gets_everyone(session)) {
        table_.send_everyone(cursor, sender_to(session));
    } else {
        table_.send_own(session.id(), cursor, sender_to(session));
        if (refresh && !session.link().backlogged()) table_.send_leaders(cursor, sender_to(session));
    }
    if (!refresh) return;
    const protocol::PlayerCounts counts = table_.counts_for(session.id());
    if (counts != cursor.counts) session.send({counts});
    cursor.counts = counts;
}

// Between refreshes, only the players who have just come into view are looked at.
void RosterReplicator::send_names_in_view(const Worker& worker, Session& session, bool refresh) const {
    // Names are held back while this many bytes are waiting, so that they never delay anything else by much.
    constexpr std::size_t max_backlog_for_names = 200;
    const auto can_take_names = [&] { return session.connection().backlog() <= max_backlog_for_names; };
    if (!session.in_match() || !can_take_names()) return;
    const auto which = refresh ? Replicator::Players::all : Replicator::Players::newly_seen;
    for (const game::ActorId id : session.replicator()->players_in_view(worker, which)) {
        if (!can_take_names()) break;
        send_name(session, id);
    }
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
