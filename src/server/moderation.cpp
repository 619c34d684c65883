// The part of Server that keeps order: kicks, bans, mutes, votes and remote commands.
#include "engine/text.hpp"
#include "server/server.hpp"

namespace shrapnel::server {
namespace {

using protocol::DisconnectCode;
using protocol::PlayerRole;
using protocol::Vote;

constexpr std::chrono::minutes voted_out_for = 5min;

std::string parting_words(std::string_view text) {
    return clean_line(text, 250, net::Close::max_text_bytes);
}

}  // namespace

Result<const Session*> Server::find_guest(std::string_view id_or_name) const {
    const auto id = roster_.find(id_or_name);
    if (!id) return fail(id);
    const protocol::PlayerInfo& player = roster_.at(*id);
    if (player.role == PlayerRole::bot) return fail("{} is a bot; lower sv_bots instead", player.name);
    if (player.role == PlayerRole::host) return fail("{} is the host", player.name);
    return *std::ranges::find(in_order_, *id, &Session::id);
}

void Server::expel(net::ConnectionId connection, const net::Close& reason, std::string_view how) {
    const auto session = sessions_.find(connection);
    session->second.connection().close(now_, reason, outbox_);
    drop(session, how);
}

Result<> Server::kick(std::string_view id_or_name, const std::string& reason) {
    return find_guest(id_or_name).map([&](const Session* guest) {
        expel(guest->connection().id(), farewell(DisconnectCode::kicked, parting_words(reason)),
              "was kicked");
    });
}

net::Close Server::farewell_for(const Ban& ban) const {
    return farewell(DisconnectCode::banned,
                    parting_words(ban.length_text(date()) + (ban.reason.empty() ? "." : ": " + ban.reason)));
}

void Server::ban(const Ban& ban) {
    bans_.add(ban);
    for (const Session* session : std::vector{in_order_}) {
        const net::Connection& connection = session->connection();
        if (ban.covers(connection.peer_key(), connection.peer()) ||
            ban.covers(connection.peer_key(), session->joined_from()))
            expel(connection.id(), farewell_for(ban), "was banned");
    }
}

// By key, so that coming back does not end it.
Result<> Server::mute(std::string_view id_or_name, Duration length) {
    std::erase_if(muted_, [this](const auto& entry) { return entry.second <= now_; });
    return find_guest(id_or_name).map([&](const Session* guest) {
        muted_[guest->connection().peer_key()] = now_ + length;
        announce(guest->player().name + (length > 0s ? " was muted" : " may speak again"));
    });
}

bool Server::is_muted(const Session& session) const {
    const auto entry = muted_.find(session.connection().peer_key());
    return entry != muted_.end() && entry->second > now_;
}

Result<Ballot::Motion> Server::motion_for(const Vote& vote) const {
    const std::string subject = lower_ascii(trim(vote.subject));
    if (vote.kind == Vote::Kind::mode) {
        if (std::ranges::count(game::mode_names, subject) == 0)
            return fail("The modes are dm, tdm, coop and ball.");
        return Ballot::Motion{vote.kind, subject, {}, "play " + subject};
    }
    if (vote.kind == Vote::Kind::map) {
        const auto map = std::ranges::find(votable_maps_, subject, lower_ascii);
        if (map == votable_maps_.end()) return fail("This server's maps are {}.", join(votable_maps_, ", "));
        return Ballot::Motion{vote.kind, *map, {}, "change the map to " + *map};
    }
    return find_guest(vote.subject).map([&](const Session* guest) {
        return Ballot::Motion{vote.kind, {}, guest->connection().peer_key(), "kick " + guest->player().name};
    });
}

void Server::on_vote(Session& session, const Vote& vote) {
    const net::Key& key = session.connection().peer_key();
    if (vote.kind == Vote::Kind::yes || vote.kind == Vote::Kind::no) {
        ballot_.cast(key, vote.kind == Vote::Kind::yes);
        return;
    }
    if (!*settings_.votes || is_muted(session)) {
        session.tell(*settings_.votes ? "You are muted." : "This server takes no votes.");
        return;
    }
    const auto called = motion_for(vote).and_then([&](const Ballot::Motion& motion) {
        return ballot_.call(now_, key, motion, {keys_.begin(), keys_.end()}).map([&] {
            announce(fmt::format("{} calls a vote to {}", session.player().name, motion.text));
        });
    });
    if (!called) session.tell(called.error());
}

void Server::count_votes() {
    if (const auto outcome = ballot_.close(now_)) {
        const Ballot::Motion& motion = outcome->motion;
        announce(fmt::format("The vote to {} {}", motion.text, outcome->passed ? "passed" : "failed"));
        if (outcome->passed && motion.kind == Vote::Kind::kick) {
            if (!bans_.find(motion.person, {net::Family::v4}, date()))
                ban({motion.person, {}, "The players voted you out.", date() + voted_out_for});
        } else if (outcome->passed) {
            errands_.emplace_back(motion.kind == Vote::Kind::map ? VotedStage{motion.subject, {}}
                                                                 : VotedStage{{}, motion.subject});
        }
    }
    if (protocol::VoteInfo info = ballot_.info(now_); info != vote_told_)
        broadcast({vote_told_ = std::move(info)});
}

void Server::on_rcon(Session& session, const protocol::Rcon& rcon) {
    const net::Connection& connection = session.connection();
    const net::Address& address = session.joined_from();
    if (settings_.rcon_password->empty()) {
        answer(connection.id(), "this server has no rcon_password");
    } else if (!rcon_throttle_.may_try(now_, address)) {
        answer(connection.id(), "wait a few seconds after a wrong rcon_password");
    } else if (!net::equal_in_constant_time(
                   rcon.proof,
                   protocol::Rcon::proof_of(*settings_.rcon_password, connection.handshake_hash()))) {
        rcon_throttle_.note_wrong(now_, address);
        log_.warn("wrong rcon password from {} at {}", session.player().name, connection.peer().text());
        answer(connection.id(), "wrong rcon_password");
    } else {
        errands_.emplace_back(RemoteCommand{
            connection.id(), fmt::format("{} at {}", session.player().name, connection.peer().text()),
            rcon.line});
    }
}

void Server::answer(net::ConnectionId to, std::string_view text) {
    constexpr std::size_t max_backlog = 128 << 10;
    const auto session = sessions_.find(to);
    if (session == sessions_.end()) return;
    net::Connection& connection = session->second.connection();
    for (const std::string_view line : split_lines(text)) {
        if (connection.backlog() > max_backlog) break;
        const protocol::Answer part{without_controls(line.substr(0, protocol::max_chat_bytes - 8))};
        connection.send_message(net::encode(protocol::ServerMessage{part}));
    }
}

}  // namespace shrapnel::server
