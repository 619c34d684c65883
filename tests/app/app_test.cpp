#include <gmock/gmock.h>

#include "app/client/client_driver.hpp"
#include "app/options.hpp"
#include "app/server/sockets.hpp"
#include "net/invite.hpp"
#include "net/link/memory_link.hpp"
#include "platform/tcp/tcp_server.hpp"
#include "support/arena.hpp"

namespace shrapnel::app {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Options, PlusCommandsRunToTheNextPlusOrFlagAndFollowTheFlags) {
    const Options options = parse_options({"+say", "a;b", "-1", "c d", "--dedicated", "--name", "+plus",
                                           "+quit", "--password=x", "--config", "a", "--config", "b"})
                                .value();
    EXPECT_THAT(options.commands,
                ElementsAre(Words{"set", "sv_name", "+plus"}, Words{"set", "sv_password", "x"},
                            Words{"say", "a;b", "-1", "c d"}, Words{"quit"}));
    EXPECT_THAT(options.configs, ElementsAre("a", "b"));
}

TEST(Options, NameAndPasswordMeanWhatTheWayToRunNeeds) {
    EXPECT_THAT(parse_options({"--host", "--name", "A", "--password", "x"}).value().commands,
                ElementsAre(Words{"set", "name", "A"}, Words{"set", "sv_password", "x"}));
    EXPECT_THAT(parse_options({"--password", "x", "+host"}).value().commands,
                testing::Contains(Words{"set", "sv_password", "x"}));
    EXPECT_THAT(parse_options({"--connect", " ::1\n", "--password", "x"}).value().commands,
                ElementsAre(Words{"set", "cl_password", "x"}));
}

// The system puts the link between quotation marks, which a link that has its own can break out of.
TEST(Options, ALinkThatTheSystemOpensCannotAddFlagsOrCommands) {
    EXPECT_EQ(parse_options({"--open-link", "shrapnel://10.0.0.2:27777/"}).value().connect,
              "shrapnel://10.0.0.2:27777/");
    const Options options =
        parse_options({"--open-link", "shrapnel://10.0.0.2/", "--report", "notes.txt", "+quit"})
            .value_or(Options{});
    EXPECT_EQ(options.report, "");
    EXPECT_THAT(options.commands, ElementsAre());
}

TEST(Options, TheLongestInviteArrivesWholeAndOneWithHalfAKeyIsRefused) {
    const std::vector endpoints(net::Invite::max_endpoints, net::Endpoint{std::string(253, 'x'), 65535});
    const std::string link = net::Invite{endpoints, net::Fingerprint{}}.text();
    for (const Words& arguments : {Words{link}, Words{"--connect", link}, Words{"--open-link", link}})
        EXPECT_EQ(parse_options(arguments).value().connect, link);
    EXPECT_THAT(error_of(parse_options({"shrapnel://host:1?key=001122"})), HasSubstr("key is cut short"));
}

TEST(Options, AfterAnUpgradeKeepThePortAndRestoreNothing) {
    const Words before{"--dedicated", "+say", "hi", "--restore", "a.db", "--port", "0", "--restore=b.db"};
    const Options options = parse_options(arguments_after_upgrade(before, 4000)).value();
    EXPECT_FALSE(options.restore);
    EXPECT_THAT(options.commands, ElementsAre(Words{"set", "sv_port", "0"}, Words{"say", "hi"},
                                              Words{"set", "sv_port", "4000"}));
}

TEST(Options, BadUsageIsNamed) {
    EXPECT_THAT(error_of(parse_options({"--swarm", "3"})), HasSubstr("--connect"));
    EXPECT_THAT(error_of(parse_options({"--host", "--dedicated"})), HasSubstr("excludes"));
    EXPECT_THAT(error_of(parse_options({"--connect", ""})), HasSubstr("empty"));
    EXPECT_THAT(error_of(parse_options({"--duration", "-1"})), HasSubstr("--duration"));
    EXPECT_THAT(error_of(parse_options({"--duration", "soon"})), HasSubstr("--duration"));
    EXPECT_THAT(error_of(parse_options({"--frobnicate"})), HasSubstr("--frobnicate"));
}

TEST(Options, AStrayArgumentThatMayBeAPasswordIsNotRepeated) {
    for (const Words& arguments : {Words{"--password", "two", "hidden"}, Words{"--pasword", "hidden"},
                                   Words{"--pasword=hidden"}, Words{"+set", "sv_password", "--hidden"}}) {
        const std::string error = error_of(parse_options(arguments));
        EXPECT_THAT(error, HasSubstr("may be a password"));
        EXPECT_THAT(error, testing::Not(HasSubstr("hidden")));
    }
    EXPECT_THAT(error_of(parse_options({"--password", "x", "--frobnicate"})), HasSubstr("--frobnicate"));
}

class ServerSockets : public testing::Test {
protected:
    ServerSockets() { settings.port.set("0"); }
    std::string first_library() {
        return std::string{open_server_sockets(settings, net, log).value().members().at(0)->name()};
    }

    server::Settings settings;
    NetSettings net;
    test::MemoryLog log;
};

TEST_F(ServerSockets, SdlNetIsTheDefaultAndAsioDoesWhatItCannot) {
    EXPECT_EQ(first_library(), "sdl");
    settings.max_players.set("65");
    EXPECT_EQ(first_library(), "asio");
    settings.max_players.set("64");
    settings.bind.set("127.0.0.1");
    EXPECT_EQ(first_library(), "asio");
    settings.bind.set("example.org");
    EXPECT_THAT(error_of(open_server_sockets(settings, net, log)), HasSubstr("not an IP address"));
}

TEST_F(ServerSockets, WithoutIpv6TheServerStartsOnIpv4) {
    const auto sockets = open_server_sockets(
        settings, net, log, [](const net::Address& local, bool with_sdl) -> platform::Socket {
            if (local.family == net::Family::v6)
                return tl::unexpected{std::make_error_code(std::errc::address_family_not_supported)};
            return open_socket(local, with_sdl);
        });
    ASSERT_EQ(sockets.value().members().size(), 1);
    EXPECT_TRUE(sockets->route_to({net::Family::v4}));
    EXPECT_EQ(log.count("no IPv6"), 1);
}

TEST_F(ServerSockets, PortZeroPassesOverANumberThatIsTakenForTcpOrIpv6) {
    std::vector<std::uint16_t> picked;
    std::unique_ptr<platform::TcpServer> tcp_holder;
    const auto open = [&](const net::Address& local, bool with_sdl) -> platform::Socket {
        if (local.family == net::Family::v6 && picked.size() == 2)
            return tl::unexpected{std::make_error_code(std::errc::address_in_use)};
        platform::Socket socket = open_socket(local, with_sdl);
        if (local.port != 0) return socket;
        picked.push_back(socket.value()->local_address().port);
        if (picked.size() == 1) {
            // If this fails, another program has the port, which serves as well.
            tcp_holder =
                platform::serve_http({net::Family::v4, {127, 0, 0, 1}, picked.back()}, {}).value_or(nullptr);
        }
        return socket;
    };
    const auto sockets = open_server_sockets(settings, net, log, open);
    EXPECT_GE(picked.size(), 3);
    EXPECT_EQ(sockets.value().members().front()->local_address().port, picked.back());
    EXPECT_NE(picked.back(), picked.front());
}

class SlowLookup : public testing::Test {
protected:
    struct Never final : net::Lookup {
        explicit Never(bool& flag) : cancelled{flag} {}
        ~Never() override { cancelled = true; }
        std::optional<Result<std::vector<net::Address>>> poll() override { return std::nullopt; }
        bool& cancelled;
    };

    ClientDriver::Lookups never() {
        ClientDriver::Lookups lookups;
        lookups.push_back(std::make_unique<Never>(cancelled));
        return lookups;
    }

    bool cancelled = false;
    std::unique_ptr<ClientDriver> driver = std::make_unique<ClientDriver>(
        Time{}, client::Setup{{}, {}, net::Entropy{{}}, {"slow.example"}}, never(), nullptr);
};

TEST_F(SlowLookup, UpdatesGoOnAndCancelDoesNotWait) {
    for (Time now; now < Time{9s}; now += 16ms) driver->update(now);
    EXPECT_TRUE(driver->looking_up());
    EXPECT_FALSE(driver->client().disconnect_reason());
    ClientFigures figures;
    driver->finish(Time{9s}, figures);
    driver.reset();
    EXPECT_TRUE(cancelled);
    EXPECT_EQ(figures.dropped, 0);
}

TEST_F(SlowLookup, IsGivenUpAfterTenSecondsByName) {
    driver->update(Time{10'001ms});
    EXPECT_THAT(driver->client().disconnect_reason().value().message,
                HasSubstr("Looking up \"slow.example\" takes too long"));
}

TEST(FakeLag, AddsToTheRoundTripAndLosesDatagrams) {
    test::Arena arena{{.phase = protocol::Phase::room}};
    net::MemoryLink link = net::make_memory_link();
    ClientDriver driver{
        arena.now(),
        {{protocol::version, ""}, test::key_pair(1), net::Entropy{{}}, {}, {}, {}, {}, {&test::library()}},
        known_lookup({net::Address::in_memory()}),
        [&](std::vector<net::Address>&) {
            net::Transports transports;
            transports.add(std::move(link.client_end));
            return transports;
        }};
    driver.set_fake_link({200ms, 10ms, 0.1});
    for (Time now = arena.now(); now < arena.now() + 30s; now += 1ms) {
        driver.update(now);
        while (const auto datagram = link.server_end->receive()) arena.server.receive(now, *datagram);
        arena.server.update(now);
        for (const net::Datagram& datagram : std::exchange(arena.server.outbox(), {}))
            link.server_end->send(datagram);
    }
    EXPECT_NEAR(seconds_in(driver.client().link().round_trip.mean()), 0.2, 0.01);
    EXPECT_NEAR(driver.client().link().loss_in, 0.1, 0.06);
    EXPECT_NEAR(driver.client().link().loss_out, 0.1, 0.06);
}

}  // namespace
}  // namespace shrapnel::app
