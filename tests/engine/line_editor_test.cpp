#include "engine/console/line_editor.hpp"

#include <gmock/gmock.h>

#include "support/memory_files.hpp"

namespace shrapnel {
namespace {

using testing::ElementsAre;

class Editor : public testing::Test {
protected:
    Editor() { console.add(std::vector<Variable*>{&password, &port}); }

    test::MemoryLog log;
    test::MemoryFiles files;
    Console console{log, files};
    TextVariable password{{"sv_password", "", VariableFlags::secret}, "", 99};
    IntVariable port{{"sv_port", ""}, 1, 0, 9};
    LineEditor editor{console, log};
};

TEST_F(Editor, MovesAndErasesByCharacterHoweverTheBytesArrive) {
    Words lines;
    for (const char byte :
         std::string_view{"sy Zoëx\x7f\x1b[H\x1b[Ca\x1b[1;5Q\x05 one two\x17\x1b[D\x1b[3~\r"})
        lines = editor.feed({&byte, 1});
    EXPECT_THAT(lines, ElementsAre("say Zoë one"));
}

TEST_F(Editor, RecallsEarlierLinesButNoSecret) {
    editor.feed("echo 1\nsv_password sesame\nset sv_pasword sesame\necho 2\n");
    EXPECT_THAT(editor.feed("\x1b[A\x1b[A\n"), ElementsAre("echo 1"));
    EXPECT_THAT(editor.feed("\x1b[A\x1b[B\n"), ElementsAre(""));
}

TEST_F(Editor, CompletesAndStarsOutASecret) {
    editor.feed("sv\t");
    EXPECT_THAT(log.lines, ElementsAre("sv_password  sv_port"));
    editor.feed("a\tsesame\x1b[D");
    EXPECT_EQ(editor.drawing(80), "> sv_password ******\r> sv_password *****");
}

}  // namespace
}  // namespace shrapnel
