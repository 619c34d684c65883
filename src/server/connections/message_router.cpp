#include "server/connections/message_router.hpp"

#include "engine/overloaded.hpp"
#include "server/connections/disconnect.hpp"
#include "server/match/colors.hpp"

namespace shrapnel::server {

void MessageRouter::update() {
    // A session that is removed gives its index to the next one.
    for (std::size_t index = 0; index < parts_.sessions.size();) {
        Session& session = *parts_.sessions.all()[index];
        if (!read_messages(session)) {
            ++parts_.context.counters.refused;
            parts_.membership.disconnect(session, close_reason(protocol::DisconnectCode::misbehaved),
                                         "sent something unreadable");
        } else if (!parts_.membership.remove_if_gone(session)) {
            ++index;
        }
    }
}

void MessageRouter::change_profile(Session& session, const protocol::Profile& profile) {
    session.link().set_rate(profile.rate);
    const auto wanted_before = std::exchange(session.wanted_color, profile.color);
    if (!wanted_before) return;
    // A profile repeats its colour when only the name changes. That is no request to share one.
    if (profile.color != wanted_before || free_color(parts_.match.roster(), profile.color) == profile.color)
        session.player().color = profile.color;
    parts_.chat.rename(session, profile.name);
}

// A question about the round is answered, and not shown to the others.
void MessageRouter::say(Session& session, const protocol::Say& line) const {
    if (const auto answer = parts_.round_answers.answer(line.text)) {
        session.send_notice(*answer);
    } else {
        parts_.chat.say(session, line);
    }
}

// Returns false if the client broke the protocol.
bool MessageRouter::read_messages(Session& session) {
    const Time now = parts_.context.now;
    const Overloaded handle{
        [&](const protocol::Profile& profile) { change_profile(session, profile); },
        [&](const protocol::Say& line) { say(session, line); },
        [&](const protocol::TeamChoice& choice) { parts_.team_changes.request(session, choice); },
        [&](const protocol::Vote& vote) { parts_.voting.receive(session, vote); },
        [&](const protocol::Rcon& rcon) { remote_admin_.receive(session, rcon); },
        [&](const protocol::AskStats& question) { parts_.statistics.ask(session, question); },
        [&](const protocol::Ready& ready) { session.player().ready = ready.ready; },
        [&](const protocol::HostOffer& offer) { session.host_offer = offer; },
        [&](const protocol::Introduce& introduce) { parts_.migration.introduce(session, introduce); },
        [&](const protocol::MapPick& pick) { parts_.rounds.pick_map(session.id(), pick); },
        [&](const protocol::MarkPlace& mark) { parts_.pings.receive(session, mark); },
        // These are valid only before joining.
        [&](const protocol::PasswordAnswer&) { ++parts_.context.counters.refused; },
        [&](const protocol::OpenPath&) { ++parts_.context.counters.refused; },
        [&](const protocol::OpenStandbyLink&) { ++parts_.context.counters.refused; },
    };
    while (const auto bytes = session.link().next_message(now)) {
        const std::uint16_t version = session.connection().protocol();
        if (protocol::is_unknown<protocol::ClientMessage>(*bytes, version)) continue;
        const auto message = protocol::decode_client_message(*bytes, version);
        if (!message) return false;
        // A client sends these two by itself.
        if (!std::holds_alternative<protocol::HostOffer>(message->content) &&
            !std::holds_alternative<protocol::Introduce>(message->content))
            session.activity.has_acted = true;
        std::visit(handle, message->content);
    }
    return !session.connection().broken();
}

}  // namespace shrapnel::server
