// Long answers on their way to the terminal, to RCON and to the drop-down console.
#include "app/common/console_log.hpp"

#include <gmock/gmock.h>

#include "support/memory_files.hpp"

namespace shrapnel::app {
namespace {

TEST(LongAnswer, IsOneEntryForTheTerminalAndTheDropDownConsoleIsToldWhatItMisses) {
    test::MemoryLog terminal;
    ConsoleLog log{terminal};
    log.answer_lines(std::vector<std::string>(5000, "a\nb"));
    ASSERT_EQ(terminal.lines.size(), 1);
    EXPECT_EQ(std::ranges::count(terminal.lines[0], '\n'), 4999);

    std::vector<std::string> shown;
    while (const auto line = log.take()) shown.push_back(line->text);
    EXPECT_EQ(shown.front(), "a b");
    EXPECT_THAT(shown.back(), testing::StartsWith(fmt::format("{} more lines", 5001 - shown.size())));
}

}  // namespace
}  // namespace shrapnel::app
