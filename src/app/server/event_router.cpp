#include "app/server/event_router.hpp"

#include "engine/overloaded.hpp"

namespace shrapnel::app {

// What is posted may run after this object is gone, so it holds no reference to it.
void EventRouter::operator()(server::ServerEvent& event, const ServerThread::Poster& post_back) const {
    const auto answer_to = [&](net::ConnectionId asker) {
        return [post_back, asker](const std::string& text) {
            post_back([asker, text](server::Server& server) { server.answer(asker, text); });
        };
    };
    const auto ask_database = [&](const server::StatsQuestion& asked) {
        const auto reply = answer_to(asked.from);
        const DatabaseWriter::Query job = [query = asked.question, reply](ServerDatabase& tables) {
            const auto text = tables.answer(query);
            reply(text ? *text : text.error());
        };
        if (!database.submit(job)) reply(std::string{DatabaseWriter::busy});
    };
    const auto to_runs = [&](const auto& run_event) {
        main_thread.post([&runs = maps.runs(), run_event] { runs.handle(run_event); });
    };
    const Overloaded route{
        [&](server::PlayerRecord& record) { database.submit(record); },
        [&](server::MatchRecord& record) { database.submit(std::move(record)); },
        [&](server::Action& action) {
            database.submit(DatabaseWriter::ActionJob{.action = std::move(action)});
        },
        [&](server::StatsQuestion& asked) { ask_database(asked); },
        [&](server::RemoteCommand& command) {
            main_thread.post_remote_command(command.issuer, command.who, command.line,
                                            answer_to(command.from));
        },
        [&](server::RunSaved& saved) { to_runs(saved); },
        [&](server::RunEnded& ended) { to_runs(ended); },
        [&](server::TookOver& match) { main_thread.post(std::bind_front(on_took_over, match)); },
        [&](server::Referred& referred) { main_thread.post(std::bind_front(on_referred, referred)); },
        [&](server::RestartDue&) { main_thread.post(on_restart_due); },
        [&](auto& map_event) { main_thread.post([&to = maps, map_event] { to.handle(map_event); }); },
    };
    std::visit(route, event);
}

}  // namespace shrapnel::app
