#include <gmock/gmock.h>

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

}  // namespace
}  // namespace shrapnel::content
