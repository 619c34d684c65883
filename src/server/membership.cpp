// The part of Server that deals with people coming, talking and going.
#include <algorithm>

#include "engine/overloaded.hpp"
#include "engine/text.hpp"
#include "server/server.hpp"
#include "server/sides.hpp"

namespace shrapnel::server {
namespace {

using protocol::DisconnectCode;
using protocol::PlayerRole;

constexpr Duration score_kept = 2min;
constexpr Duration silent_after = 1500ms;
constexpr std::size_t max_backlog_bytes = 512 << 10;
constexpr std::size_t max_absent = 4096;

void send(Session& session, const protocol::ServerMessage& message) {
    session.connection().send_message(net::encode(message));
}

}  // namespace

bool Server::admit(const Applicant& applicant) {
    if (!retire_silent_twin(applicant)) return false;
    if (const auto reason = refusal(applicant.connection)) {
        gate_.turn_away(now_, applicant.connection, *reason, outbox_);
    } else if (!sessions_.contains(applicant.connection.id())) {
        seat(applicant);
    }
    return true;
}

// A session with the applicant's key is either a second window, which is left alone, or their own from
// before a crash. Only time tells which, so this is false until each has spoken or stayed silent.
bool Server::retire_silent_twin(const Applicant& applicant) {
    if (!keys_.contains(applicant.connection.peer_key())) return true;
    bool undecided = false;
    for (auto twin = sessions_.begin(); twin != sessions_.end(); ++twin) {
        const net::Connection& connection = twin->second.connection();
        if (connection.peer_key() != applicant.connection.peer_key()) continue;
        if (now_ - connection.last_heard() >= silent_after) {
            twin->second.connection().close(now_, farewell(DisconnectCode::replaced), outbox_);
            drop(twin, "lost the connection");
            return true;
        }
        undecided = undecided || connection.last_heard() <= applicant.arrived;
    }
    return !undecided;
}

std::optional<net::Close> Server::refusal(const net::Connection& connection) const {
    const net::Address& address = connection.peer();
    if (const Ban* ban = bans_.find(connection.peer_key(), address, date())) return farewell_for(*ban);
    if (address.via == net::Via::memory && !roster_.full()) return std::nullopt;
    if (std::ssize(sessions_) >= *settings_.max_players) {
        return farewell(DisconnectCode::full, std::to_string(*settings_.max_players));
    }
    if (shedding() >= Shedding::new_joins) return farewell(DisconnectCode::busy);
    if (*settings_.max_per_ip == 0) return std::nullopt;
    const auto neighbours = std::ranges::count_if(
        sessions_, [&](const auto& entry) { return entry.second.joined_from() == address.subscriber(); });
    if (neighbours >= *settings_.max_per_ip) {
        return farewell(DisconnectCode::address_limit, std::to_string(*settings_.max_per_ip));
    }
    return std::nullopt;
}

void Server::seat(const Applicant& applicant) {
    if (roster_.full()) {
        remove_player(std::ranges::find(roster_.players(), PlayerRole::bot, [](const auto& entry) {
                          return entry.second.role;
                      })->first);
    }
    const net::Address address = applicant.connection.peer();
    protocol::PlayerInfo& player =
        roster_.add(now_, applicant.profile.name, applicant.profile.color,
                    address.via == net::Via::memory ? PlayerRole::host : PlayerRole::guest);
    const auto absence = absent_.find(applicant.connection.peer_key());
    const bool returns = absence != absent_.end();
    if (returns) {
        player.team = absence->second.team;
        returning_[player.id] = absence->second.score;
        absent_.erase(absence);
    }

    const net::ConnectionId key = applicant.connection.id();
    Session& session =
        sessions_.try_emplace(key, now_, std::move(applicant.connection), player, score_of(player.id))
            .first->second;
    keys_.insert(session.connection().peer_key());
    by_connection_[key] = in_order_.emplace_back(&session);
    session.set_rate(applicant.profile.rate);
    send(session, {protocol::Welcome{session.id(), applicant.proof}});
    send(session, {match_.info(settings_)});
    send(session, {protocol::RoundInfo{reported_}});
    counters_.peak_players = std::max(counters_.peak_players, sessions_.size());
    log_.info("{} joined from {} as player {}", player.name, address.text(), game::index_of(player.id));
    note_coming_or_going(player.name + (returns ? " is back" : " joined"));
    session.tell(*settings_.motd);
}

void Server::attend_sessions() {
    for (std::size_t index = 0; index < in_order_.size();) {
        Session& session = *in_order_[index];
        net::Connection& connection = session.connection();
        if (!read_messages(session)) {
            ++counters_.refused;
            connection.close(now_, farewell(DisconnectCode::misbehaved), outbox_);
            drop(sessions_.find(connection.id()), "sent something unreadable");
        } else if (connection.closed_by_peer()) {
            drop(sessions_.find(connection.id()), "left");
        } else if (now_ - connection.last_heard() > net::Connection::timeout ||
                   connection.backlog() > max_backlog_bytes) {
            connection.close(now_, farewell(DisconnectCode::timed_out), outbox_);
            drop(sessions_.find(connection.id()), "timed out");
        } else {
            ++index;
        }
    }
}

bool Server::read_messages(Session& session) {
    while (const auto bytes = session.next_message(now_)) {
        const auto message = net::decode<protocol::ClientMessage>(*bytes);
        if (!message) return false;
        std::visit(Overloaded{
                       [&](const protocol::Profile& profile) { on_profile(session, profile); },
                       [&](const protocol::Say& say) { on_say(session, say); },
                       [&](const protocol::TeamChoice& side) { on_side(session, side); },
                       [&](const protocol::Vote& vote) { on_vote(session, vote); },
                       [&](const protocol::Rcon& rcon) { on_rcon(session, rcon); },
                       [&](const protocol::AskStats& question) { on_question(session, question); },
                       [&](const protocol::Ready& ready) { session.player().ready = ready.ready; },
                       [&](const protocol::PasswordAnswer&) { ++counters_.refused; },
                   },
                   message->content);
    }
    return !session.connection().broken();
}

void Server::on_profile(Session& session, const protocol::Profile& profile) {
    protocol::PlayerInfo& player = session.player();
    const std::string old_name = player.name;
    session.set_rate(profile.rate);
    player.color = profile.color;
    // A name can say things too.
    if (!is_muted(session)) roster_.rename(player.id, profile.name);
    if (player.name == old_name) return;
    log_.info("{} is now {}", old_name, player.name);
    note_coming_or_going(fmt::format("{} is now {}", old_name, player.name));
}

void Server::on_question(Session& session, protocol::AskStats question) {
    if (!questions_.allow(now_)) {
        answer(session.connection().id(), "too many are asking; try again");
        return;
    }
    record_player(session, false);
    if (!bulletin_.crowded()) record_players();
    if (question.who.empty()) question.who = to_hex(session.connection().peer_key());
    errands_.emplace_back(StatsQuestion{session.connection().id(), std::move(question)});
}

void Server::on_say(Session& session, const protocol::Say& say) {
    if (is_muted(session)) {
        session.tell("You are muted.");
        return;
    }
    const std::string text = clean_line(say.text, protocol::max_chat_characters, protocol::max_chat_bytes);
    if (text.empty()) return;
    const protocol::PlayerInfo& speaker = session.player();
    const bool to_team = say.to_team && speaker.team != game::Team::none;
    log_.info("{}: {}: {}", to_team ? "team chat" : "chat", speaker.name, text);
    relay_chat({speaker.id, text, to_team}, speaker);
}

void Server::on_side(Session& session, const protocol::TeamChoice& side) {
    protocol::PlayerInfo& player = session.player();
    if (!side.watch && session.in_match() && !session.may_change_side(now_)) {
        session.tell(fmt::format("Wait {} seconds after changing sides.", Session::side_change_wait.count()));
        return;
    }
    if (!side.watch && side.team != game::Team::none) {
        if (const auto allowed = check_team_change(roster_, match_.mode(), player.id, side.team); !allowed) {
            session.tell(allowed.error());
            return;
        }
        player.team = side.team;
    }
    player.wants_to_watch = side.watch;
    session.note_side_change(now_);
}

void Server::drop(Sessions::iterator session, std::string_view how) {
    const game::ActorId id = session->second.id();
    record_player(session->second, false);
    const std::string name = roster_.at(id).name;
    const auto team = roster_.at(id).team;
    if ((score_of(id) != game::Score{} || match_.mode().teams().size() > 1) && absent_.size() < max_absent) {
        absent_.emplace(session->second.connection().peer_key(),
                        Absence{score_of(id), team, now_ + score_kept});
    }
    keys_.erase(keys_.find(session->second.connection().peer_key()));
    uploads_.forget(session->second.connection());
    by_connection_.erase(session->first);
    std::erase(in_order_, &session->second);
    sessions_.erase(session);
    remove_player(id);
    log_.info("{} {}", name, how);
    note_coming_or_going(fmt::format("{} {}", name, how));
}

void Server::remove_player(game::ActorId id) {
    match_.leave(id);
    returning_.erase(id);
    roster_.remove(now_, id);
    announce_departure(id);
}

game::Score Server::score_of(game::ActorId id) const {
    const auto returning = returning_.find(id);
    return returning != returning_.end() ? returning->second : match_.score(id).value_or(game::Score{});
}

void Server::shut_down(const std::string& reason) {
    const net::Close close = farewell(DisconnectCode::shut_down, reason);
    gate_.close_all(now_, close, outbox_);
    record_players();
    for (auto& [key, session] : sessions_) {
        // Last words get one try.
        session.connection().send(now_, {}, net::max_datagram_bytes, outbox_);
        session.connection().close(now_, close, outbox_);
        uploads_.forget(session.connection());
        match_.leave(session.id());
        roster_.remove(now_, session.id());
    }
    sessions_.clear();
    keys_.clear();
    by_connection_.clear();
    in_order_.clear();
}

}  // namespace shrapnel::server
