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

TEST_F(ConsoleTest, SuggestsOnlyANameThatIsCloseAndNeverAHiddenOneWhichStillWorks) {
    EXPECT_EQ(error_of(console.run_line("changelevel")),
              R"(unknown command or variable "changelevel"; help lists them)");
    EXPECT_THAT(error_of(console.run_line("sheda")), HasSubstr("help lists them"));
    EXPECT_THAT(error_of(console.run_line("shdae")), HasSubstr(R"(did you mean "shade")"));
    console.hide("shade");
    EXPECT_THAT(error_of(console.run_line("shdae")), HasSubstr("help lists them"));
    EXPECT_THAT(console.complete("sh"), ElementsAre());
    EXPECT_TRUE(console.run_line("help; shade dark"));
    EXPECT_EQ(log.count("shade"), 0);
    EXPECT_EQ(*shade, "dark");
}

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

TEST_F(ConsoleTest, AConfigOrPlusCommandThatGivesASecretNoValueIsAnError) {
    secret.set("old");
    for (const std::string line : {"set secret #1abc", "SECRET //abc", "set secret", "secret ;speed 2",
                                   "speed 2; set secret\t# abc"}) {
        files.files["a.cfg"] = line;
        EXPECT_THAT(error_of(console.run_file("a.cfg")), HasSubstr("a.cfg:1: secret has no value; quote it"))
            << line;
    }
    console.begin_launch();
    EXPECT_THAT(error_of(console.run({"set", "secret"})), HasSubstr("quote it"));
    EXPECT_EQ(*secret, "old");
    EXPECT_EQ(*speed, 5);
    EXPECT_TRUE(console.run_line("secret \"\" // anyone may join"));
    EXPECT_EQ(*secret, "");
}

TEST_F(ConsoleTest, ATypedSecretThatBecameACommentIsAnErrorAndNotAQuestion) {
    EXPECT_THAT(error_of(console.run_line("set secret #1abc")), HasSubstr("quote it"));
    EXPECT_TRUE(console.run_line("set secret"));
    EXPECT_TRUE(console.run_line("help secret // what is it?"));
}

TEST_F(ConsoleTest, NoErrorRepeatsAnyPartOfALineThatNamesASecret) {
    for (const std::string line :
         {"set secret abc;hidden9part", "secret abc;set hidden9part 1", "secret abc;speed hidden9part",
          "secret abc;exec hidden9part", "secret abc;help hidden9part", "hidden9part; secret abc",
          "speed 3 secret hidden9part", "set my_pasword abc;hidden9part", "loud 1; set\tpwd abc;hidden9part",
          "passwordhidden9part", "\"set secret hidden9part\"", "secret:hidden9part",
          "seta g_password;hidden9part"}) {
        const auto done = console.run_line(line);
        ASSERT_FALSE(done) << line;
        EXPECT_THAT(done.error(),
                    testing::Not(testing::AnyOf(testing::HasSubstr("hidden"), testing::HasSubstr("abc"))))
            << line;
        EXPECT_TRUE(console.is_secret(line)) << line;
    }
    EXPECT_THAT(log.lines, ElementsAre());
}

TEST_F(ConsoleTest, APasswordCutShortByASemicolonIsNotSet) {
    EXPECT_THAT(error_of(console.run_line("secret abc;def")), HasSubstr("quote a password that has ;"));
    EXPECT_EQ(*secret, "");
}

TEST_F(ConsoleTest, ADeferredCommandOfSuchALineFailsWithoutRepeatingIt) {
    console.add({"kick", "WHO", "", 1, 1, [](Arguments who) -> Result<> { return fail("no {}", who[0]); }});
    files.files["a.cfg"] = "secret abc;kick hidden\nkick Ann";
    console.begin_launch();
    EXPECT_TRUE(console.run_file("a.cfg"));
    const auto deferred = console.end_launch();
    EXPECT_THAT(error_of(console.run_deferred(deferred.at(0))), testing::StartsWith("a.cfg:1: command 2 of"));
    EXPECT_EQ(error_of(console.run_deferred(deferred.at(1))), "a.cfg:2: no Ann");
}

TEST_F(ConsoleTest, APathIsLookedForBesideItsConfigAndThenInTheWorkingDirectory) {
    Words found;
    console.add({"open", "FILE", "", 1, 1, [&](Arguments path) {
                     found.push_back(console.locate(path[0]));
                     return Result<>{};
                 }});
    files.files = {{"cfg/a.cfg", "open near; open far; open both; open /near"},
                   {"cfg/near", ""},
                   {"far", ""},
                   {"cfg/both", "x"},
                   {"both", "yy"}};
    console.begin_launch();
    EXPECT_TRUE(console.run_file("cfg/a.cfg"));
    for (const DeferredCommand& command : console.end_launch()) console.run_deferred(command);
    console.run_line("open near");
    EXPECT_THAT(found, ElementsAre("cfg/near", "far", "cfg/both", "/near", "near"));
    EXPECT_THAT(log.lines, ElementsAre(HasSubstr("using cfg/both, and not the file of that name")));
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
