#include "app/commands/admin.hpp"

#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "server/admin/status.hpp"

namespace shrapnel::app {
namespace {

using protocol::AskStats;
using server::Server;

// How long a command waits for the database.
constexpr Duration patience = 2s;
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

Admin::Admin(Context& context, ServerHost& hosting, ClientSession& playing)
    : context_{context}, hosting_{hosting}, playing_{playing} {
    add_host_commands();
    add_guest_commands();
}

void Admin::add_host_commands() {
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
    console.add({"unmute", "ID|NAME", "Lets a player chat again.", 1, 1, [this](Arguments arguments) {
                     return ask([&](Server& server) {
                         return server.mute(arguments[0], {}).map([] { return Words{"unmuted"}; });
                     });
                 }});
}

void Admin::add_guest_commands() {
    Console& console = context_.console;
    console.add({"top", "", "Shows the server's ten best players of all time.", 0, 0,
                 [this](Arguments) { return look_up({AskStats::Kind::top}); }});
    console.add({"stats", "[NAME|KEY]", "Shows a player's lifetime statistics on the server, or your own.", 0,
                 Command::any, [this](Arguments arguments) {
                     return look_up(
                         {AskStats::Kind::player, clean_line(join(arguments, " "), 64, AskStats::max_bytes)});
                 }});
    console.add({"matches", "", "Shows the results of the server's last ten rounds.", 0, 0,
                 [this](Arguments) { return look_up({AskStats::Kind::matches}); }});
    console.add({"vote", "yes|no|map NAME|mode MODE|kick ID|NAME",
                 "Votes, or calls a vote. F5 and F6 are yes and no.", 1, Command::any,
                 [this](Arguments arguments) { return vote(arguments); },
                 [] { return Words{"yes", "no", "map", "mode", "kick"}; }});
    console.add({"rcon", "COMMAND",
                 "Runs a command on the server that you have joined, if your rcon_password is its own.", 1,
                 Command::any, [this](Arguments arguments) { return rcon(arguments); }});
}

Result<> Admin::ask(const std::function<Result<Words>(Server&)>& task) {
    Result<Words> lines;
    return hosting_.call([&](Server& server, ServerThread&) { lines = task(server); }).and_then([&] {
        return lines.map([this](const Words& all) {
            for (const std::string& line : all) context_.log.answer("{}", line);
        });
    });
}

Result<> Admin::status(Arguments arguments) {
    const bool json = !arguments.empty();
    if (json && arguments[0] != "--json") return fail("usage: status [--json]");
    return ask(
        [json](const Server& server) { return json ? Words{status_json(server)} : status_lines(server); });
}

Result<> Admin::perf(Arguments arguments) {
    const std::string what = arguments.empty() ? "" : arguments[0];
    const bool traces = what == "trace" && arguments.size() == 2;
    if (!traces && (arguments.size() == 2 || (!what.empty() && what != "--json" && what != "reset")))
        return fail("usage: perf [--json|reset|trace FILE]");
    Words lines;
    const auto copy = std::make_unique<server::Perf>();
    auto called = hosting_.call([&](const Server& server, ServerThread& thread) {
        if (what == "reset") thread.perf().reset(server.counters());
        if (what == "--json") lines = {thread.perf().json(server)};
        if (what.empty()) lines = thread.perf().lines(server);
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
Result<> Admin::kick(Arguments arguments) {
    return ask([&](Server& server) {
        std::size_t count = std::min(arguments.size(), protocol::max_name_characters);
        if (const auto id = server.roster().find(arguments[0]);
            id && std::to_string(game::index_of(*id)) == arguments[0])
            count = 1;
        while (count > 1 && !server.roster().find(join(arguments.first(count), " "))) --count;
        const std::string who = join(arguments.first(count), " ");
        return server.kick(who, join(arguments.subspan(count), " ")).map([&] {
            return Words{"kicked " + who};
        });
    });
}

Result<> Admin::mute(const std::string& who, const std::string& minutes) {
    const auto length = parse_minutes(minutes);
    if (!length) return fail(length);
    return ask([&](Server& server) {
        return server.mute(who, length->count() == 0 ? std::chrono::minutes{max_minutes} : *length).map([] {
            return Words{"muted"};
        });
    });
}

// An address comes before a name, so that nobody is safe, or puts others at risk, by being called like one.
Result<> Admin::ban(Arguments arguments) {
    const auto length = parse_minutes(arguments[1]);
    if (!length) return fail("{}; put a name with spaces in quotation marks", length.error());
    Result<server::Ban> made = parse_ban_target(arguments[0]);
    const auto applied = ask([&](Server& server) -> Result<Words> {
        if (!made && arguments[0].find('/') != std::string::npos && !server.roster().find(arguments[0]))
            return fail(made);
        if (!made) {
            made = server.find_guest(arguments[0]).map([](const server::Session* guest) {
                return server::Ban{guest->connection().peer_key(), guest->player().name};
            });
        }
        if (!made) return fail("{}; a ban also takes a key, an address or ADDRESS/BITS", made.error());
        made->reason = clean_line(join(arguments.subspan(2), " "), protocol::max_chat_characters, 200);
        if (length->count() > 0) made->ends = platform::date() + *length;
        server.ban(*made);
        return {};
    });
    return applied.and_then([&] { return save(*made, false); });
}

Result<> Admin::unban(const std::string& target) {
    const auto parsed = parse_ban_target(target);
    std::vector<server::Ban> lifted;
    auto done = ask([&](Server& server) -> Result<Words> {
        for (const server::Ban& ban : server.bans().in_force(platform::date())) {
            if (parsed ? ban.target == parsed->target
                       : !ban.name.empty() && skeleton(ban.name) == skeleton(target))
                lifted.push_back(ban);
        }
        if (lifted.size() != 1)
            return fail("{} ban has that target or name; bans lists them",
                        lifted.empty() ? "no" : "more than one");
        server.bans().remove(lifted[0]);
        return {};
    });
    return done.and_then([&] { return save(lifted[0], true); });
}

Result<> Admin::list_bans() {
    return ask([](Server& server) {
        Words lines;
        for (const server::Ban& ban : server.bans().in_force(platform::date()))
            lines.push_back(describe(ban));
        return lines.empty() ? Words{"there are no bans"} : lines;
    });
}

// It is confirmed only once it is on the disk: here if that is soon, and in any case in the log.
Result<> Admin::save(const server::Ban& ban, bool lifts) {
    DatabaseWriter& archivist = *hosting_.archivist();
    const std::string confirmation = lifts ? "unbanned " + subject_of(ban) : "banned " + describe(ban);
    // None of these is a failure, which in a config would keep the server from starting.
    const auto tell = [this](std::string_view outcome) {
        context_.log.answer("{}", outcome);
        return Result<>{};
    };
    if (!archivist.on_disk())
        return tell("that holds only until the server stops, since the database cannot be written");
    const auto saved = std::make_shared<std::promise<void>>();
    const std::future<void> done = saved->get_future();
    const auto on_disk = [saved, confirmation, &log = context_.log] {
        log.info("saved: {}", confirmation);
        saved->set_value();
    };
    if (!archivist.hand(DatabaseWriter::BanChange{ban, lifts, on_disk}))
        return tell("that holds only until the server stops, since the database is too far behind");
    if (done.wait_for(patience) != std::future_status::ready)
        return tell("that holds from now on, but is not on the disk yet; the log will say when it is");
    return tell(confirmation);
}

Result<> Admin::look_up(const AskStats& question) {
    if (!context_.options.dedicated && !context_.running_remotely())
        return playing_.with_client([&](client::Client& client) { client.send({question}); });
    if (question.kind == AskStats::Kind::player && question.who.empty()) return fail("usage: stats NAME|KEY");
    const auto answer = std::make_shared<std::promise<Result<std::string>>>();
    auto answered = answer->get_future();
    auto asked = hosting_.call([](Server& server, ServerThread&) { server.record_players(); });
    if (!asked) return asked;
    const DatabaseWriter::Question job = [answer, question](ServerDatabase& archive) {
        answer->set_value(archive.answer(question));
    };
    if (!hosting_.archivist()->hand(job) || answered.wait_for(patience) != std::future_status::ready)
        return fail("the database is busy; try again");
    return answered.get().map([this](const std::string& text) {
        for (const std::string_view line : split_lines(text)) context_.log.answer("{}", line);
    });
}

Result<> Admin::vote(Arguments arguments) {
    constexpr std::array kinds{"yes", "no", "map", "mode", "kick"};
    const auto kind = std::ranges::find(kinds, lower_ascii(arguments[0])) - kinds.begin();
    if (kind == std::ssize(kinds) || (kind < 2) != (arguments.size() == 1))
        return fail("usage: vote yes|no|map NAME|mode MODE|kick ID|NAME");
    const protocol::Vote cast{static_cast<protocol::Vote::Kind>(kind),
                              clean_line(join(arguments.subspan(1), " "), protocol::max_title_characters,
                                         protocol::max_title_bytes)};
    return playing_.with_client([&](client::Client& client) { client.send({cast}); });
}

// Each word stays one word, unless there is only one, which may then be a whole line.
Result<> Admin::rcon(Arguments arguments) {
    const std::string& password = *context_.server_settings.rcon_password;
    if (password.empty()) return fail("set rcon_password first");
    Words quoted;
    std::ranges::transform(arguments, std::back_inserter(quoted), quote);
    const std::string line = arguments.size() == 1 ? arguments[0] : join(quoted, " ");
    if (line.size() > protocol::max_chat_bytes)
        return fail("an rcon command may have at most {} bytes", protocol::max_chat_bytes);
    return playing_.with_client([&](client::Client& client) { client.rcon(password, line); });
}

}  // namespace shrapnel::app
