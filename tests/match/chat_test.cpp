#include <gmock/gmock.h>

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
