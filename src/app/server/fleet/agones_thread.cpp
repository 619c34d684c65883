#include "app/server/fleet/agones_thread.hpp"

#include "platform/clock.hpp"
#include "platform/tcp/http_client.hpp"

namespace shrapnel::app {

namespace agones = server::agones;

AgonesThread::AgonesThread(std::uint16_t sdk_port, Log& log) : sdk_port_{sdk_port}, reporter_{log} {
    worker_.post([this] { poll_regularly(); });
}

void AgonesThread::observe(agones::Observation server) {
    worker_.post([this, now = platform::now(), observed = std::move(server)] {
        reporter_.observe(now, observed);
        poll();
    });
}

std::string AgonesThread::outside_address() const {
    const std::scoped_lock lock{mutex_};
    return outside_address_;
}

void AgonesThread::quit(Duration timeout) {
    const std::future<void> done = shut_down_.get_future();
    worker_.post([this] {
        reporter_.quit();
        quit_waits_ = true;
        poll();
    });
    done.wait_for(timeout);
}

void AgonesThread::poll_regularly() {
    constexpr Duration interval = 200ms;
    poll();
    worker_.post_after(interval, [this] { poll_regularly(); });
}

void AgonesThread::poll() {
    for (const agones::Call& call : reporter_.poll(platform::now())) send(call);
    if (quit_waits_ && reporter_.has_shut_down()) {
        quit_waits_ = false;
        shut_down_.set_value();
    }
    const std::scoped_lock lock{mutex_};
    outside_address_ = reporter_.outside_address();
}

void AgonesThread::send(const agones::Call& call) {
    const auto on_response = [this, topic = call.topic](const Result<platform::LocalResponse>& answer) {
        reporter_.handle_answer(platform::now(), topic,
                                answer.map([](const platform::LocalResponse& response) {
                                    return agones::Response{.status = response.status, .body = response.body};
                                }));
        poll();
    };
    platform::send_local_request(worker_,
                                 {.port = sdk_port_,
                                  .method = call.request.method,
                                  .target = call.request.path,
                                  .json = call.request.body,
                                  .timeout = agones::Reporter::call_timeout},
                                 on_response);
}

}  // namespace shrapnel::app
