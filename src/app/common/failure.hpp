// How a run ends.
#pragma once

#include <optional>
#include <string>

namespace shrapnel::app {

// A message for standard error, and the program's exit status.
struct Failure {
    static constexpr int refused = 1;
    static constexpr int bad_usage = 2;

    std::string message;
    int status = refused;
    bool logged = false;  // The log has put the message on standard error already.
};

// Empty for success.
using Outcome = std::optional<Failure>;

}  // namespace shrapnel::app
