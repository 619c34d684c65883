#include "app/client/own_server.hpp"

#include "net/link/memory_link.hpp"

namespace shrapnel::app {
namespace {

using Side = net::SharedSockets::Side;

net::Transports only(std::unique_ptr<net::Transport> transport) {
    net::Transports transports;
    transports.add(std::move(transport));
    return transports;
}

}  // namespace

OwnServer::OwnServer(LocalServer* server, Log& log) : server_{server}, log_{log} {
    net::MemoryLink link = net::make_memory_link();
    client_end_->add(only(std::move(link.client_end)));
    server_end_.add(only(std::move(link.server_end)));
}

Result<> OwnServer::host(protocol::Phase phase, Audience audience) {
    began_as_host_ = true;
    return start_server(phase, audience);
}

Result<> OwnServer::start_server(protocol::Phase phase, Audience audience) {
    return server_->start(phase, audience, std::move(server_end_.ends(Side::server).take_members().front()),
                          sockets_.get());
}

// The first transport is the one that a report names.
OwnServer::Open OwnServer::opener(Open open) const {
    return [open_sockets = std::move(open), sockets = sockets_, link = client_end_,
            is_host = began_as_host_](std::vector<net::Address>& candidates) -> Result<net::Transports> {
        if (!is_host && sockets->local_addresses().empty()) {
            auto opened = open_sockets(candidates);
            if (!opened) return opened;
            sockets->add(std::move(*opened));
        }
        net::Transports transports = (is_host ? link : sockets)->ends(Side::client);
        for (auto& end : (is_host ? sockets : link)->ends(Side::client).take_members())
            transports.add(std::move(end));
        return transports;
    };
}

std::optional<protocol::HostAddress> OwnServer::offer() {
    if (can_take_over_ && !offer_) {
        const auto address = server_->address_on(sockets_->local_addresses());
        if (address) offer_ = *address;
        if (!address) give_up(address.error());
    }
    return offer_;
}

void OwnServer::carry_out(const protocol::ServerDuty& duty) {
    if (!server_) return;
    if (std::holds_alternative<protocol::StandBy>(duty) && !server_->running()) {
        if (const auto started = start_server(protocol::Phase::room, Audience::guests_of_another); !started)
            give_up(started.error());
    }
    server_->carry_out(duty);
}

void OwnServer::give_up(const std::string& why) {
    log_.warn("you cannot take over from this host: {}", why);
    can_take_over_ = false;
    offer_.reset();
}

}  // namespace shrapnel::app
