// The server's work on several real threads. CI runs this under ThreadSanitizer too.
#include <gtest/gtest.h>

#include <thread>

#include "app/server/parallel_sender.hpp"
#include "platform/native/worker_thread.hpp"
#include "platform/network/udp.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using DatagramsByClient = std::map<net::Address, std::vector<Bytes>>;

// A crowd joins, fights, talks and loses a member, on a link that loses and reorders datagrams.
DatagramsByClient play_crowd(std::size_t threads, const ExecutorFactory& make_executor) {
    Arena arena{{.link = poor_link,
                 .map = "wastes",
                 .variables = {{"sv_max_players", "300"},
                               {"sv_max_per_ip", "0"},
                               {"sv_threads", std::to_string(threads)}},
                 .make_executor = make_executor}};
    DatagramsByClient sent;
    arena.watch_down = [&](const net::Datagram& datagram) {
        const ByteView bytes = datagram.packet.view();
        sent[datagram.peer].emplace_back(bytes.begin(), bytes.end());
        return true;
    };
    for (int guest = 0; guest < 270; ++guest) arena.add("Guest", {.headless = true}).roam(true);
    EXPECT_TRUE(arena.run_until([&] { return std::ranges::all_of(arena.guests, &Guest::playing); }));
    arena.guests[1].client.say("hello");
    arena.guests[2].client.end(arena.now(), {});
    arena.run_for(2s);
    EXPECT_EQ(arena.server.threads(), threads);
    EXPECT_EQ(arena.server.sessions().size(), 269);
    EXPECT_GT(arena.server.counters().shots, 1000);
    return sent;
}

TEST(Threads, ASeededMatchGivesTheSameDatagramsOnOneTwoAndFour) {
    const DatagramsByClient on_one = play_crowd(1, platform::WorkerThread::make);
    ASSERT_EQ(on_one.size(), 270);
    EXPECT_GT(on_one.begin()->second.size(), 40);
    EXPECT_TRUE(play_crowd(2, platform::WorkerThread::make) == on_one);
    EXPECT_TRUE(play_crowd(4, platform::WorkerThread::make) == on_one);
    // Real helpers may happen to get no task. An inline one gets them all.
    EXPECT_TRUE(play_crowd(2, InlineExecutor::make) == on_one);
}

TEST(Threads, ASmallMatchStartsNone) {
    int started = 0;
    const auto count_started = [&](const ExecutorPolicy& policy) {
        ++started;
        return InlineExecutor::make(policy);
    };
    Arena arena{{.map = "wastes",
                 .variables = {{"sv_max_players", "300"}, {"sv_max_per_ip", "0"}, {"sv_threads", "8"}},
                 .make_executor = count_started}};
    for (int guest = 0; guest < 127; ++guest) arena.add("Guest", {.headless = true});
    ASSERT_TRUE(arena.run_until([&] { return std::ranges::all_of(arena.guests, &Guest::playing); }));
    EXPECT_EQ(started, 0);
    arena.join("One more", {.headless = true});
    EXPECT_EQ(started, 1);
}

TEST(WorkerTeam, RunsEachTaskOnceAndNoWorkerTwiceAtATime) {
    WorkerTeam team{platform::WorkerThread::make};
    for (std::size_t round = 0; round < 300; ++round) {
        const std::size_t workers = 1 + round % 4;
        std::vector<int> runs(round % 23);
        std::vector<std::size_t> by_worker(workers);
        team.run(workers, runs.size(), [&](std::size_t worker, std::size_t task) {
            const std::size_t before = by_worker.at(worker);
            std::this_thread::yield();
            by_worker.at(worker) = before + 1;
            ++runs[task];
        });
        ASSERT_EQ(runs, std::vector<int>(runs.size(), 1));
        ASSERT_EQ(std::accumulate(by_worker.begin(), by_worker.end(), std::size_t{0}), runs.size());
    }
}

// It keeps its jobs, as a thread does that is kept off the CPU.
class StuckExecutor final : public Executor {
public:
    explicit StuckExecutor(std::vector<Job>& jobs) : jobs_{jobs} {}
    void post(Job job) override { jobs_.push_back(std::move(job)); }

private:
    std::vector<Job>& jobs_;
};

TEST(WorkerTeam, DoesNotWaitForAHelperThatHasNotWoken) {
    std::vector<Executor::Job> jobs;
    WorkerTeam team{[&](const ExecutorPolicy&) { return std::make_unique<StuckExecutor>(jobs); }};
    int runs = 0;
    team.run(2, 5, [&](std::size_t, std::size_t) { ++runs; });
    EXPECT_EQ(runs, 5);
    ASSERT_EQ(jobs.size(), 1);
    jobs.front()();
    EXPECT_EQ(runs, 5);
}

// It takes as many datagrams as it has space for.
class NarrowTransport final : public net::Transport {
public:
    std::string_view name() const override { return "narrow"; }
    net::Address local_address() const override { return net::Address::in_memory(); }
    void send(const net::Datagram& /*datagram*/) override { ++sent; }
    net::SendResult send_all(std::span<const net::Datagram> datagrams) override {
        const std::size_t taken = std::min(datagrams.size(), space - sent);
        sent += taken;
        return {.taken = taken};
    }
    std::optional<net::Datagram> receive() override { return std::nullopt; }

    std::size_t space = 5;
    std::size_t sent = 0;
};

TEST(ParallelSender, SendsFromManyThreadsByEveryTransportAndKeepsWhatDoesNotFit) {
    const net::Address loopback{net::Family::v4, {127, 0, 0, 1}};
    const auto receiver = platform::open_asio_udp(loopback, platform::Purpose::server).value();
    net::Transports transports;
    transports.add(platform::open_asio_udp(loopback, platform::Purpose::server).value());
    transports.add(std::make_unique<NarrowTransport>());
    auto& narrow = dynamic_cast<NarrowTransport&>(*transports.members().back());

    app::ParallelSender sender{transports};
    WorkerTeam{platform::WorkerThread::make}.run(4, 40, [&](std::size_t, std::size_t) {
        const net::Packet packet{bytes_of("x")};
        net::Outbox outbox{{receiver->local_address(), packet},
                           {net::Address::in_memory(), packet},
                           {receiver->local_address(), packet}};
        std::this_thread::yield();
        sender.send(outbox);
        EXPECT_TRUE(outbox.empty());
    });
    int received = 0;
    for (int tries = 0; tries < 100'000 && received < 80; ++tries) received += receiver->receive() ? 1 : 0;
    EXPECT_EQ(received, 80);
    EXPECT_EQ(narrow.sent, 5);
    narrow.space = 100;
    net::Outbox nothing;
    transports.send(nothing);
    EXPECT_EQ(narrow.sent, 40);
    EXPECT_EQ(sender.failed_sends() + transports.take_failed_sends(), 0);
}

}  // namespace
}  // namespace shrapnel::test
