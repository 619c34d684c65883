#include "platform/web/web_socket.hpp"

#include <emscripten/websocket.h>

#include "platform/clock.hpp"

namespace shrapnel::platform {

using State = net::SocketStatus::State;

void WebSocket::send(net::Packet packet) {
    if (status_.state != State::open) return;
    std::size_t unsent = 0;
    emscripten_websocket_get_buffered_amount(handle_, &unsent);
    if (backlog_.may_send(now(), unsent))
        emscripten_websocket_send_binary(handle_, packet.span().data(), packet.size());
}

std::optional<net::Packet> WebSocket::receive() {
    if (received_.empty()) return std::nullopt;
    std::optional<net::Packet> packet = received_.front();
    received_.pop_front();
    return packet;
}

void WebSocket::open() {
    close();
    EmscriptenWebSocketCreateAttributes attributes{.url = url_.c_str()};
    handle_ = emscripten_websocket_new(&attributes);
    status_.state = State::opening;
    emscripten_websocket_set_onopen_callback(handle_, this,
                                             [](int, const EmscriptenWebSocketOpenEvent*, void* self) {
                                                 static_cast<WebSocket*>(self)->status_.state = State::open;
                                                 static_cast<WebSocket*>(self)->on_event_();
                                                 return true;
                                             });
    emscripten_websocket_set_onclose_callback(
        handle_, this, [](int, const EmscriptenWebSocketCloseEvent*, void* self) {
            static_cast<WebSocket*>(self)->status_.state = State::closed;
            return true;
        });
    emscripten_websocket_set_onmessage_callback(
        handle_, this, [](int, const EmscriptenWebSocketMessageEvent* message, void* self) {
            if (!message->isText)
                static_cast<WebSocket*>(self)->on_message({message->data, message->numBytes});
            return true;
        });
}

void WebSocket::close() {
    constexpr unsigned short normal_closure = 1000;
    if (handle_ == 0) return;
    emscripten_websocket_close(handle_, normal_closure, "");
    emscripten_websocket_delete(handle_);  // This also removes the callbacks.
    handle_ = 0;
    status_ = {};
    backlog_ = {};
    received_.clear();
}

void WebSocket::on_message(ByteView bytes) {
    constexpr std::size_t max_waiting = 256;
    status_.last_received = now();
    if (bytes.size() <= net::max_datagram_bytes && received_.size() < max_waiting)
        received_.emplace_back(bytes);
    on_event_();
}

}  // namespace shrapnel::platform
