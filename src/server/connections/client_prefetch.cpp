#include "server/connections/client_prefetch.hpp"

// Each takes several passes, because a pointer can only be followed once it has been loaded.
namespace shrapnel::server {
namespace {

void prefetch_sessions(std::span<Session* const> batch) {
    for (const Session* session : batch) session->prefetch();
    for (const Session* session : batch) {
        prefetch_line(session->replicator());
        session->connection().prefetch_send_times();
    }
}

void prefetch_inputs(std::span<Session* const> batch) {
    for (const Session* session : batch) {
        if (const Replicator* replicator = session->replicator()) replicator->prefetch_input();
    }
}

}  // namespace

void prefetch_for_receiving(std::span<Session* const> batch) {
    prefetch_sessions(batch);
    prefetch_inputs(batch);
}

void prefetch_for_usercmds(std::span<Session* const> batch) {
    for (const Session* session : batch) {
        prefetch_object(session->activity);
        prefetch_object(session->connection().stats());
        prefetch_line(session->replicator());
    }
    prefetch_inputs(batch);
}

void prefetch_for_sending(std::span<Session* const> batch) {
    prefetch_sessions(batch);
    for (const Session* session : batch) {
        prefetch_between(session->roster_cursor.named, session->roster_cursor.counts);
        session->connection().prefetch_backlog();
        prefetch_object(session->player().role);
        if (const Replicator* replicator = session->replicator()) replicator->prefetch_output();
    }
    for (const Session* session : batch) {
        if (const Replicator* replicator = session->replicator()) replicator->prefetch_lists();
    }
}

}  // namespace shrapnel::server
