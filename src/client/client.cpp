#include "client/client.hpp"

#include "engine/text.hpp"

namespace shrapnel::client {
namespace {

// A packet goes out at least this often, even outside a match or while prediction is stalled.
constexpr Duration keep_alive_interval = 60ms;

}  // namespace

Client::Client(Time now, Setup setup)
    : setup_{std::move(setup)}, last_progress_{now}, last_sent_{now - keep_alive_interval} {}

void Client::dial(Time now, const std::vector<net::Address>& candidates) {
    candidates_.insert(candidates_.end(), candidates.begin(), candidates.end());
    if (dialer_) dialer_->add(candidates);
    if (dialer_ || connection_) return;
    const auto accepts = [required = setup_.required_key, invited = setup_.invited_key](const net::Key& key) {
        return required.value_or(key) == key && (!invited || *invited == net::fingerprint_of(key));
    };
    dialer_.emplace(now, setup_.version, setup_.identity, setup_.entropy.fork(), candidates_, accepts);
    last_progress_ = now;
}

void Client::receive(Time now, const net::Datagram& datagram) {
    note_stall(now);
    if (disconnect_reason_) return;
    if (!connection_) {
        if (auto connection = dialer_ ? dialer_->receive(now, datagram.packet.view()) : std::nullopt)
            on_connected(now, std::move(*connection));
        return;
    }
    const auto header = net::SealedHeader::of(datagram.packet.view());
    if (!header || header->id != connection_->id()) {
        follower_.receive(now, datagram, outbox_);
        return;
    }
    net::Connection& connection = *connection_;
    const auto payload =
        follower_.host_has_left() ? std::nullopt : connection.receive(now, datagram, outbox_);
    if (!payload) return;
    read_messages(now, connection);
    if (const Bytes chunk = connection.take_bulk(); fetch_ && !chunk.empty()) fetch_->receive(now, chunk);
    if (connection.closed_by_peer()) {
        on_closed(now, connection);
    } else if (!disconnect_reason_ && payload->size() > 0) {
        on_payload(clock_.at(now), payload->view());
    }
}

void Client::on_closed(Time now, const net::Connection& connection) {
    using protocol::DisconnectCode;
    // Each host may ask for the password, so a chain of false ones must not get to test many guesses.
    constexpr int max_hosts_tried = 3;
    const net::Close close = connection.closed_by_peer().value_or(net::Close{});
    const DisconnectCode code{close.code};
    if (!joined_ && hosts_tried_ == 0 && code == DisconnectCode::wrong_password &&
        password_exchange_.try_next_spelling()) {
        connection_.reset();
        dialer_.reset();
        dial(now, {});
    } else if (code != DisconnectCode::moved) {
        DisconnectReason reason = DisconnectReason::closed(close);
        if (code == DisconnectCode::shut_down && !lobby_.host() && !follower_.host_takes_offers())
            reason.kind = DisconnectReason::Kind::server_stopped;
        end(now, std::move(reason));
    } else if (const auto server = net::decode<protocol::HostAddress>(bytes_of(close.text));
               server && hosts_tried_ < max_hosts_tried) {
        last_progress_ = now;
        follower_.on_moved(now, *server, connection, lobby_.own_id);
    } else {
        end(now, DisconnectReason::protocol_error());
    }
}

void Client::on_stranger(Time now, const net::Dialer::Stranger& stranger) {
    if (const auto* theirs = std::get_if<net::Version>(&stranger)) {
        end(now, DisconnectReason::other_version(*theirs, setup_.version));
        return;
    }
    const net::Key& key = server_key_.emplace(std::get<net::Key>(stranger));
    end(now, setup_.required_key ? DisconnectReason::changed_key(setup_.server, *setup_.required_key, key)
                                 : DisconnectReason::not_the_invited_key(setup_.server, key));
}

// The old connection is dropped without a word, so that the old host goes on counting this guest as lost.
void Client::on_new_host(Time now, net::Connection connection) {
    if (netcode_) last_scene_ = netcode_->scene(clock_.at(now), controls_.aim());
    netcode_.reset();
    if (recorder_) recorder_->end_match();
    if (welcomed_) ++stats_.migrations;
    ++hosts_tried_;
    welcomed_ = false;
    knows_match_ = false;
    offer_sent_ = {};
    last_progress_ = now;
    dialer_.reset();
    password_exchange_ = PasswordExchange{password_exchange_.spelling()};
    net::Connection& opened = connection_.emplace(std::move(connection));
    protocol::send_to_server(opened, {setup_.profile});
    read_messages(now, opened);
}

// A connection survives a long stall only if the server stalled too, so its ticks stood still meanwhile.
void Client::note_stall(Time now) {
    const Duration stall = stalls_.update(now);
    if (!clock_.paused()) match_info_arrived_ += stall;
}

// The first usable payload of a match starts its netcode. `now` is by the match's clock.
void Client::on_payload(Time now, ByteView payload) {
    const auto& match = lobby_.match;
    if (!match || !knows_match_ || !level_ || !protocol::is_of_match(payload, match->match)) {
        ++stats_.refused;
        return;
    }
    if (!netcode_) {
        const NetcodeSetup setup{.rules = game::Rules{level_->map, match->tuning, match->friendly_fire},
                                 .own_id = lobby_.own_id,
                                 .recent_tick = match->now + ticks_in(now - match_info_arrived_),
                                 .round_trip = link().round_trip.mean(),
                                 .headless = setup_.headless,
                                 .log = setup_.log};
        auto started = netcode_factory(match->mode).start(now, payload, setup);
        if (!started) {
            ++stats_.refused;
            return;
        }
        const auto last_snapshot = last_snapshot_;  // A change of host counts as a gap.
        leave_match();
        last_snapshot_ = last_snapshot;
        netcode_ = std::move(started);
    }
    const std::uint64_t snapshots_before = stats_.snapshots;
    netcode_->receive(now, payload, stats_);
    if (stats_.snapshots == snapshots_before) return;
    stats_.longest_snapshot_gap = std::max(stats_.longest_snapshot_gap, now - last_snapshot_.value_or(now));
    last_snapshot_ = now;
}

void Client::on_connected(Time now, net::Connection connection) {
    net::Connection& opened = connection_.emplace(std::move(connection));
    last_progress_ = now;
    server_key_ = opened.peer_key();
    answered_at_ = opened.peer();
    protocol::send_to_server(opened, {setup_.profile});
}

void Client::read_messages(Time now, net::Connection& connection) {
    bool has_news = false;
    while (!disconnect_reason_) {
        const auto bytes = connection.next_message();
        if (!bytes) break;
        has_news = true;
        if (protocol::is_unknown<protocol::ServerMessage>(*bytes, connection.protocol())) continue;
        const auto message = net::decode<protocol::ServerMessage>(*bytes);
        const bool is_login =
            message && (std::holds_alternative<protocol::PasswordChallenge>(message->content) ||
                        std::holds_alternative<protocol::Welcome>(message->content));
        // Login messages are valid only before joining, and all others only after it.
        if (!message || is_login == welcomed_) {
            end(now, DisconnectReason::protocol_error());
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
    clock_.set_paused(now, lobby_.pause.is_deliberate());
    if (has_news && !setup_.headless) announcer_.update(now, lobby_);
    if (connection.broken()) end(now, DisconnectReason::protocol_error());
}

void Client::on_message(Time now, const protocol::PasswordChallenge& challenge) {
    if (!connection_) return;
    if (auto failure = password_exchange_.answer(challenge, setup_.entropy, *connection_)) {
        end(now, std::move(*failure));
        return;
    }
    last_progress_ = now;
}

void Client::on_message(Time now, const protocol::Welcome& welcome) {
    if (auto failure = password_exchange_.verify(welcome)) {
        end(now, std::move(*failure));
        return;
    }
    joined_ = true;
    welcomed_ = true;
    hosts_tried_ = 0;
    lobby_.forget_host();
    lobby_.own_id = welcome.id;
    announcer_.on_welcome(now);
    if (connection_) sender_.flush(*connection_);
}

void Client::on_message(Time now, const protocol::MatchInfo& info) {
    const bool same_match = lobby_.match && lobby_.match->match == info.match;
    lobby_.apply(now, info);
    match_info_arrived_ = clock_.at(now);
    knows_match_ = true;
    if (same_match) return;
    leave_match();
    const bool same_map = level_ ? level_->hash == info.map_hash : fetch_ && fetch_->hash() == info.map_hash;
    if (same_map) return;
    level_.reset();
    fetch_.emplace(setup_.maps, info, setup_.log);
}

void Client::poll_map_fetch(Time now, net::Connection& connection) {
    const auto level = fetch_ ? fetch_->update(now, connection, outbox_) : std::nullopt;
    if (!level) return;
    fetch_.reset();
    if (*level) {
        level_ = **level;
    } else {
        end(now, {DisconnectReason::Kind::other, level->error()});
    }
}

void Client::on_message(Time now, const protocol::Answer& answer) {
    constexpr std::size_t max_lines = 4096;
    last_answer_ = {now, without_controls(answer.text)};
    if (answers_.size() < max_lines) answers_.push_back(last_answer_.second);
}

void Client::on_message(Time /*now*/, const protocol::SuccessorInfo& info) {
    // A host can name anybody, but only a player who offers to stands by.
    const bool is_unwanted = info.successor && info.successor->player == lobby_.own_id && !offer_.server;
    if (connection_)
        follower_.on_successor(is_unwanted ? protocol::SuccessorInfo{} : info, *connection_, lobby_.own_id);
}

// It belongs on a path, where the Follower reads it.
void Client::on_message(Time now, const protocol::NewHost& /*new_host*/) {
    end(now, DisconnectReason::protocol_error());
}

void Client::on_message(Time now, const protocol::Kill& kill) {
    lobby_.apply(now, kill);
    if (!setup_.headless) announcer_.on_kill(now, lobby_, kill);
}

void Client::on_message(Time /*now*/, const protocol::FlagReturned& returned) {
    announcer_.on_flag_returned(lobby_, returned.by);
}

Result<> Client::pick_map(std::size_t choice) {
    const BallotView& ballot = lobby_.results.ballot;
    if (!lobby_.match || !joined_connection() || ballot.choices.empty())
        return fail("the next map is not being voted on");
    if (choice >= ballot.choices.size())
        return fail("there are only {} maps to pick from", ballot.choices.size());
    send({protocol::MapPick{.match = lobby_.match->match, .choice = static_cast<std::uint8_t>(choice)}});
    return {};
}

void Client::mark_place(Time now, Point place) {
    const net::Connection* connection = joined_connection();
    if (connection && connection->protocol() > 2 && mark_limit_.allow(now))
        send({protocol::MarkPlace{place}});
}

void Client::rcon(const std::string& password, const std::string& line) {
    sender_.send_rcon(password, line, joined_connection());
}

void Client::leave_match() {
    netcode_.reset();
    last_scene_.reset();
    last_snapshot_.reset();
    effects_.clear();
    if (recorder_) recorder_->end_match();
}

void Client::gather_effects(Time now) {
    constexpr Duration max_effect_age = 500ms;
    constexpr std::size_t max_effects = 1024;
    const Effects fresh = netcode_->take_effects();
    if (recorder_) {
        recorder_->observe(now, lobby_, level_, fresh,
                           [&] { return netcode_->scene(clock_.at(now), controls_.aim()); });
    }
    // Effects that nobody takes are dropped. Otherwise they would all go off at once when drawing resumes.
    if (now - effects_since_ > max_effect_age || effects_.size() > max_effects) effects_.clear();
    if (effects_.empty()) effects_since_ = now;
    effects_.insert(effects_.end(), fresh.begin(), fresh.end());
}

void Client::update(Time now) {
    note_stall(now);
    check_timeouts(now);
    if (const auto stranger = dialer_ ? dialer_->stranger(now) : std::nullopt) on_stranger(now, *stranger);
    if (disconnect_reason_) return;
    if (dialer_ && (!connection_ || !connection_->ever_heard())) dialer_->update(now, outbox_);
    if (!connection_) return;
    follow_host(now, stalls_.waited_since(connection_->last_heard(), now));
    if (disconnect_reason_ || !connection_) return;
    net::Connection& connection = *connection_;
    if (follower_.host_has_left()) return;
    if (follower_.host_takes_offers() && offer_ != offer_sent_) {
        offer_sent_ = offer_;
        send({offer_});
    }
    poll_map_fetch(now, connection);
    if (disconnect_reason_) return;
    const bool due = netcode_ && update_netcode(clock_.at(now), *netcode_, connection.stats());
    if (due || now - last_sent_ >= keep_alive_interval) send_packet(now, connection);
    if (netcode_) gather_effects(now);
}

void Client::follow_host(Time now, Duration silence) {
    if (auto connection =
            follower_.take_new_host(now, silence, lobby_.pause.cause == PauseCause::lost_contact)) {
        on_new_host(now, std::move(*connection));
    } else {
        follower_.update(now, silence, outbox_);
    }
}

// The server moves nobody during a countdown, so predicting the player's keys would only cause corrections.
bool Client::update_netcode(Time now, ClientNetcode& netcode, const net::LinkStats& link) {
    netcode.set_input_delay(input_delay_);
    if (!clock_.paused() && netcode.sampled_tick() >= lobby_.pause.ends)
        return netcode.update(now, link, controls_, stats_);
    InputLatch only_aim;
    only_aim.set(controls_.take().released());
    return netcode.update(now, link, only_aim, stats_);
}

void Client::check_timeouts(Time now) {
    if (follower_.host_has_left()) {
        if (follower_.gives_up(now)) end(now, cannot_follow());
        return;
    }
    if (!welcomed_ && stalls_.waited_since(last_progress_, now) > join_timeout) {
        end(now, dialer_ || connection_ ? DisconnectReason::no_answer(setup_.server)
                                        : DisconnectReason::lookup_too_slow(setup_.server));
    }
    if (!connection_ || stalls_.waited_since(connection_->last_heard(), now) <= net::Connection::timeout)
        return;
    const SuccessorPath* path = follower_.path();
    if (path && path->tied() && !setup_.unattended) return;
    end(now, path && !path->has_been_open() ? cannot_follow() : DisconnectReason::timed_out());
}

DisconnectReason Client::cannot_follow() const {
    const auto id = follower_.successor();
    const Player* successor = id ? lobby_.find(*id) : nullptr;
    return DisconnectReason::cannot_follow(successor ? successor->info.name : "", follower_.host_has_left(),
                                           host_address().via == net::Via::websocket);
}

MigrationView Client::migration(Time now) const {
    constexpr Duration worth_saying_after = 1500ms;
    const SuccessorPath* path = follower_.path();
    return {.takes_offers = follower_.host_takes_offers(),
            .successor = follower_.successor(),
            .successor_is_ready = follower_.successor_is_ready(),
            .reaches_successor = path && path->is_open(),
            .host_silent =
                connection_ && stalls_.waited_since(connection_->last_heard(), now) > worth_saying_after,
            .host_left = follower_.host_has_left(),
            .switching = last_scene_.has_value(),
            .tied = path && path->tied()};
}

Time Client::next_update(Time now) const {
    if (!netcode_ || clock_.paused()) return now + ClientNetcode::poll_interval;
    return now + (netcode_->next_update(clock_.at(now)) - clock_.at(now));
}

void Client::send_packet(Time now, net::Connection& connection) {
    net::Packet payload;
    if (level_ && knows_match_ && lobby_.match && lobby_.match->phase != Phase::room) {
        const MatchView& match = *lobby_.match;
        payload = netcode_ ? netcode_->payload(match.match)
                           : netcode_factory(match.mode).ready_payload(match.match);
    }
    connection.send(now, payload.view(), net::max_datagram_bytes, outbox_);
    if (netcode_) {
        ++stats_.inputs_sent;
        stats_.input_time += now - last_sent_;
    }
    last_sent_ = now;
}

void Client::say(std::string_view text, bool to_team) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    if (!line.empty()) send({protocol::Say{line, to_team}});
}

void Client::send(const protocol::ClientMessage& message) {
    sender_.send(message, joined_connection());
}

void Client::end(Time now, DisconnectReason reason) {
    if (disconnect_reason_) return;
    disconnect_reason_ = std::move(reason);
    leave_match();
    follower_.leave(now, outbox_);
    if (!connection_ || connection_->closed_by_peer()) return;
    // Messages that are still waiting, such as a last line of chat, are sent once and not repeated.
    if (welcomed_ && connection_->backlog() > 0) connection_->send(now, {}, net::max_datagram_bytes, outbox_);
    connection_->close(now, {static_cast<std::uint8_t>(protocol::DisconnectCode::left), {}}, outbox_);
}

LinkView Client::link_view() const {
    const net::LinkStats stats = link();
    return {.round_trip = stats.round_trip.mean(),
            .jitter = stats.round_trip.deviation(),
            .loss_in = stats.loss_in,
            .loss_out = stats.loss_out,
            .bytes_in = stats.bytes_in,
            .bytes_out = stats.bytes_out};
}

std::optional<Scene> Client::scene(Time now) const {
    if (!netcode_) return last_scene_;
    return netcode_->scene(clock_.at(now), controls_.aim());
}

void Client::prefetch() const {
    prefetch_object(setup_.headless);
    prefetch_between(joined_, sender_);
    prefetch_between(clock_, level_);
    prefetch_object(netcode_);
    prefetch_object(lobby_.pause);
    if (lobby_.match) prefetch_object(lobby_.match->phase);
    prefetch_between(last_snapshot_, outbox_);
    if (connection_) connection_->prefetch();
}

}  // namespace shrapnel::client
