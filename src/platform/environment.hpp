// The process's environment variables.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

namespace shrapnel::platform {

inline std::optional<std::string> environment_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value ? std::optional<std::string>{value} : std::nullopt;
}

inline std::vector<std::string> environment_names() {
    std::vector<std::string> names;
    for (char** entry = environ; entry && *entry; ++entry) {
        const std::string assignment = *entry;
        names.push_back(assignment.substr(0, assignment.find('=')));
    }
    return names;
}

}  // namespace shrapnel::platform
