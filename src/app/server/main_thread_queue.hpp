// Work that other threads hand to the main thread, which alone may use the console and read map files.
#pragma once

#include <functional>

#include "app/common/context.hpp"
#include "engine/bounded_queue.hpp"

namespace shrapnel::app {

class MainThreadQueue {
public:
    explicit MainThreadQueue(Context& context) : context_{context} {}

    // These two may be called from any thread. `post` returns false if the queue is full.
    bool post(std::function<void()> task);
    // `reply` gets the command's output, or the reason why it was not run.
    void post_remote_command(const std::string& who, const std::string& line,
                             const std::function<void(const std::string&)>& reply);

    // Runs the tasks that are queued at this moment. Call it regularly from the main thread.
    void run();
    bool in_remote_command() const { return in_remote_command_; }

private:
    Context& context_;
    BoundedQueue<std::function<void()>> tasks_{256};
    bool in_remote_command_ = false;
};

}  // namespace shrapnel::app
