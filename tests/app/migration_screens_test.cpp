// What players are shown and asked when the host may change.
#include "app/screen_fixture.hpp"

namespace shrapnel::app {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Screen, AGuestIsAskedOnceWhetherToTakeOverAndPlaysOnMeanwhile) {
    join({}, 1, false);
    EXPECT_FALSE(shows("Would you take over"));
    migration.takes_offers = true;
    look();
    EXPECT_TRUE(shows("see your IP address"));
    EXPECT_FALSE(screens.captures_input());
    click("yes");
    EXPECT_THAT(take_asked(), ElementsAre(Words{"set", "cl_can_host", "1"}));
    EXPECT_FALSE(fired());
    EXPECT_FALSE(shows("Would you take over"));
}

TEST_F(Screen, AVoteHasTheKeysBeforeThatQuestionAndNoAnswerIsNo) {
    join({}, 1, false);
    migration.takes_offers = true;
    call_a_vote();
    tap(SDL_SCANCODE_F5);
    EXPECT_THAT(take_asked(), ElementsAre(Words{"vote", "yes"}));
    arena->run_for(31s);
    look();
    EXPECT_TRUE(shows("Would you take over"));
    now += 46s;
    look();
    EXPECT_THAT(take_asked(), ElementsAre(Words{"set", "cl_can_host", "0"}));
}

TEST_F(Screen, AHostWithASuccessorChoosesBetweenHandingOverAndEndingTheGame) {
    join({}, 1, true);
    migration = {.successor = arena->guests.at(1).id(), .successor_is_ready = true};
    tap(SDL_SCANCODE_ESCAPE);
    click("Quit");
    EXPECT_TRUE(shows("Bob takes over"));
    click("Hand over");
    EXPECT_THAT(take_asked(), ElementsAre(Words{"quit"}));
    click("Quit");
    click("End the game for everybody");
    EXPECT_THAT(take_asked(), ElementsAre(Words{"end_game"}, Words{"quit"}));
}

TEST_F(Screen, OnlyTheSuccessorIsAskedInATie) {
    join({}, 1, false);
    migration = {
        .successor = arena->guests.at(1).id(), .reaches_successor = true, .host_silent = true, .tied = true};
    tap(SDL_SCANCODE_F5);
    EXPECT_TRUE(shows("Bob is being asked"));
    EXPECT_THAT(take_asked(), IsEmpty());
    migration.successor = ann->id();
    tap(SDL_SCANCODE_F5);
    EXPECT_THAT(take_asked(), ElementsAre(Words{"take_over"}));
}

TEST_F(Screen, ReconnectingSaysWhyAndCanBeCancelled) {
    join({}, 0, false);
    ann = &arena->add("Ann");
    retrying = "The server was shut down.";
    look();
    EXPECT_TRUE(shows("RECONNECTING"));
    EXPECT_TRUE(shows(retrying));
    click("Cancel");
    EXPECT_THAT(take_asked(), ElementsAre(Words{"disconnect"}));
}

}  // namespace
}  // namespace shrapnel::app
