// What the WebAssembly module offers to the page's scripts. web/game.d.ts declares the same for them.
#include <emscripten/bind.h>
#include <emscripten/em_macros.h>

#include "app/web/browser_client.hpp"
#include "platform/web/page_input.hpp"

// SDL 2.26 calls these two of Emscripten's functions without declaring that it needs them.
EM_JS_DEPS(sdl_audio, "$autoResumeAudioContext,$dynCall")

// NOLINTNEXTLINE(cert-err58-cpp,misc-use-anonymous-namespace): the macro defines a static object.
EMSCRIPTEN_BINDINGS(shrapnel) {
    using shrapnel::app::BrowserClient;
    using shrapnel::app::PageStatus;

    emscripten::value_object<PageStatus>("Status")
        .field("phase", &PageStatus::phase)
        .field("reason", &PageStatus::reason)
        .field("needsPassword", &PageStatus::needs_password)
        .field("needsReload", &PageStatus::needs_reload)
        .field("name", &PageStatus::name)
        .field("hasMap", &PageStatus::has_map)
        .field("fullscreen", &PageStatus::fullscreen)
        .field("typing", &PageStatus::typing)
        .field("needsCjkFont", &PageStatus::needs_cjk_font)
        .field("missingMusic", &PageStatus::missing_music);

    emscripten::class_<BrowserClient>("Client")
        .constructor<std::string, std::string>()
        .function("start", &BrowserClient::start)
        .function("set", &BrowserClient::set)
        .function("join", &BrowserClient::join)
        .function("leave", &BrowserClient::leave)
        .function("update", &BrowserClient::update)
        .function("frame", &BrowserClient::frame)
        .function("startSound", &BrowserClient::start_sound)
        .function("musicArrived", &BrowserClient::music_arrived)
        .function("reloadFonts", &BrowserClient::reload_fonts)
        .function("status", &BrowserClient::status)
        .function("report", &BrowserClient::report);

    emscripten::function("typeText", &shrapnel::platform::type_text);
    emscripten::function("pasteText", &shrapnel::platform::paste_text);
    emscripten::function("enterLine", &shrapnel::platform::enter_line);
}
