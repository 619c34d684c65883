// Finds out whether a server's ports can be opened.
#pragma once

#include "app/server/net_settings.hpp"
#include "engine/io/log.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

// Finds what is wrong with the settings themselves, whatever else runs on this machine: an address that is
// not ours, a port that this user may not open, or two services on one port.
Result<> check_port_settings(const server::Settings& settings, const NetSettings& net);

// Opens every port as a start would, and closes it again. A port that a running Shrapnel server may hold is
// only a warning, because a config is checked before that server is reloaded or restarted.
Result<> try_ports(const server::Settings& settings, const NetSettings& net, Log& log);

}  // namespace shrapnel::app
