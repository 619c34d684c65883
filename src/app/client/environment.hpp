// What the program around the client part provides to it.
#pragma once

#include "app/common/local_server.hpp"
#include "engine/io/executor.hpp"
#include "net/transport.hpp"

namespace shrapnel::app {

// The client part's way to reach servers. No function may block.
class ClientNetwork {
public:
    virtual ~ClientNetwork() = default;
    virtual std::unique_ptr<net::Lookup> look_up(const net::Endpoint& server) = 0;
    // Opens transports for every kind of address, since the match may move. Fails if none reaches
    // `candidates`.
    virtual Result<net::Transports> open_to(std::vector<net::Address>& candidates) = 0;
    // Opens the transports on which the server list sends its queries.
    virtual net::Transports open_for_queries() = 0;
    // The broadcast address of each LAN to search.
    virtual std::vector<net::Address> lan_broadcasts() = 0;
};

struct ClientEnvironment {
    ClientNetwork& network;
    ExecutorFactory make_executor;
    LocalServer* local_server = nullptr;  // Null if the program cannot host.
    bool unattended = false;  // Nobody is there to answer a dialog, so a lost connection ends the run.
    bool headless = false;    // No window will be opened.
    // The window fills a web page. The page has the lobby's job, polls the connection and sizes the window.
    bool in_page = false;

    bool is_hosting() const { return local_server && local_server->hosting(); }
    bool is_dedicated() const { return local_server && local_server->dedicated(); }
};

}  // namespace shrapnel::app
