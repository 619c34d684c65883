#include "client/reconnection.hpp"

namespace shrapnel::client {

Reconnection::Step Reconnection::update(Time now, const net::SocketStatus& socket, bool joined) {
    using State = net::SocketStatus::State;
    stalls_.update(now);
    if (socket.last_received && !answered_) {
        answered_ = true;
        unanswered_since_.reset();
        reconnects_ += ever_joined_ ? 1 : 0;
    }
    if (joined) {
        ever_joined_ = true;
        retry_.note_joined();
    }
    if (joined && socket.state == State::open && !answered_ && !unanswered_since_) unanswered_since_ = now;
    if (unanswered_since_ && stalls_.waited_since(*unanswered_since_, now) > resume_timeout)
        return Step::end_session;

    const bool is_dead = socket.state == State::closed
                             ? now - socket_begun_ >= retry_interval
                             : stalls_.waited_since(socket.last_received.value_or(socket_begun_), now) >
                                   (answered_ ? silence_timeout : open_timeout);
    if (!is_dead) return Step::none;
    begin_socket(now);
    return Step::replace_socket;
}

bool Reconnection::should_rejoin(Time now, const DisconnectReason& reason) {
    unanswered_since_.reset();
    begin_socket(now);
    return retry_.should_retry(now, reason);
}

void Reconnection::change_socket(Time now) {
    socket_begun_ = now;
    answered_ = true;
    unanswered_since_.reset();
}

void Reconnection::begin_socket(Time now) {
    socket_begun_ = now;
    answered_ = false;
}

}  // namespace shrapnel::client
