#include "server/connections/session.hpp"

#include "engine/text.hpp"
#include "server/match/match.hpp"

namespace shrapnel::server {
namespace {

// Removes and returns as many whole UTF-8 characters from the start of `text` as fit in `max_bytes`.
std::string_view take_characters(std::string_view& text, std::size_t max_bytes) {
    std::size_t size = std::min(text.size(), max_bytes);
    while (size < text.size() && (text[size] & 0xc0) == 0x80) --size;
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(size);
    return taken;
}

}  // namespace

Session::Session(Time now, net::Connection connection, protocol::PlayerInfo& player, game::Score score)
    : recorded{.until = now, .score = score},
      id_{player.id},
      player_{player},
      link_{std::move(connection)},
      joined_from_{link_.connection().peer().subscriber()},
      joined_at_{now} {}

std::int32_t Session::ping_ms() const {
    return static_cast<std::int32_t>(std::min<std::int64_t>(
        milliseconds_in(connection().stats().round_trip.mean()), protocol::PlayerPing::max_ms));
}

void Session::send(const protocol::ServerMessage& message) {
    // With an extreme tuning, a MatchInfo is larger than a Packet.
    if (std::holds_alternative<protocol::MatchInfo>(message.content)) {
        connection().send_message(net::encode(message));
    } else {
        connection().send_message(net::Packet::of(message).view());
    }
}

void Session::send_notice(std::string_view text) {
    const std::string line = clean_line(text, protocol::max_chat_characters, protocol::max_chat_bytes);
    if (!line.empty()) link_.send_text({protocol::Chat{.from = std::nullopt, .text = line}});
}

void Session::send_answer(std::string_view text) {
    constexpr std::size_t max_waiting = ClientLink::max_waiting_text / 2;
    const auto lines = split_lines(text);
    for (std::size_t sent = 0; sent < lines.size(); ++sent) {
        if (link_.waiting_text() > max_waiting) {
            link_.send_text(
                {protocol::Answer{fmt::format("(the answer is too long: {} of its {} lines were left out)",
                                              lines.size() - sent, lines.size())}});
            return;
        }
        const std::string line = without_controls(lines[sent]);
        std::string_view rest = line;
        do {
            link_.send_text({protocol::Answer{std::string{take_characters(rest, protocol::max_chat_bytes)}}});
        } while (!rest.empty());
    }
}

bool Session::receive(Worker& worker, const net::Datagram& datagram, Match& match, const FrameClock& clock) {
    const auto payload = link_.receive(worker, datagram);
    if (!payload) return false;
    if (!protocol::is_of_match(payload->view(), match.id()) || match.phase() == protocol::Phase::room)
        return true;
    if (replicator_) return replicator_->receive(worker.now, clock, payload->view());

    auto replicator = match.netcode().make_replicator(id_);
    if (!replicator->receive(worker.now, clock, payload->view())) return false;
    replicator_ = std::move(replicator);
    return true;
}

void Session::leave_match() {
    replicator_.reset();
    recorded.score = {};
    team_changed_at = Time::min();
}

}  // namespace shrapnel::server
