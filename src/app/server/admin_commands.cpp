#include "app/server/admin_commands.hpp"

#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "server/queries/status_text.hpp"

namespace shrapnel::app {
namespace {

using server::Server;
using Detail = server::ServerStatus::Detail;

constexpr std::int64_t max_minutes = 10'000'000;

Result<std::chrono::minutes> parse_minutes(const std::string& text) {
    const std::int64_t minutes = parse_integer(text).value_or(-1);
    if (minutes < 0 || minutes > max_minutes)
        return fail("the minutes must be a whole number from 0, for ever, to {}", max_minutes);
    return std::chrono::minutes{minutes};
}

std::string subject_of(const server::Ban& ban) {
    return ban.name.empty() ? ban.target_text() : fmt::format("{} ({})", ban.target_text(), ban.name);
}

std::string describe(const server::Ban& ban) {
    return fmt::format("{} {}{}", subject_of(ban), ban.length_text(platform::date()),
                       ban.reason.empty() ? "" : ": " + ban.reason);
}

}  // namespace

Result<> check_launch_command(const Words& words) {
    if (words[0] != "ban") return {};
    return parse_minutes(words[2])
        .and_then([&](auto) { return parse_ban_target(words[1]); })
        .map([](const server::Ban&) {});
}

AdminCommands::AdminCommands(Context& context, ServerHost& host) : context_{context}, host_{host} {
    add_commands();
}

void AdminCommands::add_commands() {
    Console& console = context_.console;
    console.add({"status", "[--json]", "Lists the players on the server that you run.", 0, 1,
                 [this](Arguments arguments) { return status(arguments); }});
    console.add({"perf", "[--json|reset|trace FILE]",
                 "Shows where the server's frames spend their time, or saves the last minute for Perfetto.",
                 0, 2, [this](Arguments arguments) { return perf(arguments); },
                 [] { return Words{"--json", "reset", "trace"}; }});
    console.add({"kick", "ID|NAME [REASON]", "Removes a player, who may come back.", 1, Command::any,
                 [this](Arguments arguments) { return kick(arguments); }});
    console.add({"ban", "TARGET MINUTES [REASON]",
                 "Bans a player's key (by id or name), a key, an address or ADDRESS/BITS; 0 is for ever.", 2,
                 Command::any, [this](Arguments arguments) { return ban(arguments); }});
    console.add({"unban", "TARGET|NAME", "Lifts a ban that bans lists.", 1, 1,
                 [this](Arguments arguments) { return unban(arguments[0]); }});
    console.add({"bans", "", "Lists the bans in force.", 0, 0, [this](Arguments) { return list_bans(); }});
    console.add({"mute", "ID|NAME [MINUTES]",
                 "Keeps a player from chatting and calling votes; with no minutes, until the server stops.",
                 1, 2, [this](Arguments arguments) {
                     return mute(arguments[0], arguments.size() == 2 ? arguments[1] : "0");
                 }});
    console.add(
        {"unmute", "ID|NAME", "Lets a player chat again.", 1, 1, [this](Arguments arguments) {
             return run_on_server([&](Server& server) {
                 return server.moderation().mute(arguments[0], {}).map([] { return Words{"unmuted"}; });
             });
         }});
}

Result<> AdminCommands::run_on_server(const std::function<Result<Words>(Server&)>& task) {
    Result<Words> lines;
    return host_.call([&](Server& server, ServerThread&) { lines = task(server); }).and_then([&] {
        return lines.map([this](const Words& all) {
            for (const std::string& line : all) context_.log.answer("{}", line);
        });
    });
}

Result<> AdminCommands::status(Arguments arguments) {
    const bool json = !arguments.empty();
    if (json && arguments[0] != "--json") return fail("usage: status [--json]");
    return run_on_server([json](const Server& server) {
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
    for (const std::string& line : lines) context_.log.answer("{}", line);
    if (!called || !traces) return called;
    return context_.disk.write(arguments[1], copy->trace(), Secrecy::open).map([&] {
        context_.log.answer("wrote {}", arguments[1]);
    });
}

// A name may have spaces, so the longest run of words that names somebody is taken, and the rest is the
// reason.
Result<> AdminCommands::kick(Arguments arguments) {
    return run_on_server([&](Server& server) {
        std::size_t count = std::min(arguments.size(), protocol::max_name_characters);
        if (const auto id = server.match().roster().find(arguments[0]);
            id && std::to_string(game::index_of(*id)) == arguments[0])
            count = 1;
        while (count > 1 && !server.match().roster().find(join(arguments.first(count), " "))) --count;
        const std::string who = join(arguments.first(count), " ");
        return server.moderation().kick(who, join(arguments.subspan(count), " ")).map([&] {
            return Words{"kicked " + who};
        });
    });
}

Result<> AdminCommands::mute(const std::string& who, const std::string& minutes) {
    const auto length = parse_minutes(minutes);
    if (!length) return fail(length);
    return run_on_server([&](Server& server) {
        return server.moderation()
            .mute(who, length->count() == 0 ? std::chrono::minutes{max_minutes} : *length)
            .map([] { return Words{"muted"}; });
    });
}

// The target is read as an address before it is read as a name. So a player who takes an address for a name
// neither escapes a ban nor changes what banning that address does.
Result<> AdminCommands::ban(Arguments arguments) {
    const auto length = parse_minutes(arguments[1]);
    if (!length) return fail("{}; put a name with spaces in quotation marks", length.error());
    Result<server::Ban> new_ban = parse_ban_target(arguments[0]);
    const auto applied = run_on_server([&](Server& server) -> Result<Words> {
        if (!new_ban && arguments[0].find('/') != std::string::npos &&
            !server.match().roster().find(arguments[0]))
            return fail(new_ban);
        if (!new_ban) {
            new_ban = server.moderation().find_guest(arguments[0]).map([](const server::Session* session) {
                return server::Ban{session->key(), session->player().name};
            });
        }
        if (!new_ban) return fail("{}; a ban also takes a key, an address or ADDRESS/BITS", new_ban.error());
        new_ban->reason = clean_line(join(arguments.subspan(2), " "), protocol::max_chat_characters, 200);
        if (length->count() > 0) new_ban->ends = platform::date() + *length;
        server.moderation().ban(*new_ban);
        return {};
    });
    return applied.and_then([&] { return save(*new_ban, false); });
}

Result<> AdminCommands::unban(const std::string& target) {
    const auto parsed = parse_ban_target(target);
    std::vector<server::Ban> lifted;
    auto done = run_on_server([&](Server& server) -> Result<Words> {
        for (const server::Ban& ban : server.moderation().bans().in_force(platform::date())) {
            if (parsed ? ban.target == parsed->target
                       : !ban.name.empty() && skeleton(ban.name) == skeleton(target))
                lifted.push_back(ban);
        }
        if (lifted.size() != 1)
            return fail("{} ban has that target or name; bans lists them",
                        lifted.empty() ? "no" : "more than one");
        server.moderation().unban(lifted[0]);
        return {};
    });
    return done.and_then([&] { return save(lifted[0], true); });
}

Result<> AdminCommands::list_bans() {
    return run_on_server([](Server& server) {
        Words lines;
        for (const server::Ban& ban : server.moderation().bans().in_force(platform::date()))
            lines.push_back(describe(ban));
        return lines.empty() ? Words{"there are no bans"} : lines;
    });
}

// A change is confirmed only once it is on the disk. The log always gets the confirmation, and the command's
// answer has it too if the disk is quick enough.
Result<> AdminCommands::save(const server::Ban& ban, bool removes) {
    DatabaseWriter& writer = *host_.database_writer();
    const std::string confirmation = removes ? "unbanned " + subject_of(ban) : "banned " + describe(ban);
    // No outcome is returned as a failure, because in a config a failure would keep the server from starting.
    const auto answer = [this](std::string_view outcome) {
        context_.log.answer("{}", outcome);
        return Result<>{};
    };
    if (!writer.on_disk())
        return answer("that holds only until the server stops, since the database cannot be written");
    const auto saved = std::make_shared<std::promise<void>>();
    const std::future<void> done = saved->get_future();
    const auto on_disk = [saved, confirmation, &log = context_.log] {
        log.info("saved: {}", confirmation);
        saved->set_value();
    };
    if (!writer.submit(DatabaseWriter::BanChange{ban, removes, on_disk}))
        return answer("that holds only until the server stops, since the database is too far behind");
    if (done.wait_for(DatabaseWriter::command_timeout) != std::future_status::ready)
        return answer("that holds from now on, but is not on the disk yet; the log will say when it is");
    return answer(confirmation);
}

}  // namespace shrapnel::app
