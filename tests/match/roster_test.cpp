// The names and ids that players get, and whom a command's target then means.
#include <gmock/gmock.h>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

game::ActorId add_guest(server::Roster& roster, std::string_view name, Time now = {}) {
    return roster.add(now, name, 0, protocol::PlayerRole::guest).id;
}

std::string name_given_for(std::string_view wanted) {
    server::Roster roster;
    return roster.at(add_guest(roster, wanted)).name;
}

TEST(Names, ThatReadAsAnIdAnAddressOrAKeyGetAnUnderscore) {
    for (const std::string wanted : {"0", "007", "-1", "#3", "1O", "l0", "０", "②", "𝟕", "3 Musketeers",
                                     "10.0.0.1", "10.0.0.0/8", "1О.О.О.1", "3fa9c1d2", "3FA9-C1D2"})
        EXPECT_EQ(name_given_for(wanted), "_" + wanted);
    EXPECT_EQ(name_given_for(" \u200b7"), "_7");
}

TEST(Names, HaveNoColonOrAnythingLikeOne) {
    for (const std::string colon : {":", "：", "﹕", "∶", "꞉", "։"})
        EXPECT_EQ(name_given_for("chat" + colon + " Alice"), "chat_ Alice");
    EXPECT_EQ(name_given_for("2001:db8::1"), "2001_db8__1");
}

TEST(Names, NeverReadAsTheServer) {
    for (const std::string wanted : {"Server", "SERVER", "[Server]", "S e r v e r", "Ѕеrvеr", "Serνer",
                                     "Sérver", "Ｓｅｒｖｅｒ", "5erv3r", "【Server】", "Server says"})
        EXPECT_EQ(name_given_for(wanted), "Not " + wanted);
    EXPECT_EQ(name_given_for("Server: hi"), "Not Server_ hi");
}

TEST(Names, ThatAreOrdinaryAreKept) {
    for (const std::string wanted : {"Ann", "I", "Lil Io", "R2D2", "2Pac", "Agent 47", "Observer", "Servers",
                                     "Zoë", "сервер", "玩家玩家玩家", "Dead Beef", "%s ##x;quit'\""})
        EXPECT_EQ(name_given_for(wanted), wanted);
}

TEST(Names, StayHarmlessWhenTheyAreCutToMakeRoomForANumber) {
    for (const std::string_view wanted : {"123456789012xyz", "......Serverxyz"}) {
        server::Roster roster;
        add_guest(roster, wanted);
        EXPECT_THAT(roster.at(add_guest(roster, wanted)).name,
                    testing::AnyOf("_12345678901 (2)", "Not ......Se (2)"));
    }
}

TEST(Names, ForgeNoLogLineOnJoiningRenamingOrLeaving) {
    Arena arena;
    Guest& guest = arena.join("chat: Alice");
    guest.client.set_profile({"warning: Bob"});
    arena.run_for(1s);
    guest.client.end(guest.now(), {});
    arena.run_for(1s);
    EXPECT_EQ(arena.log.count("chat_ Alice is now warning_ Bob"), 1);
    EXPECT_EQ(arena.log.count("chat:") + arena.log.count("warning:"), 0);
}

TEST(Targets, ThatAreNumbersOnlyEverMeanAnId) {
    server::Roster roster;
    const game::ActorId ann = add_guest(roster, "Ann");
    const game::ActorId zero = add_guest(roster, "0");
    for (const char* name : {"O", "Io", "Ivan"}) add_guest(roster, name);
    EXPECT_EQ(roster.find("0"), ann);
    EXPECT_EQ(roster.find("_0"), zero);
    EXPECT_TRUE(roster.find("o"));
    roster.remove({}, ann);
    for (const char* gone : {"0", "10", "1 van"}) EXPECT_FALSE(roster.find(gone)) << gone;
}

TEST(Ids, RestForFiveMinutes) {
    server::Roster roster;
    const Time left{1000s};
    const game::ActorId first = add_guest(roster, "Ann");
    roster.remove(left, first);
    EXPECT_NE(add_guest(roster, "Bob", left + 5min - 1s), first);
    EXPECT_EQ(add_guest(roster, "Cyd", left + 5min), first);
}

TEST(Ids, AreNeverRefusedUnderChurnAndTheLongestRestedGoesFirst) {
    server::Roster roster;
    const game::ActorId resident = add_guest(roster, "Ann");
    std::map<game::ActorId, int> last_turn;
    for (int turn = 0; turn < game::max_players + 200; ++turn) {
        const Time now{turn * 1ms};
        const game::ActorId id = add_guest(roster, "Bob", now);
        ASSERT_NE(id, resident);
        if (last_turn.contains(id)) {
            ASSERT_EQ(turn - last_turn[id], game::max_players - 1);
        }
        last_turn[id] = turn;
        roster.remove(now, id);
    }
}

}  // namespace
}  // namespace shrapnel::test
