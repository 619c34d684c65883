#include "app/server/server_thread.hpp"

#include <ranges>

#include "app/server/parallel_sender.hpp"
#include "server/queries/metrics.hpp"

namespace shrapnel::app {

ServerThread::ServerThread(std::unique_ptr<server::Server> server, net::Transports transports,
                           std::string shutdown_message, ServerFigures& figures, const Heartbeat& main_thread,
                           Log& log, EventHandler handle_event)
    : server_{std::move(server)},
      transports_{std::move(transports)},
      shutdown_message_{std::move(shutdown_message)},
      figures_{figures},
      main_thread_{main_thread},
      log_{log},
      on_event_{std::move(handle_event)},
      heartbeat_{platform::now(), hung_after},
      thread_{&ServerThread::run, this} {}

ServerThread::~ServerThread() {
    stopping_ = true;
    wake_event_->notify();
    thread_.join();
}

Result<> ServerThread::post(Task task) {
    if (!poster_(std::move(task))) return fail("the server has too many commands waiting");
    return {};
}

Result<> ServerThread::call(const Task& task) {
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    auto posted = post([this, &task, done](server::Server& server) {
        task(server);
        dispatch_events();
        done->set_value();
    });
    if (posted) finished.wait();
    return posted;
}

// After the whole process has been stopped, every heartbeat is old. So the threads get time for one more
// beat.
bool ServerThread::healthy(const std::function<Time()>& clock) const {
    return wait_in_slices(2 * Heartbeat::max_interval, [&](Duration slice) {
        const Time now = clock();
        if (heartbeat_.alive(now) && main_thread_.alive(now)) return true;
        platform::sleep_until(platform::now() + slice);
        return false;
    });
}

std::optional<std::string> ServerThread::metrics(const std::string& release, std::size_t saves_waiting,
                                                 std::uint64_t saves_lost) {
    const auto page = std::make_shared<std::promise<std::string>>();
    auto written = page->get_future();
    post([=, this](const server::Server& server) {
        page->set_value(metrics_text(server.status(server::ServerStatus::Detail::with_players),
                                     {release, all_times_, figures_.frames_late, saves_waiting, saves_lost}));
    });
    if (!arrives_within(hung_after, written)) return std::nullopt;
    return written.get();
}

void ServerThread::dispatch_events() {
    while (auto event = server_->poll_event()) on_event_(*event, poster_);
}

void ServerThread::run() {
    server_->timer() = FrameTimer{platform::now};
    RateLimit watchdog{1, 1s};
    watchdog.allow(platform::now());
    std::vector<std::intptr_t> sockets;
    for (const auto& member : transports_.members()) sockets.push_back(member->handle());
    while (!stopping_) {
        const Time next = update();
        const Time now = platform::now();
        heartbeat_.beat(now);
        if (main_thread_.alive(now) && watchdog.allow(now)) platform::notify_service_manager("WATCHDOG=1");
        const bool sleeps = server_->asleep() && std::ranges::count(sockets, -1) == 0;
        if (sleeps && received_ == 0) {
            wake_event_->wait_until(platform::now() + Heartbeat::max_interval, sockets);
        } else {
            // A flood of strangers' datagrams must not keep a sleeping server spinning.
            wake_event_->wait_until(sleeps ? std::min(next, platform::now() + 2ms) : next);
        }
    }
    run_tasks();
    for (server_->migration().leave(); !server_->migration().has_left();) wake_event_->wait_until(update());
    server_->shut_down(shutdown_message_);
    dispatch_events();
    transports_.send(server_->outbox());
    figures_.counters += server_->counters();
}

void ServerThread::run_tasks() {
    while (const auto task = tasks_->pop()) (*task)(*server_);
}

// Drains the sockets and returns the number of datagrams. Each drain is limited, so that no frame waits long
// for it. Once the frame's budget is spent, a drain takes only a few datagrams. The rest stay with the
// system, which drops what it cannot hold.
std::size_t ServerThread::receive(Time now) {
    constexpr std::size_t base_budget = 8192;
    constexpr std::size_t budget_per_client = 8;
    constexpr std::size_t min_drain = 16;
    const std::size_t budget = base_budget + budget_per_client * server_->sessions().size();
    const std::size_t before = received_;
    server_->timer().begin(FramePhase::receive);
    transports_.drain(std::clamp<std::size_t>(budget - std::min(budget, received_), min_drain, drain_limit()),
                      [&](const net::Datagram& datagram, const net::Transport& from) {
                          server_->receive(std::min(platform::now() - from.waited(), now), datagram);
                          ++received_;
                      });
    return received_ - before;
}

Time ServerThread::update() {
    // No frame was due while the server slept.
    if (server_->asleep()) {
        due_ = platform::now();
        server_->resume_at(due_);
    }
    run_tasks();
    const Time start = platform::now();
    // Without frames, nothing else resets what is counted for one.
    const bool runs_no_frames = server_->asleep() || !server_->migration().hosting();
    if (runs_no_frames) received_ = 0;
    const std::size_t received = receive(start);
    const std::size_t this_frame = received_;
    FrameTimer& timer = server_->timer();
    ParallelSender sender{transports_};
    const bool framed = server_->update(start, [&sender](net::Outbox& outbox) { sender.send(outbox); });
    timer.begin(FramePhase::send);
    transports_.send(server_->outbox());
    server_->count_failed_sends(sender.failed_sends() + transports_.take_failed_sends());
    timer.begin(FramePhase::save);
    dispatch_events();
    timer.begin(FramePhase::idle);

    if (framed) end_frame();
    if (server_->asleep() || !server_->migration().hosting()) {
        timer.take_frame();
        take_cpu_time();
    }
    due_ = server_->next_frame();
    if (framed) last_frame_received_ = this_frame;
    return next_wake(start, received, this_frame);
}

// Waking the thread costs as much as receiving twenty datagrams. So it sleeps until the server's next step,
// and lets datagrams wait in the sockets, which stamp their arrival. It wakes earlier only if the sockets
// might overflow, or if one cannot tell when a datagram came, in which case its capacity is zero.
Time ServerThread::next_wake(Time start, std::size_t just_received, std::size_t this_frame) const {
    constexpr std::size_t min_assumed_capacity = 90;
    constexpr std::size_t safety_factor = 3;
    // A socket that was full is tried again soon.
    if (transports_.has_waiting()) return std::min(server_->next_step(), platform::now() + 1ms);
    const std::size_t capacity =
        std::ranges::min(transports_.members() | std::views::transform(&net::Transport::capacity));
    const std::size_t flood_threshold =
        std::min(std::max(capacity, min_assumed_capacity) / safety_factor, drain_limit());
    if (just_received >= flood_threshold) return std::min(server_->next_step(), platform::now() + 1ms);
    const bool frame_fits = std::max(last_frame_received_, this_frame) < capacity / safety_factor;
    return frame_fits ? server_->next_step() : server_->next_update(start);
}

// The server's CPU time since the last call. That of a crowd's helpers is known only as part of the
// process's, which would include a listen server's window.
Duration ServerThread::take_cpu_time() {
    const platform::CpuTimes before = std::exchange(cpu_times_, platform::cpu_times());
    return server_->threads() > 1 ? cpu_times_.process - before.process : cpu_times_.thread - before.thread;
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
    const Duration on_cpu = take_cpu_time();
    server_->note_work({.elapsed = times.total(), .on_cpu = on_cpu});
    if (late && late_warnings_.allow(times.end)) {
        const bool was_kept_waiting = times.total() - on_cpu > std::max(on_cpu, platform::CpuTimes::max_step);
        log_.warn("a frame ended {} ms late; of its {:.1f} ms of work, {} took the most, {:.1f} ms{}",
                  milliseconds_in(times.end - due_ - frame_duration), 1000 * seconds_in(times.total()),
                  frame_phase_names[times.slowest()], 1000 * seconds_in(times.phases[times.slowest()]),
                  was_kept_waiting ? "; for most of that work the server was kept off the CPU" : "");
    }
}

}  // namespace shrapnel::app
