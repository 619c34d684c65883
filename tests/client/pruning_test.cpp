#include <gmock/gmock.h>

#include "client/demo/pruning.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::client::demo {
namespace {

TEST(Pruning, DeletesTheOldestDatedDemosAndNeverANamedOneOrTheNewest) {
    test::MemoryFiles files;
    // The second has the earliest name, as after the clocks have gone back.
    for (const char* name :
         {"final.demo", "2030-10-27_02-50-00_dm_yard.demo", "2030-10-27_02-10-00_dm_pit.demo",
          "2030-10-27_03-00-00_notes.txt", "2030-10-28_20-00-00_tdm_frost.demo"})
        ASSERT_TRUE(files.write(std::string{"demos/"} + name, std::string(100, 'x'), Secrecy::open));
    EXPECT_THAT(prune_demos(files, "demos", 300), testing::IsEmpty());
    EXPECT_THAT(prune_demos(files, "demos", 299), testing::ElementsAre("2030-10-27_02-50-00_dm_yard.demo"));
    prune_demos(files, "demos", 1);
    EXPECT_THAT(files.list("demos"),
                testing::ElementsAre("2030-10-27_03-00-00_notes.txt", "2030-10-28_20-00-00_tdm_frost.demo",
                                     "final.demo"));
}

}  // namespace
}  // namespace shrapnel::client::demo
