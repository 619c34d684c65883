// The state of a thousand clients does not fit the CPU's cache. So a loop over the sessions loads the state
// of later clients while it serves one. Nothing here changes a result.
#pragma once

#include "server/connections/session.hpp"

namespace shrapnel::server {

// Both take the sessions that the loop has yet to serve.
void prefetch_for_usercmds(std::span<Session* const> next);
void prefetch_for_sending(std::span<Session* const> next);

}  // namespace shrapnel::server
