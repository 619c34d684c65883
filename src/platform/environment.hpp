// The process's environment variables.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace shrapnel::platform {

inline std::optional<std::string> environment_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value ? std::optional<std::string>{value} : std::nullopt;
}

}  // namespace shrapnel::platform
