// Ball over the network: seats, rollback, and getting back in step.
#include <gmock/gmock.h>

#include "support/arena.hpp"
#include "support/seeds.hpp"

namespace shrapnel::test {
namespace {

namespace ball = game::ball;
using client::Effect;
using game::Team;

ArenaOptions ball_on(const net::LinkProfile& link, int bots = 0, std::uint64_t seed = 1) {
    return {link,
            seed,
            "pitch",
            protocol::Phase::playing,
            {{"sv_mode", "ball"}, {"sv_bots", std::to_string(bots)}}};
}

ball::World& truth(Arena& arena) {
    return arena.server.match().edit_state().rollback.world;
}
client::SceneBall ball_seen_by(const Guest& guest) {
    return guest.scene().rollback.ball.value_or(client::SceneBall{});
}
std::optional<Team> team_of(const Arena& arena, const Guest& guest) {
    return arena.server.match().roster().at(guest.id()).team;
}

void wait_for_play(Arena& arena) {
    ASSERT_TRUE(arena.run_until([&] { return truth(arena).stage == ball::Stage::play; }));
}

class SeededBallMatches : public testing::TestWithParam<int> {};

// One against one, and two against two with a spectator who comes late.
TEST_P(SeededBallMatches, OnAPoorLinkRollBackStayInStepAndAgreeOnTheScore) {
    for (int seed = 20 * GetParam(); seed < 20 * GetParam() + seed_count(20); ++seed) {
        SCOPED_TRACE(seed);
        Arena arena{ball_on(poor_link, 0, 1 + seed)};
        const bool doubles = seed % 4 == 3;
        for (int player = 0; player < (doubles ? 4 : 2); ++player) arena.add("Player").roam(true);
        arena.run_for(30s);
        if (doubles) arena.add("Late");
        ASSERT_TRUE(
            arena.run_until([&] { return arena.server.match().phase() == protocol::Phase::results; }, 15min));
        arena.run_for(2s);

        const auto score = truth(arena).score;
        EXPECT_NE(score[0], score[1]);
        for (const Guest& guest : arena.guests) {
            EXPECT_GE(guest.client.stats().rollbacks, guest.rollback_client()->seat() ? 100 : 0);
            EXPECT_EQ(guest.client.stats().desyncs, 0);
            EXPECT_EQ(ball_seen_by(guest).score, score);
            EXPECT_EQ(guest.client.lobby().progress.team_frags, score);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(TwoHundred, SeededBallMatches, testing::Range(0, 10));

TEST(BallSeats, TheMatchWaitsForBothSidesAndAnOddOneOutWatches) {
    Arena arena{ball_on(good_link)};
    Guest& ann = arena.join("Ann");
    arena.run_for(5s);
    EXPECT_TRUE(ball_seen_by(ann).waiting);
    Guest& bob = arena.join("Bob");
    Guest& cat = arena.join("Cat");
    wait_for_play(arena);
    EXPECT_EQ(team_of(arena, ann), Team::red);
    EXPECT_EQ(team_of(arena, bob), Team::blue);
    EXPECT_EQ(cat.scene().own.kind, game::Kind::spectator);
    EXPECT_EQ(cat.scene().others.size(), 2);

    arena.join("Dan");
    Guest& eve = arena.join("Eve");
    arena.run_for(1s);
    EXPECT_EQ(cat.scene().own.kind, game::Kind::player);
    EXPECT_EQ(eve.scene().others.size(), 4);
    bob.client.set_team({.watch = true});
    arena.run_for(11s);
    bob.client.set_team({.team = Team::blue});
    arena.run_for(1s);
    EXPECT_EQ(team_of(arena, eve), Team::blue);
    bob.client.set_team({});
    ann.client.end(ann.now(), {});
    arena.run_for(1s);
    EXPECT_EQ(team_of(arena, bob), Team::red);
    EXPECT_EQ(truth(arena).stage, ball::Stage::play);
}

TEST(BallSeats, TwoWhoAreLeftOnOneSideAreSplitAndPlayOn) {
    Arena arena{ball_on(good_link)};
    for (int player = 0; player < 4; ++player) arena.join("Player");
    wait_for_play(arena);
    for (Guest& guest : arena.guests) {
        if (team_of(arena, guest) == Team::blue) guest.client.set_team({.watch = true});
    }
    arena.run_for(5s);
    EXPECT_EQ(truth(arena).stage, ball::Stage::play);
    EXPECT_NE(team_of(arena, arena.guests[0]), team_of(arena, arena.guests[2]));
}

TEST(BallSeats, BotsKeepTheSidesEvenAndARematchFollowsTheResults) {
    Arena arena{ball_on(good_link, 2)};
    Guest& ann = arena.join("Ann");
    arena.run_for(1s);
    EXPECT_EQ(arena.server.match().roster().players().size(), 2);
    ASSERT_TRUE(
        arena.run_until([&] { return ann.client.lobby().progress.team_frags != std::array{0, 0}; }, 60s));
    ASSERT_TRUE(
        arena.run_until([&] { return arena.server.match().phase() == protocol::Phase::results; }, 5min));
    EXPECT_NE(arena.world().round.winning_team, team_of(arena, ann));
    EXPECT_GT(ann.client.lobby().ranking().front()->score.frags, 0);
    arena.run_for(16s);
    EXPECT_EQ(ball_seen_by(ann).score, (std::array{0, 0}));
    EXPECT_GT(ball_seen_by(ann).countdown_ticks, 0);
}

TEST(BallSeats, TheModeChangesToAndFromBallBetweenAnyTwoTicks) {
    Arena arena{ball_on(good_link, 1)};
    Guest& ann = arena.join("Ann");
    for (int round = 0; round < 8; ++round) {
        server::MatchConfig next = match_config(round % 2 == 0 ? "pit" : "pitch");
        next.mode = round % 2 == 0 ? game::ModeId::dm : game::ModeId::ball;
        arena.server.rounds().begin(protocol::Phase::playing, next);
        arena.run_for(1017ms);
        EXPECT_EQ(ann.scene().rollback.ball.has_value(), round % 2 == 1);
        EXPECT_EQ(ann.scene().own.kind, game::Kind::player);
    }
    server::MatchConfig yard = match_config("yard");
    yard.mode = game::ModeId::ball;
    EXPECT_THAT(error_of(yard.check()), testing::HasSubstr("the map yard does not have"));
}

TEST(BallRollback, AForcedDesyncIsLoggedAndHealsWithinASecond) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Arena arena{ball_on(poor_link, 1, seed)};
        Guest& ann = arena.join("Ann");
        ann.roam(true);
        arena.run_for(6s + seed * 7ms);
        truth(arena).score[1] += 5;
        truth(arena).ball.position = {300_px, 100_px};
        std::map<Tick, ball::World> confirmed;
        arena.after_frame = [&] { confirmed[arena.world().tick] = truth(arena); };
        const Time forced = arena.now();
        ASSERT_TRUE(arena.run_until(
            [&] {
                const client::RollbackClient& play = *ann.rollback_client();
                return confirmed.contains(play.confirmed()) &&
                       play.world(play.confirmed()) == confirmed[play.confirmed()];
            },
            1s))
            << seed;
        RecordProperty(fmt::format("healed_ms_{}", seed),
                       static_cast<int>(milliseconds_in(arena.now() - forced)));
        arena.run_for(3s);
        EXPECT_EQ(ann.client.stats().desyncs, 1);
        EXPECT_THAT(ann.log.lines,
                    testing::ElementsAre(testing::ContainsRegex("hash is [0-9a-f]{8} and ours [0-9a-f]{8}")));
    }
}

TEST(BallReport, ALateInputIsAnUnexplainedCorrectionAndContactIsNot) {
    Arena arena{ball_on({150ms})};
    Guest& ann = arena.join("Ann");
    ann.roam(true);
    arena.join("Bob").roam(true);
    arena.run_for(1min);
    const client::PlayStats& stats = ann.client.stats();
    EXPECT_GT(stats.corrections, 10);
    EXPECT_EQ(stats.unexplained_corrections, 0);
    wait_for_play(arena);
    ann.up.loss = 0.8;
    arena.run_for(10s);
    EXPECT_GT(stats.unexplained_corrections, 5);
    EXPECT_LE(stats.unexplained_corrections, stats.corrections);
}

TEST(BallReport, OnlyAFrameWhoseHashAgreesCountsAsAnUpdate) {
    Arena arena{ball_on(poor_link, 1)};
    const Guest& ann = arena.join("Ann");
    const auto share_over = [&](Duration duration) {
        const client::PlayStats before = ann.client.stats();
        arena.run_for(duration);
        const client::PlayStats& after = ann.client.stats();
        return (after.update_share - before.update_share) /
               static_cast<double>(after.snapshots - before.snapshots);
    };
    wait_for_play(arena);
    EXPECT_NEAR(share_over(20s), 1, 0.01);
    arena.after_frame = [&] { truth(arena).players[0].body.position.y.raw ^= 1024; };
    EXPECT_LT(share_over(5s), 0.7);
}

TEST(BallRollback, AnOutageStallsNobodyElseAndPredictionStopsAtThirtyTicks) {
    Arena arena{ball_on(good_link)};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    ann.roam(true);
    bob.roam(true);
    wait_for_play(arena);
    const Tick before = ann.rollback_client()->confirmed();
    bob.up.loss = bob.down.loss = 1;
    arena.run_for(5s);
    EXPECT_NEAR(static_cast<double>(ann.rollback_client()->confirmed() - before), 300, 2);
    EXPECT_EQ(bob.rollback_client()->predicted() - bob.rollback_client()->confirmed(), 30);
    EXPECT_TRUE(bob.scene().interrupted);

    bob.up = bob.down = good_link;
    arena.run_for(1s);
    EXPECT_LT(arena.world().tick - bob.rollback_client()->confirmed(), 8);
    EXPECT_EQ(ball_seen_by(bob).score, ball_seen_by(ann).score);
    EXPECT_EQ(bob.client.stats().desyncs, 0);
}

TEST(BallRollback, AnInputShowsAfterTheDelayThatWasSetAndIsNeverTakenBack) {
    for (int delay = 0; delay <= 4; ++delay) {
        Arena arena{ball_on(poor_link)};
        Guest& ann = arena.join("Ann");
        ann.client.set_input_delay(delay);
        ann.up.loss = 0;
        arena.run_for(4s);
        const client::RollbackClient& play = *ann.rollback_client();
        const Tick pressed = play.predicted();
        const std::uint64_t rollbacks = ann.client.stats().rollbacks;
        ann.hold({.move_y = 1});
        ASSERT_TRUE(arena.run_until([&] { return ann.scene().own.velocity.y > 0; }));
        EXPECT_EQ(play.predicted() - pressed, 1 + delay);
        arena.run_for(1s);
        EXPECT_EQ(ann.client.stats().rollbacks, rollbacks);
    }
}

TEST(BallRollback, SoundsComeOnceAndAGoalOnlyWhenTheServerHasIt) {
    Arena arena{ball_on(poor_link, 3)};
    Guest& ann = arena.join("Ann");
    ann.roam(true);
    wait_for_play(arena);
    std::map<Effect::Type, int> heard;
    int kicks = 0;
    Tick counted;
    ann.after_update = [&] {
        for (const Effect& effect : ann.client.take_effects()) ++heard[effect.type];
        ASSERT_LE(heard[Effect::Type::red_goal], truth(arena).score[0]);
        ASSERT_LE(heard[Effect::Type::blue_goal], truth(arena).score[1]);
        if (std::exchange(counted, arena.world().tick) != counted)
            kicks += std::popcount(truth(arena).events & 15U);
    };
    ASSERT_TRUE(
        arena.run_until([&] { return arena.server.match().phase() == protocol::Phase::results; }, 10min));
    arena.run_for(1s);
    EXPECT_EQ((std::array{heard[Effect::Type::red_goal], heard[Effect::Type::blue_goal]}),
              truth(arena).score);
    EXPECT_GT(kicks, 30);
    // A kick that was only guessed is heard too, but no replay repeats one.
    EXPECT_THAT(heard[Effect::Type::kick],
                testing::AllOf(testing::Ge(kicks * 9 / 10), testing::Le(kicks * 3 / 2)));
}

TEST(BallRollback, ACorrectionGlides) {
    const server::MatchConfig on = match_config("pitch");
    const ball::Pitch pitch = ball::Pitch::of(on.level->map, on.tuning.ball).value();
    const ball::World guessed = first_world(pitch);
    ball::World real = guessed;
    real.ball.position.x = real.ball.position.x + 40_px;
    client::BallView view{guessed};
    view.note_correction(guessed, real);
    float before = 320;
    for (int tick = 0; tick < 30; ++tick, view.fade()) {
        const float x = view.draw(pitch, real, real, 0, {}, {}).own.position.x;
        EXPECT_THAT(x - std::exchange(before, x),
                    testing::AllOf(testing::Ge(0), testing::Le(tick == 0 ? 0 : 8)));
    }
    EXPECT_NEAR(before, 360, 0.5);
}

TEST(BallRollback, NoDatagramIsOverTheLimitAndALowRateGetsOneAFrame) {
    Arena arena{ball_on(awful_link, 3)};
    Guest& ann = arena.join("Ann", {.rate = 2000});
    ann.roam(true);
    arena.run_for(5s);
    std::size_t bytes = 0;
    arena.watch_down = [&](const net::Datagram& datagram) {
        EXPECT_LE(datagram.packet.size(), 512);
        bytes += datagram.packet.size();
        return true;
    };
    arena.run_for(30s);
    EXPECT_LT(bytes, 30 * 2000);
    EXPECT_EQ(ann.client.stats().desyncs, 0);
}

}  // namespace
}  // namespace shrapnel::test
