// Answers the lobbies that ask what is being played.
#pragma once

#include "engine/measure/rate_limit.hpp"
#include "protocol/discovery.hpp"

namespace shrapnel::server {

class Server;

class Beacon {
public:
    Beacon(std::uint32_t instance, net::Version version)
        : instance_{instance}, version_{std::move(version)} {}

    // False if it was over the limit.
    bool ask(Time arrived, const net::Address& from, const protocol::Probe& probe);
    // Later than `ask`, so that it can tell the lobby how much of its ping was waiting.
    void answer(Time now, const Server& server, net::Outbox& outbox);

private:
    struct Question {
        Time arrived;
        net::Address from;
        net::Token token = 0;
    };

    std::uint32_t instance_;
    net::Version version_;
    RateLimit limit_{200, 1ms};
    std::vector<RateLimit> by_address_ = std::vector(256, RateLimit{40, 50ms});
    std::vector<Question> waiting_;
};

}  // namespace shrapnel::server
