#include "app/drivers/server_thread.hpp"

#include <ranges>

#include "platform/clock.hpp"
#include "server/admin/metrics.hpp"

namespace shrapnel::app {

ServerThread::ServerThread(std::unique_ptr<server::Server> server, net::Transports transports,
                           std::string farewell, ServerFigures& figures, Log& log, RunErrand run_errand)
    : server_{std::move(server)},
      transports_{std::move(transports)},
      farewell_{std::move(farewell)},
      figures_{figures},
      log_{log},
      run_errand_{std::move(run_errand)},
      thread_{[this](const std::stop_token& stop) { run(stop); }} {}

Result<> ServerThread::post(Task task) {
    if (!poster_(std::move(task))) return fail("the server has too many commands waiting");
    return {};
}

Result<> ServerThread::call(const Task& task) {
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    auto posted = post([this, &task, done](server::Server& server) {
        task(server);
        run_errands();
        done->set_value();
    });
    if (posted) finished.wait();
    return posted;
}

std::optional<std::string> ServerThread::metrics(const std::string& release, std::size_t saves_waiting,
                                                 std::uint64_t saves_lost) {
    const auto page = std::make_shared<std::promise<std::string>>();
    auto written = page->get_future();
    post([=, this](const server::Server& server) {
        page->set_value(
            metrics_text(server, {release, all_times_, figures_.frames_late, saves_waiting, saves_lost}));
    });
    if (written.wait_for(hung_after) != std::future_status::ready) return std::nullopt;
    return written.get();
}

void ServerThread::run_errands() {
    for (server::ServerEvent& errand : server_->errands()) run_errand_(errand, poster_);
    server_->errands().clear();
}

void ServerThread::run(const std::stop_token& stop) {
    server_->timer() = FrameTimer{platform::now};
    const std::stop_callback wake{stop, [this] { bell_->ring(); }};
    RateLimit watchdog{1, 1s};
    watchdog.allow(platform::now());
    std::vector<int> sockets;
    for (const auto& member : transports_.members()) sockets.push_back(member->handle());
    while (!stop.stop_requested()) {
        const Time next = update();
        const Time now = heartbeat_ = platform::now();
        if (watchdog.allow(now)) platform::notify_service_manager("WATCHDOG=1");
        const bool sleeps = server_->asleep() && std::ranges::count(sockets, -1) == 0;
        if (sleeps && received_ == 0) {
            bell_->wait_until(platform::now() + 500ms, sockets);
        } else {
            // A flood of strangers' datagrams must not keep a sleeping server spinning.
            bell_->wait_until(sleeps ? std::min(next, platform::now() + 2ms) : next);
        }
    }
    run_tasks();
    server_->shut_down(farewell_);
    run_errands();
    transports_.send(server_->outbox());
    figures_.counters += server_->counters();
}

void ServerThread::run_tasks() {
    while (const auto task = tasks_->pop()) (*task)(*server_);
}

// A drain is short, so that no frame waits long for one. Past the frame's budget the rest stays with the
// system, which drops what it cannot hold.
std::size_t ServerThread::receive(Time now) {
    const std::size_t clients = server_->sessions().size();
    const std::size_t budget = 8192 + 8 * clients;
    const std::size_t before = received_;
    FrameTimer& timer = server_->timer();
    timer.begin(FramePhase::receive);
    transports_.drain(std::clamp<std::size_t>(budget - std::min(budget, received_), 16, drain_limit()),
                      [&](const net::Datagram& datagram, const net::Transport& from) {
                          const Time arrived = timer.now() - from.waited();
                          timer.begin(FramePhase::decode);
                          server_->receive(std::min(arrived, now), datagram);
                          timer.begin(FramePhase::receive);
                          ++received_;
                      });
    return received_ - before;
}

Time ServerThread::update() {
    // No frame was due while it slept.
    if (server_->asleep()) due_ = server_->resume_at(platform::now());
    run_tasks();
    const Time start = platform::now();
    if (server_->asleep()) received_ = 0;
    const std::size_t received = receive(start);
    const std::size_t this_frame = received_;
    FrameTimer& timer = server_->timer();
    const bool framed = server_->update(start, [&](net::Outbox& outbox) { transports_.send(outbox); });
    timer.begin(FramePhase::send);
    transports_.send(server_->outbox());
    timer.begin(FramePhase::save);
    run_errands();
    timer.begin(FramePhase::idle);

    if (framed) end_frame();
    if (server_->asleep()) timer.take_frame();
    due_ = server_->next_frame();
    if (framed) last_frame_received_ = this_frame;

    // Waking costs as much as twenty datagrams, so between frames it wakes only if they might overflow, or
    // there is no telling when they came.
    constexpr std::size_t least_room = 90;
    const std::size_t room =
        std::ranges::min(transports_.members() | std::views::transform(&net::Transport::room));
    if (received >= std::min(std::max(room, least_room) / 3, drain_limit()))
        return std::min(server_->next_step(), platform::now() + 1ms);
    return std::max(last_frame_received_, this_frame) < room / 3 ? server_->next_step()
                                                                 : server_->next_update(start);
}

void ServerThread::end_frame() {
    const FrameTimes times = server_->timer().take_frame();
    const bool late = times.end > due_ + frame_duration;
    received_ = 0;
    figures_.frame_work.add(times.total());
    figures_.frames_late += late ? 1 : 0;
    perf_.add(times, late);
    all_times_.add(times);
    frame_times_.push(times);
    server_->note_work(times.total());
    if (late && late_warnings_.allow(times.end)) {
        log_.warn("a frame ended {} ms late; of its {:.1f} ms of work, {} took the most, {:.1f} ms",
                  milliseconds_in(times.end - due_ - frame_duration), 1000 * seconds_in(times.total()),
                  frame_phase_names[times.slowest()], 1000 * seconds_in(times.phases[times.slowest()]));
    }
}

}  // namespace shrapnel::app
