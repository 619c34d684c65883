#include <gmock/gmock.h>

#include "content/bundle.hpp"
#include "content/tiled_fixture.hpp"

namespace shrapnel::content {
namespace {

using game::Team;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Tiled, FlagsArePlacedByTypeOrByNameAndSurviveTheBundle) {
    const Level level =
        with_objects(
            R"(<object type="spawn" x="40" y="40"/><object type="flag" name="red" x="5" y="5"/><object name="Blue Flag" x="100" y="70"/>)")
            .level;
    EXPECT_THAT(level.map->flags,
                ElementsAre(game::FlagStand{{16, 16}, Team::red}, game::FlagStand{{112, 80}, Team::blue}));
    EXPECT_TRUE(level.map->goals.empty());
    EXPECT_EQ(*read_bundle("m", level.bundle).value().map, *level.map);
}

TEST_F(Tiled, AFlagWithNoTeamOrASecondOneIsLeftOutWithAWarning) {
    const Level level =
        with_objects(
            R"(<object type="flag" x="40" y="5"/><object type="flag" name="red" x="5" y="5"/><object type="flag" name="red" x="70" y="5"/>)")
            .level;
    EXPECT_EQ(level.map->flags.size(), 1);
    EXPECT_THAT(level.warnings,
                testing::IsSupersetOf({HasSubstr("must be named red or blue"), HasSubstr("one too many")}));
}

TEST_F(Tiled, TheCampaignsWordsMeanNothingOnAMap) {
    const Level level =
        with_objects(
            R"(<object name="flag" x="5" y="5"/><object name="chest" x="40" y="5"/><object name="hammer" x="70" y="5"/><object name="exit" x="5" y="40"/>)")
            .level;
    EXPECT_TRUE(level.map->flags.empty());
    EXPECT_TRUE(level.map->map_objects.empty());
}

}  // namespace
}  // namespace shrapnel::content
