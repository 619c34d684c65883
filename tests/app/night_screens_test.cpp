// The results, the pause and pings, as a player sees and works them.
#include <gmock/gmock.h>

#include "app/screen_fixture.hpp"

namespace shrapnel::app {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Night : public Screen {};

TEST_F(Night, TheNextMapIsPickedByMouseKeyOrGamepad) {
    join({.ballot_maps = {"frost", "reactor"}}, 1, false);
    arena->server.match().edit_state().world.round.over = true;
    arena->run_for(400ms);
    look();
    plug_in();
    take_asked();
    click("yard");
    tap(SDL_SCANCODE_2);
    tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    EXPECT_THAT(take_asked(),
                ElementsAre(Words{"pick_map", "1"}, Words{"pick_map", "2"}, Words{"pick_map", "3"}));
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_2);
    EXPECT_THAT(take_asked(), IsEmpty());
}

TEST_F(Night, TheHostPausesFromTheMenuAndGoesOnWithAKey) {
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    click("Pause for everybody");
    ASSERT_TRUE(arena->server.pausing().pause());
    arena->run_for(200ms);
    tap(SDL_SCANCODE_F5);
    EXPECT_TRUE(shows("You have paused the game"));
    EXPECT_THAT(take_asked(), ElementsAre(Words{"pause"}, Words{"unpause"}));
}

TEST_F(Night, ThePingKeyGivesWayToAnOlderBindingOfTheSameKey) {
    join({}, 0, false);
    tap(SDL_SCANCODE_G);
    EXPECT_EQ(take_asked().at(0).at(0), "ping_at");
    ASSERT_TRUE(console.run({"set", "key_use", "g"}));
    tap(SDL_SCANCODE_G);
    EXPECT_THAT(take_asked(), IsEmpty());
}

}  // namespace
}  // namespace shrapnel::app
