// Calling and counting votes, and what happens when one passes.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using protocol::Vote;
using testing::HasSubstr;

class Votes : public testing::Test {
protected:
    Votes() {
        arena.server.voting().offer_maps({"frost", "yard"});
        arena.on_event = gather(voted);
    }

    void vote(Guest& guest, Vote::Kind kind, const std::string& subject = {}) {
        guest.client.send({Vote{kind, subject}});
        arena.run_for(1s);
    }

    void pass(Vote::Kind kind, const std::string& subject) {
        vote(ann, kind, subject);
        vote(bob, Vote::Kind::yes);
    }

    Arena arena{
        {.link = good_link, .variables = {{"sv_bots", "4"}}, .host_address = net::Address::in_memory()}};
    Guest& ann = arena.join("Ann");
    Guest& bob = arena.join("Bob");
    Guest& cyd = arena.join("Cyd", {.key = 3});
    std::vector<server::VotePassed> voted;
};

TEST_F(Votes, AreNotRunOutByAStallOfTheServer) {
    vote(ann, Vote::Kind::map, "frost");
    arena.run_for(22s);
    arena.stall(10s);
    vote(bob, Vote::Kind::yes);
    EXPECT_EQ(voted.size(), 1);
}

TEST_F(Votes, NeedMoreThanHalfOfThoseWhoWereThereEachCountedOnce) {
    vote(ann, Vote::Kind::map, "FROST");
    vote(ann, Vote::Kind::yes);
    vote(arena.join("Late"), Vote::Kind::yes);
    EXPECT_EQ(cyd.client.lobby().vote.text, "change the map to frost");
    EXPECT_EQ(cyd.client.lobby().vote.yes, 1);
    vote(bob, Vote::Kind::mode, "tdm");
    EXPECT_EQ(last_chat(bob), "A vote is under way.");
    vote(bob, Vote::Kind::yes);
    ASSERT_EQ(voted.size(), 1);
    EXPECT_EQ(voted[0].map, "frost");
    EXPECT_EQ(cyd.client.lobby().vote.text, "");
}

TEST_F(Votes, FailInTimeAndTheCallerMustThenWait) {
    vote(ann, Vote::Kind::mode, "coop");
    arena.run_for(30s);
    EXPECT_EQ(last_chat(bob), "The vote to play co-op failed");
    vote(ann, Vote::Kind::mode, "coop");
    EXPECT_THAT(last_chat(ann), HasSubstr("Wait 60 seconds"));
    vote(bob, Vote::Kind::map, "../../etc/passwd");
    EXPECT_EQ(last_chat(bob), "This server's maps are frost, yard.");
    EXPECT_TRUE(voted.empty());
}

TEST_F(Votes, KickForFiveMinutes) {
    vote(ann, Vote::Kind::kick, "Cyd");
    vote(bob, Vote::Kind::yes);
    EXPECT_THAT(cyd.ending(), HasSubstr("5 minutes: The players voted you out."));
    EXPECT_FALSE(arena.join("Cyd", {.key = 3}).playing());
}

TEST_F(Votes, KickWhateverOtherBansThereAreAndNameTheTarget) {
    arena.server.moderation().ban({server::Range::around({net::Family::v4}, 8)});
    arena.server.moderation().ban({server::Range::around({net::Family::v6}, 8)});
    const std::string id = std::to_string(game::index_of(cyd.id()));
    pass(Vote::Kind::kick, id);
    EXPECT_THAT(cyd.ending(), HasSubstr("voted you out"));
    EXPECT_EQ(arena.log.count("The vote to kick Cyd (player " + id + ") passed"), 1);
    EXPECT_EQ(arena.server.moderation().bans().in_force(arena.date()).back().name, "Cyd");
}

TEST_F(Votes, KickATargetWhoLeftMeanwhile) {
    vote(ann, Vote::Kind::kick, "Cyd");
    cyd.client.end(cyd.now(), {});
    arena.run_for(1s);
    vote(bob, Vote::Kind::yes);
    EXPECT_FALSE(arena.join("Dee", {.key = 3}).playing());
}

TEST_F(Votes, EndWhenVotesAreSwitchedOffAndCostTheCallerNothing) {
    vote(ann, Vote::Kind::mode, "dm");
    arena.set("sv_votes", "0");
    vote(bob, Vote::Kind::yes);
    EXPECT_EQ(last_chat(cyd), "The vote to play deathmatch was cancelled: votes were switched off");
    EXPECT_EQ(cyd.client.lobby().vote.text, "");
    EXPECT_TRUE(voted.empty());
    arena.set("sv_votes", "1");
    pass(Vote::Kind::mode, "tdm");
    EXPECT_EQ(voted.size(), 1);
}

TEST_F(Votes, EndWhenTheCallerIsKickedOrMuted) {
    vote(ann, Vote::Kind::map, "frost");
    ASSERT_TRUE(moderate(arena.server, {"mute", "Ann", "1"}));
    vote(bob, Vote::Kind::yes);
    vote(cyd, Vote::Kind::map, "frost");
    ASSERT_TRUE(moderate(arena.server, {"kick", "Cyd"}));
    vote(bob, Vote::Kind::yes);
    EXPECT_EQ(arena.log.count("cancelled: its caller left or was muted"), 2);
    EXPECT_TRUE(voted.empty());
    Guest& again = arena.join("Cyd", {.key = 3});
    vote(again, Vote::Kind::map, "frost");
    EXPECT_THAT(last_chat(again), HasSubstr("Wait 60 seconds"));
}

TEST_F(Votes, EndWhenTheirMapIsGone) {
    vote(ann, Vote::Kind::map, "frost");
    arena.server.voting().offer_maps({"yard"});
    vote(bob, Vote::Kind::yes);
    EXPECT_THAT(last_chat(bob), HasSubstr("cancelled: that map is gone"));
    EXPECT_TRUE(voted.empty());
}

TEST_F(Votes, NeverShortenAnAdminsBan) {
    vote(ann, Vote::Kind::kick, "Cyd");
    arena.server.moderation().ban({key_pair(3).public_key});
    vote(bob, Vote::Kind::yes);
    EXPECT_THAT(last_chat(bob), HasSubstr("cancelled: that player is banned already"));
    EXPECT_THAT(arena.join("Cyd", {.key = 3}).ending(), HasSubstr("for ever"));
}

TEST_F(Votes, ForAnUnknownMapSayHowManyMapsAreNotListed) {
    arena.server.voting().offer_maps(std::vector<std::string>(100, "eightchr"));
    vote(ann, Vote::Kind::map, "other");
    EXPECT_THAT(last_chat(ann), testing::EndsWith("eightchr and 85 more."));
}

TEST_F(Votes, ChooseOnlyFromTheAdminsListAndBringAnEntrysModeAndSettings) {
    arena.set("sv_vote_list", "reactor dm, reactor tdm sv_frag_limit=9, pitch ball");
    for (const auto& [kind, subject] : {std::pair{Vote::Kind::map, "frost"}, {Vote::Kind::mode, "coop"}}) {
        vote(ann, kind, subject);
        EXPECT_EQ(last_chat(ann), "You can vote for reactor dm, reactor tdm, pitch ball.");
    }
    EXPECT_THAT(bob.client.lobby().permissions.vote_list,
                testing::ElementsAre("reactor dm", "reactor tdm", "pitch ball"));
    pass(Vote::Kind::map, "Reactor TDM");
    EXPECT_EQ(cyd.match_name(), "reactor tdm");
    EXPECT_EQ(arena.world().round.frag_limit, 9);
    pass(Vote::Kind::mode, "ball");
    EXPECT_EQ(cyd.match_name(), "pitch ball");
    pass(Vote::Kind::map, "reactor");
    EXPECT_EQ(cyd.match_name(), "reactor dm");
    EXPECT_EQ(arena.world().round.frag_limit, 0);
}

TEST_F(Votes, OnTheNextMapOfferOnlyListedMapsOfTheMode) {
    arena.set("sv_vote_list", "frost tdm, reactor, pit dm sv_frag_limit=4");
    arena.server.match().edit_state().world.round.over = true;
    arena.run_for(1s);
    const std::vector<std::string> maps = arena.server.match().state().ballot.maps;
    EXPECT_THAT(maps, testing::UnorderedElementsAre("yard", "reactor", "pit"));
    ASSERT_TRUE(ann.client.pick_map(static_cast<std::size_t>(std::ranges::find(maps, "pit") - maps.begin())));
    arena.run_for(16s);
    EXPECT_EQ(ann.match_name(), "pit dm");
    EXPECT_EQ(arena.world().round.frag_limit, 4);
}

TEST_F(Votes, ToKickCanBeSwitchedOffAndNeverHitAModerator) {
    ASSERT_TRUE(moderate(arena.server, {"role", "Cyd", "moderator"}));
    vote(ann, Vote::Kind::kick, "Cyd");
    EXPECT_EQ(last_chat(ann), "Moderators and admins cannot be voted out.");
    arena.set("sv_vote_kick", "0");
    vote(ann, Vote::Kind::kick, "Bob");
    EXPECT_EQ(last_chat(ann), "This server takes no votes to kick.");
    EXPECT_FALSE(ann.client.lobby().permissions.kick_votes);
}

TEST_F(Votes, EndByAVetoAndTheCallerMustThenWait) {
    EXPECT_EQ(error_of(moderate(arena.server, {"veto"})), "no vote is under way");
    vote(ann, Vote::Kind::map, "frost");
    EXPECT_EQ(moderate(arena.server, {"veto"}), "vetoed the vote to change the map to frost");
    vote(bob, Vote::Kind::yes);
    EXPECT_TRUE(voted.empty());
    EXPECT_EQ(bob.client.lobby().vote.text, "");
    vote(ann, Vote::Kind::map, "frost");
    EXPECT_THAT(last_chat(ann), HasSubstr("Wait 60 seconds"));
}

TEST_F(Votes, NeverKickTheHost) {
    ASSERT_TRUE(arena.join("Host", {.address = net::Address::in_memory()}).playing());
    vote(ann, Vote::Kind::kick, "Host");
    EXPECT_EQ(last_chat(ann), "Host is the host");
    EXPECT_EQ(bob.client.lobby().vote.text, "");
}

TEST_F(Votes, ForAMapKeepTheModeAndForAModeKeepTheMap) {
    pass(Vote::Kind::mode, "tdm");
    EXPECT_EQ(cyd.match_name(), "yard tdm");
    pass(Vote::Kind::map, "frost");
    EXPECT_EQ(cyd.match_name(), "frost tdm");
    EXPECT_EQ(*arena.settings.map, "yard");
}

TEST_F(Votes, IntoAndOutOfBallAlsoChangeWhatWouldNotFit) {
    pass(Vote::Kind::mode, "ball");
    EXPECT_EQ(cyd.match_name(), "pitch ball");
    pass(Vote::Kind::map, "frost");
    EXPECT_EQ(cyd.match_name(), "frost dm");
    pass(Vote::Kind::mode, "ball");
    pass(Vote::Kind::mode, "coop");
    EXPECT_EQ(arena.server.match().state().mode, game::ModeId::coop);
    EXPECT_TRUE(arena.server.match().level()->generated);
}

TEST_F(Votes, ForAMapThatNoLongerLoadsChangeNothing) {
    const protocol::MatchId before = arena.server.match().id();
    arena.deleted_maps = {"frost"};
    pass(Vote::Kind::map, "frost");
    EXPECT_EQ(arena.server.match().id(), before);
    EXPECT_EQ(arena.rotation.current().map, "yard");
    EXPECT_EQ(arena.log.count("there is no map frost"), 1);
}

TEST_F(Votes, EndAsSoonAsTooManyHaveSaidNo) {
    vote(ann, Vote::Kind::mode, "chess");
    EXPECT_EQ(last_chat(ann), "The modes are " + game::list_mode_names("and") + ".");
    vote(ann, Vote::Kind::mode, "tdm");
    vote(bob, Vote::Kind::no);
    EXPECT_EQ(cyd.client.lobby().vote.no, 1);
    vote(cyd, Vote::Kind::no);
    EXPECT_EQ(last_chat(ann), "The vote to play team deathmatch failed");
}

}  // namespace
}  // namespace shrapnel::test
