// The HTTP requests that browsers send to the game's port, and their responses.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "engine/time.hpp"
#include "net/address.hpp"

namespace shrapnel::platform {

struct WebRequest {
    // The limit on the request line and the headers together. Cookies of other programs on the same host
    // count toward it.
    static constexpr std::size_t max_bytes = 16 << 10;
    // A connection is closed if it takes this long over a request, or takes nothing of a response for as
    // long.
    static constexpr Duration timeout = 10s;

    net::Address peer;
    std::string method;
    std::string target;
    // The names are in lower case. The values of a repeated header are joined with commas.
    std::map<std::string, std::string> headers{};
    bool asks_for_websocket = false;

    std::string header(const std::string& name) const {
        return headers.contains(name) ? headers.at(name) : "";
    }
};

struct WebResponse {
    unsigned status = 200;
    std::map<std::string, std::string> headers{};
    std::shared_ptr<const std::string> body = nullptr;  // Null for none.
    // If set, the other fields are unused: the connection becomes a WebSocket for the player at this address.
    std::optional<net::Address> websocket_for{};
};

// Called on the port's thread.
using WebHandler = std::function<WebResponse(const WebRequest&)>;

}  // namespace shrapnel::platform
