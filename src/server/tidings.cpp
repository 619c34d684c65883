// The part of Server that tells people of each other: names, scores, kills and chat.
#include "server/server.hpp"

namespace shrapnel::server {
namespace {

using Detail = Bulletin::Detail;

// A crowded server spreads what can wait over this many frames.
constexpr std::int64_t frames_per_round = 20;

}  // namespace

void Server::broadcast(const protocol::ServerMessage& message) {
    const net::Packet bytes = net::Packet::of(message);
    if (witness_) witness_->hear(now_, message);
    for (Session* session : in_order_) session->connection().send_message(bytes.view());
}

void Server::tell_of(game::ActorId id, Detail detail, Session& session) {
    bulletin_.tell(id, detail, session.listener(),
                   [&](ByteView bytes) { session.connection().send_message(bytes); });
}

void Server::relay_chat(const protocol::Chat& chat, const protocol::PlayerInfo& speaker) {
    bulletin_.post(speaker);
    const net::Packet bytes = net::Packet::of(protocol::ServerMessage{chat});
    if (witness_ && !chat.to_team) {
        update_witness();
        witness_->hear(now_, {chat});
    }
    for (Session* session : in_order_) {
        if (session->swamped() || (chat.to_team && session->player().team != speaker.team)) continue;
        tell_of(speaker.id, Detail::name, *session);
        session->connection().send_message(bytes.view());
    }
}

void Server::note_coming_or_going(const std::string& text) {
    if (!bulletin_.crowded()) broadcast({protocol::Chat{std::nullopt, text}});
}

void Server::announce_departure(game::ActorId id) {
    const protocol::ServerMessage message{protocol::PlayerLeft{id}};
    bulletin_.remove(id);
    if (Bulletin::forget(id, witness_told_) && witness_) witness_->hear(now_, message);
    for (Session* session : in_order_) {
        if (Bulletin::forget(id, session->listener()))
            session->connection().send_message(net::Packet::of(message).view());
    }
}

void Server::set_observer(MatchObserver* witness) {
    witness_ = witness;
    witness_told_ = {};
    if (!witness) return;
    witness->hear(now_, {match_.info(settings_)});
    witness->hear(now_, {protocol::RoundInfo{reported_}});
    update_witness();
}

void Server::update_witness() {
    bulletin_.tell_all(witness_told_, [&](ByteView bytes) {
        if (const auto message = net::decode<protocol::ServerMessage>(bytes)) witness_->hear(now_, *message);
    });
}

void Server::post_bulletin() {
    for (const auto& [id, player] : roster_.players()) {
        if (player.role == protocol::PlayerRole::bot) bulletin_.post(player, score_of(id), 0);
    }
    for (Session* session : in_order_) {
        session->player().muted = is_muted(*session);
        session->player().downloading = !session->in_match() && uploads_.serves(session->connection());
        bulletin_.post(session->player(), score_of(session->id()), session->steady_ping(now_));
    }
    if (counters_.frames % (frames_per_round / 2) == 0 || match_.phase() != protocol::Phase::playing)
        bulletin_.rank();

    const game::World& world = match_.world();
    kills_.clear();
    kills_.reserve(Bulletin::intimate);
    for (const auto& [tick, kill] : world.events.since<game::Killed>({})) {
        if (is_prop(world.find<game::Actor>(kill.victim)->kind)) continue;
        ++counters_.kills;
        if (is_player(kill.victim))
            kills_.push_back({{kill.killer, kill.victim, kill.weapon},
                              world.find<game::Body>(kill.victim)->position.round()});
    }
    if (!witness_) return;
    update_witness();
    for (const auto& [kill, place] : kills_) witness_->hear(now_, {kill});
}

// In a crowd: oneself, the leaders, and the names of those in view. The host always hears of everyone.
void Server::tell_roster(Session& session, bool thoroughly) {
    net::Connection& connection = session.connection();
    if (!bulletin_.crowded() || session.player().role == protocol::PlayerRole::host) {
        bulletin_.tell_all(session.listener(), [&](ByteView bytes) { connection.send_message(bytes); });
    } else {
        constexpr std::size_t room_for_names = 200;
        tell_of(session.id(), Detail::all, session);
        for (std::size_t place = 0; thoroughly && !session.swamped() && place < bulletin_.leaders().size();
             ++place)
            tell_of(bulletin_.leaders()[place], Detail::all, session);
        for (const Replicator::Known& known : session.known()) {
            if (!is_player(known.id) || connection.backlog() > room_for_names) break;
            if (known.due && (thoroughly || known.baseline_age == Replicator::Known::never))
                tell_of(known.id, Detail::name, session);
        }
    }
    if (thoroughly) session.tell_census(bulletin_.census_for(session.id()));
}

void Server::tell_tidings(Session& session) {
    tell_roster(session, (counters_.frames + game::index_of(session.id())) % frames_per_round == 0);
    if (session.swamped()) return;
    for (const auto& [kill, place] : kills_) {
        const bool own = kill.killer == session.id() || kill.victim == session.id();
        if (bulletin_.crowded() && !own && !session.may_hear_of_kill_at(now_, place)) continue;
        tell_of(kill.killer, Detail::name, session);
        tell_of(kill.victim, Detail::name, session);
        session.connection().send_message(net::Packet::of(protocol::ServerMessage{kill}).view());
    }
}

}  // namespace shrapnel::server
