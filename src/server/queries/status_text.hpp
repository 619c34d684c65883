// What the `status` command prints. Both functions need a status with its players.
#pragma once

#include "server/queries/server_status.hpp"

namespace shrapnel::server {

std::vector<std::string> status_lines(const ServerStatus& status);
// The JSON is on one line.
std::string status_json(const ServerStatus& status);

}  // namespace shrapnel::server
