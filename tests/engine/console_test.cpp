#include "engine/console/console.hpp"

#include <gmock/gmock.h>

#include "support/memory_files.hpp"

namespace shrapnel {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

class ConsoleTest : public testing::Test {
protected:
    ConsoleTest() {
        console.add({&speed, &secret, &shade, &loud});
        console.add({"say", "TEXT", "Says it.", 1, Command::any, [this](Arguments arguments) {
                         said.assign(arguments.begin(), arguments.end());
                         return Result<>{};
                     }});
    }

    test::MemoryLog log;
    test::MemoryFiles files;
    Console console{log, files};
    IntVariable speed{{"speed", "How fast."}, 5, 1, 10};
    TextVariable secret{{"secret", "Hush.", VariableFlags::secret}, "", 16};
    ChoiceVariable shade{{"shade", "Which."}, {"light", "dark"}};
    BoolVariable loud{{"loud", "Whether."}, false};
    Words said;
};

TEST_F(ConsoleTest, RunsSeveralCommandsInAnyCaseAndIgnoresComments) {
    EXPECT_TRUE(console.run_line("SET Speed 7;\tloud ON ; secret \"a;b \\\"#c\" // speed 9"));
    EXPECT_TRUE(console.run_line("# speed 9"));
    EXPECT_EQ(*speed, 7);
    EXPECT_TRUE(*loud);
    EXPECT_EQ(*secret, "a;b \"#c");
}

TEST_F(ConsoleTest, QuotedTextReadsBackAsItWas) {
    for (const std::string word : {"", "a b", R"(back\slash\)", "\";quit", "// x"}) {
        EXPECT_EQ(parse_line("echo " + quote(word)), (std::vector<Words>{{"echo", word}}));
    }
}

TEST_F(ConsoleTest, ChatTextIsNotParsedAsCommands) {
    EXPECT_TRUE(console.run_line("say nice ;) #1 \"shot; speed 9"));
    EXPECT_THAT(said, ElementsAre("nice ;) #1 \"shot; speed 9"));
    EXPECT_EQ(*speed, 5);
}

TEST_F(ConsoleTest, MistakesAreNamedAndChangeNothing) {
    EXPECT_EQ(error_of(console.run_line("speed 11")),
              "speed must be a whole number from 1 to 10, not \"11\"");
    EXPECT_EQ(error_of(console.run_line("set sped 3")), "unknown variable \"sped\"; did you mean \"speed\"?");
    EXPECT_THAT(error_of(console.run_line("shade grey")), HasSubstr("one of light, dark"));
    EXPECT_THAT(error_of(console.run_line("secret = x")), HasSubstr("without \"=\""));
    EXPECT_THAT(error_of(console.run_line("secret \"x")), HasSubstr("never closed"));
    EXPECT_THAT(error_of(console.run_line("secret “x”")), HasSubstr("curly"));
    EXPECT_EQ(error_of(console.run_line("exec")), "usage: exec FILE");
    EXPECT_EQ(*speed, 5);
    EXPECT_EQ(*secret, "");
}

TEST_F(ConsoleTest, ASecretIsNeverShown) {
    EXPECT_TRUE(console.run_line("secret hunter2; secret; help secret; help"));
    EXPECT_THAT(error_of(console.run_line("secret hunter2hunter2hunter2")),
                testing::Not(HasSubstr("hunter")));
    EXPECT_EQ(log.count("secret is set"), 1);
    EXPECT_EQ(log.count("hunter"), 0);
    EXPECT_TRUE(console.is_secret("set SECRET x"));
    EXPECT_FALSE(console.is_secret("set speed 3"));
}

TEST_F(ConsoleTest, CompletesNamesAndValues) {
    EXPECT_THAT(console.complete("SE"), ElementsAre("secret", "set"));
    EXPECT_THAT(console.complete("set sp"), ElementsAre("set speed"));
    EXPECT_THAT(console.complete("set shade "), ElementsAre("set shade light", "set shade dark"));
    EXPECT_THAT(console.complete("say s"), ElementsAre());
}

TEST_F(ConsoleTest, AFileNamesTheLineOfItsErrorAndCannotRunItself) {
    files.files["cfg/a.cfg"] = "\xef\xbb\xbfsecret x\r\nexec b.cfg";
    files.files["cfg/b.cfg"] = "\r\n\r\nspeed 0";
    EXPECT_THAT(error_of(console.run_file("cfg/a.cfg")),
                HasSubstr("cfg/a.cfg:2: cfg/b.cfg:3: speed must be"));
    EXPECT_EQ(*secret, "x");
    files.files["cfg/b.cfg"] = "exec a.cfg";
    EXPECT_THAT(error_of(console.run_file("cfg/a.cfg")), HasSubstr("runs itself"));
}

TEST_F(ConsoleTest, AtLaunchVariablesComeFirstAndCommandsWait) {
    std::vector<Origin> origins;
    console.on_change([&](const Variable&, Origin origin) { origins.push_back(origin); });
    console.begin_launch();
    EXPECT_TRUE(console.run_line("SAY \"hi\"; speed 2"));
    const auto deferred = console.end_launch();
    EXPECT_TRUE(console.run_line("speed 3"));
    EXPECT_TRUE(said.empty());
    EXPECT_THAT(deferred.at(0).words, ElementsAre("say", "hi"));
    EXPECT_THAT(origins, ElementsAre(Origin::launch, Origin::user));
}

}  // namespace
}  // namespace shrapnel
