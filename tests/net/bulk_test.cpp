// A bulk stream alone on a simulated link: how fast it is, and how long a queue it leaves.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>

#include "net/bulk/receiver.hpp"
#include "net/bulk/sender.hpp"
#include "net/link/simulated_link.hpp"
#include "support/seeds.hpp"

namespace shrapnel::net {
namespace {

constexpr std::size_t two_mebibytes = 2 << 20;

struct Transfer {
    LinkProfile down;  // The way of the chunks.
    LinkProfile up = down;
    std::size_t bytes = two_mebibytes;
    std::function<void(Duration elapsed, Transfer&)> change = nullptr;

    struct Outcome {
        Duration took{};
        Duration median_queue{};
        Duration longest_queue{};
        double sent_share = 0;  // The chunks that were sent, for each one that was needed.
    };

    Outcome run(std::uint64_t seed) {
        constexpr Duration poll_interval = 4ms;
        constexpr Time start{1000s};
        const Bytes content(bytes, 7);
        BulkSender sender{1, content};
        BulkReceiver receiver{1, 0, bytes};
        SimulatedLink chunks{2 * seed};
        SimulatedLink acks{2 * seed + 1};
        std::vector<Duration> queues;
        double sent = 0;
        Time now = start;
        for (; !receiver.complete() && now < start + 200s; now += poll_interval) {
            if (change) change(now - start, *this);
            while (const auto ack = acks.receive(now))
                sender.receive(now, decode<BulkAck>(ack->packet.view()).value_or(BulkAck{}));
            for (; const auto chunk = sender.poll_chunk(now); ++sent) chunks.send(now, down, {{}, *chunk});
            while (const auto chunk = chunks.receive(now)) receiver.receive(now, chunk->packet.view());
            if (const auto ack = receiver.poll_ack(now)) acks.send(now, up, {{}, Packet::of(*ack)});
            queues.push_back(chunks.backlog(now));
        }
        std::ranges::sort(queues);
        return {.took = now - start,
                .median_queue = queues[queues.size() / 2],
                .longest_queue = queues.back(),
                .sent_share = sent / static_cast<double>(chunks_in(bytes))};
    }

    // Each figure is that of the seed which was worst in it.
    Outcome worst() const {
        Outcome worst;
        for (std::uint64_t seed = 1; seed <= test::seed_count(20); ++seed) {
            const Outcome outcome = Transfer{*this}.run(seed);
            worst = {.took = std::max(worst.took, outcome.took),
                     .median_queue = std::max(worst.median_queue, outcome.median_queue),
                     .longest_queue = std::max(worst.longest_queue, outcome.longest_queue),
                     .sent_share = std::max(worst.sent_share, outcome.sent_share)};
        }
        return worst;
    }
};

std::string describe(const LinkProfile& link) {
    return fmt::format("{:3} ms, {:2} ms jitter, {:2.0f}% loss", milliseconds_in(link.round_trip),
                       milliseconds_in(link.jitter), 100 * link.loss);
}

TEST(BulkStream, NeitherJitterNorLossIsTakenForAQueue) {
    for (const Duration round_trip : {20ms, 100ms, 250ms}) {
        for (const Duration jitter : {0ms, 10ms, 40ms, 80ms}) {
            for (const double loss : {0.0, 0.05, 0.2}) {
                const LinkProfile link{round_trip, jitter, loss};
                const Transfer::Outcome worst = Transfer{link}.worst();
                fmt::print("{}: at most {:.1f} s, {:.2f} sends per chunk\n", describe(link),
                           seconds_in(worst.took), worst.sent_share);
                EXPECT_LT(worst.took, loss == 0 ? 12s : 30s) << describe(link);
                EXPECT_LT(worst.sent_share * (1 - loss), 1.15) << describe(link);
            }
        }
    }
}

TEST(BulkStream, JitterInOneDirectionOnlyIsNoQueueEither) {
    const LinkProfile steady{100ms};
    const LinkProfile jittery{100ms, 40ms};
    EXPECT_LT((Transfer{.down = jittery, .up = steady}.worst().took), 12s);
    EXPECT_LT((Transfer{.down = steady, .up = jittery}.worst().took), 12s);
}

TEST(BulkStream, ARealQueueSlowsItWhateverTheJitter) {
    for (const std::int64_t capacity : {40'000, 125'000, 600'000}) {
        for (const LinkProfile& up : {LinkProfile{60ms}, LinkProfile{100ms, 10ms, 0.02},
                                      LinkProfile{100ms, 40ms}, LinkProfile{250ms, 40ms, 0.05}}) {
            LinkProfile down = up;
            down.bytes_per_second = capacity;
            const Transfer::Outcome worst =
                Transfer{.down = down, .up = up, .bytes = static_cast<std::size_t>(30 * capacity)}.worst();
            fmt::print(
                "{} KB/s, {}: at least {:.0f}% used; the queue's median is at most {} ms, its peak {}\n",
                capacity / 1000, describe(up), 3000 / seconds_in(worst.took),
                milliseconds_in(worst.median_queue), milliseconds_in(worst.longest_queue));
            EXPECT_LT(worst.took, 45s) << describe(up);
            EXPECT_LT(worst.median_queue, 50ms + 2 * up.jitter) << describe(up);
            // The peak is slow start's overshoot, which takes a round trip to show.
            EXPECT_LT(worst.longest_queue, 250ms + up.round_trip + 4 * up.jitter) << describe(up);
        }
    }
}

TEST(BulkStream, ARouteThatBecomesLongerSlowsItOnlyForAWhile) {
    const auto lengthen = [](Duration elapsed, Transfer& transfer) {
        if (elapsed > 300ms) transfer.down = transfer.up = {200ms, 2ms};
    };
    EXPECT_LT((Transfer{.down = {40ms, 2ms}, .change = lengthen}.worst().took), 45s);
}

}  // namespace
}  // namespace shrapnel::net
