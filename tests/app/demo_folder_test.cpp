// Listing demos with their facts, and renaming and deleting them.
#include "app/client/demo_folder.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "client/lobby_state.hpp"
#include "platform/system_path.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::app {
namespace {

class DemoFiles : public testing::Test {
protected:
    struct CountingDisk : platform::Disk {
        Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
            ++reads;
            return Disk::read(path, max_bytes);
        }
        mutable int reads = 0;
    };

    void TearDown() override { std::filesystem::remove_all(platform::system_path(root)); }

    std::string path_of(const std::string& name) const { return root + "/demos/" + name + ".demo"; }
    void put(const std::string& name, const std::string& content) {
        ASSERT_TRUE(disk.write(path_of(name), content, Secrecy::open));
    }
    static client::demo::Summary summary_of(const std::string& file) {
        return client::demo::summarize(bytes_of(file));
    }

    CountingDisk disk;
    std::string root = fmt::format("{}shrapnel-demos-{}", testing::TempDir(), platform::process_id());
    DemoFolder folder{disk, root + "/demos", InlineExecutor::make};
    std::string ball = platform::Disk{}.read(SHRAPNEL_TESTS_DIR "/app/format1/ball.demo", SIZE_MAX).value();
};

TEST_F(DemoFiles, ACutOrDamagedDemoIsDescribedAsFarAsItIsKnown) {
    using testing::StartsWith;
    EXPECT_THAT(describe(summary_of(ball), ", "), StartsWith("Ball, pitch, 0:14, Unfinished at "));
    EXPECT_FALSE(summary_of(ball).cut_short);

    const auto cut = summary_of(ball.substr(0, ball.size() - 100));
    EXPECT_TRUE(cut.cut_short);
    EXPECT_THAT(describe(cut, ", "), StartsWith("Ball, pitch, 0:12, "));

    ball[ball.size() - 100] ^= 1;
    EXPECT_THAT(summary_of(ball).problem, testing::HasSubstr("damaged"));
    EXPECT_THAT(describe(summary_of(ball), ", "), StartsWith("Ball, pitch, 0:12, "));
    for (const char* other : {"", "<?xml"}) EXPECT_NE(summary_of(other).problem, "");
}

TEST(DemoResult, NamesTheWinnerInTheTermsOfTheMode) {
    const auto result = [](game::ModeId mode, game::Team team, std::optional<client::Tag> winner = {}) {
        client::LobbyState lobby;
        lobby.match = {.phase = client::Phase::results, .mode = mode, .winning_team = team};
        lobby.progress.team_frags = {1, 3};
        lobby.progress.wave = 4;
        lobby.winner = std::move(winner);
        return client::demo::describe_result(lobby);
    };
    EXPECT_EQ(result(game::ModeId::ball, game::Team::blue), "Blue won 3 to 1");
    EXPECT_EQ(result(game::ModeId::dm, game::Team::none, client::Tag{.name = "Ann"}), "Ann won");
    EXPECT_EQ(result(game::ModeId::tdm, game::Team::none), "Draw");
    EXPECT_EQ(result(game::ModeId::coop, game::Team::blue), "Victory");
    EXPECT_EQ(result(game::ModeId::coop, game::Team::horde), "Defeat in wave 4");
}

TEST_F(DemoFiles, AFileIsReadAgainOnlyWhenItChanges) {
    put("a", ball);
    for (int second = 0; second < 5; ++second) EXPECT_TRUE(folder.list(Time{second * 1s})[0].summary);
    ASSERT_TRUE(folder.rename("a", "b"));
    EXPECT_EQ(folder.list(Time{4s})[0].name, "b");
    EXPECT_EQ(disk.reads, 1);
    put("b", ball.substr(0, ball.size() - 100));
    EXPECT_TRUE(folder.list(Time{5s})[0].summary.value_or(client::demo::Summary{}).cut_short);
}

TEST_F(DemoFiles, ABadNewNameIsRefusedWithItsReasonAndAnyOtherStaysText) {
    put("a", "one");
    put("b", "two");
    for (const auto& [name, reason] : {std::pair{"b", "already"},
                                       {"b.demo", "already"},
                                       {"../c", "path"},
                                       {"c\\d", "path"},
                                       {" ", "empty"},
                                       {".demo", "empty"},
                                       {"..", "dot"},
                                       {"NUL", "reserved"},
                                       {"com1.x", "reserved"},
                                       {"why?", "any of"},
                                       {"x\ny", "one line"}})
        EXPECT_THAT(test::error_of(folder.rename("a", name)), testing::HasSubstr(reason)) << name;
    EXPECT_FALSE(disk.rename(path_of("a"), path_of("b")));
    ASSERT_TRUE(folder.rename("a", "Zoë %s ##1; quit {}"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("b", "Zoë %s ##1; quit {}"));
    EXPECT_EQ(disk.read(path_of("b"), 10), "two");
}

TEST_F(DemoFiles, OnlyAFinishedDemoInTheFolderIsDeleted) {
    put("../outside", "kept");
    auto recording = disk.create(path_of("live")).value();
    EXPECT_FALSE(folder.erase("../outside"));
    EXPECT_THAT(test::error_of(folder.erase("live")), testing::HasSubstr("being recorded"));
    EXPECT_THAT(test::error_of(folder.rename("live", "x")), testing::HasSubstr("being recorded"));
    recording.reset();
    EXPECT_TRUE(folder.erase("live"));
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace shrapnel::app
