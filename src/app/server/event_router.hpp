// Hands each event of a running server to the thread that can deal with it.
#pragma once

#include "app/server/database/database_writer.hpp"
#include "app/server/main_thread_queue.hpp"
#include "app/server/map_commands.hpp"

namespace shrapnel::app {

// A ServerThread::EventHandler. It is called on the server's thread, and never waits.
struct EventRouter {
    DatabaseWriter& database;
    MainThreadQueue& main_thread;
    // These four are used on the main thread.
    MapCommands& maps;
    std::function<void(const server::TookOver&)> on_took_over;
    std::function<void(const server::Referred&)> on_referred;
    std::function<void()> on_restart_due;

    void operator()(server::ServerEvent& event, const ServerThread::Poster& post_back) const;
};

}  // namespace shrapnel::app
