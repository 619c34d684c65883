#include "app/server/admin_commands.hpp"

#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "server/match/player_names.hpp"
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

Result<server::Ban> ban_named(const std::vector<server::Ban>& bans, std::string_view name) {
    const std::string wanted = skeleton(name);
    std::vector<server::Ban> found;
    std::ranges::copy_if(bans, std::back_inserter(found), [&](const server::Ban& ban) {
        return !ban.name.empty() && skeleton(ban.name) == wanted;
    });
    if (found.size() == 1) return found.front();
    return fail("{} ban has that target or name; bans lists them", found.empty() ? "no" : "more than one");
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
    console.add(
        {"pause", "", "Stops the game for everybody, until unpause or a new round.", 0, 0, [this](Arguments) {
             return run_on_server(
                 [](Server& server) { return server.pausing().pause().map([] { return Words{}; }); });
         }});
    console.add(
        {"unpause", "", "Lets a paused game go on, after sv_countdown seconds.", 0, 0, [this](Arguments) {
             return run_on_server(
                 [](Server& server) { return server.pausing().unpause().map([] { return Words{}; }); });
         }});
    console.add({"kick", "ID|NAME [REASON]", "Removes a player, who may come back.", 1, Command::any,
                 [this](Arguments arguments) { return kick(arguments); }});
    console.add({"ban", "TARGET MINUTES [REASON]",
                 "Bans a player's key (by id or name), a key, an address or ADDRESS/BITS; 0 is for ever.", 2,
                 Command::any, [this](Arguments arguments) { return ban(arguments); }});
    console.add({"unban", "TARGET|NAME", "Lifts a ban that bans lists.", 1, 1,
                 [this](Arguments arguments) { return unban(arguments[0]); }});
    console.add({"bans", "[TEXT]", "Lists the bans in force, or those whose line holds the text.", 0, 1,
                 [this](Arguments arguments) { return list_bans(arguments.empty() ? "" : arguments[0]); }});
    console.add({"mute", "ID|NAME [MINUTES]",
                 "Keeps a player from chatting and calling votes; with no minutes, until the server stops.",
                 1, 2, [this](Arguments arguments) {
                     return mute(arguments[0], arguments.size() == 2 ? arguments[1] : "0");
                 }});
    console.add({"unmute", "ID|NAME", "Lets a player chat again.", 1, 1, [this](Arguments arguments) {
                     return run_on_server([&](Server& server) {
                         return server.moderation().mute(arguments[0], {}).map([](const std::string& hit) {
                             return Words{"unmuted " + hit};
                         });
                     });
                 }});
}

Result<> AdminCommands::run_on_server(const std::function<Result<Words>(Server&)>& task) {
    Result<Words> lines;
    return host_.call([&](Server& server, ServerThread&) { lines = task(server); }).and_then([&] {
        return lines.map([this](const Words& all) { context_.log.answer_lines(all); });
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
    context_.log.answer_lines(lines);
    if (!called || !traces) return called;
    return context_.disk.write(arguments[1], copy->trace(), Secrecy::open).map([&] {
        context_.log.answer("wrote {}", arguments[1]);
    });
}

// A name may have spaces, so the longest run of words that names somebody is taken, and the rest is the
// reason. An id is always one word. A name as it is written wins over a longer one that only looks alike.
Result<> AdminCommands::kick(Arguments arguments) {
    return run_on_server([&](Server& server) {
        const server::Roster& roster = server.match().roster();
        const auto words_of_name = [&](bool exactly) -> std::size_t {
            for (std::size_t words = std::min(arguments.size(), protocol::max_name_characters); words > 0;
                 --words) {
                const std::string name = join(arguments.first(words), " ");
                const auto id = roster.find(name);
                if (id && (!exactly || lower_ascii(roster.at(*id).name) == lower_ascii(name))) return words;
            }
            return 0;
        };
        std::size_t count = server::starts_like_a_target(arguments[0]) ? 1 : words_of_name(true);
        if (count == 0) count = std::max<std::size_t>(words_of_name(false), 1);
        const std::string who = join(arguments.first(count), " ");
        return server.moderation()
            .kick(who, join(arguments.subspan(count), " "))
            .map([](const std::string& hit) { return Words{"kicked " + hit}; });
    });
}

Result<> AdminCommands::mute(const std::string& who, const std::string& minutes) {
    const auto length = parse_minutes(minutes);
    if (!length) return fail(length);
    return run_on_server([&](Server& server) {
        return server.moderation()
            .mute(who, length->count() == 0 ? std::chrono::minutes{max_minutes} : *length)
            .map([](const std::string& hit) { return Words{"muted " + hit}; });
    });
}

Result<> AdminCommands::ban(Arguments arguments) {
    const auto length = parse_minutes(arguments[1]);
    if (!length) return fail("{}; put a name with spaces in quotation marks", length.error());
    Result<server::Ban> new_ban = parse_ban_target(arguments[0]);
    Words removed;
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
        removed = server.moderation().ban(*new_ban);
        return {};
    });
    return applied.map([&] {
        Words lines{save(*new_ban, false)};
        for (const std::string& player : removed) lines.push_back("removed " + player);
        context_.log.answer_lines(lines);
    });
}

Result<std::vector<server::Ban>> AdminCommands::bans_in_force() {
    std::vector<server::Ban> bans;
    const auto copy = [&](Server& server, ServerThread&) {
        bans = server.moderation().bans().in_force(platform::date());
    };
    return host_.call(copy).map([&] { return std::move(bans); });
}

Result<> AdminCommands::unban(const std::string& target) {
    Result<server::Ban> ban = parse_ban_target(target);
    if (!ban) ban = bans_in_force().and_then([&](const auto& bans) { return ban_named(bans, target); });
    if (!ban) return fail(ban);
    const auto lifted = run_on_server([&](Server& server) -> Result<Words> {
        const server::Ban* found = server.moderation().bans().find(ban->target, platform::date());
        if (!found) return fail("no ban has that target or name; bans lists them");
        ban = *found;
        server.moderation().unban(*ban);
        return {};
    });
    return lifted.map([&] { context_.log.answer("{}", save(*ban, true)); });
}

Result<> AdminCommands::list_bans(std::string_view filter) {
    const std::string wanted = lower_ascii(filter);
    return bans_in_force().map([&](const std::vector<server::Ban>& bans) {
        Words lines;
        for (const server::Ban& ban : bans) {
            std::string line = describe(ban);
            if (lower_ascii(line).find(wanted) != std::string::npos) lines.push_back(std::move(line));
        }
        if (lines.empty()) lines = {bans.empty() ? "there are no bans" : "no ban holds that text"};
        context_.log.answer_lines(lines);
    });
}

// A change is confirmed only once it is on the disk. The log always gets the confirmation, and the command's
// answer has it too if the disk is quick enough. No outcome is a failure, because in a config a failure would
// keep the server from starting.
std::string AdminCommands::save(const server::Ban& ban, bool removes) {
    DatabaseWriter& writer = *host_.database_writer();
    std::string confirmation = removes ? "unbanned " + subject_of(ban) : "banned " + describe(ban);
    const std::string change = (removes ? "lifting the ban on " : "the ban on ") + subject_of(ban);
    if (!writer.on_disk())
        return change + " holds only until the server stops, since the database cannot be written";
    const auto saved = std::make_shared<std::promise<void>>();
    const std::future<void> done = saved->get_future();
    const auto on_disk = [saved, confirmation, &log = context_.log] {
        log.info("saved: {}", confirmation);
        saved->set_value();
    };
    if (!writer.submit(DatabaseWriter::BanChange{ban, removes, on_disk}))
        return change + " holds only until the server stops, since the database is too far behind";
    if (!arrives_within(DatabaseWriter::command_timeout, done))
        return change + " holds from now on, but is not on the disk yet; the log will say when it is";
    return confirmation;
}

}  // namespace shrapnel::app
