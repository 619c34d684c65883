#include "server/social/broadcaster.hpp"

namespace shrapnel::server {

void Broadcaster::set_observer(MatchObserver* observer) {
    observer_ = observer;
    send_to_observer({match_.info(context_.settings)});
    send_to_observer({protocol::RoundInfo{progress_sent_}});
}

void Broadcaster::send(const protocol::ServerMessage& message) {
    send_coded(message, net::Packet::of(message).view());
}

// With an extreme tuning, a MatchInfo is larger than a Packet.
void Broadcaster::send_match_info() {
    const protocol::ServerMessage message{match_.info(context_.settings)};
    send_coded(message, net::encode(message));
}

// A client that cannot play the match could not read this. It is sent off in the next frame.
void Broadcaster::send_coded(const protocol::ServerMessage& message, ByteView bytes) {
    const std::uint16_t oldest = match_.oldest_protocol();
    send_to_observer(message);
    for (Session* session : sessions_.all()) {
        if (session->connection().protocol() >= oldest) session->connection().send_message(bytes);
    }
}

void Broadcaster::send_to_observer(const protocol::ServerMessage& message) {
    if (observer_) observer_->on_message(context_.now, message);
}

void Broadcaster::send_new_match() {
    progress_sent_ = {};
    send_match_info();
}

void Broadcaster::send_progress_if_changed() {
    const game::Progress progress = scores_.progress();
    if (progress == progress_sent_) return;
    progress_sent_ = progress;
    send({protocol::RoundInfo{progress}});
}

void Broadcaster::send_current_state(Session& session) const {
    session.send({match_.info(context_.settings)});
    session.send({protocol::RoundInfo{progress_sent_}});
}

}  // namespace shrapnel::server
