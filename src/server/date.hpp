// Calendar time. Bans and mutes use it, because they outlast the process.
#pragma once

#include <chrono>

namespace shrapnel::server {

// In seconds since 1970.
using Date = std::chrono::sys_seconds;

}  // namespace shrapnel::server
