// The database's schema, RCON's packets and timeouts, and the health check.
#include <gmock/gmock.h>

#include <filesystem>
#include <latch>

#include "app/server/database/server_database.hpp"
#include "app/server/server_thread.hpp"
#include "app/server/services/metrics_endpoint.hpp"
#include "app/server/services/rcon_server.hpp"
#include "net/link/memory_link.hpp"
#include "platform/clock.hpp"
#include "support/arena.hpp"

namespace shrapnel::app {
namespace {

using protocol::RconPacket;
using test::error_of;
using testing::HasSubstr;

TEST(ServerDatabase, MigratesKeepingItsDataAndAFailedStepChangesNothing) {
    const std::string folder = fmt::format("{}database-{}", testing::TempDir(), ::getpid());
    const std::string path = folder + "/a.db";
    test::MemoryLog log;
    server::Ban ban = parse_ban_target("2001:db8::1/32").value();
    ban.reason = "'); DROP TABLE bans; --";
    ASSERT_TRUE(ServerDatabase::open(path, log).value().add(ban, {}));

    std::vector steps(migrations().begin(), migrations().end());
    steps.emplace_back("ALTER TABLE bans ADD COLUMN admin TEXT; nonsense");
    EXPECT_THAT(error_of(ServerDatabase::open(path, log, steps)), HasSubstr("cannot bring the database"));
    EXPECT_TRUE(ServerDatabase::open(path, log));

    steps.back() = "ALTER TABLE bans ADD COLUMN admin TEXT";
    const server::Ban kept = ServerDatabase::open(path, log, steps).value().bans({}).value().at(0);
    EXPECT_EQ(kept.target_text(), "2001:db8::/32");
    EXPECT_EQ(kept.reason, ban.reason);
    EXPECT_THAT(error_of(ServerDatabase::open(path, log)), HasSubstr("a.db is from a newer version"));
    std::filesystem::remove_all(folder);
}

TEST(BanTarget, FaultsAreNamed) {
    EXPECT_THAT(error_of(parse_ban_target("10.0.0.0/33")), HasSubstr("from 1 to 32"));
    EXPECT_THAT(error_of(parse_ban_target("10.0.0.0/0")), HasSubstr("from 1 to 32"));
    EXPECT_THAT(error_of(parse_ban_target("12")), HasSubstr("no key, address or range"));
    EXPECT_EQ(parse_ban_target("::ffff:10.1.2.3").value().target_text(), "10.1.2.3");
}

class Rcon : public testing::Test {
protected:
    using Connection = platform::TcpStream;

    std::vector<RconPacket> send(Connection& connection, const Bytes& bytes) {
        append(connection.in, bytes);
        rcon.update(now, std::array{&connection});
        std::vector<RconPacket> answers;
        while (const auto packet = protocol::take_rcon_packet(connection.out).value())
            answers.push_back(*packet);
        return answers;
    }

    Time now{1000s};
    test::MemoryLog log;
    std::string password = "sesame";
    std::promise<std::string> answer;
    RconServer rcon{[this] { return password; },
                    [this](const std::string&, const std::string&) { return answer.get_future(); }, log};
    Connection first{1, test::address(1), now};
    Connection second{2, test::address(1), now};
};

TEST_F(Rcon, RunsNothingBeforeThePasswordAndMakesTheNextGuessWait) {
    EXPECT_EQ(send(first, encode(RconPacket{5, RconPacket::command, "quit"})).at(0).id,
              RconPacket::refused_id);
    Connection third{3, test::address(1), now};
    EXPECT_EQ(send(third, encode(RconPacket{5, RconPacket::password, "x"})).at(0).id, RconPacket::refused_id);
    EXPECT_TRUE(first.close_by && third.close_by);
    EXPECT_TRUE(send(second, encode(RconPacket{6, RconPacket::password, password})).empty());
    now += 1s;
    EXPECT_EQ(send(second, {}), (std::vector{RconPacket{6, RconPacket::command}}));
}

TEST_F(Rcon, AnswersInOrderSplitsBetweenCharactersAndForgetsAnOldPassword) {
    send(first, encode(RconPacket{1, RconPacket::password, password}));
    send(first, encode(RconPacket{2, RconPacket::command, "status"}));
    EXPECT_TRUE(send(first, encode(RconPacket{3, RconPacket::response})).empty());
    answer.set_value(std::string(4095, 'x') + "ë");
    EXPECT_EQ(send(first, {}),
              (std::vector<RconPacket>{{2, 0, std::string(4095, 'x')}, {2, 0, "ë"}, {3, 0, ""}}));
    password = "other";
    EXPECT_EQ(send(first, encode(RconPacket{4, RconPacket::command, "quit"})).at(0).id,
              RconPacket::refused_id);
}

TEST_F(Rcon, ClosesOnAPacketTooLargeAndOnSilence) {
    send(first, {0xff, 0xff, 0xff, 0x7f});
    EXPECT_TRUE(first.close_by);
    send(second, {20});
    EXPECT_FALSE(second.close_by);
    now += 11s;
    send(second, {});
    EXPECT_TRUE(second.close_by);
}

TEST(Health, FailsWhileTheFrameLoopHangsAndNotWhileItSleeps) {
    test::MemoryLog log;
    ServerFigures figures;
    net::Transports transports;
    transports.add(net::make_memory_link().server_end);
    const server::Setup setup{{}, test::key_pair(0), net::Entropy{{}}, test::match_config("pit")};
    ServerThread thread{std::make_unique<server::Server>(platform::now(), setup, server::Settings{}, log),
                        std::move(transports),
                        "",
                        figures,
                        log,
                        nullptr};
    Time asked_at;
    const MetricsEndpoint endpoint{nullptr, [&] { return thread.healthy(asked_at); }};
    const auto get_health_at = [&](Time time) {
        asked_at = time;
        return endpoint(platform::HttpRequest{.method = "GET", .target = "/healthz"}).status;
    };
    EXPECT_EQ(get_health_at(platform::now()), 200);

    std::latch hanging{1};
    std::latch freed{1};
    thread.post([&](const server::Server& server) {
        EXPECT_TRUE(server.asleep());
        hanging.count_down();
        freed.wait();
    });
    hanging.wait();
    const Time later = platform::now() + ServerThread::hung_after + frame_duration;
    EXPECT_EQ(get_health_at(later), 503);
    freed.count_down();
    thread.call([](server::Server&) {});
}

}  // namespace
}  // namespace shrapnel::app
