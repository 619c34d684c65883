// The console commands that inspect and pause a running server.
#pragma once

#include "app/server/server_host.hpp"

namespace shrapnel::app {

class AdminCommands {
public:
    AdminCommands(Context& context, ServerHost& host);
    AdminCommands(const AdminCommands&) = delete;
    AdminCommands& operator=(const AdminCommands&) = delete;

private:
    Result<> status(Arguments arguments);
    Result<> perf(Arguments arguments);

    Context& context_;
    ServerHost& host_;
};

}  // namespace shrapnel::app
