// Ends of a real encrypted connection that send whatever they are told to: a modified client, and a server
// that cannot be trusted.
#pragma once

#include "support/arena.hpp"

namespace shrapnel::test {

// It talks to the server with no delay.
class RawClient {
public:
    RawClient(server::Server& server, Time& now, std::uint8_t number)
        : server_{server}, now_{now}, address_{address(number)} {
        net::Dialer dialer{now,
                           {protocol::version, ""},
                           key_pair(number),
                           net::Entropy{key_pair(number).secret},
                           std::array{address(1)}};
        for (int round = 0; round < 3; ++round) {
            dialer.update(now, outbox_);
            deliver();
            for (const net::Datagram& reply : std::exchange(server.outbox(), {})) {
                if (auto made = dialer.receive(now, reply.packet.view()))
                    connection_ = std::make_unique<net::Connection>(*made);
            }
        }
    }

    // Asks for a slot, and then for snapshots.
    void join() {
        connection_->send_message(net::encode(protocol::ClientMessage{protocol::Profile{"Mallory"}}));
        send({});
        run_frame();
        send(net::encode(protocol::Input{server_.match().id(), {}, 0, {}}));
        run_frame();
    }

    void send(ByteView payload) {
        connection_->send(now_, payload, net::max_datagram_bytes, outbox_);
        deliver();
    }

    void run_frame() {
        now_ += frame_duration;
        server_.update(now_);
        for (const net::Datagram& datagram : std::exchange(server_.outbox(), {}))
            connection_->receive(now_, datagram, outbox_);
        while (connection_->next_message()) continue;
    }

    net::Connection& connection() { return *connection_; }

private:
    void deliver() {
        for (const net::Datagram& datagram : std::exchange(outbox_, {}))
            server_.receive(now_, {address_, datagram.packet});
    }

    server::Server& server_;
    Time& now_;
    net::Address address_;
    net::Outbox outbox_;
    std::unique_ptr<net::Connection> connection_;
};

// It has one real client, with no delay.
class RawServer {
public:
    explicit RawServer(const std::string& password = {})
        : guest{"Ann", {.password = password}, now, 1, 1, {}} {
        net::Acceptor acceptor{{protocol::version, ""}, key_pair(0), net::Entropy{{}}};
        while (!connection_) {
            guest.client.update(now);
            for (const net::Datagram& datagram : std::exchange(guest.client.outbox(), {})) {
                if (auto made = acceptor.receive(now, datagram, outbox_))
                    connection_ = std::make_unique<net::Connection>(*made);
            }
            deliver();
        }
    }

    void tell(const protocol::ServerMessage& message) {
        connection_->send_message(net::encode(message));
        send({});
    }

    void welcome(const server::MatchConfig& on) {
        tell({protocol::Welcome{}});
        tell({protocol::MatchInfo{1, protocol::Phase::playing, "", on.level->name, on.level->hash, 0,
                                  on.tuning, on.mode}});
    }

    // Sends, and lets a frame pass.
    void send(ByteView payload) {
        connection_->send_backlog(now, net::max_datagram_bytes, outbox_);
        connection_->send(now, payload, net::max_datagram_bytes, outbox_);
        deliver();
        now += frame_duration;
        guest.client.update(now);
        for (const net::Datagram& datagram : std::exchange(guest.client.outbox(), {}))
            connection_->receive(now, datagram, outbox_);
    }

    net::Connection& connection() { return *connection_; }

    Time now{1000s};
    Guest guest;

private:
    void deliver() {
        for (const net::Datagram& datagram : std::exchange(outbox_, {})) guest.client.receive(now, datagram);
    }

    net::Outbox outbox_;
    std::unique_ptr<net::Connection> connection_;
};

}  // namespace shrapnel::test
