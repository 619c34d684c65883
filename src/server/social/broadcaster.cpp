#include "server/social/broadcaster.hpp"

namespace shrapnel::server {

void Broadcaster::set_observer(MatchObserver* observer) {
    observer_ = observer;
    send_to_observer({match_.info(context_.settings)});
    send_to_observer({protocol::RoundInfo{progress_sent_}});
}

void Broadcaster::send(const protocol::ServerMessage& message) {
    const net::Packet bytes = net::Packet::of(message);
    send_to_observer(message);
    for (Session* session : sessions_.all()) session->connection().send_message(bytes.view());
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
