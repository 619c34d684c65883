// The process itself: signals, limits and standard input.
#pragma once

#include <string>
#include <vector>

#include "engine/time.hpp"

namespace shrapnel::platform {

// Call first. From then on SIGTERM, SIGINT and SIGHUP only set `stop_requested`, a closed pipe kills
// nothing, and a standard stream that was closed cannot be mistaken for a socket that takes its number.
void prepare_process();
bool stop_requested();
void raise_open_file_limit();

class StandardInput {
public:
    static constexpr std::size_t max_line_bytes = 4096;

    // Waits up to `patience` for input, also once that has ended. A longer line is cut to one byte over the
    // limit.
    std::vector<std::string> read_lines(Duration patience);

private:
    bool open_ = true;
    std::string partial_;
};

}  // namespace shrapnel::platform
