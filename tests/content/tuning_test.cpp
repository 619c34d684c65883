#include <gmock/gmock.h>

#include <fstream>

#include "content/tuning_file.hpp"
#include "support/memory_files.hpp"
#include "support/replaced.hpp"

namespace shrapnel::content {
namespace {

using test::error_of;
using test::MemoryFiles;
using test::replaced;
using testing::HasSubstr;

class TuningFile : public testing::Test {
protected:
    std::string text = MemoryFiles::assets().files.at("assets/tuning.toml");
};

TEST_F(TuningFile, OfTheReleaseLoadsWithDefaultsForWhatItLacks) {
    std::ifstream file{SHRAPNEL_TESTS_DIR "/e2e/release_home/tuning.toml"};
    const std::string released{std::istreambuf_iterator<char>{file}, {}};
    const game::Tuning defaults = parse_tuning(text, "t").value();
    const game::Tuning tuning = parse_tuning(released + "\n[rocket]\ndamage = 7\n", "t", &defaults).value();
    EXPECT_EQ(tuning.of(game::Weapon::pistol).damage, 20);
    EXPECT_EQ(tuning.of(game::Weapon::rocket).damage, 7);
    EXPECT_EQ(tuning.of(game::Weapon::flak), defaults.of(game::Weapon::flak));
    EXPECT_EQ(tuning.campaign, defaults.campaign);
    EXPECT_THAT(error_of(parse_tuning(released + "\n[campain]\n", "t", &defaults)),
                HasSubstr(R"(did you mean "campaign")"));
}

TEST_F(TuningFile, MayHoldOnlyWhatItChanges) {
    const game::Tuning defaults = parse_tuning(text, "t").value();
    EXPECT_EQ(parse_tuning("", "t", &defaults), defaults);
    const std::string whole = replaced(text, "speed = 180", "speed = 200");
    EXPECT_EQ(parse_tuning("[player]\nspeed = 200", "t", &defaults), parse_tuning(whole, "t"));
    game::WeaponTuning pistol = defaults.of(game::Weapon::pistol);
    pistol.damage = 99;
    EXPECT_EQ(parse_tuning("pistol.damage = 99", "t", &defaults).value().of(game::Weapon::pistol), pistol);
    EXPECT_EQ(error_of(parse_tuning("[player]\ncolour = 1", "t", &defaults)),
              R"(t:2: unknown name "colour" in [player])");
}

TEST_F(TuningFile, ThatIsWholeStillGivesAMissingOptionalKeyItsLowestValue) {
    const game::Tuning defaults = parse_tuning(text, "t").value();
    const std::size_t knockback = text.find("knockback", text.find("[shotgun]"));
    ASSERT_GT(defaults.of(game::Weapon::shotgun).knockback, 0);
    EXPECT_EQ(parse_tuning(text.insert(knockback, "# "), "t", &defaults)
                  .value()
                  .of(game::Weapon::shotgun)
                  .knockback,
              0);
}

TEST_F(TuningFile, ReadsTheSameInUtf16WithCrLf) {
    std::string utf16 = "\xff\xfe";
    for (const char letter : text)
        utf16.append(letter == '\n' ? std::string{"\r\0\n", 3} : std::string{letter}).push_back('\0');
    EXPECT_EQ(parse_tuning(text, "t").value().player.speed, 180);
    EXPECT_EQ(parse_tuning(utf16, "t"), parse_tuning(text, "t"));
}

TEST_F(TuningFile, NamesFileLineAndCause) {
    const auto error = [&](const char* old_part, const char* new_part) {
        return error_of(parse_tuning(replaced(text, old_part, new_part), "t.toml"));
    };
    EXPECT_EQ(error("speed = 180", "speed = 9000"), "t.toml:8: speed must be a whole number from 30 to 600");
    EXPECT_EQ(error("speed = 180", "speed = 180.5"), "t.toml:8: speed must be a whole number from 30 to 600");
    EXPECT_EQ(error("speed = 180", "sped = 180"),
              "t.toml:8: unknown name \"sped\" in [player]; did you mean \"speed\"?");
    EXPECT_EQ(error("speed = 180", ""), "t.toml:5: [player] lacks speed");
    EXPECT_THAT(error("speed = 180", "speed 180"), HasSubstr("t.toml:8: "));
    EXPECT_THAT(error("windup_ms = 400", "windup_ms = 200"), HasSubstr("from 300 to 2000"));
    EXPECT_THAT(error("format = 1", "format = 2"), HasSubstr("has format 2"));
}

TEST_F(TuningFile, DeepNestingOfAnyKindIsRefusedAtTheStatedLimit) {
    const auto times = [](int count, std::string_view part) {
        std::string all;
        while (count-- > 0) all += part;
        return all;
    };
    const std::string key = times(50'000, "a.") + "a";
    for (const std::string& line :
         {key + " = 1", "[" + key + "]", "[[" + key + "]]", "a = {" + key + " = 1}", "\"#\"." + key + " = 1",
          "a = ['''\n#''', {" + key + " = 1}]", times(50'000, "\"a\" . ") + "a = 1",
          "a = " + times(50'000, "["), "a = " + times(50'000, "{a = "),
          "a = " + times(100, "[\n{" + times(900, "a.") + "a = "), times(50'000, "[[a]]\n")}) {
        EXPECT_THAT(error_of(parse_tuning(text + line, "t.toml")),
                    testing::ContainsRegex("^t.toml:[0-9]+: .* limit of 1000 dots and opening brackets$"))
            << line.substr(0, 20);
    }
    EXPECT_THAT(error_of(parse_tuning(text + times(900, "a.") + "a = 1", "t")),
                HasSubstr("unknown name \"a\""));
    EXPECT_THAT(error_of(parse_tuning(text + "a = " + times(900, "["), "t")), HasSubstr("256"));
    EXPECT_EQ(parse_tuning(text + "# Ann's " + times(50'000, ".["), "t"), parse_tuning(text, "t"));
}

}  // namespace
}  // namespace shrapnel::content
