#include "server/connections/session.hpp"

#include "engine/text.hpp"
#include "server/match/match.hpp"

namespace shrapnel::server {

Session::Session(Time now, net::Connection connection, protocol::PlayerInfo& player, game::Score score)
    : recorded{.until = now, .score = score},
      link_{std::move(connection)},
      joined_from_{link_.connection().peer().subscriber()},
      id_{player.id},
      player_{player},
      joined_at_{now} {}

std::int32_t Session::ping_ms() const {
    return static_cast<std::int32_t>(std::min<std::int64_t>(
        milliseconds_in(connection().stats().round_trip.mean()), protocol::PlayerPing::max_ms));
}

void Session::send(const protocol::ServerMessage& message) {
    connection().send_message(net::Packet::of(message).view());
}

void Session::send_notice(std::string_view text) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    if (!line.empty()) send({protocol::Chat{.from = std::nullopt, .text = line}});
}

void Session::send_answer(std::string_view text) {
    constexpr std::size_t max_backlog = 128 << 10;
    constexpr std::size_t max_line_bytes = protocol::max_chat_bytes - 8;
    for (const std::string_view line : split_lines(text)) {
        if (connection().backlog() > max_backlog) break;
        send({protocol::Answer{without_controls(line.substr(0, max_line_bytes))}});
    }
}

bool Session::receive(Context& context, const net::Datagram& datagram, Match& match,
                      const FrameClock& clock) {
    const auto payload = link_.receive(context, datagram);
    if (!payload) return false;
    if (!protocol::is_of_match(payload->view(), match.id()) || match.phase() == protocol::Phase::room)
        return true;
    if (replicator_) return replicator_->receive(context.now, clock, payload->view());

    auto replicator = match.netcode().make_replicator(id_);
    if (!replicator->receive(context.now, clock, payload->view())) return false;
    replicator_ = std::move(replicator);
    return true;
}

void Session::leave_match() {
    replicator_.reset();
    recorded.score = {};
    team_changed_at = Time::min();
}

}  // namespace shrapnel::server
