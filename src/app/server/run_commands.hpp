// The commands for saved campaign runs, and the link between a running server and the folder that holds them.
#pragma once

#include "app/common/context.hpp"
#include "server/events.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

// It belongs to the main thread.
class RunCommands {
public:
    RunCommands(Context& context, const server::Settings& settings);
    RunCommands(const RunCommands&) = delete;
    RunCommands& operator=(const RunCommands&) = delete;

    // Gives a campaign match the run that sv_run names, and the records.
    Result<> complete(server::MatchConfig& config) const;

    void handle(const server::RunSaved& event);
    void handle(const server::RunEnded& event);

private:
    Result<> list() const;
    Result<> go_on(Arguments arguments);

    Context& context_;
    const server::Settings& settings_;
};

}  // namespace shrapnel::app
