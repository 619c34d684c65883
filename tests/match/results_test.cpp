// What follows a round: statistics, awards, the tally and the vote on the next map. Also pings.
#include <gmock/gmock.h>

#include "engine/text.hpp"
#include "server/match/awards.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

ArenaOptions with_ballot(std::map<std::string, std::string> variables = {}, const std::string& map = "yard") {
    variables["sv_results_time"] = "1";
    return {.map = map,
            .variables = std::move(variables),
            .ballot_maps = {"frost", "pit", "pitch", "reactor", "starter", "wastes", "yard"}};
}

void finish_round(Arena& arena, const Guest* winner = nullptr) {
    game::Round& round = arena.server.match().edit_state().world.round;
    round.over = true;
    if (winner) round.winner = winner->id();
    arena.run_for(400ms);
}

std::vector<std::string> ballot_of(const Guest& guest) {
    std::vector<std::string> maps;
    for (const auto& choice : guest.client.lobby().results.ballot.choices) maps.push_back(choice.map);
    return maps;
}

std::vector<std::string> tally_of(const Guest& guest) {
    std::vector<std::string> rows;
    for (const auto& row : guest.client.lobby().results.tally.rows)
        rows.push_back(fmt::format("{} {}", row.name, row.wins));
    return rows;
}

TEST(MapVote, ADedicatedServerRepeatsItsMapUnlessAnotherGetsMoreVotes) {
    Arena arena{with_ballot()};
    Guest& ann = arena.join("Ann");
    const Guest& old = arena.join("Old", {.protocol = 2});
    finish_round(arena);
    EXPECT_THAT(ballot_of(ann), UnorderedElementsAre("yard", "frost", "reactor"));
    EXPECT_THAT(ballot_of(old), IsEmpty());
    arena.run_for(1s);
    EXPECT_EQ(ann.match_name(), "yard dm");

    finish_round(arena);
    const std::string wanted = ballot_of(ann).at(2);
    ASSERT_TRUE(ann.client.pick_map(1));
    ASSERT_TRUE(ann.client.pick_map(2));
    arena.run_for(300ms);
    EXPECT_EQ(ann.client.lobby().results.ballot.own_pick, 2);
    EXPECT_EQ(ann.client.lobby().results.ballot.choices.at(1).votes, 0);
    arena.run_for(1s);
    EXPECT_EQ(old.match_name(), wanted + " dm");
    EXPECT_EQ(arena.rotation.current().map, wanted);
    EXPECT_FALSE(ann.client.pick_map(0));
}

TEST(MapVote, AListenServerMovesOnUnlessVotesAreOff) {
    ArenaOptions options = with_ballot({}, "pit");
    options.host_address = address(200);
    Arena arena{options};
    const Guest& ann = arena.join("Ann", {.address = address(200)});
    finish_round(arena);
    const std::vector<std::string> ballot = ballot_of(ann);
    EXPECT_EQ(ballot.at(2), "pit");
    arena.run_for(1s);
    EXPECT_EQ(ann.match_name(), ballot[0] + " dm");
    arena.set("sv_votes", "0");
    finish_round(arena);
    EXPECT_THAT(ballot_of(ann), IsEmpty());
    arena.run_for(1s);
    EXPECT_EQ(ann.match_name(), ballot[0] + " dm");
}

TEST(MapVote, TheRotationsEntryIsTheDefaultAndAVoteReplacesOnlyItsMap) {
    Arena arena{with_ballot({{"sv_rotation", "yard, frost tdm, reactor dm, pit"}}, "")};
    Guest& ann = arena.join("Ann");
    finish_round(arena);
    EXPECT_THAT(ballot_of(ann), ElementsAre("frost", "reactor", "yard"));
    ASSERT_TRUE(ann.client.pick_map(2));
    arena.run_for(1s);
    EXPECT_EQ(ann.match_name(), "yard tdm");
    finish_round(arena);
    arena.run_for(1s);
    EXPECT_EQ(ann.match_name(), "reactor dm");
}

TEST(MapVote, OffersOnlyMapsThatSuitTheMode) {
    for (const char* mode : {"ball", "campaign", "ctf"}) {
        ArenaOptions options = with_ballot({{"sv_mode", mode}}, "");
        options.ballot_maps = {"canals", "generated", "yard"};
        Arena arena{options};
        const Guest& ann = arena.join("Ann");
        finish_round(arena);
        EXPECT_EQ(join(ballot_of(ann), " "), std::string_view{mode} == "ctf" ? "bastion canals" : "") << mode;
    }
}

TEST(MapVote, AVoteLeavesWithItsVoterAndOneForAnEarlierRoundIsIgnored) {
    Arena arena{with_ballot()};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    finish_round(arena);
    ASSERT_TRUE(bob.client.pick_map(1));
    ann.client.send({protocol::MapPick{static_cast<protocol::MatchId>(arena.server.match().id() - 1), 1}});
    arena.run_for(200ms);
    EXPECT_EQ(arena.server.match().state().ballot.votes_for(1), 1);
    bob.client.end(bob.now(), {});
    arena.run_for(1s);
    EXPECT_EQ(ann.match_name(), "yard dm");
}

TEST(Results, ALatecomerGetsTheStatisticsAndAwardsToo) {
    Arena arena;
    const Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob");
    const game::Stats stats{.shots = 40, .hits = 30, .damage = 500};
    arena.edit<game::Stats>(bob) = stats;
    finish_round(arena, &ann);
    const Guest& cyd = arena.join("Cyd");
    arena.run_for(300ms);
    for (const Guest* guest : {&ann, &cyd}) {
        const client::Results& results = guest->client.lobby().results;
        EXPECT_EQ(results.stats.at(bob.id()), stats);
        EXPECT_EQ(results.awards.at(0).player.name, "Bob");
        EXPECT_EQ(results.awards.at(0).value, 75);
        EXPECT_THAT(tally_of(*guest), ElementsAre("Ann 1"));
    }
}

TEST(Results, InACrowdAClientGetsOnlyTheLeadersStatisticsAndItsOwn) {
    Arena arena{with_ballot({{"sv_bots", "80"}, {"sv_max_players", "100"}}, "pit")};
    const Guest& ann = arena.join("Ann");
    finish_round(arena);
    EXPECT_LE(ann.client.lobby().results.stats.size(), 13);
    EXPECT_TRUE(ann.client.lobby().results.stats.contains(ann.id()));
    EXPECT_THAT(ballot_of(ann), IsEmpty());
}

TEST(Awards, GoToDifferentPlayersFirstAndNotToOneWhoIsAlone) {
    using Kind = protocol::Award::Kind;
    const std::array<server::Contender, 3> contenders{
        {{game::ActorId{0}, {9, 4}, {.shots = 100, .hits = 50, .damage = 900, .revives = 2}},
         {game::ActorId{1}, {3, 1}, {.shots = 2, .hits = 2, .damage = 50}},
         {game::ActorId{2}, {0, 0}, {}}}};
    EXPECT_THAT(server::choose_awards(contenders, game::ModeId::coop).awards,
                ElementsAre(protocol::Award{Kind::revives, game::ActorId{0}, 2},
                            protocol::Award{Kind::fewest_deaths, game::ActorId{1}, 1},
                            protocol::Award{Kind::accuracy, game::ActorId{0}, 50}));
    EXPECT_THAT(server::choose_awards(std::span{contenders}.first(1), game::ModeId::coop).awards, IsEmpty());
}

TEST(Tally, FollowsAPersonToANewNameAndStartsAfreshOnADesertedServer) {
    Arena arena{{.variables = {{"sv_results_time", "1"}}}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    for (const Guest* winner : {&bob, &ann}) {
        finish_round(arena, winner);
        arena.run_for(1s);
    }
    ann.client.set_profile({.name = "Anna"});
    arena.run_for(200ms);
    finish_round(arena, &ann);
    EXPECT_THAT(tally_of(bob), ElementsAre("Anna 2", "Bob 1"));
    EXPECT_EQ(bob.client.lobby().results.tally.rounds, 3);

    for (Guest* guest : {&ann, &bob}) guest->client.end(guest->now(), {});
    arena.run_for(1s);
    arena.stall(3min);
    const Guest& cyd = arena.join("Cyd");
    finish_round(arena, &cyd);
    EXPECT_THAT(tally_of(cyd), ElementsAre("Cyd 1"));
}

TEST(Pings, ReachTheTeamAloneAndAreLimited) {
    Arena arena{{.variables = {{"sv_mode", "tdm"}}}};
    Guest& ann = arena.join("Ann");
    const Guest& rival = arena.join("Rival");
    const Guest& mate = arena.join("Mate");
    arena.join("Other");
    const Guest& old = arena.join("Old", {.protocol = 2});
    ASSERT_EQ(arena.session(mate).player().team, arena.session(ann).player().team);
    arena.run_for(2s);
    for (int ping = 0; ping < 6; ++ping)
        ann.client.send({protocol::MarkPlace{{100 + ping, game::max_map_pixels}}});
    arena.run_for(400ms);
    const Point place{102, arena.server.match().level()->map->size.y * game::tile_pixels};
    EXPECT_EQ(mate.client.lobby().mark_count, 3);
    EXPECT_EQ(mate.client.lobby().marks.at(0).place, place);
    EXPECT_EQ(ann.client.lobby().marks.size(), 1);
    EXPECT_THAT(rival.client.lobby().marks, IsEmpty());
    EXPECT_THAT(old.client.lobby().marks, IsEmpty());

    ASSERT_TRUE(moderate(arena.server, {"mute", "Ann", "1"}));
    arena.run_for(3s);
    ann.client.mark_place(ann.now(), {});
    arena.run_for(400ms);
    EXPECT_EQ(mate.client.lobby().mark_count, 3);
}

TEST(FlagEvents, AreAnnouncedWithThePlayerWhoCausedThem) {
    Arena arena{{.map = "bastion", .variables = {{"sv_mode", "ctf"}}}};
    const Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob");
    arena.run_for(1200ms);
    const auto flags = [&] { return arena.world().round.progress.flag_game.value().flags; };
    const std::size_t own = arena.session(ann).player().team == game::Team::red ? 0 : 1;
    const auto stands = flags();
    const auto move = [&](const Guest& guest, Point place) {
        arena.edit<game::Body>(guest).position = Vec2::pixels(place);
        arena.run_for(400ms);
    };
    move(bob, stands[own].position);
    move(bob, stands[own].position + Point{0, 60});
    arena.edit<game::Health>(bob).points = 0;
    arena.run_for(200ms);
    move(ann, flags()[own].position);
    move(ann, stands[1 - own].position);
    move(ann, stands[own].position);
    std::vector<std::string> said;
    for (const auto& each : ann.client.announcer().announcements())
        said.push_back(each.detail.empty() ? each.text : each.detail);
    const std::string theirs = own == 0 ? "the blue flag" : "the red flag";
    EXPECT_THAT(said,
                ElementsAre("Bob took your flag", "Bob dropped your flag", "You returned your flag",
                            "You took " + theirs, "You captured " + theirs, "Your team takes the lead"));
}

}  // namespace
}  // namespace shrapnel::test
