// HTTP requests to a program on this machine.
#pragma once

#include <functional>
#include <string>

#include "engine/result.hpp"
#include "platform/native/worker_thread.hpp"

namespace shrapnel::platform {

struct LocalRequest {
    std::uint16_t port = 0;  // At 127.0.0.1.
    std::string method;
    std::string target;
    std::string json;    // The body, which may be empty.
    Duration timeout{};  // For all of it, from connecting to the response's last byte.
};

struct LocalResponse {
    static constexpr std::size_t max_body_bytes = 4 << 20;

    unsigned status = 0;
    std::string body;
};

using OnLocalResponse = std::function<void(const Result<LocalResponse>&)>;

// Call this on the worker's thread. It returns at once, and each request has a connection of its own, so none
// waits for another. `on_response` runs once, later and on that thread, unless the worker stops first.
void send_local_request(WorkerThread& worker, const LocalRequest& request, OnLocalResponse on_response);

}  // namespace shrapnel::platform
