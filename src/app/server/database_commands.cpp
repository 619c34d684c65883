#include "app/server/database_commands.hpp"

#include "app/server/database/backups.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "server/social/event_log.hpp"

namespace shrapnel::app {

DatabaseCommands::DatabaseCommands(Context& context, ServerHost& host) : context_{context}, host_{host} {
    Console& console = context.console;
    const auto filtered = [this](Result<Words> (*list)(DatabaseFile&, const std::string&)) {
        return [this, list](Arguments arguments) {
            return print([list, filter = join(arguments, " ")](ServerDatabase& database) {
                return list(database.file(), filter);
            });
        };
    };
    console.add(
        {"recent", "[TEXT]",
         "Lists the last 30 players with their keys and addresses, or those whose line holds the text.", 0,
         Command::any, filtered(list_recent_players)});
    console.add(
        {"actions", "[TEXT]",
         "Lists the last 30 things that admins and moderators did, or those whose line holds the text.", 0,
         Command::any, filtered(list_actions)});
    console.add({"roles", "", "Lists the admins, moderators and members.", 0, 0, [this](Arguments) {
                     return print([](ServerDatabase& database) { return list_roles(database.file()); });
                 }});
    console.add({"mutes", "", "Lists the mutes in force.", 0, 0, [this](Arguments) {
                     return print([](ServerDatabase& database) {
                         return list_mutes(database.file(), platform::date());
                     });
                 }});
    console.add({"results", "[ROUNDS_AGO]",
                 "Prints the result of this server's last round, or of an earlier one, as JSON.", 0, 1,
                 [this](Arguments arguments) { return results(arguments); }});
    console.add({"backup", "FILE",
                 "Copies the database to one file while the server runs. --restore brings it back.", 1, 1,
                 [this](Arguments arguments) { return backup(arguments[0]); }});

    console.on_command_done([this](const std::string& name, Arguments arguments) {
        constexpr std::array recorded{"map",     "map_reload", "start",  "room",  "pause",
                                      "unpause", "restart",    "reload", "backup"};
        if (std::ranges::count(recorded, name) > 0) record(name, join(arguments, " "));
    });
    // A host's own variables are mostly those of the player.
    context.config.on_set_by_user([this](const Variable& variable) {
        const bool is_secret = variable.about().flags == VariableFlags::secret;
        if (host_.command_is_from_admin())
            record("set", fmt::format("{} {}", variable.about().name,
                                      is_secret ? "(a password)" : quote(variable.text())));
    });
}

void DatabaseCommands::record(const std::string& command, const std::string& detail) {
    DatabaseWriter* writer = host_.database_writer();
    if (!writer || !host_.listens() || context_.config.reloading()) return;
    server::Action action{.issuer = host_.issuer(), .command = command, .detail = without_controls(detail)};
    server::log_action(context_.log, action);
    writer->submit(DatabaseWriter::ActionJob{.action = std::move(action)});
}

Result<> DatabaseCommands::print(const std::function<Result<Words>(ServerDatabase&)>& query) {
    DatabaseWriter* writer = host_.database_writer();
    if (!writer) return not_hosting();
    return writer->ask(query).map([this](const Words& lines) { context_.log.answer_lines(lines); });
}

Result<> DatabaseCommands::results(Arguments arguments) {
    const std::int64_t rounds_ago = arguments.empty() ? 0 : parse_integer(arguments[0]).value_or(-1);
    if (rounds_ago < 0) return fail("usage: results [ROUNDS_AGO]");
    // The round may have ended just now, with its record still on the server's thread.
    return host_.call([](server::Server&, ServerThread&) {}).and_then([&] {
        return print([rounds_ago, name = host_.store_policy().server_name](ServerDatabase& database) {
            return database.result(name, rounds_ago).map([](const server::MatchRecord& record) {
                return Words{result_json(record)};
            });
        });
    });
}

// A large database takes longer than a command may wait, so the log gets the outcome too.
Result<> DatabaseCommands::backup(const std::string& path) {
    auto recorded =
        host_.call([](server::Server& server, ServerThread&) { server.statistics().record_all(); });
    if (!recorded || host_.dry_run()) return recorded;
    const auto outcome = std::make_shared<std::promise<Result<>>>();
    auto done = outcome->get_future();
    const DatabaseWriter::Query job = [outcome, file = context_.disk.with_forward_slashes(path),
                                       &log = context_.log](ServerDatabase& database) {
        const auto written = write_backup(database.file(), file);
        if (written) log.info("the backup {} is written", file);
        if (!written) log.error("there is no new backup: {}", written.error());
        outcome->set_value(written);
    };
    if (!host_.database_writer()->submit(job)) return fail("{}", DatabaseWriter::busy);
    if (!arrives_within(DatabaseWriter::command_timeout, done)) {
        context_.log.answer("the backup is still being written; the log will say when it is done");
        return {};
    }
    return done.get().map([&] { context_.log.answer("wrote {}", path); });
}

Result<> DatabaseCommands::restore(const std::string& backup) {
    const std::string path = host_.database_path();
    const auto kept = restore_backup(backup, path, context_.log);
    if (!kept) return fail("nothing was restored: {}", kept.error());
    const std::string old_one =
        kept->has_value() ? "; what it held before is kept as " + kept->value_or("") : "";
    context_.log.write(LogLevel::notice, fmt::format("restored {} from {}{}", path, backup, old_one));
    return {};
}

}  // namespace shrapnel::app
