// What the `status` command prints.
#pragma once

#include <string>
#include <vector>

namespace shrapnel::server {

class Server;

std::vector<std::string> status_lines(const Server& server);
// One line.
std::string status_json(const Server& server);

}  // namespace shrapnel::server
