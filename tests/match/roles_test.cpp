// Roles: who may join, who may act on whom, and how a command names a player.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using server::Role;
using testing::ElementsAre;
using testing::HasSubstr;

std::string hex_key(std::uint8_t number) {
    return to_hex(key_pair(number).public_key);
}

class Community : public testing::Test {
protected:
    Community() {
        for (const auto& [name, role] :
             {std::pair{"Ada", "admin"}, {"Mo", "moderator"}, {"Max", "moderator"}})
            EXPECT_TRUE(moderate(arena.server, {"role", name, role}));
    }

    Result<std::string> as_moderator(const Words& command) {
        return moderate(arena.server, command,
                        {.name = "Mo", .key = key_pair(2).public_key, .role = Role::moderator});
    }

    Result<server::ModerationOutcome> with_stored(const Words& command,
                                                  std::vector<server::KnownPlayer> stored) {
        return arena.server.moderation_commands().run({.words = command, .stored = std::move(stored)});
    }

    std::vector<std::string> ban_targets() {
        std::vector<std::string> targets;
        std::ranges::transform(arena.server.moderation().bans().in_force(arena.date()),
                               std::back_inserter(targets), &server::Ban::target_text);
        return targets;
    }

    Arena arena{{.variables = {{"sv_mode", "tdm"}}}};
    Guest& ada = arena.join("Ada", {.key = 1, .address = address(50, 1)});
    Guest& mo = arena.join("Mo", {.key = 2});
    Guest& max = arena.join("Max", {.key = 3});
    Guest& pest = arena.join("Pest", {.key = 4, .address = address(50, 2)});
};

TEST_F(Community, AModeratorCannotActOnAnAdminOrAModeratorByIdNameOrKey) {
    ASSERT_TRUE(moderate(arena.server, {"role", hex_key(9), "admin"}));
    for (const std::string& target : {std::string{"0"}, std::string{"ada"}, hex_key(1).substr(0, 8),
                                      hex_key(1), std::string{"Max"}, hex_key(9)}) {
        for (const Words& command : std::vector<Words>{{"kick", target},
                                                       {"mute", target},
                                                       {"unmute", target},
                                                       {"ban", target, "5"},
                                                       {"ban_both", target, "5"},
                                                       {"move", target, "spectate"}})
            EXPECT_THAT(error_of(as_moderator(command)), HasSubstr("only an admin can do that"))
                << command[0] << " " << target;
    }
    arena.run_for(1s);
    EXPECT_EQ(arena.server.sessions().size(), 4);
    EXPECT_THAT(ban_targets(), testing::IsEmpty());
    EXPECT_TRUE(as_moderator({"move", "Mo", "spectate"}));
}

TEST_F(Community, AModeratorCannotReachAnAdminThroughAnAddress) {
    const server::ModerationRequest by_address{.issuer = {.role = Role::moderator},
                                               .words = {"ban", "192.0.2.50", "0"},
                                               .range = server::Range::around(address(50), 32)};
    EXPECT_THAT(error_of(arena.server.moderation_commands().run(by_address)),
                HasSubstr("only an admin's ban"));

    EXPECT_THAT(as_moderator({"ban_both", "Pest", "7d"}).value(), testing::Not(HasSubstr("192.0.2.50")));
    arena.run_for(1s);
    EXPECT_THAT(pest.ending(), HasSubstr("banned from this server for another 7 days"));
    EXPECT_TRUE(ada.playing());
    EXPECT_TRUE(arena.join("Ada", {.key = 1, .address = address(50, 3)}).playing());
    EXPECT_THAT(arena.join("New key", {.address = address(50, 4)}).ending(), HasSubstr("banned"));
    EXPECT_THAT(arena.join("New address", {.key = 4}).ending(), HasSubstr("banned"));
}

TEST_F(Community, AModeratorCannotShortenABan) {
    ASSERT_TRUE(moderate(arena.server, {"ban", "Pest", "1d"}));
    EXPECT_THAT(error_of(as_moderator({"ban", hex_key(4), "1"})), HasSubstr("banned for longer already"));
    EXPECT_TRUE(as_moderator({"ban", hex_key(4), "2d"}));
    EXPECT_TRUE(moderate(arena.server, {"ban", hex_key(4), "1"}));
}

TEST_F(Community, ABanOfBothIsLiftedTogetherByNameOrKeyPrefixAndCoversAnIpv6Subscriber) {
    const server::KnownPlayer gone{
        .key = key_pair(8).public_key,
        .name = "Gone",
        .address = net::Address{net::Family::v6, {0x20, 1, 0xd, 0xb8, 0, 1, 0, 2, 9, 9}}};
    for (const std::string& name : {std::string{"gone"}, hex_key(8).substr(0, 8)}) {
        ASSERT_TRUE(with_stored({"ban_both", name, "0"}, {gone}));
        EXPECT_THAT(ban_targets(), ElementsAre(hex_key(8), "2001:db8:1:2::/64"));
        EXPECT_TRUE(moderate(arena.server, {"unban", name}));
        EXPECT_THAT(ban_targets(), testing::IsEmpty());
    }
    EXPECT_THAT(with_stored({"ban_both", "Old", "0"}, {{.key = {1}, .name = "Old"}}).value().answer,
                HasSubstr("only the key"));
}

TEST_F(Community, ANameOrPrefixThatFitsTwoKeysIsRefusedWithEnoughDigitsToChoose) {
    const std::vector<server::KnownPlayer> twins{{.key = {1, 2, 3, 4, 0x50}, .name = "Twin"},
                                                 {.key = {1, 2, 3, 4, 0x60}, .name = "twin"}};
    for (const char* target : {"Twin", "01020304"}) {
        for (const Words& command : std::vector<Words>{
                 {"ban", target, "0"}, {"mute", target}, {"role", target, "admin"}, {"forget", target}})
            EXPECT_THAT(error_of(with_stored(command, twins)),
                        HasSubstr("ambiguous; give one of the keys 010203045 (Twin), 010203046 (twin)"));
    }
    EXPECT_EQ(with_stored({"mute", "010203046"}, twins).value().answer, "muted twin (key 01020304)");
    EXPECT_THAT(error_of(with_stored({"mute", "0102030"}, twins)), HasSubstr("nobody has"));
    EXPECT_THAT(error_of(with_stored({"mute", "7"}, {{.key = {7}, .name = "7"}})), HasSubstr("nobody has"));
    EXPECT_EQ(with_stored({"mute", "Pest"}, {{.key = {7}, .name = "Pest"}}).value().answer,
              "muted Pest (player 3)");
}

TEST_F(Community, AnAddressBanOfOnesOwnCanBeCorrectedAndOneThatIsSharedOutlastsAnUnban) {
    const auto banned = [&](const char* name, std::uint8_t key, const char* length) {
        return with_stored({"ban_both", name, length}, {{.key = {key}, .name = name, .address = address(99)}})
            .value()
            .answer;
    };
    const auto address_ban_ends = [&] {
        const server::Ban* ban =
            arena.server.moderation().bans().find(server::Range::around(address(99), 32), arena.date());
        return ban ? ban->ends : std::nullopt;
    };
    banned("First", 1, "0");
    banned("First", 1, "1d");
    EXPECT_EQ(address_ban_ends(), arena.date() + 24h);
    EXPECT_THAT(banned("Second", 2, "1h"), HasSubstr("banned for longer already"));
    banned("Third", 3, "2d");
    for (const char* name : {"Second", "Third"}) ASSERT_TRUE(moderate(arena.server, {"unban", name}));
    EXPECT_EQ(address_ban_ends(), arena.date() + 48h);
}

TEST_F(Community, WordsThatCouldMeanAnotherPlayerOrAnotherLengthAreRefused) {
    arena.join("Pest 47");
    for (const Words& command : std::vector<Words>{{"ban", "Pest", "47", "1d"},
                                                   {"mute", "Pest", "47"},
                                                   {"ban", "Pest", "7", "Days"},
                                                   {"ban_both", "Pest", "8", "2h"},
                                                   {"mute", "Pest", "Two"}})
        EXPECT_THAT(error_of(moderate(arena.server, command)), HasSubstr("quotation marks")) << command[2];
    EXPECT_EQ(moderate(arena.server, {"unmute", "Pest", "47"}), "unmuted Pest 47 (player 4)");
    EXPECT_TRUE(moderate(arena.server, {"ban", "Pest", "5", "3", "team", "kills"}));
}

TEST_F(Community, AConfigNamesAPlayerOnlyByKey) {
    const auto from_config = [&](const std::string& player) {
        return arena.server.moderation_commands().run(
            {.words = {"role", player, "admin"}, .from_config = true});
    };
    for (const std::string& player : {std::string{"Pest"}, std::string{"3"}})
        EXPECT_THAT(error_of(from_config(player)), HasSubstr("by key"));
    EXPECT_TRUE(from_config(hex_key(4).substr(0, 8)));
}

TEST_F(Community, SomebodyWhoIsForgottenInTheMiddleOfARoundIsNotInItsResult) {
    std::vector<server::MatchRecord> results;
    arena.on_event = gather(results);
    ASSERT_TRUE(moderate(arena.server, {"kick", "Pest"}) && moderate(arena.server, {"forget", hex_key(4)}));
    arena.server.match().edit_state().world.round.over = true;
    arena.run_for(1s);
    EXPECT_EQ(results.at(0).players.back().name, "A player");
    EXPECT_FALSE(results.at(0).players.back().key);
}

TEST_F(Community, AKeyPrefixNamesSomebodyWhoIsHere) {
    const std::string prefix = hex_key(4).substr(0, 8);
    EXPECT_EQ(as_moderator({"move", prefix, "spectate"}), "moved Pest (player 3) to spectate");
    EXPECT_EQ(as_moderator({"kick", prefix, "be", "kind"}), "kicked Pest (player 3)");
    arena.run_for(1s);
    EXPECT_EQ(pest.ending(), "You were kicked: be kind");
}

TEST_F(Community, AnActionSaysWhoDidItAndForgettingDoesNotSayToWhom) {
    const server::Issuer issuer{.name = "Mo", .key = key_pair(2).public_key, .role = Role::moderator};
    const server::Action muted = arena.server.moderation_commands()
                                     .run({.issuer = issuer, .words = {"mute", "Pest", "30m", "spam"}})
                                     .value()
                                     .action;
    EXPECT_EQ(muted.issuer.key, issuer.key);
    EXPECT_EQ(std::tie(muted.command, muted.name, muted.detail), std::tuple("mute", "Pest", "spam"));
    EXPECT_EQ(muted.ends, arena.date() + 30min);

    EXPECT_THAT(error_of(moderate(arena.server, {"forget", "Pest"})), HasSubstr("kick them first"));
    ASSERT_TRUE(with_stored({"forget", "Gone"}, {{.key = key_pair(8).public_key, .name = "Gone"}}));
    EXPECT_THAT(arena.log.events.back(),
                testing::AllOf(HasSubstr("forget"), testing::Not(HasSubstr("Gone"))));
}

TEST_F(Community, AClientLearnsItsRoleAndLosesItsRightsAtOnce) {
    std::vector<server::RemoteCommand> commands;
    arena.on_event = gather(commands);
    arena.run_for(1s);
    EXPECT_TRUE(mo.client.lobby().moderates());
    EXPECT_FALSE(pest.client.lobby().moderates());
    mo.client.rcon("", "veto");
    arena.run_for(1s);
    ASSERT_TRUE(moderate(arena.server, {"role", "Mo", "member"}));
    mo.client.rcon("", "veto");
    arena.run_for(1s);
    EXPECT_FALSE(mo.client.lobby().moderates());
    EXPECT_EQ(commands.size(), 1);
}

TEST_F(Community, AModeratorsGuessesAtThePasswordAreSlowedAndTheRightOneMakesAnAdmin) {
    std::vector<server::RemoteCommand> commands;
    arena.on_event = gather(commands);
    arena.set("rcon_password", "sesame");
    for (const char* password : {"wrong", "sesame"}) mo.client.rcon(password, "veto");
    arena.run_for(3s);
    mo.client.rcon("sesame", "status");
    arena.run_for(1s);
    std::vector<Role> roles(commands.size());
    std::ranges::transform(commands, roles.begin(), [](const auto& command) { return command.issuer.role; });
    EXPECT_THAT(roles, ElementsAre(Role::moderator, Role::moderator, Role::admin));
}

TEST(Members, AloneJoinAServerForMembersAndOthersAreToldTheirKey) {
    Arena arena{{.variables = {{"sv_members_only", "1"}}}};
    for (const std::uint16_t version : {protocol::oldest_version, protocol::version})
        EXPECT_THAT(arena.join("Ann", {.key = 1, .protocol = version}).ending(),
                    testing::EndsWith("by your key: " + hex_key(1)));
    for (const char* role : {"member", "moderator", "admin"}) {
        ASSERT_TRUE(moderate(arena.server, {"role", hex_key(1), role}));
        EXPECT_TRUE(arena.join("Ann", {.key = 1, .protocol = 2}).playing()) << role;
    }
}

TEST(Members, AloneTakeTheReservedSlotsAndNeverMoreThanTheServerHas) {
    Arena arena{{.variables = {{"sv_max_players", "3"}, {"sv_reserved_slots", "1"}}}};
    for (const std::uint8_t key : std::array<std::uint8_t, 2>{1, 2})
        ASSERT_TRUE(moderate(arena.server, {"role", hex_key(key), "member"}));
    EXPECT_TRUE(arena.join("Ann").playing());
    EXPECT_TRUE(arena.join("Bob").playing());
    EXPECT_THAT(arena.join("Cyd").ending(), HasSubstr("reserved for members"));
    EXPECT_TRUE(arena.join("Member", {.key = 1}).playing());
    EXPECT_EQ(arena.join("Member", {.key = 2}).ending(), "The server is full: it takes 3 players.");
}

TEST(Lengths, AreMinutesOrHaveAUnit) {
    for (const auto& [text, length] : std::map<std::string, std::chrono::seconds>{{"0", 0s},
                                                                                  {"45", 45min},
                                                                                  {"90s", 90s},
                                                                                  {"30m", 30min},
                                                                                  {"12H", 12h},
                                                                                  {"7d", 7 * 24h},
                                                                                  {"2w", 14 * 24h}})
        EXPECT_EQ(server::parse_length(text), length) << text;
    for (const char* text : {"", "d", "-1", "-1d", "1.5h", "1h30m", "7y", "10000001", "9999999999999999w"})
        EXPECT_THAT(error_of(server::parse_length(text)), HasSubstr("30m")) << text;
}

}  // namespace
}  // namespace shrapnel::test
