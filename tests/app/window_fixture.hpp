// The real window on SDL's dummy driver, with a virtual gamepad, and the real screens in it.
#pragma once

#include <SDL.h>
#include <gmock/gmock.h>

#include <map>

#include "app/server/net_settings.hpp"
#include "client/settings.hpp"
#include "engine/text.hpp"
#include "platform/disk.hpp"
#include "platform/folders.hpp"
#include "platform/media/window.hpp"
#include "support/arena.hpp"
#include "ui/controls.hpp"
#include "ui/screens/screens.hpp"

namespace shrapnel::app {

class Gamepad : public testing::Test {
protected:
    static platform::Window open_window() {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        platform::Window opened = platform::Window::open("").value();
        opened.configure({});
        return opened;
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

class Menus : public Gamepad {
protected:
    Menus() {
        for (const auto& variables : {settings.variables(), server_settings.variables(),
                                      client_settings.variables(), net_settings.variables()})
            console.add(variables);
        for (const char* name : {"record", "quit"}) console.add({.name = name});
    }

    // Runs frames as the game does. Commands are collected in `asked`, and those that set a variable are run.
    void show(const client::Client* client = nullptr, int frames = 3) {
        for (int frame = 0; frame < frames; ++frame) {
            const InputState input = window.poll(screens.focus_keys(settings), screens.is_typing());
            const auto intent = mapper.map(input, screens.captures_input(), {}, {}, screens.hud_click(input));
            if (intent) controls.push_back(intent->controls);
            platform::Window::begin_interface(
                theme.prepare(now += 1s, Vec2f::of(window.size()), 1, screens.scale_percent(settings)));
            // The dummy driver has no pointer.
            if (pointer) ImGui::GetIO().MousePos = {pointer->x, pointer->y};
            ImGui::NewFrame();
            texts.clear();
            ui::Model model{.now = now,
                            .input = input,
                            .console = console,
                            .settings = settings,
                            .maps = maps,
                            .addresses = addresses,
                            .key_label = platform::Window::label,
                            .client = client,
                            .on_text = [&](std::string_view text, Vec2f centre) {
                                texts.emplace(std::string{text}, centre);
                            }};
            complete_model(model);
            const ui::Requests requests = screens.draw(model, theme, {});
            ImGui::Render();
            for (const Words& command : requests.commands) {
                asked.push_back(command);
                if (command[0] == "set") {
                    EXPECT_TRUE(console.run(command)) << command[1];
                } else if (command[0] == "map" && command.size() == 3 && maps_load) {
                    EXPECT_TRUE(server_settings.mode.set(command[2]));
                }
            }
            if (requests.console_line) console_lines.push_back(*requests.console_line);
            wants_bans = requests.wants_bans;
        }
    }

    void press(SDL_GameControllerButton button, int times = 1, const client::Client* client = nullptr) {
        for (int edge = 0; edge < 2 * times; ++edge) {
            SDL_JoystickSetVirtualButton(stick, button, edge % 2 == 0 ? SDL_PRESSED : SDL_RELEASED);
            show(client);
        }
    }

    static void queue_tap(SDL_Scancode key, Uint16 modifiers = KMOD_NONE) {
        for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{};
            event.type = type;
            event.key.keysym.scancode = key;
            event.key.keysym.sym = SDL_GetKeyFromScancode(key);
            event.key.keysym.mod = modifiers;
            SDL_PushEvent(&event);
        }
    }

    // `count` is 2 for the second half of a double click.
    static void queue_click(Vec2f place = {}, Uint8 count = 1) {
        for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
            SDL_Event event{};
            event.type = type;
            event.button.button = SDL_BUTTON_LEFT;
            event.button.clicks = count;
            event.button.x = static_cast<Sint32>(place.x);
            event.button.y = static_cast<Sint32>(place.y);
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
    ui::ControlMapper mapper{settings};
    std::vector<std::string> maps;
    std::vector<ui::ShareAddress> addresses;
    std::function<void(ui::Model&)> complete_model = [](ui::Model&) {};
    std::optional<Vec2f> pointer;
    std::map<std::string, Vec2f> texts;  // What the last frame showed, and where it first did.
    std::vector<game::Controls> controls;
    bool maps_load = true;  // Whether `map` with a mode sets sv_mode.
    bool wants_bans = false;
    std::vector<Words> asked;
    std::vector<std::string> console_lines;
    Time now;
};

}  // namespace shrapnel::app
