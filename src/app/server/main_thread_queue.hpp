// Work that other threads hand to the main thread, which alone may use the console and read map files.
#pragma once

#include <functional>

#include "app/common/context.hpp"
#include "engine/bounded_queue.hpp"
#include "server/social/action.hpp"

namespace shrapnel::app {

class MainThreadQueue {
public:
    explicit MainThreadQueue(Context& context) : context_{context} {}

    // These two may be called from any thread. `post` returns false if the queue is full.
    bool post(std::function<void()> task);
    // `reply` gets the command's output, or the reason why it was not run.
    void post_remote_command(const server::Issuer& issuer, const std::string& who, const std::string& line,
                             const std::function<void(const std::string&)>& reply);

    // Runs the tasks that are queued at this moment. Call it regularly from the main thread.
    void run();
    bool in_remote_command() const { return remote_issuer_.has_value(); }
    // Who gave the command that is running.
    server::Issuer issuer() const { return remote_issuer_.value_or(server::Issuer{}); }

private:
    Context& context_;
    BoundedQueue<std::function<void()>> tasks_{256};
    std::optional<server::Issuer> remote_issuer_;
};

}  // namespace shrapnel::app
