#include "app/server/main_thread_queue.hpp"

#include "platform/native/process.hpp"

namespace shrapnel::app {

bool MainThreadQueue::post(std::function<void()> task) {
    const bool queued = tasks_.push(std::move(task));
    platform::main_wake_event().notify();
    return queued;
}

void MainThreadQueue::post_remote_command(const server::Issuer& issuer, const std::string& who,
                                          const std::string& line,
                                          const std::function<void(const std::string&)>& reply) {
    const bool queued = post([=, this] {
        context_.log.info("rcon from {}: {}", who, context_.console.without_secrets(line));
        remote_issuer_ = issuer;
        reply(ConsoleLog::capture([&] {
            if (const auto done = context_.console.run_line(line); !done)
                context_.log.answer("{}", done.error());
        }));
        remote_issuer_.reset();
    });
    if (!queued) reply("the server has too many commands waiting\n");
}

void MainThreadQueue::run() {
    for (std::size_t count = tasks_.size(); count > 0; --count) {
        if (const auto task = tasks_.pop()) (*task)();
    }
}

}  // namespace shrapnel::app
