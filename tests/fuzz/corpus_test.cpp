// Replays the fuzzers' corpus without libFuzzer: the seeds, and the findings that are kept in corpus/.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "engine/math/rng.hpp"
#include "fuzz/targets.hpp"

namespace shrapnel::fuzz {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string_view>;

constexpr std::size_t max_input_bytes = 16384;  // As in scripts/fuzz.

std::set<std::string_view> reached_by(const std::string& target, ByteView input) {
    Milestones reached;
    all_targets().at(target).run(input, reached);
    return reached.all();
}

// For each target, what its seeds must reach.
const std::map<std::string, std::map<std::string, Names>>& expectations() {
    const Names plays{"joined", "moved", "fired"};
    const Names watches{"20 snapshots accepted", "moved", "players drawn", "chat"};
    const Names resumes{"restored", "bullets", "payload sent", "player returned", "next round"};
    static const std::map<std::string, std::map<std::string, Names>> all{
        {"server",
         {{"dm", plays},
          {"tdm", plays},
          {"coop", plays},
          {"campaign", plays},
          {"ctf", plays},
          {"dm-repaired", plays},
          {"room", {"joined"}},
          {"password", {"wrong password"}},
          {"rcon", {"remote command"}},
          {"download", {"map sent"}}}},
        {"client",
         {{"dm", watches},
          {"tdm", {"20 snapshots accepted", "bullets drawn"}},
          {"coop", {"20 snapshots accepted", "enemies drawn"}},
          {"campaign", {"20 snapshots accepted", "players drawn"}},
          {"ctf", {"20 snapshots accepted", "players drawn"}},
          {"dm-repaired", watches},
          {"download", {"map loaded"}}}},
        {"ball",
         {{"server", plays}, {"server-repaired", plays}, {"client", watches}, {"client-repaired", watches}}},
        {"demo",
         {{"dm", {"played"}},
          {"tdm", {"played"}},
          {"coop", {"played"}},
          {"campaign", {"played"}},
          {"ctf", {"played"}},
          {"ball", {"played"}},
          {"file", {"played"}},
          {"header", {"header read"}},
          {"scoreboard", {"scoreboard read"}}}},
        {"connection",
         {{"server",
           {"payload received", "message received", "bulk received", "all acknowledged",
            "round trip measured", "migrated", "closed"}},
          {"client", {"message received", "all acknowledged", "closed"}}}},
        {"bulk",
         {{"acknowledgements", {"all sent"}},
          {"losses", {"all sent"}},
          {"chunks", {"all received"}},
          {"status", {"server listed"}}}},
        {"handshake",
         {{"plain", {"server connected", "client connected"}}, {"repeated", {"server connected"}}}},
        {"admin",
         {{"info", {"challenge passed"}},
          {"players", {"challenge passed"}},
          {"rules", {"challenge passed"}},
          {"probe", {"answered"}},
          {"rcon", {"packet read"}}}},
        {"checkpoint",
         {{"dm", {"took over", "played"}},
          {"coop", {"took over", "played"}},
          {"campaign", {"took over", "played"}},
          {"ctf", {"took over", "played"}},
          {"ball", {"took over", "played"}},
          {"parts", {"took over"}}}},
        {"match_state",
         {{"dm", resumes},
          {"tdm", resumes},
          {"coop", resumes},
          {"campaign", {"restored", "enemies", "player returned", "next round"}},
          {"ctf", resumes},
          {"ball", {"restored", "payload sent", "player returned", "next round"}},
          {"dm-edited", {"edit kept", "edit undone", "restored", "results"}},
          {"coop-edited", {"edit kept", "edit undone", "restored", "enemies"}},
          {"ball-edited", {"edit kept", "edit undone", "restored"}}}},
        {"codecs", {}},
        {"text",
         {{"config", {"variable set"}},
          {"servers", {"servers read"}},
          {"link", {"address read"}},
          {"address", {"address read"}}}},
        {"tuning", {{"built-in", {"loaded"}}}},
        {"map",
         {{"features.tmx", {"loaded"}},
          {"features-old.json", {"loaded"}},
          {"infinite.tmx", {"loaded"}},
          {"pitch", {"pitch"}},
          {"png", {"image measured"}}}},
        {"bundle", {{"packed", {"loaded"}}, {"fields", {"loaded"}}, {"pitch", {"pitch"}}}}};
    return all;
}

std::vector<std::string> target_names() {
    std::vector<std::string> names;
    for (const auto& [name, target] : all_targets()) names.push_back(name);
    return names;
}

class Corpus : public testing::TestWithParam<std::string> {
protected:
    Seeds seeds = all_targets().at(GetParam()).seeds();
};

TEST_P(Corpus, TheSeedsReachWhatAnEmptyInputDoesNot) {
    const auto by_nothing = reached_by(GetParam(), {});
    for (const auto& [name, milestones] : expectations().at(GetParam())) {
        const auto reached = reached_by(GetParam(), seeds.at(name));
        EXPECT_THAT(reached, testing::IsSupersetOf(milestones)) << name;
        EXPECT_FALSE(reached.contains("refused")) << name;
        for (const std::string_view milestone : milestones)
            EXPECT_FALSE(by_nothing.contains(milestone)) << milestone;
    }
}

// A failure here is a crash, or a report from a sanitizer.
TEST_P(Corpus, EverySeedRunsWholeAndDamaged) {
    ASSERT_FALSE(seeds.empty());
    Rng rng{1};
    for (auto& [name, seed] : seeds) {
        ASSERT_THAT(seed.size(), testing::AllOf(testing::Gt(0), testing::Le(max_input_bytes))) << name;
        const auto reached = reached_by(GetParam(), seed);
        EXPECT_TRUE(GetParam() != "codecs" || reached.contains("decoded")) << name;
        for (int damage = 0; damage < 3; ++damage) {
            seed[rng.next() % seed.size()] ^= static_cast<std::uint8_t>(1 << rng.between(0, 7));
            reached_by(GetParam(), seed);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Corpus, testing::ValuesIn(target_names()),
                         [](const auto& each) { return each.param; });

TEST(Findings, EachRunsThroughItsTarget) {
    int replayed = 0;
    for (const auto& entry : fs::recursive_directory_iterator{SHRAPNEL_TESTS_DIR "/fuzz/corpus"}) {
        if (!entry.is_regular_file()) continue;
        std::ifstream stream{entry.path(), std::ios::binary};
        reached_by(entry.path().parent_path().filename(), Bytes(std::istreambuf_iterator<char>{stream}, {}));
        ++replayed;
    }
    EXPECT_GT(replayed, 0);
}

}  // namespace
}  // namespace shrapnel::fuzz
