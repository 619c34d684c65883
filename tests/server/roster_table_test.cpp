#include "server/social/roster_table.hpp"

#include <gmock/gmock.h>

#include "engine/overloaded.hpp"

namespace shrapnel::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// A hundred players, each with one frag fewer than the one before.
class CrowdedRoster : public testing::Test {
protected:
    CrowdedRoster() {
        for (int number = 0; number < 100; ++number) {
            rename(number, "P");
            table.set_score(id(number), {.frags = 100 - number});
        }
        table.rank();
    }

    static game::ActorId id(int number) { return static_cast<game::ActorId>(number); }

    void rename(int number, const std::string& name) {
        table.set_info({.id = id(number), .name = name, .team = game::Team::none});
        cursor.named &= ~table.take_outdated();
    }

    std::vector<std::string> take_sent() { return std::exchange(sent, {}); }

    RosterTable table;
    RosterTable::Cursor cursor;
    std::vector<std::string> sent;
    RosterTable::Send send = [this](ByteView bytes) {
        const Overloaded describe{[](const protocol::PlayerInfo& info) {
                                      return fmt::format("{} is {}", index_of(info.id), info.name);
                                  },
                                  [](const protocol::PlayerScore& news) {
                                      return fmt::format("{} has {}", index_of(news.id), news.score.frags);
                                  },
                                  [](const auto&) { return std::string{"other"}; }};
        sent.push_back(std::visit(describe, net::decode<protocol::ServerMessage>(bytes).value().content));
    };
};

TEST_F(CrowdedRoster, ANameIsSentOnceAndAgainOnlyWhenItHasChangedOrItsIdIsReused) {
    table.send_name(id(50), cursor, send);
    table.send_name(id(50), cursor, send);
    rename(50, "Ann");
    table.send_name(id(50), cursor, send);
    table.remove(id(50));
    EXPECT_TRUE(cursor.forget(id(50)));
    EXPECT_FALSE(cursor.forget(id(51)));
    table.send_name(id(50), cursor, send);
    rename(50, "Bob");
    table.send_name(id(50), cursor, send);
    EXPECT_THAT(sent, ElementsAre("50 is P", "50 is Ann", "50 is Bob"));
}

TEST_F(CrowdedRoster, WhoeverRisesToTheLeadersIsSentWithAScoreThatHasNotChanged) {
    table.send_leaders(cursor, send);
    EXPECT_EQ(take_sent().size(), 2 * RosterTable::leaders_per_team);
    table.send_leaders(cursor, send);
    EXPECT_THAT(take_sent(), IsEmpty());
    table.remove(id(3));
    table.rank();
    table.send_leaders(cursor, send);
    EXPECT_THAT(take_sent(), ElementsAre("12 is P", "12 has 88"));
}

TEST_F(CrowdedRoster, OnlyWhatHasChangedIsSentAgain) {
    table.send_everyone(cursor, send);
    EXPECT_EQ(take_sent().size(), 200);
    table.set_score(id(70), {.frags = 31});
    table.set_score(id(80), {.frags = 21});
    table.send_own(id(70), cursor, send);
    table.send_own(id(70), cursor, send);
    table.send_leaders(cursor, send);
    EXPECT_THAT(take_sent(), ElementsAre("70 has 31"));
}

}  // namespace
}  // namespace shrapnel::server
