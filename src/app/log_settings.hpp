// The console variables of the log.
#pragma once

#include "engine/console/variable.hpp"
#include "platform/native/terminal_log.hpp"

namespace shrapnel::app {

struct LogSettings {
    ChoiceVariable level{
        {"log_level", "The least that is logged."}, {"debug", "info", "warning", "error"}, 1};
    BoolVariable json{
        {"log_json",
         "Logs each line as a JSON object with time, level and message, and an event with its fields."},
        false};
    TextVariable file{{"log_file", "A file to log to as well."}, "", 1024};
    IntVariable file_kib{{"log_file_kib", "The size at which that file is rotated."}, 10'240, 1, 1 << 20};
    IntVariable old_files{{"log_old_files", "How many rotated files are kept."}, 5, 1, 100};

    std::vector<Variable*> variables() { return {&level, &json, &file, &file_kib, &old_files}; }

    platform::LogSetup setup() const {
        constexpr std::array levels{LogLevel::debug, LogLevel::info, LogLevel::warning, LogLevel::error};
        return {levels[level.index()], *json, *file, static_cast<std::size_t>(*file_kib) << 10,
                static_cast<std::size_t>(*old_files)};
    }
};

}  // namespace shrapnel::app
