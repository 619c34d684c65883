// How keys, clicks and a gamepad reach the menus and the match.
#include "app/window_fixture.hpp"

namespace shrapnel::app {
namespace {

TEST_F(Gamepad, PluggedInMidMatchItMovesAimsAndFiresAndPulledOutItLetsGo) {
    test::Arena arena{{.map = "pit"}};
    test::Guest& ann = arena.join("Ann");
    ui::ControlMapper mapper{settings};
    const auto play = [&] {
        for (int frame = 0; frame < 30; ++frame) {
            ann.hold(mapper.map(window.poll(), false, {}, {}).value().controls);
            arena.run_for(16ms);
        }
    };
    play();
    const Vec2 start = arena.edit<game::Body>(ann).position = {320_px, 48_px};
    plug_in();
    move(SDL_CONTROLLER_AXIS_LEFTX, 30'000);
    move(SDL_CONTROLLER_AXIS_LEFTY, 3000);
    move(SDL_CONTROLLER_AXIS_RIGHTY, -30'000);
    move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    play();
    EXPECT_GT(arena.on_server<game::Body>(ann).position.x, start.x + 40_px);
    EXPECT_EQ(arena.on_server<game::Usercmd>(ann).controls,
              (game::Controls{1, 0, Angle{3 * Angle::turn / 4}, true}));
    EXPECT_GE(arena.server.counters().shots, 2);

    SDL_JoystickDetachVirtual(index);
    play();
    const game::Controls after = arena.on_server<game::Usercmd>(ann).controls;
    EXPECT_EQ(after, after.released());
}

TEST_F(Menus, TheGamepadPicksAModeAndPlaysOrHostsItAndBGoesBack) {
    plug_in();
    show();
    press(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    press(SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 2);
    press(SDL_CONTROLLER_BUTTON_A, 2);
    press(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    press(SDL_CONTROLLER_BUTTON_DPAD_DOWN, 2);
    press(SDL_CONTROLLER_BUTTON_A);
    EXPECT_THAT(asked, testing::ElementsAre(Words{"map", "", "tdm"}, Words{"play"}, Words{"host"}));
    press(SDL_CONTROLLER_BUTTON_B);
    EXPECT_TRUE(texts.contains("JOIN A FRIEND"));
}

TEST_F(Menus, TheArrowKeysPickAModeAndEnterOrSpacePlaysIt) {
    show();
    for (const SDL_Scancode key : {SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE})
        press(key, nullptr);
    EXPECT_THAT(asked, testing::ElementsAre(Words{"map", "", "coop"}, Words{"play"}));
}

TEST_F(Menus, EscapeClosesTheConsoleBeforeItCancelsAJoin) {
    test::Arena arena;
    const client::Client* joining = &arena.add("Ann").client;
    press(SDL_SCANCODE_F1, joining);
    press(SDL_SCANCODE_ESCAPE, joining);
    EXPECT_TRUE(asked.empty());
    press(SDL_SCANCODE_ESCAPE, joining);
    EXPECT_THAT(asked, testing::ElementsAre(Words{"disconnect"}));
}

TEST_F(Menus, AnEnterRightAfterTheLastLetterSendsTheChatLine) {
    ASSERT_TRUE(console.run_line("cl_hint 0"));
    test::Arena arena;
    const client::Client* ann = &arena.join("Ann").client;
    show(ann);
    for (const char* line : {"good game", "again"}) {
        press(SDL_SCANCODE_RETURN, ann);
        type_and_enter(line, ann);
    }
    EXPECT_THAT(asked, testing::ElementsAre(Words{"say", "good game"}, Words{"say", "again"}));
}

TEST_F(Menus, AnEnterRightAfterTheLastLetterRunsTheConsoleLine) {
    press(SDL_SCANCODE_F1, nullptr);
    for (const char* line : {"status", "help"}) {
        type_and_enter(line, nullptr);
        show();
    }
    EXPECT_THAT(console_lines, testing::ElementsAre("status", "help"));
}

TEST_F(Menus, LinesTypedInTheFrameThatOpensTheConsoleArriveWhole) {
    show();
    queue_tap(SDL_SCANCODE_F1);
    for (const char* line : {"status", "help"}) {
        queue_letters(line);
        queue_tap(SDL_SCANCODE_RETURN);
    }
    queue_tap(SDL_SCANCODE_F1);
    show(nullptr, 20);
    EXPECT_THAT(console_lines, testing::ElementsAre("status", "help"));
    EXPECT_FALSE(screens.captures_input());
}

TEST_F(Menus, LinesTypedInTheFrameThatOpensTheChatArriveWholeInTheRoomAndInAMatch) {
    ASSERT_TRUE(console.run_line("cl_hint 0"));
    for (const auto phase : {protocol::Phase::playing, protocol::Phase::room}) {
        test::Arena arena{{.phase = phase}};
        const client::Client* ann = &arena.join("Ann").client;
        show(ann);
        queue_letters("yyou go left");  // The first Y opens the team chat.
        queue_tap(SDL_SCANCODE_RETURN);
        if (phase == protocol::Phase::playing) queue_tap(SDL_SCANCODE_RETURN);
        queue_letters("hello");
        queue_tap(SDL_SCANCODE_RETURN);
        show(ann, 20);
        EXPECT_THAT(std::exchange(asked, {}),
                    testing::ElementsAre(Words{"say_team", "you go left"}, Words{"say", "hello"}));
    }
}

TEST_F(Menus, AClickDoesNotOvertakeTheKeyThatClosesTheConsoleOverIt) {
    press(SDL_SCANCODE_F1, nullptr);
    show();
    queue_tap(SDL_SCANCODE_RETURN);
    queue_tap(SDL_SCANCODE_F1);
    queue_click();
    std::vector<Key> seen;
    for (int frame = 0; frame < 10; ++frame) {
        const KeySet pressed = window.poll(screens.focus_keys(settings)).pressed;
        // Within one frame the click counts as first, since it hits what the frame before drew.
        for (const Key key : {Key::mouse_left, Key::enter, Key::f1}) {
            if (pressed.has(key)) seen.push_back(key);
        }
    }
    EXPECT_THAT(seen, testing::ElementsAre(Key::enter, Key::f1, Key::mouse_left));
}

TEST_F(Menus, ADoubleClickBetweenTwoFramesIsTwoClicks) {
    show();
    queue_click();
    queue_click();
    int clicks = 0;
    for (int frame = 0; frame < 10; ++frame) {
        show(nullptr, 1);
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) ++clicks;
    }
    EXPECT_EQ(clicks, 2);
}

TEST_F(Menus, KeysThatMoveThePlayerDoNotWaitForAShotOrForEachOther) {
    test::Arena arena;
    show(&arena.join("Ann").client);
    queue_click();
    queue_letters("wd");
    const KeySet pressed = window.poll(screens.focus_keys(settings)).pressed;
    EXPECT_TRUE(pressed.has(settings.key(ui::Action::up)));
    EXPECT_TRUE(pressed.has(settings.key(ui::Action::right)));
}

TEST_F(Menus, TextInputIsOnOnlyWhileTypingSoAnInputMethodLeavesTheMovementKeysAlone) {
    test::Arena arena;
    const client::Client* ann = &arena.join("Ann").client;
    show(ann, 10);
    queue_tap(SDL_SCANCODE_W);
    queue_click();
    EXPECT_FALSE(SDL_IsTextInputActive());
    show(ann);
    EXPECT_FALSE(SDL_IsTextInputActive());

    queue_tap(SDL_SCANCODE_RETURN);
    EXPECT_TRUE(SDL_IsTextInputActive()) << "it must be on before SDL reads the next key";
    show(ann, 20);
    EXPECT_TRUE(SDL_IsTextInputActive());
    queue_tap(SDL_SCANCODE_ESCAPE);
    show(ann, 10);
    EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(Menus, F11AndAltEnterSwitchFullscreenAndOpenNoChat) {
    test::Arena arena;
    const client::Client* ann = &arena.join("Ann").client;
    press(SDL_SCANCODE_F11, ann);
    EXPECT_TRUE(*settings.fullscreen);
    queue_tap(SDL_SCANCODE_RETURN, KMOD_LALT);
    show(ann);
    EXPECT_FALSE(*settings.fullscreen);
    EXPECT_FALSE(screens.captures_input());
}

TEST_F(Menus, AnActionThatWasSavedOnF11KeepsIt) {
    ASSERT_TRUE(console.run_line("key_roll f11"));
    press(SDL_SCANCODE_F11, nullptr);
    EXPECT_FALSE(*settings.fullscreen);
    EXPECT_TRUE(controls.front().presses.roll);
}

TEST_F(Menus, NamesGetTheirGlyphsEvenAfterAFloodOfOthersAndStayText) {
    test::Arena arena{{.phase = protocol::Phase::room}};
    const client::Client* ann = &arena.join("%n%s##x").client;
    for (char32_t letter = 0x5000; letter < 0x6000; ++letter) theme.need_glyphs(utf8(std::u32string{letter}));
    show(ann);
    arena.join("Žofie Ж 你").client.say("%n%s;quit");
    arena.run_for(200ms);
    show(ann);
    for (const ImWchar letter : {u'Ž', u'Ж', u'你'}) EXPECT_TRUE(has_glyph(letter)) << letter;
    EXPECT_TRUE(asked.empty());
}

}  // namespace
}  // namespace shrapnel::app
