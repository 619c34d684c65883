// The real window on SDL's dummy driver, with a virtual gamepad, in the menus and in a match.
#include <SDL.h>
#include <gmock/gmock.h>

#include "app/server/net_settings.hpp"
#include "client/settings.hpp"
#include "engine/text.hpp"
#include "platform/disk.hpp"
#include "platform/media/window.hpp"
#include "support/arena.hpp"
#include "ui/controls.hpp"
#include "ui/screens/screens.hpp"

namespace shrapnel::app {
namespace {

class Gamepad : public testing::Test {
protected:
    static platform::Window open_window() {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        return platform::Window::open("").value();
    }

    static std::string read_font(const std::string& path) {
        return platform::Disk{}.read(path, SIZE_MAX).value();
    }

    void plug_in() {
        index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
        stick = SDL_JoystickOpen(index);
        move(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        move(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        window.poll();
    }

    void move(SDL_GameControllerAxis axis, Sint16 value) { SDL_JoystickSetVirtualAxis(stick, axis, value); }

    test::MemoryLog log;
    ui::Settings settings;
    ui::Theme theme{
        {read_font(platform::find_fonts().regular), {}, {}, read_font(platform::find_fonts().cjk)}};
    platform::Window window = open_window();
    int index = 0;
    SDL_Joystick* stick = nullptr;
};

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

class Menus : public Gamepad {
protected:
    Menus() {
        for (const auto& variables : {settings.variables(), server_settings.variables(),
                                      client_settings.variables(), net_settings.variables()})
            console.add(variables);
    }

    void show(const client::Client* client = nullptr, int frames = 3) {
        for (int frame = 0; frame < frames; ++frame) {
            const InputState input = window.poll(screens.focus_keys(settings));
            platform::Window::begin_interface(theme.prepare(now += 1s, {1280, 720}, 1, 100));
            ImGui::NewFrame();
            const ui::Requests requests = screens.draw(
                {now, input, console, settings, {}, {}, platform::Window::label, {}, {}, client}, theme, {});
            asked.insert(asked.end(), requests.commands.begin(), requests.commands.end());
            if (requests.console_line) console_lines.push_back(*requests.console_line);
            ImGui::Render();
        }
    }

    void press(SDL_GameControllerButton button, int times = 1) {
        for (int edge = 0; edge < 2 * times; ++edge) {
            SDL_JoystickSetVirtualButton(stick, button, edge % 2 == 0 ? SDL_PRESSED : SDL_RELEASED);
            show();
        }
    }

    static void queue_tap(SDL_Scancode key) {
        for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{};
            event.type = type;
            event.key.keysym.scancode = key;
            event.key.keysym.sym = SDL_GetKeyFromScancode(key);
            SDL_PushEvent(&event);
        }
    }

    static void queue_click() {
        for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
            SDL_Event event{};
            event.type = type;
            event.button.button = SDL_BUTTON_LEFT;
            SDL_PushEvent(&event);
        }
    }

    void press(SDL_Scancode key, const client::Client* client) {
        queue_tap(key);
        show(client);
    }

    static void queue_letters(std::string_view letters) {
        for (const char letter : letters) {
            queue_tap(SDL_GetScancodeFromKey(letter));
            SDL_Event event{};
            event.type = SDL_TEXTINPUT;
            event.text.text[0] = letter;
            SDL_PushEvent(&event);
        }
    }

    // The letters and the Enter all arrive between two frames, as they do for a fast typist on a slow
    // machine.
    void type_and_enter(std::string_view letters, const client::Client* client) {
        queue_letters(letters);
        press(SDL_SCANCODE_RETURN, client);
    }

    bool has_glyph(ImWchar letter) const {
        return theme.font(ui::Font::small)->FindGlyphNoFallback(letter) != nullptr;
    }

    server::Settings server_settings;
    client::Settings client_settings;
    NetSettings net_settings;
    test::MemoryFiles files;
    Console console{log, files};
    ui::Screens screens;
    std::vector<Words> asked;
    std::vector<std::string> console_lines;
    Time now;
};

TEST_F(Menus, TheGamepadWalksThroughTheLobbyFromPanelToPanel) {
    plug_in();
    show();
    press(SDL_CONTROLLER_BUTTON_DPAD_UP, 2);
    press(SDL_CONTROLLER_BUTTON_A);
    press(SDL_CONTROLLER_BUTTON_DPAD_DOWN, 7);
    press(SDL_CONTROLLER_BUTTON_A);
    EXPECT_THAT(asked, testing::ElementsAre(Words{"play"}, Words{"host"}));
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
