// Recording on a client and on a server, playing back, and files that are cut or damaged.
#include <gmock/gmock.h>

#include <latch>

#include "app/common/demo_writer.hpp"
#include "app/server/server_recorder.hpp"
#include "client/demo/playback.hpp"
#include "platform/disk.hpp"
#include "platform/native/worker_thread.hpp"
#include "support/arena.hpp"

namespace shrapnel::app {
namespace {

using namespace client::demo;
using client::Scene;
using client::SceneActor;
using testing::HasSubstr;

test::ArenaOptions match_of(std::size_t mode) {
    return {test::poor_link,
            1,
            game::mode_table[mode].usual_map,
            protocol::Phase::playing,
            {{"sv_mode", game::mode_names[mode]}, {"sv_bots", "3"}}};
}

// One file for each match.
struct MemoryDemos {
    Recorder::Sink sink() {
        return [this](const Part& part) {
            if (std::holds_alternative<Opening>(part)) files.emplace_back();
            const Bytes bytes = pack(part);
            files.back().append(bytes.begin(), bytes.end());
            return true;
        };
    }
    std::vector<std::string> files;
};

void expect_near(Vec2f played, Vec2f live) {
    EXPECT_NEAR(played.x, live.x, 0.07);
    EXPECT_NEAR(played.y, live.y, 0.07);
}

void expect_same(const Scene& played, Scene live) {
    if (live.own.kind == game::Kind::player) live.others.push_back(live.own);
    std::ranges::sort(live.others, {}, &SceneActor::id);
    ASSERT_EQ(played.tick, live.tick);
    ASSERT_EQ(played.others.size(), live.others.size());
    for (std::size_t index = 0; index < live.others.size(); ++index) {
        const auto fields = [](const SceneActor& a) {
            return std::tuple{a.id, a.kind, a.weapon, a.aim.raw, a.rolling, a.open, a.alive()};
        };
        EXPECT_EQ(fields(played.others[index]), fields(live.others[index]));
        EXPECT_NEAR(played.others[index].health, live.others[index].health, 0.001);
        expect_near(played.others[index].position, live.others[index].position);
    }
    ASSERT_EQ(played.bullets.size(), live.bullets.size());
    for (std::size_t index = 0; index < live.bullets.size(); ++index)
        expect_near(played.bullets[index].position, live.bullets[index].position);
    EXPECT_EQ(played.warnings.size(), live.warnings.size());
    expect_near(played.own.position, live.own.position);
    const auto ball = [](const Scene& scene) { return scene.rollback.ball.value_or(client::SceneBall{}); };
    expect_near(ball(played).position, ball(live).position);
    EXPECT_EQ(ball(played).score, ball(live).score);
    EXPECT_EQ(ball(played).ticks_left, ball(live).ticks_left);
}

class Recording : public testing::TestWithParam<std::size_t> {};

TEST_P(Recording, AClientsDemoShowsWhatItSawWhetherPlayedOrReachedBySeeking) {
    MemoryDemos demos;
    Recorder recorder{demos.sink()};
    test::Arena arena{match_of(GetParam())};
    test::Guest& ann = arena.join("Ann");
    ann.roam(true);
    ann.client.say("mind the 100%s gap");
    recorder.record("");
    std::map<std::int64_t, Scene> scenes;
    std::optional<Time> began;
    std::size_t effects_seen = 0;
    ann.after_update = [&] {
        const client::Effects effects = ann.client.take_effects();
        effects_seen += sample_of(0, {}, effects).effects.size();
        began = began.value_or(ann.now());
        recorder.observe(ann.now(), ann.client.lobby(), ann.client.level(), effects,
                         [&] { return scenes[milliseconds_in(ann.now() - *began)] = ann.scene(); });
    };
    arena.run_for(20s);
    arena.run_until([&, count = scenes.size()] { return scenes.size() > count; });
    recorder.stop();

    Playback demo = Playback::open(demos.files.at(0)).value();
    EXPECT_FALSE(demo.cut_short());
    EXPECT_EQ(*demo.level()->map, *ann.client.level()->map);
    EXPECT_EQ(demo.level()->visuals, ann.client.level()->visuals);
    EXPECT_THAT(demo.level()->visuals.images.at(0).file, testing::StartsWith("\x89PNG"));
    // A client is sent only the tuning that its mode uses.
    const auto used_part = [mode = game::all_modes[GetParam()]](const game::Tuning& tuning) {
        return net::encode(protocol::MatchInfo{.tuning = tuning, .mode = mode});
    };
    EXPECT_EQ(used_part(demo.lobby().match.value_or(client::MatchView{}).tuning),
              used_part(arena.server.match().config().tuning));
    EXPECT_GE(scenes.size(), 400);
    std::size_t effects_played = 0;
    for (const auto& [ms, scene] : scenes) {
        demo.update({}, ms * 1ms - demo.position(), {});
        ASSERT_NO_FATAL_FAILURE(expect_same(demo.scene(), scene)) << ms;
        effects_played += demo.take_effects().size();
    }
    EXPECT_EQ(effects_played, effects_seen);
    EXPECT_EQ(demo.lobby().chat.back().text, "mind the 100%s gap");
    for (const auto& [id, player] : ann.client.lobby().players)
        EXPECT_EQ(demo.lobby().find(id)->score, player.score);

    Rng rng{1};
    for (int jump = 0; jump < 100; ++jump) {
        const auto& [ms, scene] = *scenes.lower_bound(rng.between(0, 19'000));
        demo.seek(ms * 1ms);
        ASSERT_NO_FATAL_FAILURE(expect_same(demo.scene(), scene)) << ms;
        EXPECT_TRUE(demo.take_effects().empty());
    }
}

TEST_P(Recording, AServersDemoHasEveryoneWhereTheWorldHadThem) {
    MemoryDemos demos;
    ServerRecorder server_recorder{demos.sink()};
    test::Arena arena{match_of(GetParam())};
    server_recorder.set_every_match(true);
    arena.server.set_observer(&server_recorder);
    arena.run_for(5s);
    EXPECT_TRUE(demos.files.empty());

    arena.join("Ann").roam(true);
    std::map<Tick, std::map<game::ActorId, Vec2f>> places;
    arena.after_frame = [&] {
        const server::MatchState& state = arena.server.match().state();
        const server::RollbackState* ball = state.mode == game::ModeId::ball ? &state.rollback : nullptr;
        for (const auto& [id, player] : arena.server.match().roster().players()) {
            const auto seat = ball ? std::ranges::find(ball->seats, id) - ball->seats.begin() : 0;
            places[arena.world().tick][id] = Vec2f::of(
                (ball ? ball->world.players.at(seat).body : *arena.world().find<game::Body>(id)).position);
        }
    };
    arena.run_for(15s);
    arena.after_frame = nullptr;
    arena.server.rounds().begin(protocol::Phase::playing, arena.server.match().config());
    arena.run_for(1s);
    ASSERT_EQ(demos.files.size(), 2);

    Playback demo = Playback::open(demos.files[0]).value();
    std::size_t compared = 0;
    for (; !demo.paused(); demo.update({}, 1ms, {})) {
        const Scene scene = demo.scene();
        const auto frame = places.extract(scene.tick);
        if (frame.empty()) continue;
        for (const SceneActor& actor : scene.others) {
            if (actor.kind == game::Kind::player) expect_near(actor.position, frame.mapped().at(actor.id));
            compared += actor.kind == game::Kind::player ? 1 : 0;
        }
    }
    EXPECT_GE(compared, 4 * 295);
    EXPECT_GT(demo.take_effects().size(), 10);
    EXPECT_EQ(demo.lobby().players.size(), 4);
}

INSTANTIATE_TEST_SUITE_P(Modes, Recording, testing::Range<std::size_t>(0, game::mode_names.size()),
                         [](const auto& mode) { return game::mode_names[mode.param]; });

std::string kept_demo(const std::string& name) {
    return platform::Disk{}
        .read(fmt::format("{}/app/format1/{}.demo", SHRAPNEL_TESTS_DIR, name), SIZE_MAX)
        .value();
}

std::string moment_of(const std::string& name) {
    Playback demo = Playback::open(kept_demo(name)).value();
    demo.update({}, 9s, {});
    const Scene scene = demo.scene();
    const client::MatchView match = demo.lobby().match.value_or(client::MatchView{});
    const SceneActor& first = scene.others.at(0);
    const client::SceneBall ball = scene.rollback.ball.value_or(client::SceneBall{});
    return fmt::format(
        "{} on {}, {} ms; speed {}; {} at {} {} with a {}; {} actors, {} bullets, {} warnings, {} effects; "
        "wave {}; ball at {} {}, {} left",
        game::mode_names[index_of(match.mode)], demo.level()->name, milliseconds_in(demo.length()),
        match.tuning.player.speed, demo.lobby().find(first.id)->info.name, first.position.x, first.position.y,
        game::weapon_names[index_of(first.weapon)], scene.others.size(), scene.bullets.size(),
        scene.warnings.size(), demo.take_effects().size(), demo.lobby().progress.wave, ball.position.x,
        ball.position.y, ball.ticks_left.value_or(0));
}

// These files are never regenerated: every later version must play them as they are.
TEST(Playback, DemosOfFormatOneStillPlay) {
    EXPECT_EQ(moment_of("ball"),
              "ball on pitch, 13983 ms; speed 180; Rivet at 464.375 146 with a pistol; 4 actors, 0 "
              "bullets, 0 warnings, 46 effects; wave 0; ball at 435.5 45.25, 5042 left");
    EXPECT_EQ(moment_of("coop"),
              "coop on generated 652893, 13950 ms; speed 180; Rivet at 930.25 770.75 with a smg; 52 "
              "actors, 6 bullets, 1 warnings, 96 effects; wave 1; ball at 0 0, 0 left");
}

TEST(Playback, PausesChangesSpeedAndSkipsByTheControls) {
    Playback demo = Playback::open(kept_demo("ball")).value();
    demo.update({}, 1s, {});
    demo.update({}, 1s, {.presses = {.roll = true}});
    EXPECT_EQ(demo.position(), 1s);
    demo.update({}, 1s, {.presses = {.roll = true, .choice = 3}});
    EXPECT_EQ(demo.position(), 3s);
    demo.update({}, 0s, {.presses = {.use = true}});
    EXPECT_EQ(demo.position(), 8s);
    demo.update({}, 1h, {});
    EXPECT_EQ(demo.position(), demo.length());
    EXPECT_TRUE(demo.paused());
    demo.set_paused(false);
    EXPECT_EQ(demo.position(), 0s);
}

TEST(Playback, TheCameraFollowsEachPlayerInTurnOrFliesFree) {
    Playback demo = Playback::open(kept_demo("ball")).value();
    demo.seek(5s);
    for (const SceneActor& player : demo.scene().others) {
        demo.update({}, 0s, {.fire = true});
        demo.update({}, 0s, {});
        EXPECT_EQ(demo.scene().following, player.id);
        EXPECT_EQ(demo.scene().own.position, player.position);
    }
    demo.update({}, 3s, {.move_x = -1});
    EXPECT_EQ(demo.scene().following, std::nullopt);
    EXPECT_EQ(demo.scene().own.position.x, 0);
}

TEST(Playback, AFileCutAnywherePlaysUpToTheCut) {
    const std::string whole = kept_demo("ball");
    const auto chunks = protocol::demo::read_index(bytes_of(whole)).value().chunks;
    for (std::size_t size = 0; size < whole.size(); size += size < 40 || size + 40 > whole.size() ? 1 : 131) {
        const auto last = std::ranges::partition_point(
            chunks, [&](const auto& chunk) { return chunk.offset + chunk.packed_size <= size; });
        for (const std::size_t zeros : {0, 4096}) {
            auto demo = Playback::open(whole.substr(0, size) + std::string(zeros, '\0'));
            ASSERT_EQ(demo.has_value(), last != chunks.begin()) << size << " " << test::error_of(demo);
            if (!demo) continue;
            demo->seek(1h);
            EXPECT_TRUE(demo->cut_short());
            EXPECT_EQ(demo->position(), last[-1].span.last_ms * 1ms);
        }
    }
}

TEST(Playback, AnyOtherDamageIsNamed) {
    const std::string whole = kept_demo("ball");
    for (std::size_t at = 16; at < whole.size(); at += at < 60 || at + 60 > whole.size() ? 1 : 53) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
        ASSERT_THAT(test::error_of(Playback::open(damaged)), HasSubstr("damaged: the block at byte")) << at;
    }
    EXPECT_THAT(test::error_of(Playback::open(whole + "x")), HasSubstr("more follows its end"));
    EXPECT_THAT(test::error_of(Playback::open("<?xml")), HasSubstr("not a Shrapnel demo"));
    EXPECT_THAT(test::error_of(Playback::open(std::string{whole}.replace(15, 1, "\x03"))),
                HasSubstr("has format 3"));
}

TEST(Recorder, TwoSamplesWithinOneMillisecondStillPlay) {
    MemoryDemos demos;
    Recorder recorder{demos.sink()};
    recorder.record("");
    const client::LobbyState lobby{.match = client::MatchView{.mode = game::ModeId::ball}};
    for (const Duration time : {0us, 32'100us, 32'500us, 50'000us})
        recorder.observe(Time{time}, lobby, test::match_config("pitch").level, {}, [] { return Scene{}; });
    recorder.stop();
    EXPECT_EQ(Playback::open(demos.files.at(0)).value().length(), 50ms);
}

TEST(DemoWriter, AStalledDiskHoldsUpNoFrameAndLeavesAFileThatPlays) {
    struct StalledDisk : test::MemoryFiles {
        Result<std::unique_ptr<GrowingFile>> create(const std::string& path) override {
            woken.wait();
            return MemoryFiles::create(path);
        }
        std::latch woken{1};
    } disk;
    disk.files["demos/final.demo"] = "an older one";
    test::MemoryLog log;
    {
        DemoWriter writer{disk, "demos", platform::WorkerThread::make, log};
        ServerRecorder server_recorder{writer.sink()};
        test::Arena arena{match_of(0)};
        arena.server.set_observer(&server_recorder);
        server_recorder.recorder().record("final");
        arena.run_for(100s);
        EXPECT_GE(arena.server.counters().frames, 2000);
        disk.woken.count_down();
    }
    EXPECT_EQ(log.count("cannot keep up"), 1);
    EXPECT_EQ(log.count("saved demos/final-2.demo"), 1);
    EXPECT_EQ(disk.files["demos/final.demo"], "an older one");
    EXPECT_GE(Playback::open(disk.files["demos/final-2.demo"]).value().length(), 60s);
}

TEST(DemoWriter, ANameCannotLeaveTheFolder) {
    EXPECT_TRUE(check_demo_name("Zoë's 3-1"));
    for (const char* name : {"../x", "a/b", ".hidden", "line\nbreak"})
        EXPECT_FALSE(check_demo_name(name)) << name;
}

}  // namespace
}  // namespace shrapnel::app
