// What a new host has of the old one's match, and what it must not have.
#include <gmock/gmock.h>

#include "support/party.hpp"

namespace shrapnel::test {
namespace {

using testing::HasSubstr;

class CarryOver : public testing::TestWithParam<bool> {
protected:
    // Bob is the only one who can host.
    static Friend& gather_with_bob(Party& party) {
        Friend& bob = party.add("Bob", {.nat = Nat::open, .password = *party.ann().settings.password});
        for (const char* name : {"Cyd", "Dee"})
            party.add(name, {.can_host = false, .password = *party.ann().settings.password});
        EXPECT_TRUE(party.settle());
        return bob;
    }

    static void lose_ann(Party& party) {
        party.run_for(1s);
        if (GetParam()) {
            party.ann().frozen = true;
        } else {
            party.ann().quit();
        }
        const Friend& bob = party.friends[1];
        ASSERT_TRUE(party.run_until([&] {
            return bob.hosts() && std::ranges::all_of(party.running(), [&](const Friend* each) {
                       return each->plays_with(bob);
                   });
        }));
    }

    static Friend& knock_at_bobs(Party& party, const std::string& name, const std::string& password) {
        Friend& guest = party.add(name, {.password = password});
        guest.client.dial(guest.now(), {party.friends[1].outside_address()});
        party.run_until([&] { return guest.client.joined() || guest.client.disconnect_reason(); });
        return guest;
    }
};

INSTANTIATE_TEST_SUITE_P(Migration, CarryOver, testing::Bool(),
                         [](const auto& crash) { return crash.param ? "Crash" : "HandOver"; });

TEST_P(CarryOver, PlayersKeepTheirPlaceTeamScoreWeaponsAndUpgradesAndBotsStay) {
    Party party{{.variables = {{"sv_mode", "tdm"}, {"sv_map", "wastes"}, {"sv_bots", "2"}}}};
    Friend& bob = gather_with_bob(party);
    const Friend& cyd = party.friends[2];
    game::World& world = party.ann().server->match().edit_state().world;
    const EntityId entity = world.entity_of(cyd.id());
    const game::Arsenal arsenal{.held = {game::Weapon::rail, 3}, .spare = game::Gun{game::Weapon::smg, 17}};
    const game::Perks perks{.levels = {2, 0, 1, 0, 3}};
    world.entities.put(entity, arsenal);
    world.entities.put(entity, perks);
    world.entities.put(entity, game::Score{7, 2});
    world.round.progress.team_frags = {11, 4};
    const Vec2 place = world.entities.get<game::Body>(entity).position;
    const protocol::PlayerInfo before = party.ann().match().roster().at(cyd.id());

    lose_ann(party);

    const client::Scene scene = cyd.client.scene(cyd.now()).value();
    EXPECT_EQ(scene.arsenal, arsenal);
    EXPECT_EQ(scene.perks, perks);
    EXPECT_EQ(bob.match().world().find<game::Body>(cyd.id())->position, place);
    EXPECT_EQ(cyd.client.lobby().find(cyd.id())->score, (game::Score{7, 2}));
    EXPECT_EQ(cyd.client.lobby().find(cyd.id())->info.team, before.team);
    EXPECT_EQ(bob.match().roster().at(cyd.id()), before);
    EXPECT_EQ(cyd.client.lobby().progress.team_frags, (std::array{11, 4}));
    EXPECT_EQ(bob.server->status(server::ServerStatus::Detail::summary).bots, 2);
    EXPECT_EQ(cyd.client.stats().migrations, 1);
    EXPECT_EQ(bob.client.stats().migrations, 1);
}

TEST_P(CarryOver, NobodyMovesDuringTheCountdownAndItsTimeIsNotCounted) {
    Party party{{.variables = {{"sv_time_limit", "5"}}}};
    Friend& bob = gather_with_bob(party);
    Friend& cyd = party.friends[2];
    const Tick ends = party.ann().match().world().round.ends.value();
    lose_ann(party);
    bob.set("sv_motd", "This makes the server work out the end of the round again.");
    const game::World& world = bob.match().world();
    EXPECT_EQ(world.round.ends, ends + std::int64_t{3} * ticks_per_second);

    const Vec2 place = world.find<game::Body>(cyd.id())->position;
    const std::uint64_t corrections = cyd.client.stats().corrections;
    cyd.roams = true;
    party.run_until([&] { return world.tick + ticks_per_frame >= bob.match().state().countdown_end; });
    EXPECT_EQ(world.find<game::Body>(cyd.id())->position, place);
    EXPECT_EQ(cyd.client.stats().corrections, corrections);
    party.run_for(1s);
    EXPECT_NE(world.find<game::Body>(cyd.id())->position, place);
}

TEST_P(CarryOver, ThePasswordBansAndMutesHoldButTheHostsOwnSecretsAndFilesStayBehind) {
    Party party{{.variables = {{"sv_password", "sesame"},
                               {"rcon_password", "only-anns"},
                               {"sv_tuning", "/home/ann/tuning.toml"}}}};
    Friend& bob = gather_with_bob(party);
    const Friend& cyd = party.friends[2];
    server::Moderation& moderation = party.ann().server->moderation();
    ASSERT_TRUE(moderate(*party.ann().server, {"mute", "Cyd", "1"}));
    const server::Date today{std::chrono::floor<std::chrono::seconds>(party.ann().now().time_since_epoch())};
    moderation.ban({.target = key_pair(5).public_key, .reason = "spam", .ends = today + 10min});

    lose_ann(party);

    EXPECT_THAT(knock_at_bobs(party, "Eve", "sesame").ending(), HasSubstr("for another 10 minutes: spam"));
    EXPECT_EQ(knock_at_bobs(party, "Fay", "guess").ending(), "Wrong password.");
    EXPECT_TRUE(knock_at_bobs(party, "Gus", "sesame").client.joined());
    EXPECT_TRUE(cyd.client.lobby().find(cyd.id())->info.muted);
    party.run_for(1min);
    EXPECT_FALSE(cyd.client.lobby().find(cyd.id())->info.muted);
    EXPECT_EQ(*bob.server->settings().rcon_password, "");
    EXPECT_EQ(*bob.server->settings().tuning, "");
}

TEST_P(CarryOver, TheRotationGoesOnWithItsNextEntry) {
    Party party{{.variables = {{"sv_rotation", "pit, yard, pit, frost tdm"}, {"sv_results_time", "1"}}}};
    Friend& bob = gather_with_bob(party);
    const auto play_next = [&](Friend& host) {
        const protocol::MatchId id = host.match().id();
        host.server->match().edit_state().world.round.over = true;
        party.run_until([&] { return host.match().id() != id; });
        return host.match().level()->name;
    };
    EXPECT_EQ(play_next(party.ann()), "yard");
    EXPECT_EQ(play_next(party.ann()), "pit");
    lose_ann(party);
    EXPECT_EQ(play_next(bob), "frost");
    EXPECT_EQ(bob.match().state().mode, game::ModeId::tdm);
}

TEST_P(CarryOver, AnEntrysSettingsHoldForItsRoundAndNoLongerAndItsTuningFileStaysBehind) {
    Party party{
        {.variables = {{"sv_rotation", "yard, pit sv_frag_limit=44 sv_tuning=/home/ann/t.toml, frost"},
                       {"sv_results_time", "1"},
                       {"sv_frag_limit", "30"}}}};
    Friend& bob = gather_with_bob(party);
    const auto limit_in_next_round = [&](Friend& host) {
        const protocol::MatchId id = host.match().id();
        host.server->match().edit_state().world.round.over = true;
        party.run_until([&] { return host.match().id() != id; });
        return host.match().world().round.frag_limit;
    };
    EXPECT_EQ(limit_in_next_round(party.ann()), 44);
    lose_ann(party);
    bob.set("sv_motd", "This makes the server apply its settings again.");
    EXPECT_EQ(bob.match().world().round.frag_limit, 44);
    EXPECT_EQ(*bob.server->settings().rotation, "yard, pit sv_frag_limit=44, frost");
    EXPECT_EQ(limit_in_next_round(bob), 30);
}

TEST_P(CarryOver, APauseTheTallyAndTheVoteOnTheNextMapGoOn) {
    Party party{{.variables = {{"sv_results_time", "3"}}, .ballot_maps = {"frost", "reactor", "temple"}}};
    Friend& bob = gather_with_bob(party);
    Friend& cyd = party.friends[2];
    const client::Results& shown = cyd.client.lobby().results;
    game::Round& round = party.ann().server->match().edit_state().world.round;
    round.over = true;
    round.winner = cyd.id();
    ASSERT_TRUE(party.run_until([&] { return !shown.ballot.choices.empty(); }));
    ASSERT_TRUE(party.ann().server->pausing().pause());
    ASSERT_TRUE(cyd.client.pick_map(1));
    party.run_for(2s);
    const client::BallotView ballot = shown.ballot;

    lose_ann(party);
    party.run_for(2s);
    EXPECT_EQ(cyd.client.lobby().pause.cause, client::PauseCause::command);
    EXPECT_EQ(shown.ballot, ballot);
    EXPECT_EQ(bob.match().state().tally.message().rows.at(0).name, "Cyd");
    ASSERT_TRUE(bob.server->pausing().unpause());
    EXPECT_TRUE(party.run_until(
        [&] { return bob.match().phase() == protocol::Phase::playing && cyd.plays_with(bob); }));
    EXPECT_EQ(bob.match().level()->name, ballot.choices.at(1).map);
}

TEST_P(CarryOver, AVoteGoesOnWithTheVotesThatWereCast) {
    Party party;
    Friend& bob = gather_with_bob(party);
    party.friends[2].client.send({protocol::Vote{protocol::Vote::Kind::map, "frost"}});
    party.run_for(500ms);
    party.friends[3].client.send({protocol::Vote{protocol::Vote::Kind::yes}});
    lose_ann(party);
    party.run_for(500ms);
    EXPECT_EQ(party.friends[2].client.lobby().vote.yes, 2);
    bob.client.send({protocol::Vote{protocol::Vote::Kind::yes}});
    party.run_for(500ms);
    EXPECT_EQ(bob.match().level()->name, "frost");
}

TEST_P(CarryOver, TheRoomMovesToo) {
    Party party{{.phase = protocol::Phase::room}};
    const Friend& bob = gather_with_bob(party);
    Friend& cyd = party.friends[2];
    cyd.client.set_ready(true);
    lose_ann(party);
    EXPECT_EQ(bob.match().phase(), protocol::Phase::room);
    EXPECT_TRUE(bob.match().roster().at(cyd.id()).ready);
    EXPECT_EQ(cyd.client.lobby().players.size(), 3);
}

TEST(InheritedRotation, NamesMapsAndNeverFiles) {
    server::Settings ann;
    assign(ann, "sv_rotation", R"(/home/ann/maps/cellar.tmx tdm, "C:\\My maps\\frost.tmx", yard)");
    server::Settings bob;
    EXPECT_THAT(server::values_to_inherit(ann), testing::Contains("cellar tdm, frost, yard"));

    // A modified host sends what it likes.
    for (const char* rotation : {"../../secret.tmx", "/etc/passwd", R"(a"b/c.tmx)", R"("x" "..", ./y)"}) {
        std::vector<std::string> sent = server::values_to_inherit({});
        server::Settings probe;
        const auto variables = server::inherited_variables(probe);
        sent[std::ranges::find(variables, &probe.rotation) - variables.begin()] = rotation;
        ASSERT_TRUE(server::inherit(bob, sent));
        EXPECT_EQ(bob.rotation->find_first_of("/\\."), std::string::npos) << *bob.rotation;
    }
}

}  // namespace
}  // namespace shrapnel::test
