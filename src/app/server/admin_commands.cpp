#include "app/server/admin_commands.hpp"

#include "server/queries/status_text.hpp"

namespace shrapnel::app {
namespace {

using server::Server;
using Detail = server::ServerStatus::Detail;

}  // namespace

AdminCommands::AdminCommands(Context& context, ServerHost& host) : context_{context}, host_{host} {
    Console& console = context_.console;
    console.add({"status", "[--json]", "Lists the players on the server that you run.", 0, 1,
                 [this](Arguments arguments) { return status(arguments); }});
    console.add({"perf", "[--json|reset|trace FILE]",
                 "Shows where the server's frames spend their time, or saves the last minute for Perfetto.",
                 0, 2, [this](Arguments arguments) { return perf(arguments); },
                 [] { return Words{"--json", "reset", "trace"}; }});
    console.add(
        {"pause", "", "Stops the game for everybody, until unpause or a new round.", 0, 0, [this](Arguments) {
             return host_.print(
                 [](Server& server) { return server.pausing().pause().map([] { return Words{}; }); });
         }});
    console.add(
        {"unpause", "", "Lets a paused game go on, after sv_countdown seconds.", 0, 0, [this](Arguments) {
             return host_.print(
                 [](Server& server) { return server.pausing().unpause().map([] { return Words{}; }); });
         }});
}

Result<> AdminCommands::status(Arguments arguments) {
    const bool json = !arguments.empty();
    if (json && arguments[0] != "--json") return fail("usage: status [--json]");
    return host_.print([json](const Server& server) {
        const server::ServerStatus status = server.status(Detail::with_players);
        return json ? Words{status_json(status)} : status_lines(status);
    });
}

Result<> AdminCommands::perf(Arguments arguments) {
    const std::string what = arguments.empty() ? "" : arguments[0];
    const bool traces = what == "trace" && arguments.size() == 2;
    if (!traces && (arguments.size() == 2 || (!what.empty() && what != "--json" && what != "reset")))
        return fail("usage: perf [--json|reset|trace FILE]");
    Words lines;
    const auto copy = std::make_unique<server::Perf>();
    auto called = host_.call([&](const Server& server, ServerThread& thread) {
        if (what == "reset") thread.perf().reset(server.counters());
        if (what == "--json") lines = {thread.perf().json(server.status(Detail::summary))};
        if (what.empty()) lines = thread.perf().lines(server.status(Detail::summary));
        if (traces) *copy = thread.perf();
    });
    context_.log.answer_lines(lines);
    if (!called || !traces) return called;
    return context_.disk.write(arguments[1], copy->trace(), Secrecy::open).map([&] {
        context_.log.answer("wrote {}", arguments[1]);
    });
}

}  // namespace shrapnel::app
