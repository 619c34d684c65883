// Drives a Server from its sockets and the real clock, on a thread of its own.
#pragma once

#include <functional>
#include <thread>

#include "app/report.hpp"
#include "engine/mailbox.hpp"
#include "net/transport.hpp"

namespace shrapnel::app {

class ServerThread {
public:
    using Task = std::function<void(server::Server&)>;

    // `figures` belong to the thread until this is destroyed, which tells the players `farewell`.
    ServerThread(std::unique_ptr<server::Server> server, net::Transports transports, std::string farewell,
                 ServerFigures& figures);

    // Runs `task` on the thread before the next frame.
    Result<> post(Task task);

private:
    void run(const std::stop_token& stop);
    // The time to be called again.
    Time update();
    void run_tasks();

    std::unique_ptr<server::Server> server_;
    net::Transports transports_;
    std::string farewell_;
    ServerFigures& figures_;
    Time due_ = server_->next_frame();
    Duration work_{};  // Since the last frame.
    Mailbox<Task> tasks_{8192};
    std::jthread thread_;
};

}  // namespace shrapnel::app
