// The health check.
#include <gmock/gmock.h>

#include <latch>

#include "app/server/server_thread.hpp"
#include "app/server/services/metrics_endpoint.hpp"
#include "net/link/memory_link.hpp"
#include "platform/clock.hpp"
#include "support/arena.hpp"

namespace shrapnel::app {
namespace {

// The main thread's heartbeat is the test's own.
class Health : public testing::Test {
protected:
    static net::Transports one_link() {
        net::Transports transports;
        transports.add(net::make_memory_link().server_end);
        return transports;
    }

    unsigned status(const std::function<Time()>& clock = platform::now) const {
        const MetricsEndpoint endpoint{nullptr, [&] { return thread.healthy(clock); }};
        return endpoint(platform::HttpRequest{.method = "GET", .target = "/healthz"}).status;
    }

    test::MemoryLog log;
    ServerFigures figures;
    Heartbeat main_thread{platform::now(), 1h};
    server::Setup setup{{}, test::key_pair(0), net::Entropy{{}}, test::match_config("pit")};
    ServerThread thread{std::make_unique<server::Server>(platform::now(), setup, server::Settings{}, log),
                        one_link(),
                        "",
                        figures,
                        main_thread,
                        log,
                        nullptr};
};

// Both questions are asked at the same moment, so only the hang can make the answers differ.
TEST_F(Health, FailsWhileTheFrameLoopHangsAndNotOnceItSleepsAgain) {
    std::latch hanging{1};
    std::latch freed{1};
    thread.post([&](const server::Server& server) {
        EXPECT_TRUE(server.asleep());
        hanging.count_down();
        freed.wait();
    });
    hanging.wait();
    const auto moment = [time = platform::now() + ServerThread::hung_after] { return time; };
    EXPECT_EQ(status(moment), 503);
    freed.count_down();
    thread.call([](server::Server&) {});
    EXPECT_EQ(status(moment), 200);
}

TEST_F(Health, FailsWhileTheMainThreadHangs) {
    main_thread.beat(platform::now() - 1h);
    EXPECT_EQ(status(), 503);
    main_thread.beat(platform::now());
    EXPECT_EQ(status(), 200);
}

TEST_F(Health, AThreadThatWasStoppedWithTheProcessGetsTimeToShowThatItLives) {
    main_thread.beat(platform::now() - 1h);
    int looks = 0;
    const auto clock = [&] {
        if (++looks == 3) main_thread.beat(platform::now());
        return platform::now();
    };
    EXPECT_EQ(status(clock), 200);
}

}  // namespace
}  // namespace shrapnel::app
