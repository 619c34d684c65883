// The screens as a player uses them: what they show, and what a click does.
#include <imgui.h>

#include "app/screen_fixture.hpp"
#include "net/invite.hpp"
#include "ui/mode_traits.hpp"

namespace shrapnel::app {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Screen, WhatEndsTheGuestsPlayAsksFirst) {
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    for (const auto& [button, agree, command] :
         {std::array<std::string, 3>{"Quit", "Yes, quit", "quit"},
          {"Stop hosting", "Yes, stop hosting", "disconnect"},
          {"Restart the round", "Yes, restart", "start"},
          {"Reload the map from its files", "Yes, reload", "map_reload"},
          {"Bring everyone back to the room", "Yes, go back", "room"}}) {
        click(button);
        EXPECT_TRUE(shows("for 1 other player.")) << button;
        click("Cancel");
        click(button);
        tap(SDL_SCANCODE_ESCAPE);
        EXPECT_THAT(take_asked(), IsEmpty()) << button;
        click(button);
        click(agree);
        EXPECT_THAT(take_asked(), ElementsAre(Words{command}));
    }
}

TEST_F(Screen, ClosingTheWindowOrDroppingAMapOnItAsksAHostWithGuests) {
    join({}, 1, true);
    screens.request({"map", "cave.tmx"});
    look();
    click("Cancel");
    screens.request({"quit"});
    look();
    EXPECT_THAT(asked, IsEmpty());
    click("Yes, quit");
    EXPECT_THAT(asked, ElementsAre(Words{"quit"}));
}

TEST_F(Screen, OnlyAHostWhomOthersCanJoinHasAnInviteToCopy) {
    join({.phase = protocol::Phase::room}, 0, true);
    click("invite");
    EXPECT_EQ(ImGui::GetClipboardText(), invite);
    EXPECT_TRUE(shows("Invite copied"));

    port.reset();
    look();
    EXPECT_FALSE(place_of("invite"));
    join({.phase = protocol::Phase::room}, 0, false);
    EXPECT_FALSE(place_of("invite"));
}

TEST_F(Screen, AHostWhoCannotBeReachedIsToldTheWaysThatWork) {
    using State = ui::PortMappingStatus::State;
    addresses = {{ui::ShareAddress::Network::lan, "192.168.1.20"}};
    join({}, 0, true);
    tap(SDL_SCANCODE_ESCAPE);
    for (const State state : {State::off, State::asking, State::open, State::failed}) {
        router.state = state;
        look();
        for (const char* words : {"cannot reach you, unless", "another friend host", "VPN",
                                  "sv_public_address", "dedicated server"})
            EXPECT_EQ(shows(words), state == State::off || state == State::failed) << words;
        EXPECT_EQ(shows("Copy the invite once it has answered"), state == State::asking);
        EXPECT_EQ(shows("Tick the box"), state == State::off);
    }
}

TEST_F(Screen, APublicAddressIsAWayInButIpv6IsOnlyPerhapsOne) {
    using enum ui::ShareAddress::Network;
    addresses = {{internet, "[2001:db8::7]"}};
    join({}, 0, true);
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_TRUE(shows("cannot reach you except perhaps by IPv6"));
    for (const auto network : {configured, internet}) {
        addresses = {{internet, "[2001:db8::7]"}, {network, "203.0.113.7"}};
        look();
        EXPECT_FALSE(shows("cannot reach you"));
    }
}

TEST_F(Screen, EachCardOpensItsModeWithOnlyTheSettingsThatApply) {
    look();
    for (const game::ModeRow& mode : game::mode_table) {
        SCOPED_TRACE(mode.name);
        click(mode.title);
        EXPECT_EQ(*server_settings.mode, mode.name);
        EXPECT_EQ(shows("20 frags"), ui::counts_frags(mode.id));
        EXPECT_EQ(shows("3 captures"), mode.scoring == game::Scoring::captures);
        EXPECT_EQ(shows("10 minutes"), shows("20 frags") || shows("3 captures"));
        EXPECT_EQ(shows("Difficulty"), is_campaign(mode.id));
        EXPECT_NE(shows("Map"), is_campaign(mode.id));
        click("Back");
    }
}

TEST_F(Screen, AModeThatDoesNotLoadLeavesThePlayerAtTheCards) {
    maps_load = false;
    look();
    click("Ball");
    EXPECT_TRUE(shows("JOIN A FRIEND"));
}

TEST_F(Screen, AMapThatIsDroppedOnTheCardsIsShownOnItsModesPage) {
    look();
    ASSERT_TRUE(server_settings.map.set("maps/cave.tmx"));
    look();
    EXPECT_TRUE(place_of("cave"));
}

TEST_F(Screen, TheCampaignIsPlayedAloneWhateverBotsAnotherModeHad) {
    ASSERT_TRUE(console.run_line("sv_bots 5; sv_bot_fill 8"));
    look();
    click("Campaign");
    EXPECT_EQ(*server_settings.bots + *server_settings.bot_fill, 0);
    EXPECT_TRUE(shows("Play alone"));
}

TEST_F(Screen, ANewRunTakesADifficultyAndASeedAndShowsTheBestRun) {
    best_runs = {0, 0, 7};
    look();
    click("Campaign");
    EXPECT_TRUE(shows("No best run yet"));
    click("hard");
    EXPECT_TRUE(shows("Best run: 7 levels"));
    click("random");
    queue_letters("-4x711999");
    look();
    EXPECT_EQ(*server_settings.run_seed, 471199);
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_TRUE(shows("YOUR RUN")) << "Esc leaves only the field";
    EXPECT_EQ(*server_settings.run_seed, 0);
}

TEST_F(Screen, TheNewestSavedRunIsOfferedAndAnotherOrANewOneCanBeChosen) {
    saved_runs = {{.seed = 4711, .level = 4}, {.seed = 8, .difficulty = game::Skill::hard, .level = 1}};
    look();
    EXPECT_TRUE(shows("CONTINUE AT LEVEL 5"));
    click("Campaign");
    EXPECT_TRUE(shows("Continue at level 5"));
    click("Level 2, The Scrapyard  •  hard  •  seed 8");
    take_asked();
    click("Host");
    EXPECT_THAT(take_asked(), ElementsAre(Words{"continue", "8-hard"}, Words{"host"}));
    click("New run");
    click("play");
    EXPECT_THAT(asked, ElementsAre(Words{"set", "sv_run", ""}, Words{"play"}));
}

TEST_F(Screen, AChosenRunWhoseFileIsGoneGivesWayToANewOne) {
    saved_runs = {{.seed = 4711, .level = 4}};
    look();
    click("Campaign");
    take_asked();
    saved_runs.clear();
    look();
    EXPECT_TRUE(shows("no longer saved"));
    click("play");
    EXPECT_THAT(asked, ElementsAre(Words{"set", "sv_run", ""}, Words{"play"}));
}

TEST_F(Screen, CaptureTheFlagListsOnlyMapsWithFlags) {
    maps = {"bastion", "canals", "pitch", "yard"};
    previews["canals"].has_flags = true;
    previews["pitch"].has_goals = true;
    look();
    click("Capture the flag");
    click("bastion");
    EXPECT_TRUE(shows("canals"));
    EXPECT_FALSE(shows("pitch") || shows("yard"));
}

TEST_F(Screen, AGuestInTheRoomIsToldTheCaptureLimit) {
    join({.map = "bastion", .phase = protocol::Phase::room, .variables = {{"sv_mode", "ctf"}}}, 0, false);
    EXPECT_TRUE(shows("3 captures"));
}

TEST_F(Screen, AWrongAddressIsExplainedAboveItsField) {
    look();
    const Vec2f button = place_of("Join").value();
    click("Join");
    EXPECT_TRUE(shows("Cannot join"));
    EXPECT_EQ(place_of("Join").value().y, button.y);
    EXPECT_THAT(asked, IsEmpty());
}

TEST_F(Screen, TheLongestInviteCanBePastedIntoTheLobby) {
    const std::vector endpoints(net::Invite::max_endpoints, net::Endpoint{std::string(253, 'x'), 65535});
    const std::string link = net::Invite{endpoints, net::Fingerprint{}}.text();
    look();
    click("Address, such as 192.168.1.20, or a link");
    ImGui::GetIO().AddInputCharactersUTF8(link.c_str());
    look();
    click("Join");
    EXPECT_THAT(asked, ElementsAre(Words{"connect", link}));
}

TEST_F(Screen, AGuestAndAHostWithOnlyBotsAreNotAsked) {
    for (const bool as_host : {false, true}) {
        join({.variables = {{"sv_bots", "2"}}}, as_host ? 0 : 1, as_host);
        tap(SDL_SCANCODE_ESCAPE);
        click("Quit");
        EXPECT_THAT(take_asked(), ElementsAre(Words{"quit"}));
    }
}

TEST_F(Screen, AGamepadsFocusStartsOnCancel) {
    join({}, 1, true);
    plug_in();
    tap(SDL_CONTROLLER_BUTTON_START);
    tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    screens.request({"quit"});
    look();
    ASSERT_TRUE(shows("Quit?"));
    tap(SDL_CONTROLLER_BUTTON_A);
    EXPECT_FALSE(shows("Quit?"));
    EXPECT_THAT(asked, IsEmpty());

    screens.request({"quit"});
    look();
    tap(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap(SDL_CONTROLLER_BUTTON_A);
    EXPECT_THAT(asked, ElementsAre(Words{"quit"}));
}

TEST_F(Screen, TheSecondHalfOfADoubleClickPressesNothing) {
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    click_at(place_of("Quit").value(), 2);
    EXPECT_FALSE(shows("Quit?"));
    click("Quit");
    click_at(place_of("Yes, quit").value(), 2);
    EXPECT_THAT(asked, IsEmpty());
}

TEST_F(Screen, AKickAndABanAskFirstAndABanCanBeLifted) {
    join({}, 1, true);
    tap(SDL_SCANCODE_ESCAPE);
    click("Players, votes and bans");
    click("Kick");
    EXPECT_TRUE(shows("Kick Bob?"));
    click("Cancel");
    click("Ban");
    EXPECT_TRUE(shows("cannot join for 1 hour."));
    EXPECT_THAT(asked, IsEmpty());
    click("Yes, ban");
    EXPECT_THAT(take_asked(), ElementsAre(Words{"ban", id_of_bob(), "60", ""}));

    EXPECT_FALSE(wants_bans);
    bans = {{.target = "10.0.0.0/8", .description = "for ever"}};
    click("tab");
    EXPECT_TRUE(wants_bans);
    click("Lift the ban");
    EXPECT_THAT(asked, ElementsAre(Words{"unban", "10.0.0.0/8"}));
}

TEST_F(Screen, AModeratorGetsTheHostsButtonsWhichSendTheirCommandsToTheServer) {
    join({}, 1, false);
    tap(SDL_SCANCODE_ESCAPE);
    click("Players and votes");
    EXPECT_FALSE(place_of("Ban"));
    ASSERT_TRUE(test::moderate(arena->server, {"role", "Ann", "moderator"}));
    call_a_vote();
    click("Mute");
    click("Veto the vote");
    click("Ban");
    EXPECT_TRUE(shows("Ban Bob?"));
    click("Yes, ban");
    EXPECT_THAT(asked, ElementsAre(Words{"rcon", "mute", id_of_bob()}, Words{"rcon", "veto"},
                                   Words{"rcon", "ban", id_of_bob(), "60", ""}));
}

TEST_F(Screen, TheHostsRoomAndMenuShowTheServersKeyUnlessTheGameIsPrivate) {
    join({.phase = protocol::Phase::room}, 0, true);
    EXPECT_TRUE(shows(key));
    join({}, 0, true);
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_TRUE(shows(key));
    port.reset();
    look();
    EXPECT_TRUE(shows("This game is private"));
    EXPECT_TRUE(shows("Restart the round"));
    EXPECT_FALSE(shows("Copy"));
}

TEST_F(Screen, TheRoomChangesTheNameOnceItIsTypedAndTheColourAndOpensTheOptions) {
    join({.phase = protocol::Phase::room}, 1, false);
    const Vec2f name = place_of("Your name").value();
    click_at(name);
    queue_letters("xy");
    look();
    EXPECT_THAT(asked, IsEmpty());
    tap(SDL_SCANCODE_RETURN);
    EXPECT_THAT(take_asked(), ElementsAre(Words{"set", "name", "Playerxy"}));
    click_at(name + Vec2f{-115, 32});  // The third swatch.
    EXPECT_THAT(take_asked(), ElementsAre(Words{"set", "color", "2"}));
    click("Options");
    EXPECT_TRUE(shows("OPTIONS"));
}

TEST_F(Screen, AClickOnAnUpgradeCardPicksItAndFiresNoShot) {
    edit_scene = [](client::Scene& edited) { edited.perks.may_choose = true; };
    join({.variables = {{"sv_mode", "coop"}}}, 0, false);
    click("Click or press 3");
    EXPECT_THAT(
        controls,
        Contains(testing::Truly([](const game::Controls& each) { return each.presses.choice == 3; })));
    EXPECT_FALSE(fired());
    click_at({640, 200});
    EXPECT_TRUE(fired());
}

TEST_F(Screen, AVoteIsAnsweredByMouseKeysAndGamepad) {
    join({}, 3, false);
    plug_in();
    tap(SDL_CONTROLLER_BUTTON_LEFTSTICK);
    EXPECT_THAT(asked, IsEmpty());
    call_a_vote();
    const auto both = ElementsAre(Words{"vote", "yes"}, Words{"vote", "no"});
    tap(SDL_CONTROLLER_BUTTON_LEFTSTICK);
    tap(SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    EXPECT_THAT(take_asked(), both);
    tap(SDL_SCANCODE_F5);
    tap(SDL_SCANCODE_F6);
    EXPECT_THAT(take_asked(), both);
    click("yes");
    click("no");
    EXPECT_THAT(take_asked(), both);
    EXPECT_FALSE(fired());
}

TEST_F(Screen, TheWheelAndGamepadButtonsCanBeBoundAndReset) {
    look();
    click("Options");
    click("key_swap");
    turn_wheel(-1);
    EXPECT_EQ(settings.key(ui::Action::swap), Key::wheel_down);
    plug_in();
    click("pad_roll");
    tap(SDL_CONTROLLER_BUTTON_B);
    EXPECT_EQ(settings.button(ui::Action::roll), Key::pad_b);
    click("Reset the keys");
    EXPECT_EQ(settings.key(ui::Action::swap), Key::q);
    EXPECT_EQ(settings.button(ui::Action::roll), Key::pad_left_trigger);
}

TEST_F(Screen, ARefusedKeySaysWhyAndTheNextClickBindsNothing) {
    look();
    click("Options");
    click("key_roll");
    tap(SDL_SCANCODE_F5);
    EXPECT_TRUE(shows("F5 cannot be bound, because it votes yes."));
    click("key_use");
    click_at(place_of("key_use").value(), 2);
    click("Done");
    EXPECT_FALSE(shows("OPTIONS"));
    EXPECT_THAT(asked, IsEmpty());
}

TEST_F(Screen, TheLeftButtonIsBoundByASecondClickOnTheSamePlace) {
    look();
    click("Options");
    click("key_roll");
    click("key_roll");
    EXPECT_EQ(settings.key(ui::Action::roll), Key::mouse_left);
    EXPECT_TRUE(shows("Fire is now on Space."));
}

TEST_F(Screen, EscapeClosesADropdownAndLeavesItsScreenOpen) {
    look();
    click("Deathmatch");
    click("yard");
    EXPECT_TRUE(shows("frost"));
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(shows("frost"));
    EXPECT_TRUE(shows("THE MATCH"));

    join({}, 0, false);
    tap(SDL_SCANCODE_ESCAPE);
    click("Players and votes");
    click("for a map");
    EXPECT_TRUE(shows("frost"));
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(shows("frost"));
    EXPECT_TRUE(shows("PLAYERS"));
}

TEST_F(Screen, ThePointerIsHeldOnlyWhilePlaying) {
    look();
    EXPECT_FALSE(screens.holds_pointer());
    join({}, 0, false);
    EXPECT_TRUE(screens.holds_pointer());
    tap(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(screens.holds_pointer());
}

TEST_F(Screen, CountsAreInPlainWordsWithTheRightPlural) {
    ASSERT_TRUE(console.run_line("sv_frag_limit 1; sv_time_limit 1; sv_bots 2"));
    look();
    click("Deathmatch");
    for (const char* text : {"1 frag", "1 minute", "2 bots"}) EXPECT_TRUE(place_of(text)) << text;
    join({.variables = {{"sv_frag_limit", "1"}}}, 0, false);
    EXPECT_TRUE(place_of("of 1 frag"));
    join({.variables = {{"sv_mode", "coop"}}}, 0, false);
    EXPECT_TRUE(place_of("WAVE 1"));
    EXPECT_THAT(texts, Contains(testing::Key(testing::MatchesRegex("starts in [0-9] seconds?"))));
}

TEST_F(Screen, TheConsoleSaysHowManyLinesItLeftOut) {
    for (int line = 0; line < 503; ++line) screens.print(LogLevel::info, "a ban");
    pointer = {640, 100};
    tap(SDL_SCANCODE_F1);
    for (int step = 0; step < 150; ++step) turn_wheel(1);
    EXPECT_TRUE(shows("3 earlier lines left out"));
}

TEST_F(Screen, AThreatIsMarkedAtTheEdgeOnItsSide) {
    join({}, 0, false);
    const ImVector<ImDrawVert>& marks = ImGui::GetForegroundDrawList()->VtxBuffer;
    EXPECT_TRUE(marks.empty());
    threats = {{.position = scene.value().own.position + Vec2f{0, -300}, .attacking = true}};
    look();
    ASSERT_FALSE(marks.empty());
    for (const ImDrawVert& vertex : marks) {
        EXPECT_NEAR(vertex.pos.x, 640, 30);
        EXPECT_NEAR(vertex.pos.y, 30, 30);
    }
}

}  // namespace
}  // namespace shrapnel::app
