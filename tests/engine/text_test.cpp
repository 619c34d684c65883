#include "engine/text.hpp"

#include <gtest/gtest.h>

namespace shrapnel {
namespace {

TEST(Text, NormalizesInBothDirectionsAndLeavesOtherBytesAlone) {
    EXPECT_EQ(composed("cafe\u0301 \u1112\u1161\u11ab"), "caf\u00e9 \ud55c");
    EXPECT_EQ(decomposed("caf\u00e9 \ud55c"), "cafe\u0301 \u1112\u1161\u11ab");
    EXPECT_EQ(composed("\uff21\u200b "), "\uff21\u200b ");
    EXPECT_EQ(compatibility_form("\uff21\uff11\uff1ae\u0301"), "A1:\u00e9");
    for (const std::string& text :
         {std::string{}, std::string{"e\u0301\u00e9\xe9"}, std::string{"a\0b", 3}}) {
        EXPECT_EQ(composed(text), text);
        EXPECT_EQ(decomposed(text), text);
    }
}

TEST(Text, IsCutBetweenCharacters) {
    EXPECT_EQ(clean_line("привет", 3, 99), "при");
    EXPECT_EQ(clean_line("你好世界", 99, 8), "你好");
    EXPECT_EQ(clean_line("q\u0323\u0307q\u0323\u0307", 1, 99), "q\u0323\u0307");
    EXPECT_EQ(clean_line("ab cd", 3, 99), "ab");
}

TEST(Text, LosesWhatCannotBeSeenOrCouldSteerATerminal) {
    EXPECT_EQ(clean_line("  a\t\r\n b\u00a0\u200b\u202e\u202c\ufeff\x1b\u009b ", 99, 99), "a b");
    EXPECT_EQ(code_points(clean_line("q\u0301\u0302\u0303\u0304\u0305\u0306", 99, 99)).size(), 4);
    EXPECT_EQ(clean_line("a\xc3", 99, 99), "a\ufffd");
    EXPECT_EQ(without_controls("a\n\x1b[0m\u009b  é"), "a  [0m   é");
}

TEST(Text, LookalikesShareASkeleton) {
    for (const char* lookalike : {"PAUL", "P a u l", "Раul", "Ｐａｕｌ", "PauI", "Pa\u200dul"})
        EXPECT_EQ(skeleton(lookalike), skeleton("Paul")) << lookalike;
    EXPECT_NE(skeleton("Raul"), skeleton("Paul"));
}

TEST(Text, FilesMayBeUtf8OrUtf16) {
    using namespace std::string_literals;
    EXPECT_EQ(decode_text_file("\xef\xbb\xbfé"), "é");
    EXPECT_EQ(decode_text_file("\xff\xfez\0\xe9\0\x3d\xd8\x00\xde"s), "zé😀");
    EXPECT_EQ(decode_text_file("\xfe\xff\0z\0\xe9"s), "zé");
    EXPECT_EQ(decode_text_file("ok\ncaf\xe9").error(),
              "line 2 is neither UTF-8 nor UTF-16 text; save the file as UTF-8");
}

TEST(Text, AnUnpairedSurrogateIsRefusedByItsLine) {
    using namespace std::string_literals;
    for (const std::string& rest : {"\x3d\xd8z\0"s, "\x3d\xd8"s, "\x00\xde\n\0"s}) {
        EXPECT_EQ(decode_text_file("\xff\xfez\0\n\0"s + rest).error(),
                  "line 2 is neither UTF-8 nor UTF-16 text; save the file as UTF-8");
    }
}

}  // namespace
}  // namespace shrapnel
