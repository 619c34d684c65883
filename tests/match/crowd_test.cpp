// Many players, too much work, a flooder, and nobody at all.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "server/queries/perf.hpp"
#include "support/raw_peers.hpp"

namespace shrapnel::test {
namespace {

using server::Shedding;

Shedding shedding_of(const Arena& arena) {
    return arena.server.status(server::ServerStatus::Detail::summary).shedding;
}

ArenaOptions crowded(const std::string& map, int bots) {
    return {
        .link = good_link,
        .map = map,
        .variables = {{"sv_bots", std::to_string(bots)}, {"sv_max_players", "4096"}, {"sv_max_per_ip", "0"}}};
}

TEST(Crowd, TheNearestAreInEverySnapshotAndTheFarthestAreLeftOut) {
    Arena arena{crowded("pit", 256)};
    for (int guest = 0; guest < 150; ++guest) arena.add("Guest", {.headless = true}).roam(true);
    Guest& ann = arena.join("Ann");
    arena.run_for(4s);
    std::map<Tick, std::vector<game::ActorId>> nearest;
    int fresh = 0;
    int wanted = 0;
    arena.after_frame = [&] {
        std::vector<std::pair<std::int64_t, game::ActorId>> others;
        const server::Frame& frame = arena.snapshot_history().latest();
        for (const server::FrameActor& actor : frame.actors) {
            const Vec2 offset = Vec2::pixels(actor.state.position - frame.find(ann.id())->state.position);
            if (is_player(actor.id) && actor.id != ann.id())
                others.emplace_back(dot(offset, offset), actor.id);
        }
        std::ranges::sort(others);
        for (const auto& [distance, id] : std::span{others}.first(16)) nearest[frame.tick].push_back(id);
        for (const game::ActorId id : nearest[frame.tick - 6]) {
            fresh += ann.snapshot_client()->snapshots().told(id, frame.tick - 6) ? 1 : 0;
            ++wanted;
        }
    };
    arena.run_for(5s);
    EXPECT_GE(fresh, wanted * 99 / 100);
    EXPECT_GT(wanted, 1500);
    EXPECT_THAT(ann.scene().others.size(), testing::AllOf(testing::Gt(100), testing::Lt(330)));
    EXPECT_EQ(arena.server.sessions().size(), 151);
}

TEST(Crowd, AClientHearsOfTheLeadersAndThoseItMeetsAndNotOfEveryone) {
    Arena arena{crowded("wastes", 256)};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    arena.run_for(20s);
    bob.client.say("from afar");
    arena.edit<game::Score>(bob).frags = 99;
    arena.run_for(2s);
    const client::LobbyState& lobby = ann.client.lobby();
    EXPECT_EQ(lobby.player_count(), 258);
    EXPECT_LT(lobby.players.size(), 100);
    EXPECT_EQ(lobby.ranking().front()->info.name, "Bob");
    EXPECT_GT(lobby.player_counts.own_place, 12);
    EXPECT_THAT(ann.chat_from(bob), testing::ElementsAre("from afar"));
    for (const client::SceneActor& other : ann.scene().others)
        EXPECT_TRUE(!is_player(other.id) || lobby.find(other.id));

    arena.set("sv_bots", "10");
    arena.run_for(2s);
    EXPECT_EQ(lobby.player_counts, client::PlayerCounts{});
    ASSERT_EQ(lobby.players.size(), 12);
    for (const auto& [id, player] : lobby.players) EXPECT_EQ(player.score, arena.server.match().score_of(id));
}

TEST(Crowd, ThoseWhoLeaveTakeNobodyWithThem) {
    Arena arena{crowded("wastes", 0)};
    for (int guest = 0; guest < 100; ++guest) arena.add("Guest", {.headless = true});
    arena.run_for(3s);
    for (int leaver = 0; leaver < 10; ++leaver) {
        arena.guests[leaver].client.end(arena.now(), {});
        arena.run_for(150ms);
    }
    arena.run_for(2s);
    EXPECT_EQ(arena.server.sessions().size(), 90);
    EXPECT_EQ(arena.guests.back().client.lobby().player_count(), 90);
}

// What the grid finds for a shot must be what looking at everyone would.
TEST(Crowd, TheIndexedHistoryMissesNobody) {
    Arena arena{crowded("yard", 120)};
    arena.run_for(6s);
    const game::LagCompensation& history = arena.world().lag_compensation;
    Rng rng{1};
    int found = 0;
    for (int query = 0; query < 3000; ++query) {
        const int span = rng.between(1, game::ViewTime::max_span);
        const game::ViewTime view{arena.world().tick - std::int64_t{3} * rng.between(5, 20), span,
                                  rng.between(0, 48 * span + 96)};
        const Box box = Box::at({rng.between(0, 1280), rng.between(0, 896)}).grown(rng.between(0, 60));
        const auto inside = [&](const Box& searched) {
            std::set<game::ActorId> ids;
            history.each(view, searched, [&](const game::HitboxRecord& actor, Vec2 before, Vec2 place) {
                if (box.contains(before.round()) || box.contains(place.round())) ids.insert(actor.id);
            });
            return ids;
        };
        ASSERT_EQ(inside(box), inside(box.grown(4000)));
        found += static_cast<int>(inside(box).size());
    }
    EXPECT_GT(found, 500);
}

TEST(Overload, ShedsInOrderAndRecoversInReverse) {
    Arena arena{crowded("pit", 100)};
    Guest& ann = arena.join("Ann");
    Duration work = 60ms;
    arena.after_frame = [&] { arena.server.note_work({work}); };
    const auto snapshots_in_a_second = [&] {
        const std::uint64_t before = ann.client.stats().snapshots;
        arena.run_for(1s);
        return ann.client.stats().snapshots - before;
    };
    const auto hold_at = [&](Shedding wanted, Duration pushing) {
        work = pushing;
        ASSERT_TRUE(arena.run_until([&] { return shedding_of(arena) == wanted; }));
        work = 35ms;
        arena.run_for(2s);
        ASSERT_EQ(shedding_of(arena), wanted);
    };
    hold_at(Shedding::far_players, 60ms);
    EXPECT_LT(ann.scene().others.size(), 70);
    EXPECT_EQ(snapshots_in_a_second(), 20);
    hold_at(Shedding::snapshot_rate, 60ms);
    EXPECT_EQ(snapshots_in_a_second(), 10);
    EXPECT_TRUE(arena.join("Bob").playing());
    hold_at(Shedding::new_joins, 60ms);
    EXPECT_THAT(arena.join("Cyd").ending(), testing::HasSubstr("overloaded"));

    for (const Shedding eased : {Shedding::snapshot_rate, Shedding::far_players, Shedding::nothing})
        hold_at(eased, 5ms);
    EXPECT_EQ(ann.scene().others.size(), 100 + 1);
    EXPECT_EQ(snapshots_in_a_second(), 20);
    EXPECT_EQ(arena.log.count("shedding"), 6);
}

TEST(Overload, BeingKeptOffTheCpuShedsNothingAndIsSaidOnce) {
    Arena arena{crowded("pit", 2)};
    arena.after_frame = [&] { arena.server.note_work({.elapsed = 80ms, .on_cpu = 10ms}); };
    arena.run_for(10s);
    EXPECT_EQ(shedding_of(arena), Shedding::nothing);
    EXPECT_EQ(arena.log.count("keeping it off the CPU"), 1);
}

TEST(Overload, MuchWorkOnHalfACoreShedsWorkButRefusesNobody) {
    Arena arena{crowded("pit", 2)};
    arena.after_frame = [&] { arena.server.note_work({.elapsed = 70ms, .on_cpu = 35ms}); };
    arena.run_for(10s);
    EXPECT_EQ(shedding_of(arena), Shedding::snapshot_rate);
    EXPECT_TRUE(arena.join("Ann").playing());
}

TEST(Overload, JoinsAreLetInAgainOnceTheServersOwnWorkHasEased) {
    Arena arena{crowded("pit", 2)};
    server::FrameWork work{60ms};
    arena.after_frame = [&] { arena.server.note_work(work); };
    ASSERT_TRUE(arena.run_until([&] { return shedding_of(arena) == Shedding::new_joins; }));
    work.on_cpu = 25ms;
    arena.run_for(10s);
    EXPECT_EQ(shedding_of(arena), Shedding::snapshot_rate);
}

TEST(Overload, IsNotTheSumOfWorkThatRunsSideBySide) {
    Arena arena{crowded("pit", 2)};
    arena.after_frame = [&] { arena.server.note_work({.elapsed = 25ms, .on_cpu = 90ms}); };
    arena.run_for(10s);
    EXPECT_EQ(shedding_of(arena), Shedding::nothing);
}

TEST(Swarm, AClientThatIsWokenLateStillSendsThirtyPacketsASecond) {
    Arena arena{crowded("pit", 0)};
    Guest& guest = arena.join("Guest", {.headless = true});
    guest.roam(true);
    arena.run_for(3s);
    const std::uint64_t before = guest.client.stats().inputs_sent;
    for (int round = 0; round < 250; ++round) {
        guest.frozen = true;
        arena.run_for(30ms);
        guest.frozen = false;
        arena.run_for(10ms);
    }
    EXPECT_GE(guest.client.stats().inputs_sent - before, 295);
}

TEST(Overload, IsOverWhenEveryoneHasLeft) {
    Arena arena;
    for (int frame = 0; frame < 100; ++frame) arena.server.note_work({60ms});
    ASSERT_EQ(shedding_of(arena), Shedding::new_joins);
    arena.run_for(1s);
    EXPECT_TRUE(arena.join("Ann").playing());
}

TEST(Overload, OneLongStallShedsNothingAndIsNotMadeUp) {
    Arena arena{crowded("pit", 2)};
    arena.run_for(2s);
    for (int frame = 0; frame < 60; ++frame) arena.server.note_work({frame == 30 ? 10s : 5ms});
    EXPECT_EQ(shedding_of(arena), Shedding::nothing);
    int frames = 0;
    while (arena.server.update(arena.now() + 10s)) ++frames;
    EXPECT_EQ(frames, 1);
}

TEST(Flooder, ItsSurplusIsDroppedAndItStillPlays) {
    Arena arena{{.map = "pit"}};
    Time now = arena.now();
    RawClient flooder{arena.server, now, 66};
    flooder.join();
    const net::LinkStats& read = arena.server.sessions().all().front()->connection().stats();
    const std::uint64_t before = read.bytes_in;
    const std::uint64_t sent_before = flooder.connection().stats().bytes_out;
    for (int frame = 0; frame < 100; ++frame) {
        for (int copy = 0; copy < 200; ++copy)
            flooder.send(net::encode(protocol::Input{arena.server.match().id()}));
        flooder.run_frame();
    }
    EXPECT_LT(read.bytes_in - before, (flooder.connection().stats().bytes_out - sent_before) / 20);
    EXPECT_GT(arena.server.counters().refused, 19'000);
    EXPECT_EQ(arena.server.sessions().size(), 1);
}

TEST(EmptyServer, RunsNoFramesAndWakesForANewClient) {
    Arena arena;
    arena.run_for(1min);
    EXPECT_EQ(arena.server.counters().frames, 0);
    Guest& ann = arena.join("Ann");
    EXPECT_TRUE(ann.playing());
    ann.client.end(ann.now(), {});
    arena.run_for(1s);
    EXPECT_TRUE(arena.server.asleep());
    arena.set("sv_bots", "1");
    arena.run_for(1s);
    EXPECT_EQ(arena.server.match().roster().players().size(), 1);
}

// Its clock moves a microsecond each time it is read.
TEST(Perf, EveryPhaseIsTimedAndTheTraceNestsThemInFrames) {
    Arena arena{crowded("pit", 3)};
    arena.join("Ann").roam(true);
    FrameTimer& timer = arena.server.timer() = FrameTimer{[] {
        static Time clock;
        return clock += 1us;
    }};
    server::Perf perf;
    arena.after_frame = [&] {
        timer.begin(FramePhase::idle);
        perf.add(timer.take_frame(), false);
    };
    arena.run_for(70s);
    const server::ServerStatus status = arena.server.status(server::ServerStatus::Detail::summary);
    const auto summary = nlohmann::json::parse(perf.json(status));
    for (const char* phase : {"input", "simulate", "ai", "interest", "encode", "send", "save"})
        EXPECT_GT(summary["phases"][phase]["mean_ms"], 0) << phase;
    EXPECT_THAT(perf.lines(status).front(), testing::StartsWith("1400 frames, 0 late"));

    std::size_t frames = 0;
    double frame_end = 0;
    const auto trace = nlohmann::json::parse(perf.trace());
    for (const auto& slice : trace["traceEvents"]) {
        const double end = slice["ts"].get<double>() + slice["dur"].get<double>();
        if (slice["name"] == "frame") {
            ASSERT_GE(slice["ts"].get<double>() + 0.001, std::exchange(frame_end, end));
            ++frames;
        }
        ASSERT_LE(end, frame_end + 0.001);
    }
    EXPECT_EQ(frames, server::Perf::frames_kept);
}

}  // namespace
}  // namespace shrapnel::test
