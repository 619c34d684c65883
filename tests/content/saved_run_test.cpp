#include <gmock/gmock.h>

#include "content/generated.hpp"
#include "content/map_library.hpp"
#include "content/run_store.hpp"
#include "support/memory_files.hpp"
#include "support/replaced.hpp"

namespace shrapnel::content {
namespace {

// Every later release must read this.
constexpr const char* run_of_format_1 =
    R"({"format": 1, "saved_at": 1798675200, "seed": 4711, "difficulty": "hard",
 "levels_finished": 6, "seconds": 612, "kills": 240,
 "members": [{"key": "ab", "name": "Zoë", "health": 70, "held": {"weapon": "disc", "ammo": 31},
              "spare": {"weapon": "pistol", "ammo": 0}, "upgrades": {"twin": 2, "health": 1},
              "kills": 130, "downs": 2, "shots": 900, "hits": 500, "damage": 14000, "revives": 3}]})";

class SavedRuns : public testing::Test {
protected:
    static SavedRun at_level(std::int32_t seed, std::int32_t level) {
        return {.run = {.seed = seed, .level = level}, .saved_at = seed};
    }

    test::MemoryFiles files;
    RunStore store{files, "runs"};
};

TEST_F(SavedRuns, FormatOneReadsWholeAndIsWrittenBackTheSame) {
    const SavedRun saved = parse_saved_run(run_of_format_1).value();
    EXPECT_EQ(
        saved.run,
        (game::Run{.seed = 4711, .difficulty = game::Skill::hard, .level = 6, .seconds = 612, .kills = 240}));
    const SavedRun::Member& member = saved.members.at(0);
    EXPECT_EQ(member.name, "Zoë");
    EXPECT_EQ(member.loadout.arsenal, (game::Arsenal{{game::Weapon::disc, 31}, game::Gun{}}));
    EXPECT_EQ(member.loadout.perks.level(game::Perk::twin), 2);
    EXPECT_EQ(member.stats.revives, 3);
    EXPECT_EQ(parse_saved_run(format_saved_run(saved)), saved);
    EXPECT_EQ(parse_saved_run("\xef\xbb\xbf" + test::replaced(run_of_format_1, "\n", "\r\n")), saved);
}

TEST_F(SavedRuns, ADamagedOrLaterFileIsRefusedWithTheCause) {
    const auto error_with = [](const char* old_part, const char* new_part) {
        return test::error_of(parse_saved_run(test::replaced(run_of_format_1, old_part, new_part)));
    };
    EXPECT_THAT(error_with(R"("format": 1)", R"("format": 2)"), testing::HasSubstr("it has format 2"));
    EXPECT_THAT(error_with("disc", "laser"), testing::HasSubstr("cannot be carried"));
    EXPECT_THAT(error_with("disc", "spoon"), testing::HasSubstr(R"(no weapon "spoon")"));
    EXPECT_THAT(error_with(R"("twin": 2)", R"("twin": 9)"),
                testing::HasSubstr("twin must be a whole number from 0 to 7"));
    const std::string whole = run_of_format_1;
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_FALSE(parse_saved_run(whole.substr(0, size)));
}

TEST_F(SavedRuns, AreListedNewestFirstUpToALimitAndADamagedOneIsLeftAlone) {
    files.files["runs/99999-normal.json"] = "{";
    for (std::int32_t seed = 1; std::cmp_less_equal(seed, RunStore::max_runs + 1); ++seed)
        ASSERT_TRUE(store.save(at_level(seed, 1)));
    const std::vector<SavedRun> runs = store.list();
    EXPECT_EQ(runs.size(), RunStore::max_runs);
    EXPECT_EQ(runs.back().run.seed, 2);
    EXPECT_THAT(test::error_of(store.load("99999-normal")),
                testing::HasSubstr("runs/99999-normal.json: it is damaged"));
    EXPECT_FALSE(store.save(at_level(99999, 1)));
    EXPECT_EQ(files.files["runs/99999-normal.json"], "{");
    EXPECT_THAT(test::error_of(store.load("../settings")), testing::HasSubstr("there is no saved run"));
}

TEST_F(SavedRuns, PlayingASeedAgainDoesNotLoseARunThatGotFarther) {
    ASSERT_TRUE(store.save(at_level(5, 8)));
    ASSERT_TRUE(store.save(at_level(5, 1)));
    ASSERT_TRUE(store.end(at_level(5, 1).run));
    EXPECT_EQ(store.load("5-normal").value().run.level, 8);
}

TEST_F(SavedRuns, ALostRunIsDeletedAndKeptAsTheBestOfItsDifficulty) {
    ASSERT_TRUE(store.save(at_level(5, 8)));
    ASSERT_TRUE(store.end(at_level(5, 8).run));
    ASSERT_TRUE(store.end(at_level(6, 3).run));
    EXPECT_TRUE(store.list().empty());
    EXPECT_EQ(store.best(), (BestRuns{0, 8, 0}));
}

TEST(GeneratedCaverns, HoldOnlyWhatProtocol2Knows) {
    MapLibrary library{test::MemoryFiles::assets(), {"assets/maps"}};
    const LevelPtr level = library.open("generated").value();
    for (const game::MapObject& object : level->map->map_objects)
        EXPECT_THAT(game::arena_weapons, testing::Contains(object.weapon));
}

TEST(CampaignLevels, AreMadeAgainFromTheirNames) {
    MapLibrary server{test::MemoryFiles::assets(), {"assets/maps"}};
    MapLibrary client{test::MemoryFiles::assets(), {"assets/maps"}};
    const Level level = generate_campaign_level(4711, 6, tilesets_of(*server.open("generated").value()));
    EXPECT_EQ(level.name, "hollow 4711-7");
    EXPECT_EQ(level.visuals.images.size(), 1);
    EXPECT_NE(client.find(level.name, level.hash), nullptr);
    for (const char* name : {"vault 4711-7", "hollow 4711-0", "hollow 99999999999-7", "hollow 4711"})
        EXPECT_FALSE(generate_by_name(name, [&] { return level.tilesets; })) << name;
}

}  // namespace
}  // namespace shrapnel::content
