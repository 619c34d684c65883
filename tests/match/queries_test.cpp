// Source status queries.
#include <gmock/gmock.h>

#include "protocol/admin/little_endian.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Queries : public testing::Test {
protected:
    net::Outbox ask(char kind, std::uint32_t challenge, std::uint8_t from = 50) {
        Bytes bytes{0xff, 0xff, 0xff, 0xff, static_cast<std::uint8_t>(kind)};
        if (kind == 'T') protocol::put_text(bytes, "Source Engine Query");
        protocol::put_number(bytes, challenge);
        arena.server.receive(arena.now(), {address(from), net::Packet{bytes}});
        return std::exchange(arena.server.outbox(), {});
    }
    std::uint32_t challenge() {
        return protocol::number_at(ask('U', UINT32_MAX).at(0).packet.view().subspan(5));
    }
    static std::string text_of(const net::Datagram& datagram) {
        return {datagram.packet.view().begin(), datagram.packet.view().end()};
    }

    std::vector<protocol::a2s::Player> listed_players() {
        const net::Packet packet = ask('U', challenge()).at(0).packet;
        std::vector<protocol::a2s::Player> players;
        for (ByteView rest = packet.view().subspan(6); !rest.empty(); rest = rest.subspan(8)) {
            const std::string name{rest.begin() + 1, std::ranges::find(rest.subspan(1), 0)};
            rest = rest.subspan(name.size() + 2);
            players.push_back(
                {.name = name, .seconds = std::bit_cast<float>(protocol::number_at(rest.subspan(4)))});
        }
        return players;
    }

    Arena arena{{.map = "wastes",
                 .variables = {{"sv_name", "Friday"},
                               {"sv_password", "sesame"},
                               {"rcon_password", "sesame"},
                               {"sv_max_players", "1000"}}}};
};

TEST_F(Queries, GiveOnlyAChallengeToAnAddressThatHasNotReturnedItsOwn) {
    const std::uint32_t good = challenge();
    for (const char kind : {'T', 'U', 'V'}) {
        EXPECT_EQ(ask(kind, good + 1).at(0).packet.size(), 9);
        EXPECT_EQ(ask(kind, good, 51).at(0).packet.size(), 9);
        EXPECT_THAT(text_of(ask(kind, good).at(0)), testing::Not(HasSubstr("sesame")));
    }
    EXPECT_THAT(text_of(ask('T', good).at(0)), HasSubstr("Friday"));
    EXPECT_TRUE(arena.server.asleep());
    arena.run_for(61s);
    EXPECT_EQ(ask('T', good).at(0).packet.size(), 9);
}

TEST_F(Queries, AreLimitedInRate) {
    const std::uint32_t good = challenge();
    std::size_t answers = 0;
    for (int query = 0; query < 1000; ++query) answers += ask('V', good).size();
    EXPECT_EQ(answers, 20);
    EXPECT_EQ(arena.server.counters().queries_refused, 980);
}

TEST_F(Queries, GiveBotsTheTimeThatToolsKnowThemBy) {
    arena.set("sv_bots", "2");
    arena.join("Ann", {.password = "sesame"});
    const auto players = listed_players();
    EXPECT_EQ(players.size(), 3);
    for (const auto& player : players) EXPECT_EQ(player.seconds == -1, player.name != "Ann") << player.name;
}

TEST_F(Queries, LeaveOutNoBotWhileAPersonIsListedAndSayHowManyAreLeftOut) {
    const Guest& ann = arena.join("Ann", {.password = "sesame"});
    arena.edit<game::Score>(ann).frags = 10;
    arena.set("sv_bots", "100");
    arena.run_for(100ms);
    const auto players = listed_players();
    EXPECT_THAT(players, testing::Each(testing::Field(&protocol::a2s::Player::seconds, -1)));
    EXPECT_THAT(text_of(ask('V', challenge()).at(0)),
                HasSubstr(fmt::format("players_not_listed{0}{1}{0}", '\0', 101 - players.size())));
}

TEST(Query, AThousandPlayersStayWithinTheProtocolsCountsAndSizes) {
    namespace a2s = protocol::a2s;
    const Bytes info = a2s::answer(a2s::Info{.players = 1000, .max_players = 4096, .bots = 3});
    EXPECT_THAT(ByteView{info}.last(8).first(3), ElementsAre(255, 255, 3));
    const std::vector<a2s::Player> players(1000, {std::string(protocol::max_name_bytes, 'x')});
    const Bytes whole = a2s::answer(std::span{players});
    EXPECT_EQ(whole[5], 16);
    EXPECT_EQ(whole.size(), 6 + 16 * (10 + protocol::max_name_bytes));
}

}  // namespace
}  // namespace shrapnel::test
