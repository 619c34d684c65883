// A guest's second connection, to the server that hosts the match next. It is opened in advance, so the NATs
// on the way are open and no handshake is needed when the time comes.
#pragma once

#include "net/dialer.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

class SuccessorPath {
public:
    struct Setup {
        net::Version version;
        net::KeyPair identity;
        net::Entropy entropy;
        protocol::HostAddress server;  // No other key is accepted.
        protocol::Term term = 0;
        game::ActorId own_id{};
    };

    SuccessorPath(Time now, Setup setup) : setup_{std::move(setup)}, began_{now}, next_dial_{now} {}

    void receive(Time now, const net::Datagram& datagram, net::Outbox& outbox);
    // It dials again whenever the connection has gone silent.
    void update(Time now, bool host_lost, net::Outbox& outbox);
    // Returns the connection once the server has said that it hosts. Its further messages are unread.
    std::optional<net::Connection> take_if_hosting();
    void close(Time now, net::Outbox& outbox);

    const protocol::HostAddress& server() const { return setup_.server; }
    Time began() const { return began_; }
    bool is_open() const { return connection_ && connection_->bytes_delivered() > 0; }
    bool has_been_open() const { return has_been_open_; }
    bool tied() const { return is_open() && tied_; }

private:
    void on_closed(Time now, const net::Close& close);
    void start_again(Time when);

    Setup setup_;
    Time began_;
    Time next_dial_;
    Time last_sent_ = Time::min();
    std::optional<net::Dialer> dialer_;
    std::optional<net::Connection> connection_;
    bool has_been_open_ = false;
    bool hosting_ = false;
    bool tied_ = false;
};

}  // namespace shrapnel::client
