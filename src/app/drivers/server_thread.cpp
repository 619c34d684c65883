#include "app/drivers/server_thread.hpp"

#include "platform/clock.hpp"

namespace shrapnel::app {

ServerThread::ServerThread(std::unique_ptr<server::Server> server, net::Transports transports,
                           std::string farewell, ServerFigures& figures)
    : server_{std::move(server)},
      transports_{std::move(transports)},
      farewell_{std::move(farewell)},
      figures_{figures},
      thread_{[this](const std::stop_token& stop) { run(stop); }} {}

Result<> ServerThread::post(Task task) {
    if (!tasks_.push(std::move(task))) return fail("the server has too many commands waiting");
    return {};
}

void ServerThread::run(const std::stop_token& stop) {
    while (!stop.stop_requested()) platform::sleep_until(update());
    run_tasks();
    server_->shut_down(farewell_);
    transports_.send(server_->outbox());
    figures_.counters += server_->counters();
}

void ServerThread::run_tasks() {
    while (const auto task = tasks_.pop()) (*task)(*server_);
}

Time ServerThread::update() {
    // A third of what the smallest receive buffer holds of the largest datagrams.
    constexpr std::size_t heavy_traffic = 30;
    run_tasks();
    const Time start = platform::now();
    std::size_t received = 0;
    transports_.drain(1024 + 4 * server_->sessions().size(), [&](const net::Datagram& datagram) {
        server_->receive(start, datagram);
        ++received;
    });
    const bool framed = server_->update(start);
    transports_.send(server_->outbox());

    const Time end = platform::now();
    work_ += end - start;
    if (framed) {
        figures_.frame_work.add(std::exchange(work_, {}));
        if (end > due_ + frame_duration) ++figures_.frames_late;
    }
    due_ = server_->next_frame();
    return std::min(server_->next_update(start), received >= heavy_traffic ? end + 1ms : Time::max());
}

}  // namespace shrapnel::app
