#include <gtest/gtest.h>

#include <set>

#include "game/step.hpp"
#include "server/snapshot/snapshot_builder.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

struct Truth {
    Vec2 position;
    protocol::ActorState state;
};

// Keeps what the server had at every frame, and holds each guest's decoded snapshots against it.
class Auditor {
public:
    explicit Auditor(Arena& arena) : arena_{arena} {
        arena.after_frame = [this] {
            record();
            for (const Guest& guest : arena_.guests) {
                if (guest.playing()) check(guest, arena_.world().tick - 30);
            }
        };
    }

    int compared = 0;
    int missing = 0;  // In the area of interest, but not in a snapshot that arrived.

private:
    void record() {
        auto& frame = frames_[arena_.world().tick];
        arena_.world().entities.each<game::Actor, game::Body>(
            [&](EntityId, const game::Actor& actor, const game::Body& body) {
                frame[actor.id] = {body.position, arena_.snapshot_history().latest().find(actor.id)->state};
            });
    }

    void check(const Guest& guest, Tick tick) {
        if (!frames_[tick].contains(guest.id())) return;
        const Point viewer = frames_[tick].at(guest.id()).state.position;
        int expected = 0;
        int found = 0;
        for (const auto& [id, truth] : frames_[tick]) {
            const bool visible = id != guest.id() && protocol::in_interest_box(viewer, truth.state.position);
            expected += visible && is_player(id) ? 1 : 0;
            const auto told = guest.snapshot_client()->snapshots().told(id, tick);
            if (!told) continue;
            found += is_player(id) ? 1 : 0;
            ASSERT_TRUE(visible);
            ASSERT_EQ(*told, truth.state);
            ASSERT_TRUE(within(Vec2::pixels(told->position) - truth.position, 1_px));
        }
        compared += found;
        if (found > 0) missing += expected - found;
    }

    Arena& arena_;
    std::map<Tick, std::map<game::ActorId, Truth>> frames_;
};

constexpr net::LinkProfile shuffling_link{160ms, 70ms, 0.15, 0.1};

TEST(Replication, DecodedStateIsTheServersUnderLossAndReordering) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Arena arena{{.link = shuffling_link, .seed = seed, .variables = {{"sv_bots", "5"}}}};
        const Auditor auditor{arena};
        for (const char* name : {"Ann", "Bob", "Cyd"}) arena.join(name).roam(true);
        arena.run_for(20s);
        arena.set("sv_bots", "1");
        arena.run_for(5s);
        arena.set("sv_bots", "5");
        arena.run_for(60s);
        EXPECT_GT(auditor.compared, 5000);
        EXPECT_LT(auditor.missing, auditor.compared / 100);
        EXPECT_GT(arena.server.counters().kills, 5);
    }
}

TEST(Replication, ACrowdIsSentInPartsThatStayExactAndStarveNobody) {
    Arena arena{
        {.link = poor_link, .map = "pit", .variables = {{"sv_bots", "150"}, {"sv_max_players", "200"}}}};
    Guest& ann = arena.join("Ann");
    arena.run_for(3s);
    std::size_t largest = 0;
    arena.watch_down = [&](const net::Datagram& datagram) {
        largest = std::max(largest, datagram.packet.size());
        return true;
    };
    const Auditor auditor{arena};
    arena.run_for(5s);
    EXPECT_GT(auditor.missing, 0);
    EXPECT_GT(auditor.compared, 3000);
    EXPECT_EQ(ann.scene().others.size(), 150);
    EXPECT_GT(largest, 490);
    EXPECT_LE(largest, 512);
}

TEST(Replication, WhoeverLeavesTheAreaOrTheServerVanishes) {
    Arena arena{{.link = shuffling_link, .variables = {{"sv_bots", "7"}}}};
    Guest& ann = arena.join("Ann");
    const auto players_in_view = [&] {
        return std::ranges::count(ann.scene().others, game::Kind::player, &client::SceneActor::kind);
    };
    std::set<std::ptrdiff_t> counts;
    arena.after_frame = [&] { counts.insert(players_in_view()); };
    arena.run_for(30s);
    EXPECT_GT(counts.size(), 3);
    arena.set("sv_bots", "0");
    arena.run_for(900ms);
    EXPECT_EQ(players_in_view(), 0);
}

TEST(MapObjects, ALateJoinerSeesWhatIsBrokenOrTakenAndStaticOnesCostNothing) {
    Arena arena{{.link = poor_link, .map = "reactor", .variables = {{"sv_bots", "8"}}}};
    Guest& ann = arena.join("Ann");
    ann.client.set_team({true});
    arena.run_for(40s);
    arena.set("sv_bots", "0");
    arena.server.match().edit_state().world.entities.each<game::Respawn>(
        [](EntityId, game::Respawn& respawn) { respawn.at = respawn.at + 99'999; });
    const Guest& bob = arena.join("Bob");
    arena.edit<game::Body>(bob).position = Vec2::pixels({640, 448});
    arena.edit<game::Health>(bob).points = 0;
    arena.run_for(30s);
    int gone = 0;
    int seen = 0;
    for (const client::SceneActor& thing : bob.scene().others) {
        ++seen;
        gone += thing.alive() ? 0 : 1;
        EXPECT_EQ(thing.alive(), arena.world().find<game::Health>(thing.id)->alive());
    }
    EXPECT_GT(seen, 45);
    EXPECT_GT(gone, 3);
    const std::uint64_t before = bob.client.link().bytes_in;
    arena.run_for(5s);
    EXPECT_LT((bob.client.link().bytes_in - before) / 100, 60);
}

TEST(Replication, EveryShotAndHitInViewIsShownOnce) {
    Arena arena{{.link = poor_link, .map = "pit"}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    std::map<client::Effect::Type, int> shown;
    ann.after_update = [&] {
        for (const client::Effect& effect : ann.client.take_effects()) ++shown[effect.type];
    };
    int hits = 0;
    arena.after_frame = [&] { hits += static_cast<int>(arena.world().events.since<game::Hit>({}).size()); };
    arena.run_for(2s);
    bob.roam(true);
    arena.run_for(40s);
    bob.roam(false);
    arena.run_for(4s);

    using enum client::Effect::Type;
    EXPECT_EQ(shown[shot], arena.server.counters().shots);
    EXPECT_GT(hits, 10);
    EXPECT_EQ(shown[hurt], hits);
    EXPECT_EQ(shown[death], arena.server.counters().kills);
    EXPECT_EQ(shown[spawn], arena.server.counters().kills);
}

TEST(Replication, OnlyTheShotsThatComeIntoTheAreaAreSentAndEachOnce) {
    for (const Angle aim : {Angle{Angle::turn / 2}, Angle{0}}) {
        game::World world;
        const game::Rules rules{std::make_shared<game::Map>(game::Map{{100, 3}, Bytes(300), {}}),
                                match_config("pit").tuning};
        const EntityId shooter = add_player(world, game::ActorId{1});
        world.entities.put(shooter, game::Actor{game::ActorId{1}, game::Kind::player, {}, 100});
        world.entities.put(shooter, game::Body{Vec2::pixels({900, 48}), {}});
        world.entities.put(shooter, game::Health{100});
        world.entities.put(shooter, game::Usercmd{{.aim = aim, .fire = true}, {}});
        game::StepCaches caches;
        server::SnapshotHistory frames;
        server::SnapshotBuilder::Scratch scratch;
        server::SnapshotBuilder builder{game::ActorId{0}};
        std::set<game::ShotId> shots;
        while (world.tick < Tick{120}) {
            step(world, rules, caches);
            if (!world.tick.ends_frame()) continue;
            frames.record(world, rules);
            builder.observe(frames, {}, server::Interest::usual_player_limit, scratch);
            const auto snapshot =
                net::decode<protocol::Snapshot>(builder.write(frames, {}, 400, scratch).payload.view())
                    .value();
            builder.acknowledge({wrap(world.tick)});
            EXPECT_TRUE(snapshot.actors.empty());
            for (const protocol::Event& event : snapshot.events) {
                EXPECT_TRUE(
                    shots.insert(std::get<protocol::AttackEvent>(event.content).shot.resolve(world.tick))
                        .second);
            }
        }
        EXPECT_EQ(shots.size(), aim == Angle{0} ? 0 : 7);
    }
}

TEST(Replication, ChatCannotKeepAClientOnAThinLinkOutOfTheNextRound) {
    Arena arena{{.map = "pit"}};
    Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob", {.rate = protocol::min_rate});
    std::string longest;
    while (longest.size() < protocol::max_chat_bytes) longest += "😀";
    for (int line = 0; line < 60; ++line) ann.client.say(longest);
    arena.run_for(40s);
    EXPECT_LT(arena.session(bob).connection().backlog(), 3 * protocol::min_rate);
    arena.server.rounds().begin(protocol::Phase::playing, match_config("yard"));
    EXPECT_TRUE(arena.run_until([&] { return bob.playing() && bob.client.level()->name == "yard"; }, 5s));
}

class OnAThinLink : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Replication, OnAThinLink, testing::Values(2000, 4000, 7000));

TEST_P(OnAThinLink, SnapshotsShrinkAndNoBacklogBuilds) {
    Arena arena{
        {.link = {60ms, 3ms}, .map = "pit", .variables = {{"sv_bots", "80"}, {"sv_max_players", "100"}}}};
    Guest& ann = arena.add("Ann");
    ann.down.bytes_per_second = GetParam();
    arena.run_for(10s);
    const std::uint64_t before = ann.client.link().bytes_in;
    Duration worst{};
    arena.after_frame = [&] { worst = std::max(worst, ann.from_server.backlog(arena.now())); };
    arena.run_for(60s);
    EXPECT_LT(worst, 300ms);
    EXPECT_GT(ann.client.link().bytes_in - before, 60 * GetParam() * 7 / 10);
    EXPECT_LT(arena.session(ann).connection().backlog(), 4000);
    EXPECT_FALSE(ann.scene().interrupted);
}

TEST(Replication, AClientGetsNoMoreThanTheRateItAsksFor) {
    Arena arena{{.map = "pit", .variables = {{"sv_bots", "31"}}}};
    Guest& ann = arena.join("Ann", {.rate = 2000});
    const std::uint64_t before = ann.client.link().bytes_in;
    arena.run_for(20s);
    EXPECT_LE(ann.client.link().bytes_in - before, 20 * 2000 + 128);
    EXPECT_GT(ann.client.stats().snapshots, 180);
}

}  // namespace
}  // namespace shrapnel::test
