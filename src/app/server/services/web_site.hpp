// What the game's port answers to HTTP: the browser client's files, and a WebSocket at /ws.
#pragma once

#include "app/server/services/trusted_proxies.hpp"
#include "app/server/services/web_files.hpp"

namespace shrapnel::app {

// A platform::WebHandler.
struct WebSite {
    std::shared_ptr<WebFiles> files;  // Null if this server has no browser client. WebSockets work even so.
    TrustedProxies proxies;
    std::string key{};  // The fingerprint of the server's key, in hexadecimal.
    // Called with the peer's address when its X-Forwarded-For is not believed.
    std::function<void(const net::Address&)> on_unnamed_proxy = [](const net::Address&) {};

    platform::WebResponse operator()(const platform::WebRequest& request) const;
};

}  // namespace shrapnel::app
