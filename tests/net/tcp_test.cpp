// The rules for TCP connections: who gets in, what a stalled one is sent, and how fast a download may go.
#include <gtest/gtest.h>

#include <deque>

#include "net/tcp/backlog_guard.hpp"
#include "net/tcp/download_window.hpp"
#include "net/tcp/shared_port.hpp"

namespace shrapnel::net {
namespace {

Address lan_host(std::uint8_t number) {
    return {Family::v4, {192, 168, 1, number}, 5000};
}

TEST(SharedPort, AWildcardAddressTakesOnlyItsOwnFamily) {
    EXPECT_TRUE(takes_connections_to({Family::v4}, lan_host(1)));
    EXPECT_TRUE(takes_connections_to(lan_host(1), lan_host(1)));
    EXPECT_FALSE(takes_connections_to(lan_host(2), lan_host(1)));
    EXPECT_FALSE(takes_connections_to({Family::v6}, lan_host(1)));
}

TEST(SharedPort, NoRconLengthLooksLikeHttp) {
    for (const char* request : {"GET /", "HEAD /", "OPTIONS *"})
        EXPECT_TRUE(opens_like_http(bytes_of(request).first<bytes_to_tell_http>()));
    for (int length = 0; length <= UINT16_MAX; ++length) {
        const std::array<std::uint8_t, 4> bytes{static_cast<std::uint8_t>(length),
                                                static_cast<std::uint8_t>(length >> 8)};
        ASSERT_FALSE(opens_like_http(bytes));
    }
}

TEST(SharedPort, ANewcomerPushesOutTheOldestIdleConnectionOfTheBusiestAddress) {
    const std::vector<OpenConnection> open{{lan_host(1)}, {lan_host(2), true}, {lan_host(2)}, {lan_host(2)}};
    EXPECT_EQ(check_limits(lan_host(3), open, {.total = 5}).close, std::nullopt);
    EXPECT_EQ(check_limits(lan_host(3), open, {.total = 4}).close, 2);
    EXPECT_EQ(check_limits(lan_host(1), open, {.total = 9, .per_address = 1}).close, 0);
}

TEST(SharedPort, AConnectionInUseIsNeverPushedOut) {
    const std::vector<OpenConnection> open{{lan_host(1), true}, {lan_host(2)}};
    EXPECT_FALSE(check_limits(lan_host(1), open, {.total = 9, .per_address = 1}).admitted);
    EXPECT_FALSE(check_limits(lan_host(3), std::span{open}.first(1), {.total = 1}).admitted);
}

TEST(SharedPort, AnAddressIsOneSubscriberOverUdpAndWebSocket) {
    Address browser = lan_host(1);
    browser.via = Via::websocket;
    EXPECT_EQ(browser.subscriber(), lan_host(1).subscriber());
    EXPECT_NE(Address::in_memory().subscriber(), Address{}.subscriber());
}

TEST(BacklogGuard, AStalledConnectionIsSentAFewFramesAndThenNothingUntilItDrains) {
    constexpr std::size_t snapshot = 300;
    BacklogGuard guard;
    Time now{1000s};
    std::size_t unsent = 0;
    for (int frame = 0; frame < 200; ++frame, now += frame_duration) {
        if (guard.may_send(now, unsent)) unsent += snapshot;
    }
    EXPECT_EQ(unsent, 3 * snapshot);
    EXPECT_TRUE(guard.may_send(now, 0));
}

TEST(BacklogGuard, ABurstIsBoundedInBytes) {
    BacklogGuard guard;
    EXPECT_TRUE(guard.may_send(Time{1s}, BacklogGuard::max_unsent_bytes - 1));
    EXPECT_FALSE(guard.may_send(Time{1s}, BacklogGuard::max_unsent_bytes));
}

struct PacedDownload {
    Duration took{};
    Duration longest_queue_delay{};
};

// Sends 2 MB through a bottleneck whose queue has no limit.
PacedDownload download_over(std::int64_t bytes_per_second, Duration empty_round_trip) {
    constexpr std::int64_t segment = 1000;
    DownloadWindow window;
    std::deque<std::pair<Duration, Duration>> in_flight;  // When each segment was sent, and is acknowledged.
    Duration round_trip = empty_round_trip;
    Duration link_free{};
    PacedDownload result;
    for (int left = 2000; left > 0 || !in_flight.empty(); result.took += 1ms) {
        const Duration now = result.took;
        for (; !in_flight.empty() && in_flight.front().second <= now; in_flight.pop_front())
            round_trip += (now - in_flight.front().first - round_trip) / 8;
        for (; left > 0 && window.allowance(in_flight.size() * segment, round_trip, 1) >= segment; --left) {
            link_free = std::max(link_free, now) + Duration{1s} * segment / bytes_per_second;
            in_flight.emplace_back(now, link_free + empty_round_trip);
            window.note_sent(segment);
            result.longest_queue_delay = std::max(result.longest_queue_delay, link_free - now);
        }
    }
    return result;
}

TEST(DownloadWindow, ItFillsTheLinkAndKeepsItsQueueShort) {
    for (const std::int64_t bytes_per_second : {500'000, 2'500'000}) {
        for (const Duration round_trip : {2ms, 30ms, 150ms}) {
            SCOPED_TRACE(
                fmt::format("{} bytes a second, {} ms", bytes_per_second, milliseconds_in(round_trip)));
            const PacedDownload download = download_over(bytes_per_second, round_trip);
            // A window that grew any faster would overshoot, and delay the players' snapshots.
            EXPECT_LT(download.took, Duration{2200ms} * 1'000'000 / bytes_per_second + 10 * round_trip);
            EXPECT_LT(download.longest_queue_delay, 2 * DownloadWindow::allowed_queue_delay);
        }
    }
}

TEST(DownloadWindow, APeerThatTakesNothingIsNeverAllowedMore) {
    DownloadWindow window;
    const std::size_t first = window.allowance(0, 1ms, 1);
    window.note_sent(first);
    for (int poll = 0; poll < 100; ++poll) ASSERT_EQ(window.allowance(first, 1ms, 1), 0);
}

TEST(DownloadWindow, DownloadsShareTheLeastThatMayBeInFlight) {
    EXPECT_EQ(DownloadWindow{}.allowance(0, 1ms, 3), DownloadWindow::min_bytes / 3);
    EXPECT_EQ(DownloadWindow{}.allowance(0, 1ms, 100), DownloadWindow::min_bytes_each);
}

}  // namespace
}  // namespace shrapnel::net
