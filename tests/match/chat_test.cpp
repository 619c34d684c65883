#include <gmock/gmock.h>

#include <ranges>

#include "support/arena.hpp"

namespace shrapnel::test {
namespace {

TEST(Chat, ArrivesOnceAndInOrderAtThirtyPercentLossWithDuplicates) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Arena arena{{.link = {150ms, 60ms, 0.3, 0.3}, .seed = seed}};
        Guest& ann = arena.join("Ann");
        const Guest& bob = arena.join("Bob");
        std::vector<std::string> said;
        for (int line = 0; line < 60; ++line) {
            ann.client.say(said.emplace_back(std::to_string(line) +
                                             std::string(static_cast<std::size_t>(line) * 3, 'x')));
            arena.run_for(700ms);
        }
        arena.run_for(25s);
        EXPECT_EQ(bob.chat_from(ann), said) << seed;
    }
}

TEST(Chat, AFloodTricklesOutAtALineASecond) {
    Arena arena;
    Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob");
    for (int line = 0; line < 500; ++line) ann.client.say("spam");
    arena.run_for(10500ms);
    EXPECT_EQ(bob.chat_from(ann).size(), 16);
}

// Four lines of the greatest length from everybody.
void flood_with_chat(Arena& arena, std::string_view character) {
    std::string line;
    for (std::size_t count = 0; count < protocol::max_chat_characters; ++count) line += character;
    for (Guest& guest : arena.guests) {
        for (int count = 0; count < 4; ++count) guest.client.say(line);
    }
}

Duration time_to_change_the_map(Arena& arena) {
    const Time start = arena.now();
    arena.server.rounds().change_map(match_config("yard"));
    arena.run_until(
        [&] {
            return std::ranges::all_of(arena.guests, [&](const Guest& guest) {
                return guest.playing() &&
                       guest.client.lobby().match.value().match == arena.server.match().id();
            });
        },
        2min);
    return arena.now() - start;
}

TEST(Chat, HoweverMuchIsSaidEveryoneIsInTheNextRoundWithinASecond) {
    struct Case {
        int guests = 0;
        std::int64_t uplink = 0;
        const char* map = "";
    };
    for (const auto& [guests, uplink, map] : {Case{24, 125'000, "pit"}, Case{250, 1'250'000, "wastes"}}) {
        Arena arena{{.link = {50ms, 2ms},
                     .map = map,
                     .variables = {{"sv_max_players", "250"}, {"sv_max_per_ip", "0"}},
                     .uplink = uplink}};
        for (int guest = 0; guest < guests; ++guest) {
            arena.add("Guest", {.headless = true}).roam(false);
            arena.run_for(20ms);
        }
        for (const auto& [character, after] : {std::pair{"x", 300ms}, std::pair{"\U00020000", 2000ms}}) {
            arena.run_for(8s);
            flood_with_chat(arena, character);
            arena.run_for(after);
            const Duration took = time_to_change_the_map(arena);
            fmt::print("{} guests: back in {} ms\n", guests, milliseconds_in(took));
            EXPECT_LT(took, 1s);
        }
    }
}

TEST(Chat, AllOfItKeepsToOneBudgetAndWhatIsSkippedIsAdmitted) {
    Arena arena{{.link = good_link, .phase = protocol::Phase::room}};
    for (int guest = 0; guest < 32; ++guest) arena.join("Guest");
    const auto bytes_in_ten_seconds = [&] {
        const std::uint64_t before = arena.server.counters().bytes_out;
        arena.run_for(10s);
        return arena.server.counters().bytes_out - before;
    };
    arena.run_for(5s);
    const std::uint64_t quiet = bytes_in_ten_seconds();
    flood_with_chat(arena, "\U00020000");
    EXPECT_LT(bytes_in_ten_seconds() - quiet, 240'000);

    arena.server.chat().announce("Server: back in a minute");
    const Guest& reader = arena.guests.back();
    const auto has_read = [&](const char* text) {
        return [&reader, text] {
            return std::ranges::count(reader.client.lobby().chat, text, &client::ChatLine::text) > 0;
        };
    };
    EXPECT_TRUE(arena.run_until(has_read("Server: back in a minute"), 1s));
    EXPECT_TRUE(arena.run_until(has_read("There is too much chat, so some of it was skipped."), 25s));
    arena.guests.front().client.say("quiet again");
    EXPECT_TRUE(arena.run_until(has_read("quiet again"), 2s));
}

TEST(Renames, DoNotPileUpForAClientOnASlowLink) {
    Arena arena{{.link = good_link, .map = "pit"}};
    const Guest& slow = arena.join("Slow", {.rate = 2000});
    for (int guest = 0; guest < 24; ++guest) arena.join("Guest", {.headless = true});
    for (int second = 0; second < 60; ++second) {
        for (Guest& guest : arena.guests | std::views::drop(1)) {
            std::string name = fmt::format("{}x{}", second, index_of(guest.id()));
            while (name.size() < 45) name += "\U00020000";
            guest.client.set_profile({.name = name});
        }
        arena.run_for(1s);
        ASSERT_LT(arena.session(slow).connection().backlog(), 4000);
    }
    arena.run_for(20s);
    for (const auto& [id, player] : arena.server.match().roster().players())
        EXPECT_EQ(slow.client.lobby().players.at(id).info.name, player.name);
}

TEST(Chat, LinesThatWaitAreDroppedWhenTheirSpeakerIsKickedOrMuted) {
    for (const bool kick : {true, false}) {
        Arena arena{{.link = {200ms}}};
        Guest& ann = arena.join("Ann");
        const Guest& bob = arena.join("Bob");
        for (int line = 0; line < 4; ++line) ann.client.say(std::string(200, 'x'));
        ann.client.say("last");
        arena.run_for(250ms);
        ASSERT_EQ(arena.log.count("Ann: last"), 1);
        ASSERT_TRUE(moderate(arena.server, {kick ? "kick" : "mute", "Ann"}));
        arena.run_for(3s);
        EXPECT_THAT(bob.client.lobby().chat, testing::Not(testing::Contains(testing::Field(
                                                 &client::ChatLine::text, testing::EndsWith("last")))));
    }
}

TEST(Chat, ALineThatWaitedIsQuotedIfItsSpeakerHasLeft) {
    Arena arena{{.link = {200ms}}};
    Guest& ann = arena.join("Ann");
    const Guest& bob = arena.join("Bob");
    for (int line = 0; line < 4; ++line) ann.client.say(std::string(200, 'x'));
    ann.client.say("bye");
    arena.run_for(120ms);
    ann.client.end(ann.now(), {});
    arena.run_for(3s);
    EXPECT_THAT(bob.client.lobby().chat,
                testing::Contains(testing::Field(&client::ChatLine::text, "Ann said: bye")));
}

TEST(Answers, ALongOneHoldsUpNoRoundAndSaysWhereItIsCut) {
    Arena arena{{.link = poor_link}};
    Guest& ann = arena.join("Ann");
    std::string answer = std::string(799, 'x') + "\u00e9t\u00e9\n";
    for (int line = 1; line < 5000; ++line) answer += std::string(60, 'x') + '\n';
    arena.server.answer(arena.session(ann).connection().id(), answer);
    arena.run_for(500ms);
    EXPECT_LT(time_to_change_the_map(arena), 1500ms);
    arena.run_for(1min);
    const std::vector<std::string> lines = ann.client.take_answers();
    ASSERT_GT(lines.size(), 2000);
    EXPECT_EQ(lines[1], "\u00e9t\u00e9");
    EXPECT_THAT(lines.back(),
                testing::HasSubstr(fmt::format("{} of its 5000 lines", 5000 - (lines.size() - 2))));
}

TEST(Chat, StaysText) {
    Arena arena;
    Guest& ann = arena.add("%s##x;quit\x1b[2J");
    ann.client.say("100%s \"quoted\" ;quit ##x {}\n\x1b[31m\u202eend\u202c");
    arena.run_for(1s);
    EXPECT_THAT(ann.chat_from(ann), testing::ElementsAre("100%s \"quoted\" ;quit ##x {} [31mend"));
    EXPECT_EQ(arena.log.count("chat: %s##x;quit[2J: 100%s \"quoted\" ;quit ##x {} [31mend"), 1);
}

}  // namespace
}  // namespace shrapnel::test
