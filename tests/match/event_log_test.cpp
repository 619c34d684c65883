// The events in the log, and their fields.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

std::vector<nlohmann::json> logged_events(const Arena& arena, const std::string& kind = "") {
    std::vector<nlohmann::json> events;
    for (const std::string& fields : arena.log.events) {
        auto event = nlohmann::json::parse(fields);
        if (kind.empty() || event.at("event") == kind) events.push_back(std::move(event));
    }
    return events;
}

TEST(EventLog, FollowsANightInOrder) {
    Arena arena{{.variables = {{"sv_mode", "tdm"}}}};
    Guest& ann = arena.join("Ann", {.key = 1});
    arena.join("Bob");
    ann.client.say("hello", true);
    ann.client.send({protocol::Vote{protocol::Vote::Kind::mode, "dm"}});
    ann.client.set_profile({.name = "Anna"});
    arena.run_for(2s);
    ASSERT_TRUE(moderate(arena.server, {"veto"}));
    ASSERT_TRUE(moderate(arena.server, {"kick", "Bob", "late"}, {.name = "Mo", .key = net::Key{9}}));
    game::Round& round = arena.server.match().edit_state().world.round;
    round.over = true;
    round.winning_team = game::Team::red;
    arena.run_for(1s);

    Words kinds;
    std::ranges::transform(logged_events(arena), std::back_inserter(kinds),
                           [](const auto& event) { return event.at("event"); });
    EXPECT_THAT(kinds, testing::ElementsAre("join", "round_start", "join", "chat", "vote_start", "rename",
                                            "vote_end", "moderation", "leave", "moderation", "round_end"));
    const std::string key = to_hex(key_pair(1).public_key);
    EXPECT_EQ(logged_events(arena, "chat").at(0), (nlohmann::json{{"event", "chat"},
                                                                  {"name", "Ann"},
                                                                  {"key", key},
                                                                  {"id", 0},
                                                                  {"text", "hello"},
                                                                  {"to_team", true}}));
    EXPECT_EQ(logged_events(arena, "vote_end").at(0).at("result"), "vetoed");
    const nlohmann::json kick = logged_events(arena, "moderation").at(1);
    EXPECT_EQ((Words{kick.at("action"), kick.at("by"), kick.at("name"), kick.at("detail")}),
              (Words{"kick", "Mo", "Bob", "late"}));
    const nlohmann::json end = logged_events(arena, "round_end").at(0);
    EXPECT_EQ((Words{end.at("map"), end.at("mode"), end.at("winner")}), (Words{"yard", "tdm", "red"}));
    EXPECT_EQ(end.at("players").at(0).at("key"), key);
    EXPECT_EQ(end.at("players").at(1).at("left_early"), true);
}

TEST(EventLog, NoNameOrChatAddsAFieldALineOrAnEvent) {
    const Words forgeries{R"(","key":"x)",   R"(\"}{"event":"x)", "a\n{\"event\":1}",
                          "a\u2028b\u0085c", "\xff\xfe{}",        "%s {0}"};
    Arena arena{{.variables = {{"sv_max_per_ip", "0"}}}};
    for (const std::string& forgery : forgeries) {
        Guest& guest = arena.join(forgery);
        guest.client.send({protocol::Say{forgery}});
        arena.run_for(500ms);
        const nlohmann::json chat = logged_events(arena).back();
        EXPECT_EQ(chat.size(), 6) << chat;
        EXPECT_EQ(chat.at("name"), arena.session(guest).player().name);
        EXPECT_EQ(chat.at("key"), to_hex(arena.session(guest).key()));
    }
    EXPECT_EQ(logged_events(arena).size(), 1 + 2 * forgeries.size());
    for (const std::string& fields : arena.log.events) {
        for (const char* line_break : {"\n", "\u2028", "\u0085"})
            EXPECT_EQ(fields.find(line_break), std::string::npos);
    }
}

}  // namespace
}  // namespace shrapnel::test
