// Who is named successor, who can follow it, and what those are told who cannot.
#include <gmock/gmock.h>

#include "support/party.hpp"

namespace shrapnel::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

bool comes_to(Party& party, const Friend& guest, const Friend& host) {
    return party.run_until([&] { return host.hosts() && guest.plays_with(host); });
}

TEST(Successor, IsTheGuestWithTheBestLineAmongThoseWhoAgreed) {
    Party party{{.link = good_link}};
    party.add("Bob", {.link = poor_link});
    party.add("Cyd", {.can_host = false, .link = net::LinkProfile{}});
    const Friend& dee = party.add("Dee");
    ASSERT_TRUE(party.settle());
    EXPECT_EQ(party.successor(), &dee);
}

TEST(Successor, GivesWayToOneWhomMoreGuestsCanReach) {
    Party party;
    const Friend& bob = party.add("Bob", {.nat = Nat::symmetric, .link = good_link});
    const Friend& cyd = party.add("Cyd", {.nat = Nat::open});
    party.add("Dee", {.can_host = false});
    ASSERT_TRUE(party.run_until([&] { return party.successor(); }));
    EXPECT_EQ(party.successor(), &bob);
    ASSERT_TRUE(party.settle());
    EXPECT_FALSE(party.run_until([&] { return party.successor() != &cyd; }, 1min));
}

TEST(Successor, WhoTakesTheOfferBackOrLeavesIsReplaced) {
    Party party;
    ASSERT_TRUE(party.gather(4));
    Friend& first = *party.successor();
    first.options.can_host = false;
    ASSERT_TRUE(party.run_until([&] { return party.successor() && party.successor() != &first; }, 4s));
    Friend& second = *party.successor();
    second.quit();
    EXPECT_TRUE(party.run_until([&] { return party.successor() && party.successor() != &second; }, 4s));
    EXPECT_NE(party.successor(), &first);
}

TEST(Successor, IsNotNamedWithoutAnOfferAndTheGameThenEndsWithItsHost) {
    Party party;
    const Friend& bob = party.add("Bob", {.can_host = false});
    party.run_for(10s);
    EXPECT_TRUE(bob.client.migration(bob.now()).takes_offers);
    EXPECT_FALSE(bob.client.migration(bob.now()).successor);
    party.ann().quit();
    party.run_for(1s);
    EXPECT_EQ(bob.ending(), "The host left.");
}

TEST(Successor, DoesNotTakeOverFromAHostWhoEndsTheGame) {
    Party party;
    ASSERT_TRUE(party.gather(3));
    party.ann().server->shut_down("The host ended the game.");
    party.run_for(10s);
    for (const Friend& each : party.friends) {
        EXPECT_EQ(each.ending(), "The host ended the game.");
        EXPECT_FALSE(each.hosts());
    }
}

TEST(Successor, WaitsAMomentForItsOwnPlayerWhenTheHostLeavesAtOnce) {
    Party party{{.link = {}}};
    Friend& bob = party.add("Bob");
    ASSERT_TRUE(party.run_until([&] { return bob.server != nullptr; }));
    bob.client_frozen = true;
    ASSERT_TRUE(party.run_until([&] { return party.successor(); }));
    party.ann().quit();
    party.run_for(60ms);
    bob.client_frozen = false;
    party.run_for(3s);
    EXPECT_TRUE(bob.hosts());
    EXPECT_EQ(std::ranges::count(bob.client.lobby().chat, "Bob is now the host", &client::ChatLine::text), 1);
}

TEST(Successor, IsNeverOfferedToADedicatedServer) {
    Arena arena;
    Guest& bob = arena.join("Bob");
    bob.client.offer_to_host(protocol::HostAddress{.addresses = {address(7)}});
    arena.run_for(2s);
    EXPECT_FALSE(arena.session(bob).host_offer.server);
}

TEST(Successor, IsTheOnlyServerThatGuestsFollow) {
    Party party;
    const Friend& bob = party.add("Bob", {.nat = Nat::open});
    const Friend& cyd = party.add("Cyd", {.can_host = false});
    ASSERT_TRUE(party.settle());
    // Another server, which is hosting, appears at the successor's address.
    Friend& impostor = party.friends[1];
    impostor.server = std::make_unique<server::Server>(bob.now(),
                                                       server::Setup{.version = {protocol::version, ""},
                                                                     .identity = key_pair(66),
                                                                     .entropy = net::Entropy{{}},
                                                                     .first_match = match_config("pit")},
                                                       server::Settings{}, impostor.log);
    party.ann().frozen = true;
    party.run_for(20s);
    EXPECT_EQ(cyd.client.stats().migrations, 0);
    EXPECT_EQ(impostor.server->counters().peak_players, 0);
    EXPECT_EQ(cyd.client.disconnect_reason().value().kind, client::DisconnectReason::Kind::timed_out);
}

TEST(Successor, CannotTakeTheMatchFromAHostThatEverybodyStillHears) {
    Party party;
    ASSERT_TRUE(party.gather(4));
    Friend& usurper = *party.successor();
    // It gets the last checkpoint of a hand-over, but the host stays and never sends anybody on.
    party.ann().server->migration().leave();
    party.run_until([&] { return usurper.hosts(); });
    party.run_for(900ms);
    ASSERT_TRUE(usurper.hosts());
    for (const Friend& each : party.friends)
        EXPECT_EQ(each.client.stats().migrations, &each == &usurper ? 1 : 0) << each.name;
}

TEST(Successor, ThatAnswersButTakesNoCheckpointsIsDismissed) {
    Party party{{.variables = {{"sv_bots", "8"}}}};
    ASSERT_TRUE(party.gather(3));
    Friend& first = *party.successor();
    first.max_datagram_bytes = 100;
    EXPECT_TRUE(party.run_until([&] { return party.successor() && party.successor() != &first; }, 8s));
}

TEST(Successor, DoesNotStandByWithoutOfferingEvenIfTheHostNamesIt) {
    Party party;
    const Friend& bob = party.add("Bob", {.can_host = false});
    party.run_for(2s);
    party.ann().server->sessions().find(bob.id())->send(
        {protocol::SuccessorInfo{protocol::Successor{.term = 1, .player = bob.id()}}});
    party.run_for(2s);
    EXPECT_FALSE(bob.server);
}

TEST(Successor, MustShowTheKeyThatItOfferedToGetAnyCheckpoint) {
    Party party;
    const Friend& bob = party.add("Bob", {.offered_key = key_pair(66).public_key});
    party.run_for(8s);
    EXPECT_TRUE(bob.server);
    EXPECT_EQ(party.ann().server->counters().checkpoint_bytes, 0);
    EXPECT_EQ(party.ann().server->migration().ready_successor(), nullptr);
}

TEST(Following, ThroughASymmetricNatFailsWithASentenceAndHoldsNobodyUp) {
    for (const bool crashes : {false, true}) {
        Party party;
        const Friend& bob = party.add("Bob");
        const Friend& cyd = party.add("Cyd", {.can_host = false});
        const Friend& dee = party.add("Dee", {.can_host = false, .nat = Nat::symmetric});
        party.run_for(10s);
        EXPECT_FALSE(dee.client.migration(dee.now()).reaches_successor);
        const Time lost = party.now();
        if (crashes) party.ann().frozen = true;
        if (!crashes) party.ann().quit();
        ASSERT_TRUE(comes_to(party, cyd, bob));
        EXPECT_LT(party.now() - lost, crashes ? 5s : 1s);
        party.run_for(crashes ? 13s : 3s);
        EXPECT_THAT(dee.ending(), AllOf(HasSubstr("Bob, but you cannot follow"), HasSubstr("routers")));
    }
}

TEST(Following, ASuccessorBehindASymmetricNatWorksForAGuestWithAnOpenPort) {
    Party party;
    const Friend& bob = party.add("Bob", {.nat = Nat::symmetric});
    const Friend& cyd = party.add("Cyd", {.can_host = false, .nat = Nat::open});
    ASSERT_TRUE(party.settle());
    party.ann().quit();
    EXPECT_TRUE(comes_to(party, cyd, bob));
}

TEST(Following, WorksForAGuestWhoJoinedAMomentBeforeTheHostLeft) {
    Party party{{.variables = {{"sv_password", "sesame"}}}};
    ASSERT_TRUE(party.gather(2));
    const Friend& cyd = party.add("Cyd", {.password = "sesame"});
    ASSERT_TRUE(party.run_until([&] { return cyd.client.joined(); }));
    party.ann().quit();
    EXPECT_TRUE(comes_to(party, cyd, party.friends[1])) << cyd.ending();
}

TEST(Following, IsNotForProtocol2WhichIsToldWhereToGo) {
    Party party;
    const Friend& bob = party.add("Bob");
    const Friend& old = party.add("Old", {.protocol = 2});
    party.run_for(5s);
    ASSERT_TRUE(old.plays_with(party.ann())) << old.ending();
    const auto says_where = HasSubstr(bob.outside_address().text());
    EXPECT_THAT(old.client.lobby().chat,
                testing::Contains(testing::Field(&client::ChatLine::text, says_where)));
    EXPECT_FALSE(old.client.migration(old.now()).takes_offers);
    party.ann().quit();
    EXPECT_TRUE(comes_to(party, bob, bob));
    party.run_for(1s);
    EXPECT_THAT(old.ending(), says_where);
}

class ReplacedHost : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(party.gather(4));
        new_host = party.successor();
        game::World& world = party.ann().server->match().edit_state().world;
        world.entities.put(world.entity_of(party.ann().id()), game::Score{9, 1});
        party.run_for(1s);
    }

    void expect_ann_back_as_a_guest() {
        Friend& ann = party.ann();
        ASSERT_TRUE(comes_to(party, ann, *new_host)) << ann.ending();
        ASSERT_TRUE(party.settle());
        EXPECT_FALSE(ann.hosts());
        EXPECT_EQ(new_host->match().score_of(ann.id()), (game::Score{9, 1}));
        EXPECT_EQ(new_host->match().roster().at(ann.id()).role, protocol::PlayerRole::guest);
    }

    Party party{{.variables = {{"sv_password", "sesame"}}}};
    Friend* new_host = nullptr;
};

TEST_F(ReplacedHost, WhoseLaptopWakesJoinsAsAGuestWithItsScoreAndNoPassword) {
    party.ann().frozen = true;
    party.run_for(5min);
    party.ann().frozen = false;
    expect_ann_back_as_a_guest();
}

TEST_F(ReplacedHost, SendsThoseWithItsInviteOnThroughTheNewHostsRouter) {
    party.connected = [](const Friend& from, const Friend& to) {
        return from.name != "Ann" && to.name != "Ann";
    };
    party.run_for(20s);
    party.connected = [](const Friend&, const Friend&) { return true; };
    expect_ann_back_as_a_guest();

    const net::Fingerprint invited = net::fingerprint_of(party.ann().server_key());
    const Friend& eve = party.add("Eve", {.password = "sesame", .invited_key = invited});
    EXPECT_TRUE(comes_to(party, eve, *new_host)) << eve.ending();
    EXPECT_EQ(eve.client.server_key(), party.ann().server_key());
    const Friend& fay = party.add("Fay", {.password = "guess", .invited_key = invited});
    party.run_for(3s);
    EXPECT_EQ(fay.ending(), "Wrong password.");
}

TEST_F(ReplacedHost, FindsTheMatchAfterItsSuccessorWasReplacedToo) {
    party.ann().frozen = true;
    ASSERT_TRUE(party.run_until([&] { return new_host->hosts(); }));
    ASSERT_TRUE(party.settle());
    Friend& second = *std::exchange(new_host, party.successor());
    second.frozen = true;
    party.run_for(6s);
    second.frozen = false;
    ASSERT_TRUE(comes_to(party, second, *new_host));
    party.ann().frozen = false;
    expect_ann_back_as_a_guest();
}

TEST_F(ReplacedHost, CanTakeTheMatchBack) {
    party.ann().frozen = true;
    party.run_for(10s);
    party.ann().frozen = false;
    for (Friend& each : party.friends) each.options.can_host = &each == &party.ann();
    expect_ann_back_as_a_guest();
    ASSERT_TRUE(party.run_until([&] { return party.successor() == &party.ann(); }));
    ASSERT_TRUE(party.settle());
    new_host->quit();
    for (const Friend* each : party.running())
        EXPECT_TRUE(comes_to(party, *each, party.ann())) << each->ending();
    EXPECT_EQ(party.ann().server->sessions().size(), 3);
    EXPECT_EQ(party.running().back()->client.lobby().players.size(), 3);
}

}  // namespace
}  // namespace shrapnel::test
