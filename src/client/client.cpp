#include "client/client.hpp"

#include "engine/text.hpp"

namespace shrapnel::client {
namespace {

// Outside play, and when prediction stands still.
constexpr Duration keep_alive = 60ms;
constexpr std::size_t max_backlog_bytes = 64 << 10;
constexpr std::size_t max_held_back = 64;

}  // namespace

Client::Client(Time now, Setup setup)
    : setup_{std::move(setup)}, last_progress_{now}, last_sent_{now - keep_alive} {}

void Client::dial(Time now, std::vector<net::Address> candidates) {
    dialer_.emplace(now, setup_.version.protocol, setup_.identity, setup_.entropy.fork(),
                    std::move(candidates));
    last_progress_ = now;
}

void Client::receive(Time now, const net::Datagram& datagram) {
    if (ending_ || !dialer_) return;
    if (!connection_) {
        net::Dialer& dialer = *dialer_;
        if (auto connection = dialer.receive(now, datagram.packet.view()))
            on_connected(now, std::move(*connection));
        if (const auto& theirs = dialer.other_version())
            end(now, DisconnectReason::other_version(*theirs, setup_.version));
        return;
    }
    net::Connection& connection = *connection_;
    const auto payload = connection.receive(now, datagram, outbox_);
    if (!payload) return;
    read_messages(now, connection);
    if (const Bytes piece = connection.take_bulk(); fetch_ && !piece.empty()) fetch_->receive(now, piece);
    if (const auto& close = connection.closed_by_peer()) end(now, DisconnectReason::closed(*close));
    if (ending_ || payload->size() == 0) return;
    const auto& match = lobby_.match;
    const bool taken = match && level_ && protocol::is_of_match(payload->view(), match->match) &&
                       (match->mode == game::ModeId::ball ? on_relay(now, payload->view(), *match)
                                                          : on_snapshot(now, payload->view(), *match));
    if (!taken) ++stats_.refused;
}

void Client::on_connected(Time now, net::Connection connection) {
    net::Connection& kept = connection_.emplace(std::move(connection));
    last_progress_ = now;
    if (setup_.required_key && *setup_.required_key != kept.peer_key()) {
        end(now, DisconnectReason::changed_key(setup_.server, *setup_.required_key, kept.peer_key()));
        return;
    }
    kept.send_message(net::encode(protocol::ClientMessage{setup_.profile}));
}

void Client::read_messages(Time now, net::Connection& connection) {
    while (!ending_) {
        const auto bytes = connection.next_message();
        if (!bytes) break;
        const auto message = net::decode<protocol::ServerMessage>(*bytes);
        const bool login =
            message && (std::holds_alternative<protocol::PasswordChallenge>(message->content) ||
                        std::holds_alternative<protocol::Welcome>(message->content));
        if (!message || login == joined_) {
            end(now, DisconnectReason::nonsense());
            return;
        }
        std::visit(
            [&]<typename Message>(const Message& content) {
                if constexpr (requires { this->on_message(now, content); }) {
                    on_message(now, content);
                } else {
                    lobby_.apply(now, content);
                }
            },
            message->content);
    }
    if (connection.broken()) end(now, DisconnectReason::nonsense());
}

// It answers once: each answer lets a false server test one guess.
void Client::on_message(Time now, const protocol::PasswordChallenge& challenge) {
    if (setup_.password.empty()) {
        end(now, {DisconnectReason::Kind::needs_password, "This server needs a password."});
        return;
    }
    if (!connection_) return;
    const net::Cpace exchange{net::Role::responder, setup_.password, connection_->handshake_hash(),
                              setup_.entropy};
    const auto proofs = exchange.finish(challenge.share);
    if (!proofs || expected_proof_) {
        end(now, DisconnectReason::nonsense());
        return;
    }
    expected_proof_ = proofs->initiator;
    last_progress_ = now;
    connection_->send_message(
        net::encode(protocol::ClientMessage{protocol::PasswordAnswer{exchange.share(), proofs->responder}}));
}

void Client::on_message(Time now, const protocol::Welcome& welcome) {
    if (expected_proof_ &&
        !(welcome.proof && net::equal_in_constant_time(*welcome.proof, *expected_proof_))) {
        end(now, {DisconnectReason::Kind::other,
                  "The server asked for the password but does not know it. It may be an impostor."});
        return;
    }
    joined_ = true;
    lobby_.own_id = welcome.id;
    for (const Bytes& message : std::exchange(held_back_, {})) {
        if (connection_) connection_->send_message(message);
    }
    for (const auto& [password, line] : std::exchange(held_back_rcon_, {})) rcon(password, line);
}

void Client::on_message(Time now, const protocol::MatchInfo& info) {
    const bool same_match = lobby_.match && lobby_.match->match == info.match;
    lobby_.apply(now, info);
    if (same_match || !lobby_.match) return;
    leave_match();
    if (level_ ? level_->hash == info.map_hash : fetch_ && fetch_->hash() == info.map_hash) return;
    level_.reset();
    fetch_.emplace(setup_.maps, *lobby_.match, setup_.log);
}

void Client::attend_fetch(Time now, net::Connection& connection) {
    const auto level = fetch_ ? fetch_->update(now, connection, outbox_) : std::nullopt;
    if (!level) return;
    fetch_.reset();
    if (*level) {
        level_ = **level;
    } else {
        end(now, {DisconnectReason::Kind::other, level->error()});
    }
}

void Client::on_message(Time /*now*/, const protocol::Answer& answer) {
    constexpr std::size_t max_lines = 4096;
    if (answers_.size() < max_lines) answers_.push_back(without_controls(answer.text));
}

void Client::rcon(const std::string& password, const std::string& line) {
    if (joined_ && connection_) {
        send({protocol::Rcon{protocol::Rcon::proof_of(password, connection_->handshake_hash()), line}});
    } else if (held_back_rcon_.size() < max_held_back) {
        held_back_rcon_.emplace_back(password, line);
    }
}

void Client::leave_match() {
    live_.reset();
    play_ = nullptr;
    ball_ = nullptr;
    effects_.clear();
    if (recorder_) recorder_->end_match();
}

bool Client::on_snapshot(Time now, ByteView payload, const protocol::MatchInfo& match) {
    if (!net::decode_into(payload, snapshot_)) return false;
    const Tick tick = unwrap(snapshot_.tick, play_ ? play_->confirmed() : match.now);
    if (!tick.ends_frame() || tick < Tick{} || tick > protocol::last_tick) return false;
    if (!play_) {
        auto play = std::make_unique<SnapshotClient>(
            now, game::Rules{level_->map, match.tuning, match.friendly_fire}, lobby_.own_id, tick,
            snapshot_.own, link().round_trip.mean(), !setup_.headless);
        leave_match();
        play_ = play.get();
        live_ = std::move(play);
    }
    play_->receive(now, tick, snapshot_, stats_);
    return true;
}

bool Client::on_relay(Time now, ByteView payload, const protocol::MatchInfo& match) {
    const auto relay = net::decode<protocol::ConfirmedInputs>(payload);
    if (!relay) return false;
    const Tick tick = unwrap(relay->tick, ball_ ? ball_->relayed() : match.now);
    if (tick < Tick{} || tick > protocol::last_tick) return false;
    if (!ball_) {
        const auto& frame = relay->frame;
        const auto pitch = game::ball::Pitch::of(level_->map, match.tuning.ball);
        if (!frame || !frame->state || !pitch) return false;
        auto ball = std::make_unique<RollbackClient>(now, *pitch, lobby_.own_id, tick, frame->state->world,
                                                     link().round_trip.mean(), setup_.log);
        leave_match();
        ball_ = ball.get();
        live_ = std::move(ball);
    }
    ball_->receive(now, tick, *relay, stats_);
    return true;
}

void Client::gather_effects(Time now) {
    const Effects fresh = live_->take_effects();
    if (recorder_) recorder_->observe(now, lobby_, level_, fresh, [&] { return scene(now).value(); });
    // Nobody is looking, and a heap of old effects would all go off at once when they do.
    if (now - effects_since_ > 500ms || effects_.size() > 1024) effects_.clear();
    if (effects_.empty()) effects_since_ = now;
    effects_.insert(effects_.end(), fresh.begin(), fresh.end());
}

void Client::update(Time now) {
    check_timeouts(now);
    if (ending_ || !dialer_) return;
    if (!connection_ || !connection_->ever_heard()) dialer_->update(now, outbox_);
    if (!connection_) return;
    net::Connection& connection = *connection_;
    attend_fetch(now, connection);
    if (ending_) return;
    if (ball_) ball_->set_input_delay(input_delay_);
    const bool due = live_ && live_->update(now, connection.stats(), controls_, stats_);
    if (due || now - last_sent_ >= keep_alive) send_packet(now, connection);
    if (live_) gather_effects(now);
}

void Client::check_timeouts(Time now) {
    if (!joined_ && now - last_progress_ > join_timeout) {
        end(now, dialer_ ? DisconnectReason::no_answer(setup_.server)
                         : DisconnectReason::lookup_too_slow(setup_.server));
    }
    if (connection_ && now - connection_->last_heard() > net::Connection::timeout)
        end(now, DisconnectReason::timed_out());
}

Time Client::next_update(Time now) const {
    if (setup_.headless && play_) return std::clamp(play_->next_packet(), now + 1ms, now + frame_duration);
    const Time poll = now + 4ms;
    return live_ && live_->next_tick() > now ? std::min(live_->next_tick(), poll) : poll;
}

// An Input that names the match tells the server that the map is loaded and snapshots may come.
void Client::send_packet(Time now, net::Connection& connection) {
    net::Packet payload;
    if (level_ && lobby_.match && lobby_.match->phase != Phase::room) {
        const protocol::MatchId match = lobby_.match->match;
        if (live_) {
            payload = live_->payload(match);
        } else if (lobby_.match->mode == game::ModeId::ball) {
            payload = net::Packet::of(protocol::RollbackInput{.match = match, .wants_state = true});
        } else {
            payload = net::Packet::of(protocol::Input{.match = match});
        }
    }
    connection.send(now, payload.view(), net::max_datagram_bytes, outbox_);
    last_sent_ = now;
}

void Client::say(std::string_view text, bool to_team) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    if (!line.empty()) send({protocol::Say{line, to_team}});
}

void Client::send(const protocol::ClientMessage& message) {
    if (joined_ && connection_) {
        if (connection_->backlog() < max_backlog_bytes) connection_->send_message(net::encode(message));
    } else if (held_back_.size() < max_held_back) {
        held_back_.push_back(net::encode(message));
    }
}

void Client::end(Time now, DisconnectReason ending) {
    if (ending_) return;
    ending_ = std::move(ending);
    leave_match();
    if (!connection_ || connection_->closed_by_peer()) return;
    // Last words get one try.
    if (joined_ && connection_->backlog() > 0) connection_->send(now, {}, net::max_datagram_bytes, outbox_);
    connection_->close(now, {static_cast<std::uint8_t>(protocol::DisconnectCode::left), {}}, outbox_);
}

std::optional<net::Key> Client::server_key() const {
    if (!connection_) return std::nullopt;
    return connection_->peer_key();
}

std::optional<Scene> Client::scene(Time now) const {
    if (!live_) return std::nullopt;
    Scene scene = live_->scene(now);
    if (play_) scene.own.aim = controls_.aim();
    return scene;
}

}  // namespace shrapnel::client
