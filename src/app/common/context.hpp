// What the client part and the server part share: the console, the maps and the user's files.
#pragma once

#include "app/common/configuration.hpp"
#include "app/common/console_log.hpp"
#include "app/common/program_files.hpp"
#include "app/common/user_data.hpp"
#include "content/map_library.hpp"
#include "content/run_store.hpp"
#include "engine/measure/heartbeat.hpp"

namespace shrapnel::app {

// Only the main thread may use it, except for `log`, `disk`, `library` and `heartbeat`.
class Context {
public:
    // `home` and `settings_file` are as for UserData.
    Context(std::string assets_folder, const std::string& home, std::string_view settings_file, Log& output);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    // True after the `quit` command.
    bool quit_requested() const { return quit_; }

    const std::string assets;
    // The browser client lies beside the assets.
    const std::string web_folder = assets.substr(0, assets.rfind('/')) + "/web";
    ConsoleLog log;
    ProgramFiles disk;
    UserData user_data;
    content::MapCache map_cache;
    content::MapLibrary library;
    content::RunStore runs{disk, user_data.runs_folder()};
    Console console;
    Configuration config;
    // The main thread's. Its limit leaves room for one slow command, such as loading a large map.
    Heartbeat heartbeat;

private:
    bool quit_ = false;
};

}  // namespace shrapnel::app
