#include "client/joining/server_list.hpp"

#include <gmock/gmock.h>

#include "engine/text.hpp"
#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

// Two servers on one machine, which is on two networks. The first has the usual port.
class Lobby : public testing::Test {
protected:
    static constexpr std::array networks{net::Address{net::Family::v4, {10, 0, 1, 255}},
                                         net::Address{net::Family::v4, {10, 0, 2, 255}}};

    // A question takes 10 ms, waits 30 on the server, and its answer takes 10.
    void run_for(Duration length) {
        for (const Time end = now + length; now < end; now += 50ms) {
            net::Outbox probes;
            browser.update(now, probes);
            sent += probes.size();
            for (std::uint16_t index = 0; index < running; ++index) exchange(probes, index);
        }
    }

    void exchange(const net::Outbox& probes, std::uint16_t index) {
        server::Server& server = arenas[index].server;
        const auto port = static_cast<std::uint16_t>(net::default_port + index);
        for (const net::Datagram& probe : probes) {
            if (probe.peer.port != port && probe.peer.port != protocol::first_discovery_port + index)
                continue;
            server.receive(now + 10ms, {address(7), probe.packet});
            server.update(now + 40ms);
            for (const net::Datagram& answer : std::exchange(server.outbox(), {})) {
                EXPECT_LT(answer.packet.size(), probe.packet.size());
                browser.receive(now + 50ms,
                                {{net::Family::v4, {10, 0, probe.peer.ip[2], 5}, port}, answer.packet});
            }
        }
    }

    std::vector<std::string> listed() const {
        std::vector<std::string> lines;
        for (const client::Listing& server : browser.listings())
            lines.push_back(fmt::format("{} {}{}{}", server.endpoint.text(), server.name,
                                        server.favourite ? " *" : "", server.status ? "" : " silent"));
        return lines;
    }

    std::string longest = "%s ##x \x1b[2J" + utf8(std::u32string(60, U'界'));
    std::array<Arena, 2> arenas{
        Arena{{.seed = 1, .variables = {{"sv_name", "One"}}}},
        Arena{{.seed = 2,
               .map = "pit",
               .variables = {{"sv_name", "Two"}, {"sv_password", "x"}, {"sv_mode", "tdm"}}}}};
    std::uint16_t running = 2;
    MemoryLog log;
    client::ServerList browser{net::Entropy{{}}, log};
    Time now{1000s};
    std::size_t sent = 0;
};

TEST_F(Lobby, ListsEachServerOnceWithWhatItPlaysUntilItFallsSilent) {
    browser.set_networks({networks.begin(), networks.end()});
    run_for(10s);
    EXPECT_THAT(listed(), testing::ElementsAre("10.0.1.5:27777 One", "10.0.1.5:27778 Two"));
    const client::Listing two = browser.listings().at(1);
    const client::ServerView status = two.status.value();
    EXPECT_EQ(std::tuple(status.map, status.mode, status.players, status.max_players, status.locked,
                         status.release),
              std::tuple("pit", "tdm", 0, 32, true, "1.2.3"));
    EXPECT_EQ(two.ping, 20ms);
    running = 1;
    browser.set_networks({networks[1]});
    run_for(6s);
    EXPECT_THAT(listed(), testing::ElementsAre("10.0.2.5:27777 One"));
}

TEST_F(Lobby, SavedServersAreAskedDirectlyAndMergeWithThoseOnTheLan) {
    const net::Endpoint named{"two.example", 27778};
    browser.watch({{{"gone.example"}, "Old"}, {named, "Was", true}});
    run_for(1s);
    EXPECT_EQ(sent, 0);
    browser.locate(named, {{net::Family::v4, {10, 0, 2, 5}, 27778}});
    run_for(1s);
    EXPECT_THAT(listed(), testing::ElementsAre("two.example:27778 Two *", "gone.example:27777 Old silent"));
    browser.set_networks({networks[0]});
    run_for(1s);
    EXPECT_THAT(listed(), testing::ElementsAre("10.0.1.5:27777 One", "two.example:27778 Two *",
                                               "gone.example:27777 Old silent"));
}

TEST_F(Lobby, AServerMayStayUnlistedAndAnUnaskedAnswerIsIgnored) {
    arenas[0].set("sv_queries", "0");
    arenas[1].set("sv_name", longest);
    browser.set_networks({networks[0]});
    run_for(2s);
    browser.receive(now, {address(3), net::pack(protocol::Status{.token = 1, .name = "Forged"})});
    EXPECT_THAT(listed(), testing::ElementsAre(testing::StartsWith("10.0.1.5:27778 %s ##x ")));
    EXPECT_EQ(listed().at(0).find('\x1b'), std::string::npos);
}

TEST_F(Lobby, OneWhoFloodsAServerWithProbesDoesNotHideIt) {
    for (int count = 0; count < 5000; ++count)
        arenas[0].server.receive(now + 10ms, {address(66), net::pack(protocol::Probe{})});
    browser.set_networks({networks[0]});
    run_for(50ms);
    EXPECT_EQ(listed().size(), 2);
}

TEST(Probe, IsLargerThanAnyAnswer) {
    const std::string word(31, 'x');
    const std::string title(127, 'x');
    EXPECT_LE(net::pack(protocol::Status{.release = word, .name = title, .map = title, .mode = word}).size(),
              net::pack(protocol::Probe{}).size());
}

}  // namespace
}  // namespace shrapnel::test
