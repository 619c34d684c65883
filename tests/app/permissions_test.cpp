// Every command and variable that the program has, against every role.
#include <gmock/gmock.h>

#include "app/program.hpp"
#include "platform/folders.hpp"
#include "support/arena.hpp"

namespace shrapnel::app {
namespace {

using server::Role;

class Permissions : public testing::TestWithParam<Role> {
protected:
    Permissions() {
        arena.on_event = test::gather(commands);
        EXPECT_TRUE(test::moderate(arena.server, {"role", "Ann", server::name_of(GetParam())}));
    }

    // Whether the server passes the line on to its console.
    bool may_run(const std::string& line) {
        commands.clear();
        ann.client.rcon("", line);
        EXPECT_TRUE(arena.run_until([&] { return !commands.empty() || !ann.client.take_answers().empty(); }))
            << line;
        return !commands.empty();
    }

    test::Arena arena{{.variables = {{"rcon_password", "sesame"}}}};
    test::Guest& ann = arena.join("Ann");
    std::vector<server::RemoteCommand> commands;
};

Words all_console_names() {
    Report report;
    const Program program{
        {.home = testing::TempDir() + "never written"}, platform::assets_folder().value(), report};
    return program.context.console.names();
}

TEST_P(Permissions, AllowExactlyTheRolesCommands) {
    const Words all = all_console_names();
    ASSERT_THAT(all, testing::IsSupersetOf(
                         {"exec", "set", "role", "unban", "quit", "rcon_password", "veto", "connect"}));
    const std::map<Role, Words> expected{
        {Role::none, {}},
        {Role::member, {}},
        {Role::moderator, {"ban", "ban_both", "kick", "map", "move", "mute", "unmute", "veto"}},
        {Role::admin, all}};
    Words allowed;
    std::ranges::copy_if(all, std::back_inserter(allowed),
                         [&](const std::string& name) { return may_run(name + " a b"); });
    EXPECT_EQ(allowed, expected.at(GetParam()));
}

TEST_P(Permissions, CoverTheWholeLineHoweverItIsWritten) {
    for (const char* line :
         {"kick Bob; role Ann admin", "role Ann admin; kick Bob", "kick Bob;exec server.cfg",
          "veto;;SV_PASSWORD x", R"(ban Bob 5 "rude"; set rcon_password x)", R"(ban Bob 5 "a\\"; quit; ")",
          R"("set" sv_motd x)", "kick Bob; say hello; quit", "say kick", R"(ban Bob 5 "; quit)",
          "kick\u00a0Bob;\nquit"})
        EXPECT_EQ(may_run(line), GetParam() == Role::admin) << line;
    for (const char* line :
         {"KICK Bob; mute Cyd", R"(ban Bob 5 "rude; quit")", "ban Bob 5 rude\nquit", "veto // ; quit"})
        EXPECT_EQ(may_run(line), GetParam() >= Role::moderator) << line;
}

INSTANTIATE_TEST_SUITE_P(EveryRole, Permissions,
                         testing::Values(Role::none, Role::member, Role::moderator, Role::admin),
                         [](const auto& tested) { return server::name_of(tested.param); });

}  // namespace
}  // namespace shrapnel::app
