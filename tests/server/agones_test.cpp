#include <gmock/gmock.h>

#include <algorithm>

#include "server/fleet/agones_reporter.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::server::agones {
namespace {

using test::error_of;
using test::MemoryLog;
using testing::ElementsAre;
using testing::HasSubstr;

net::Key key_of(int player) {
    return {static_cast<std::uint8_t>(player), static_cast<std::uint8_t>(player >> 8)};
}

// A Reporter between a server and an SDK, both of which the test steers.
struct Pod {
    static constexpr Duration step = 100ms;

    struct Sent {
        Time at;
        Request request;
    };

    void run(Duration length) {
        for (const Time end = now + length; now < end; now += step) {
            if (server_runs) reporter.observe(now, server);
            while (!hanging.empty() && hanging.front().first <= now) {
                reporter.handle_answer(now, hanging.front().second, fail("no answer in time"));
                hanging.erase(hanging.begin());
            }
            for (const Call& call : reporter.poll(now)) {
                sent.push_back({.at = now, .request = call.request});
                if (hangs.contains(call.request.path)) {
                    hanging.emplace_back(now + Reporter::call_timeout, call.topic);
                } else {
                    reporter.handle_answer(now, call.topic, answer(call.request.path));
                }
            }
        }
    }

    Result<Response> answer(const std::string& path) {
        if (!sdk_runs) return fail("Connection refused");
        if (errors.contains(path)) return errors.at(path);
        if (path == "/ready") state = "Ready";
        if (path == "/allocate") state = "Allocated";
        if (path == "/shutdown") state = "Shutdown";
        if (path != "/gameserver") return Response{.body = "{}"};
        return Response{.body =
                            R"({"object_meta":{"labels":{"agones.dev/sdk-mode":")" + shown_mode +
                            R"(","agones.dev/sdk-map":"yard","agones.dev/sdk-key":"00ff-11ee"},)"
                            R"("annotations":{"agones.dev/sdk-map":"yard","agones.dev/last-allocated":")" +
                            last_allocated + R"("}},"status":{"state":")" + state + R"(","lists":{)" +
                            shown_list + "}}}"};
    }

    void join(int player) {
        server.players.push_back(key_of(player));
        ++server.joins;
    }

    std::vector<std::string> bodies(const std::string& path) const {
        std::vector<std::string> found;
        for (const Sent& each : sent) {
            if (each.request.path == path) found.push_back(each.request.body);
        }
        return found;
    }

    std::size_t count(const std::string& path) const { return bodies(path).size(); }

    std::vector<std::string> life_cycle() const {
        std::vector<std::string> paths;
        for (const Sent& each : sent) {
            if (each.request.method == "POST" && each.request.path != "/health")
                paths.push_back(each.request.path);
        }
        return paths;
    }

    Duration longest_health_gap() const {
        Duration longest{};
        Time last;
        for (const Sent& each : sent) {
            if (each.request.path != "/health") continue;
            longest = std::max(longest, each.at - last);
            last = each.at;
        }
        return std::max(longest, now - last);
    }

    Observation server{.mode = "dm",
                       .map = "yard",
                       .fingerprint = "00ff-11ee",
                       .max_players = 8,
                       .limits = {.grace = 10s, .join_timeout = 120s}};
    bool server_runs = true;

    bool sdk_runs = true;
    std::set<std::string> hangs;
    std::map<std::string, Response> errors;
    std::string state = "Scheduled";
    std::string last_allocated;
    std::string shown_mode = "dm";
    std::string shown_list;

    Time now;
    MemoryLog log;
    Reporter reporter{log};
    std::vector<Sent> sent;
    std::vector<std::pair<Time, Topic>> hanging;
};

constexpr const char* list_path = "/v1beta1/lists/players";
constexpr const char* empty_list = R"("players":{"capacity":"8","values":[]})";

Response sdk_error(const std::string& message) {
    return {.status = 500, .body = R"({"code":2,"message":")" + message + R"("})"};
}

TEST(Agones, AServerGoesFromReadyToAllocatedToShutdown) {
    Pod pod;
    pod.run(10min);
    EXPECT_THAT(pod.life_cycle(), ElementsAre("/ready"));
    pod.join(1);
    pod.run(10min);
    pod.server.players.clear();
    pod.run(9900ms);
    EXPECT_THAT(pod.life_cycle(), ElementsAre("/ready", "/allocate"));
    pod.run(300ms);
    EXPECT_TRUE(pod.reporter.has_shut_down());
    pod.run(1min);
    EXPECT_THAT(pod.life_cycle(), ElementsAre("/ready", "/allocate", "/shutdown"));
    EXPECT_EQ(pod.longest_health_gap(), 1s);
}

TEST(Agones, NothingIsSentBeforeTheServerListens) {
    Pod pod;
    pod.server_runs = false;
    pod.run(10s);
    EXPECT_TRUE(pod.sent.empty());
}

TEST(Agones, HealthStopsWhileTheServerHangs) {
    Pod pod;
    pod.run(5s);
    pod.server_runs = false;
    pod.run(Reporter::healthy_for);
    const std::size_t before = pod.count("/health");
    pod.run(1min);
    EXPECT_EQ(pod.count("/health"), before);
    pod.server_runs = true;
    pod.run(Pod::step);
    EXPECT_EQ(pod.count("/health"), before + 1);
}

TEST(Agones, CallsThatHangDoNotStarveHealth) {
    Pod pod;
    pod.hangs = {"/ready", "/metadata/label", list_path};
    pod.run(20s);
    pod.hangs.insert("/gameserver");
    pod.run(20s);
    EXPECT_EQ(pod.longest_health_gap(), 1s);
    pod.hangs.insert("/health");
    pod.run(20s);
    EXPECT_LT(pod.longest_health_gap(), 4s);
}

TEST(Agones, ReadyIsNotSentInAPodThatIsPastIt) {
    for (const char* state : {"Allocated", "Reserved", "Shutdown", "Unhealthy"}) {
        Pod pod;
        pod.state = state;
        pod.run(1min);
        EXPECT_THAT(pod.life_cycle(), ElementsAre()) << state;
    }
}

TEST(Agones, ReadyIsSentToTheLocalSdkWhichStartsAsReady) {
    Pod pod;
    pod.state = "Ready";
    pod.run(1min);
    EXPECT_THAT(pod.life_cycle(), ElementsAre("/ready"));
}

TEST(Agones, ReadyWaitsUntilTheStateIsKnown) {
    for (const Response& bad : {sdk_error("busy"), Response{.body = "<html>"}, Response{.body = "{}"}}) {
        Pod pod;
        pod.errors["/gameserver"] = bad;
        pod.run(1min);
        EXPECT_EQ(pod.count("/ready"), 0U);
        pod.errors.clear();
        pod.run(2s);
        EXPECT_EQ(pod.count("/ready"), 1U);
    }
}

TEST(Agones, AReadyThatArrivedWithoutAnAnswerIsNotRepeated) {
    for (const char* state : {"Ready", "Allocated"}) {
        Pod pod;
        pod.hangs = {"/ready"};
        pod.run(2900ms);
        pod.state = state;
        pod.run(1min);
        EXPECT_EQ(pod.count("/ready"), 1U) << state;
    }
}

TEST(Agones, AReadyThatFailedIsRepeatedOnlyAfterAFreshLookAtTheState) {
    Pod pod;
    pod.errors["/ready"] = sdk_error("busy");
    pod.run(500ms);
    pod.errors = {{"/gameserver", sdk_error("busy")}};
    pod.run(10s);
    EXPECT_EQ(pod.count("/ready"), 1U);
    pod.errors.clear();
    pod.run(2s);
    EXPECT_EQ(pod.state, "Ready");
}

TEST(Agones, APlayerWhoComesBeforeTheSdkMakesTheServerAllocatedAndNeverReady) {
    Pod pod;
    pod.sdk_runs = false;
    pod.join(1);
    pod.run(10s);
    pod.sdk_runs = true;
    pod.run(2s);
    EXPECT_EQ(pod.state, "Allocated");
    EXPECT_EQ(pod.count("/ready"), 0U);
}

TEST(Agones, AllocateWaitsForAReadyUnderWayAndIsRepeatedIfThatUndoesIt) {
    Pod pod;
    pod.hangs = {"/ready"};
    pod.run(1s);
    pod.join(1);
    pod.run(1s);
    EXPECT_EQ(pod.count("/allocate"), 0U);
    pod.run(2s);
    EXPECT_EQ(pod.state, "Allocated");
    pod.state = "Ready";
    pod.run(Reporter::time_to_apply + 1s);
    EXPECT_THAT(pod.life_cycle(), ElementsAre("/ready", "/allocate", "/allocate"));
}

TEST(Agones, AVisitBetweenTwoObservationsCounts) {
    Pod pod;
    pod.run(1s);
    ++pod.server.joins;
    pod.run(11s);
    EXPECT_THAT(pod.life_cycle(), ElementsAre("/ready", "/allocate", "/shutdown"));
}

TEST(Agones, ARestartWhosePlayersComeBackEndsNothing) {
    Pod pod;
    pod.run(1s);
    pod.join(1);
    pod.run(1min);
    pod.server.players.clear();
    pod.server.joins = 0;
    pod.run(5s);
    pod.server_runs = false;
    pod.run(20s);
    pod.server_runs = true;
    pod.join(1);
    pod.run(1min);
    EXPECT_THAT(pod.life_cycle(), ElementsAre("/ready", "/allocate"));
}

TEST(Agones, AShutdownThatFailsIsCalledOffByAJoin) {
    Pod pod;
    pod.join(1);
    pod.run(1s);
    pod.server.players.clear();
    pod.sdk_runs = false;
    pod.run(20s);
    EXPECT_GT(pod.count("/shutdown"), 1U);
    pod.join(1);
    pod.sdk_runs = true;
    pod.run(1min);
    EXPECT_EQ(pod.state, "Allocated");
}

TEST(Agones, AnAllocatedServerThatNobodyJoinsIsShutDownUnlessItIsToWaitForEver) {
    for (const Duration timeout : {120s, 0s}) {
        Pod pod;
        pod.server.limits.join_timeout = timeout;
        pod.run(1h);
        pod.state = "Allocated";
        pod.run(119s);
        EXPECT_EQ(pod.state, "Allocated");
        pod.run(3s);
        EXPECT_EQ(pod.state, timeout > 0s ? "Shutdown" : "Allocated");
    }
}

TEST(Agones, AnAllocationDuringTheGraceGivesItsPlayerTimeToCome) {
    Pod pod;
    pod.join(1);
    pod.run(5s);
    pod.server.players.clear();
    pod.run(5s);
    pod.last_allocated = "later";
    pod.run(1min);
    EXPECT_EQ(pod.state, "Allocated");
    ++pod.server.joins;
    pod.run(11s);
    EXPECT_EQ(pod.state, "Shutdown");
}

TEST(Agones, QuitShutsDownAServerWithPlayers) {
    Pod pod;
    pod.join(1);
    pod.run(5s);
    pod.reporter.quit();
    pod.run(Pod::step);
    EXPECT_TRUE(pod.reporter.has_shut_down());
}

TEST(Agones, TheListHasEachKeyOnceAndIsSentWhenItChanges) {
    Pod pod;
    pod.run(10s);
    pod.join(1);
    pod.join(1);
    pod.run(10s);
    pod.server.max_players = 4;
    pod.run(10s);
    const std::string values = R"(,"values":["01)" + std::string(62, '0') + R"("]})";
    EXPECT_THAT(pod.bodies(list_path),
                ElementsAre(R"({"capacity":"8","values":[]})", R"({"capacity":"8")" + values,
                            R"({"capacity":"4")" + values));
}

TEST(Agones, TheListStaysWithinWhatAgonesTakes) {
    Pod pod;
    pod.server.max_players = 4096;
    for (int player = 0; player < 1200; ++player) pod.join(player);
    pod.run(300ms);
    const std::string body = pod.bodies(list_path).at(0);
    EXPECT_THAT(body, HasSubstr(R"("capacity":"1000")"));
    EXPECT_EQ(std::ranges::count(body, ','), 1000);
}

TEST(Agones, AnUnknownListIsWarnedOfOnceAndLeftAlone) {
    Pod pod;
    pod.errors[list_path] = sdk_error("not found. players List not found");
    pod.run(1min);
    pod.join(1);
    pod.run(5min);
    EXPECT_EQ(pod.count(list_path), 1U);
    EXPECT_EQ(pod.log.count("List not found"), 1);
    EXPECT_EQ(pod.state, "Allocated");
}

TEST(Agones, ARefusedCapacityIsNotTriedAgainButAnotherIs) {
    Pod pod;
    pod.shown_list = empty_list;
    pod.server.max_players = 500;
    pod.errors[list_path] = sdk_error("out of range. Capacity must be within range");
    pod.run(1min);
    EXPECT_EQ(pod.count(list_path), 1U);
    pod.errors.clear();
    pod.server.max_players = 8;
    pod.run(1min);
    EXPECT_EQ(pod.count(list_path), 2U);
}

TEST(Agones, APassingFaultDoesNotEndTheList) {
    Pod pod;
    pod.shown_list = empty_list;
    pod.errors[list_path] = sdk_error("could not retrieve GameServer");
    pod.run(500ms);
    pod.errors.clear();
    pod.run(1min);
    EXPECT_EQ(pod.count(list_path), 2U);
}

TEST(Agones, WhatTheGameServerDoesNotShowIsSentAgain) {
    Pod pod;
    pod.shown_list = empty_list;
    pod.run(1min);
    pod.sent.clear();
    pod.shown_mode = "other";
    pod.shown_list = R"("players":{"capacity":"8","values":["gone"]})";
    pod.run(4s);
    EXPECT_THAT(pod.bodies("/metadata/label"), ElementsAre(R"({"key":"mode","value":"dm"})"));
    EXPECT_THAT(pod.bodies(list_path), ElementsAre(R"({"capacity":"8","values":[]})"));
}

TEST(Agones, MetadataFollowsTheMap) {
    Pod pod;
    pod.run(2s);
    pod.sent.clear();
    pod.server.map = "Zoë's \"map\"";
    pod.server.invite = "shrapnel://192.0.2.1:7001";
    pod.run(2s);
    EXPECT_THAT(pod.bodies("/metadata/label"), ElementsAre(R"({"key":"map","value":"Zo-s-map"})"));
    EXPECT_THAT(pod.bodies("/metadata/annotation"),
                ElementsAre(R"({"key":"map","value":"Zoë's \"map\""})",
                            R"({"key":"invite","value":"shrapnel://192.0.2.1:7001"})"));
}

TEST(Agones, AnSdkThatIsDownIsWarnedOfOnceAMinute) {
    Pod pod;
    pod.sdk_runs = false;
    pod.run(150s);
    pod.sdk_runs = true;
    pod.run(5s);
    EXPECT_EQ(pod.log.count("Connection refused"), 3);
    EXPECT_EQ(pod.log.count("works again"), 1);
    EXPECT_EQ(pod.state, "Ready");
}

TEST(AgonesApi, AnyTextBecomesAValidLabelValue) {
    EXPECT_EQ(label_value("my_map-2.1"), "my_map-2.1");
    EXPECT_EQ(label_value("_(The  Pit)!"), "The-Pit");
    EXPECT_EQ(label_value("地图"), "");
    EXPECT_EQ(label_value(std::string(100, 'a')), std::string(63, 'a'));
    EXPECT_EQ(label_value(std::string(62, 'a') + " b"), std::string(62, 'a'));
}

TEST(AgonesApi, TheAddressHasTheGamesPort) {
    const auto address = [](const std::string& host, const std::string& ports) {
        return parse_game_server(R"({"status":{"address":")" + host + R"(","ports":)" + ports + "}}")
            .value()
            .address;
    };
    const std::string one_port = R"([{"name":"any","port":7001}])";
    EXPECT_EQ(address("192.0.2.1", one_port), "192.0.2.1:7001");
    EXPECT_EQ(address("2001:db8::1", one_port), "[2001:db8::1]:7001");
    EXPECT_EQ(
        address("node.example.com", R"([{"name":"metrics","port":7000},{"name":"game-udp","port":7002}])"),
        "node.example.com:7002");
    EXPECT_EQ(address("", one_port), "");
    EXPECT_EQ(address("two words", one_port), "");
    for (const char* ports : {"[]", "null", "7", "[7]", R"([{"port":0}])", R"([{"port":70000}])"})
        EXPECT_EQ(address("192.0.2.1", ports), "") << ports;
}

TEST(AgonesApi, ThePortVariableMustBeAPort) {
    EXPECT_EQ(sdk_port("1234").value(), 1234);
    for (const char* text : {"", "0", "65536", "-1", "80x", "localhost:80"})
        EXPECT_THAT(error_of(sdk_port(text)), HasSubstr("AGONES_SDK_HTTP_PORT")) << text;
}

}  // namespace
}  // namespace shrapnel::server::agones
