// Guests who lack the map, or are slow to load it.
#include <gmock/gmock.h>

#include "support/arena.hpp"
#include "support/sample_maps.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

using testing::HasSubstr;

// A guest's disk, and the thread that reads it.
struct Machine {
    GuestOptions options(bool slow = false) {
        GuestOptions guest{.maps = {&library}};
        if (slow)
            guest.maps.in_background = [this](std::function<void()> job) { jobs.push_back(std::move(job)); };
        return guest;
    }
    void work() {
        for (const auto& job : std::exchange(jobs, {})) job();
    }

    MemoryFiles files;
    content::MapCache cache{files, "cache"};
    content::MapLibrary library{files, {"maps"}, &cache};
    std::vector<std::function<void()>> jobs;
};

content::LevelPtr play(Arena& arena, content::Level level, protocol::Phase phase = protocol::Phase::playing) {
    auto shared = std::make_shared<const content::Level>(std::move(level));
    arena.server.rounds().begin(phase, {shared, arena.server.match().config().tuning});
    return shared;
}

bool plays_on(const Guest& guest, const content::Level& level) {
    return guest.playing() && guest.client.level()->hash == level.hash;
}

TEST(MapDownload, TwoMebibytesArriveWithinTenSecondsWhileOthersKeepTheirFrames) {
    std::vector<double> seconds;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Machine machine;
        Arena arena{{.link = {100ms, 10ms, 0.02}, .seed = seed}};
        const auto level = play(arena, sample_level(2 << 20, seed));
        ASSERT_GT(level->bundle.size(), 2 << 20);
        Guest& ann = arena.join("Ann");
        ann.down.loss = 0;
        arena.run_for(2s);
        const Time start = arena.now();
        const auto snapshots = ann.client.stats().snapshots;
        const Guest& bob = arena.add("Bob", machine.options());
        ASSERT_TRUE(arena.run_until([&] { return plays_on(bob, *level); }, 10s)) << bob.ending();
        EXPECT_GE(ann.client.stats().snapshots - snapshots + 1, (arena.now() - start) / frame_duration);
        EXPECT_EQ(bob.client.level()->visuals, level->visuals);
        seconds.push_back(seconds_in(arena.now() - start));
    }
    fmt::print("from the first datagram to play: {:.1f} to {:.1f} s\n", std::ranges::min(seconds),
               std::ranges::max(seconds));
}

// All that the server sends waits in one queue, as it does in a home router.
TEST(MapDownload, ItFillsAThinUplinkAndLeavesOnlyAShortQueueThere) {
    for (const std::int64_t uplink : {40'000, 125'000, 600'000}) {
        Machine machine;
        Arena arena{{.link = {60ms, 3ms, 0.01}}};
        const auto level = play(arena, sample_level(static_cast<std::size_t>(10 * uplink)));
        const Guest& ann = arena.join("Ann");
        Guest& bob = arena.add("Bob", machine.options());
        std::vector<Duration> waits;
        Time busy_until;
        arena.watch_down = [&](const net::Datagram& datagram) {
            busy_until = std::max(busy_until, arena.now()) +
                         Duration{1s} * std::ssize(datagram.packet.view()) / uplink;
            bob.down.round_trip = 60ms + 2 * (busy_until - arena.now());
            if (datagram.peer == ann.address) waits.push_back(busy_until - arena.now());
            return true;
        };
        const Time start = arena.now();
        ASSERT_TRUE(arena.run_until([&] { return plays_on(bob, *level); }, 16s)) << uplink;
        std::ranges::sort(waits);
        fmt::print("{} KB/s: {:.0f}% used; a snapshot waits {} ms, at most {}\n", uplink / 1000,
                   1000 / seconds_in(arena.now() - start), milliseconds_in(waits[waits.size() / 2]),
                   milliseconds_in(waits.back()));
        EXPECT_LT(waits[waits.size() / 2], 70ms);
        EXPECT_LT(waits.back(), 300ms);
    }
}

TEST(MapDownload, TwoMebibytesGetThroughJitterAndLoss) {
    for (const auto& [link, limit] :
         {std::pair{net::LinkProfile{100ms, 40ms}, 6s}, std::pair{awful_link, 25s}}) {
        Duration longest{};
        for (std::uint64_t seed = 1; seed <= seed_count(10); ++seed) {
            Machine machine;
            Arena arena{{.link = link, .seed = seed}};
            const auto level = play(arena, sample_level(2 << 20, seed));
            const Time start = arena.now();
            const Guest& bob = arena.add("Bob", machine.options());
            EXPECT_TRUE(arena.run_until([&] { return plays_on(bob, *level); }, limit)) << seed;
            longest = std::max(longest, arena.now() - start);
        }
        fmt::print("at {} ms: at most {:.1f} s from the first datagram to play\n",
                   milliseconds_in(link.round_trip), seconds_in(longest));
    }
}

// A snapshot carries 16 bits of its tick, which wrap in 18 minutes and are ambiguous after half of that.
TEST(MapDownload, AfterAVeryLongOneTheClientPlaysAtTheServersTick) {
    for (const Duration wait : {10min, 19min, 55min}) {
        Machine machine;
        Arena arena{{.link = good_link}};
        const auto level = play(arena, sample_level(50'000));
        const Guest& bob = arena.add("Bob", machine.options(true));
        arena.run_for(wait);
        // A released client relies on this alone.
        EXPECT_LT(arena.world().tick - bob.client.lobby().match.value().now, 1 << 15);
        ASSERT_TRUE(arena.run_until([&] {
            machine.work();
            return plays_on(bob, *level);
        }));
        EXPECT_LT(arena.world().tick - bob.snapshot_client()->confirmed(), 10);
        EXPECT_GE(arena.world().tick, bob.snapshot_client()->confirmed());
    }
}

TEST(MapDownload, ItSurvivesAnAwfulLinkAnOutageAndANewAddress) {
    Machine machine;
    net::LinkProfile line = awful_link;
    line.duplicates = line.corruption = 0.02;
    Arena arena{{.link = line}};
    const auto level = play(arena, sample_level(1 << 20));
    Guest& bob = arena.add("Bob", machine.options());
    ASSERT_TRUE(
        arena.run_until([&] { return bob.client.fetch() && bob.client.fetch()->received() > 200'000; }));
    bob.up.loss = bob.down.loss = 1;
    arena.run_for(8s);
    bob.up = bob.down = line;
    bob.address = address(99);
    EXPECT_TRUE(arena.run_until([&] { return plays_on(bob, *level); }, 40s)) << bob.ending();
}

TEST(MapDownload, AllTogetherKeepToTheServersRateAndOneWhoCancelsCostsNothingMore) {
    std::array<Machine, 3> machines;
    Arena arena{{.link = good_link, .variables = {{"sv_map_rate", "200"}}}};
    play(arena, sample_level(4 << 20), protocol::Phase::room);
    for (Machine& machine : machines) arena.add("Guest", machine.options());
    arena.run_for(5s);
    EXPECT_NEAR(static_cast<double>(arena.server.counters().bytes_out), 5 * 200 * 1024, 100'000);
    EXPECT_TRUE(arena.guests[0].client.lobby().find(arena.guests[1].id())->info.downloading);
    for (Guest& guest : arena.guests) guest.client.end(guest.now(), {});
    arena.run_for(200ms);
    const std::uint64_t sent = arena.server.counters().bytes_out;
    arena.run_for(1s);
    EXPECT_EQ(arena.server.counters().bytes_out, sent);
    EXPECT_TRUE(machines[0].files.files.empty());
}

TEST(MapDownload, OneWhoNeverFinishesDoesNotKeepTheOthersWaiting) {
    std::array<Machine, 2> machines;
    Arena arena{{.link = good_link, .variables = {{"sv_map_rate", "16"}}}};
    const auto level = play(arena, sample_level(20'000));
    const Guest& hog = arena.add("Hog", machines[0].options());
    // It gets no full piece, so those are sent for ever.
    arena.watch_down = [&](const net::Datagram& datagram) {
        return datagram.peer != hog.address || datagram.packet.size() < 1150 || !hog.client.fetch();
    };
    arena.run_for(2s);
    const Guest& bob = arena.add("Bob", machines[1].options());
    EXPECT_TRUE(arena.run_until([&] { return plays_on(bob, *level); }, 6s));
    EXPECT_FALSE(hog.playing());
}

TEST(MapDownload, LoadingForTwiceTheTimeoutDropsNobody) {
    Machine machine;
    Arena arena{{.link = poor_link}};
    const auto level = play(arena, sample_level(50'000));
    const Guest& bob = arena.add("Bob", machine.options(true));
    for (const auto step : {client::MapFetch::Step::searching, client::MapFetch::Step::unpacking}) {
        ASSERT_TRUE(
            arena.run_until([&] { return bob.client.fetch() && bob.client.fetch()->step() == step; }));
        arena.run_for(2 * net::Connection::timeout);
        machine.work();
    }
    EXPECT_TRUE(arena.run_until([&] { return plays_on(bob, *level); })) << bob.ending();
}

TEST(MapDownload, AfterFiftyQuickChangesEveryoneEndsOnTheLastMapWheneverTheyCame) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        std::deque<Machine> machines;
        Arena arena{{.link = {100ms, 10ms, 0.1}, .seed = seed, .variables = {{"sv_max_per_ip", "0"}}}};
        Rng rng{seed};
        content::LevelPtr level;
        for (int change = 0; change < 50; ++change) {
            if (change % 4 == 1) arena.add("Guest", machines.emplace_back().options(change % 8 == 1));
            level = play(arena, sample_level(30'000, rng.between(1, 12)));
            arena.run_for(rng.between(0, 12) * rng.between(0, 60) * 1ms);
            for (Machine& machine : machines) machine.work();
        }
        EXPECT_TRUE(arena.run_until([&] {
            for (Machine& machine : machines) machine.work();
            return std::ranges::all_of(arena.guests, [&](const Guest& guest) {
                return plays_on(guest, *level) &&
                       guest.client.lobby().match.value().match == arena.server.match().id();
            });
        }));
    }
}

TEST(MapDownload, AMapThatComesBackDuringItsOwnDownloadArrives) {
    Machine machine;
    Arena arena{{.link = {200ms}}};
    const auto level = play(arena, sample_level(6 << 20));
    const Guest& bob = arena.add("Bob", machine.options());
    ASSERT_TRUE(
        arena.run_until([&] { return bob.client.fetch() && bob.client.fetch()->received() > 3 << 20; }));
    play(arena, sample_level());
    arena.run_for(100ms);
    play(arena, *level);
    EXPECT_TRUE(arena.run_until([&] { return plays_on(bob, *level); }, 15s));
}

TEST(MapDownload, AGuestWithAnotherMapOfThatNameOrAHalfWrittenCacheGetsTheServersAndKeepsItsOwn) {
    const auto& assets = MemoryFiles::assets().files;
    const content::LevelPtr pit = match_config("pit").level;
    const std::string cached = "cache/" + to_hex(pit->hash) + ".bundle";
    const std::map<std::string, std::string> same{{"maps/pit.tmx", assets.at("assets/maps/pit.tmx")},
                                                  {"maps/pit.tsx", assets.at("assets/maps/pit.tsx")},
                                                  {"maps/pit.png", assets.at("assets/maps/pit.png")}};
    const auto downloads_with = [&](std::map<std::string, std::string> files) {
        Machine machine;
        machine.files.files = files;
        Arena arena{{.link = good_link, .map = "pit"}};
        const Guest& bob = arena.join("Bob", machine.options());
        EXPECT_TRUE(plays_on(bob, *pit));
        const bool downloaded = bob.log.count("got the map pit") == 1;
        if (downloaded) files[cached] = text_of(pit->bundle);
        EXPECT_EQ(machine.files.files, files);
        return downloaded;
    };
    const auto but = [&](const std::string& path, const std::string& other) {
        auto files = same;
        files[path] = other;
        return files;
    };
    EXPECT_FALSE(downloads_with(same));
    EXPECT_FALSE(downloads_with({{cached, std::string{text_of(pit->bundle)}}}));
    EXPECT_TRUE(downloads_with(but("maps/pit.tmx", assets.at("assets/maps/yard.tmx"))));
    EXPECT_TRUE(downloads_with(but("maps/pit.png", assets.at("assets/maps/yard.png"))));
    EXPECT_TRUE(downloads_with({{cached, std::string{text_of(pit->bundle).substr(0, 5000)}}}));
    EXPECT_TRUE(downloads_with({{cached, std::string{text_of(sample_level().bundle)}}}));
}

TEST(MapDownload, AMapsNameIsNeverAPathAndAFalseBundleIsNotKept) {
    Machine machine;
    Arena arena;
    const auto level = play(arena, sample_level(0, 1, "../../.profile"));
    const Guest& bob = arena.join("Bob", machine.options());
    EXPECT_THAT(machine.files.files,
                testing::ElementsAre(testing::Key("cache/" + to_hex(level->hash) + ".bundle")));
    content::Level forged = sample_level(0, 2);
    forged.bundle = sample_level(0, 3).bundle;
    play(arena, forged);
    arena.run_for(2s);
    EXPECT_THAT(bob.ending(), HasSubstr("it is not the map that was announced"));
    EXPECT_EQ(machine.files.files.size(), 1);
}

}  // namespace
}  // namespace shrapnel::test
