// A browser's HTTP connection to the game's port: any number of requests, with paced responses.
#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "platform/tcp/peer.hpp"
#include "platform/tcp/web_request.hpp"

namespace shrapnel::platform {

using UpgradeRequest = boost::beast::http::request<boost::beast::http::empty_body>;

// What all such connections share.
struct WebService {
    WebHandler handler;
    // Takes over a connection whose WebSocket the handler has allowed.
    std::function<void(const TcpPeerPtr&, const net::Address& player, const UpgradeRequest&)> upgrade;
    std::int64_t bytes_per_second = 1;  // For all responses together.
    Time next_send;
    // Each connection holds a copy while it sends a response, so the use count tells how many do.
    std::shared_ptr<void> download_token = std::make_shared<char>();
};

// `service` must outlive the connection's pending operations.
void serve_web_connection(const TcpPeerPtr& peer, WebService& service);

}  // namespace shrapnel::platform
