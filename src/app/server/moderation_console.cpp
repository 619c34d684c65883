#include "app/server/moderation_console.hpp"

#include "app/server/address_range.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {
namespace {

std::vector<Command> moderation_commands() {
    constexpr std::size_t any = Command::any;
    return {
        {"kick",
         "PLAYER [REASON]",
         "Removes a player, who may come back. A player is an id, a name or a key's first 8 digits.",
         1,
         any,
         {}},
        {"ban",
         "TARGET LENGTH [REASON]",
         "Bans a player's key, an address or ADDRESS/BITS, for minutes or as 30m or 7d; 0 is for ever.",
         2,
         any,
         {}},
        {"ban_both",
         "PLAYER LENGTH [REASON]",
         "Bans a player's key and their last address together.",
         2,
         any,
         {}},
        {"unban",
         "TARGET",
         "Lifts a ban that bans lists. For a player, that is both of ban_both's.",
         1,
         any,
         {}},
        {"mute",
         "PLAYER [LENGTH [REASON]]",
         "Keeps a player from chatting and calling votes; with no length, for ever.",
         1,
         any,
         {}},
        {"unmute", "PLAYER", "Lets a player chat again.", 1, any, {}},
        {"move",
         "PLAYER red|blue|spectate|play",
         "Changes a player's side, even if the teams are locked.",
         2,
         any,
         {}},
        {"veto", "", "Ends the vote that is under way, as if it had failed.", 0, 0, {}},
        {"role",
         "PLAYER admin|moderator|member|none",
         "Gives a player's key a role, or takes it away.",
         2,
         any,
         {}},
        {"forget",
         "PLAYER",
         "Deletes a player's statistics, address, role and name from the database. Bans and mutes stay.",
         1,
         any,
         {}},
    };
}

}  // namespace

Result<> check_launch_command(const Words& words) {
    if (words[0] != "ban") return {};
    if (const auto length = server::parse_length(words[2]); !length) return fail(length);
    if (server::is_key_prefix(words[1])) return {};
    return parse_ban_target(words[1]).map([](const server::Ban&) {});
}

ModerationConsole::ModerationConsole(Context& context, ServerHost& host) : context_{context}, host_{host} {
    for (Command& command : moderation_commands()) {
        command.run = std::bind_front(&ModerationConsole::run, this, command.name);
        context.console.add(std::move(command));
    }
    context.console.add(
        {"bans", "[TEXT]", "Lists the bans in force, or those whose line holds the text.", 0, 1,
         [this](Arguments arguments) { return list_bans(arguments.empty() ? "" : arguments[0]); }});
}

Result<> ModerationConsole::look_up_target(server::ModerationRequest& request) {
    std::optional<std::string> player;
    auto called = host_.call([&](server::Server& server, ServerThread&) {
        player = server.moderation_commands().player_to_look_up(request.words);
    });
    if (!called || !player) return called;

    const bool takes_addresses = request.words[0].find("ban") != std::string::npos;
    const auto range = parse_range(*player, "key, address or range");
    if (takes_addresses && range) {
        request.range = *range;
        return {};
    }
    auto stored = host_.database_writer()->ask<std::vector<server::KnownPlayer>>(
        [text = *player](ServerDatabase& database) { return find_players(database.file(), text); });
    // A whole key needs no look-up, so it works whatever is wrong with the database.
    if (net::Key key{}; !stored && !from_hex(*player, key)) return fail(stored);
    request.stored = std::move(stored).value_or(std::vector<server::KnownPlayer>{});
    const bool is_bad_range =
        request.words[0] == "ban" && request.stored.empty() && player->find('/') != std::string::npos;
    if (is_bad_range) return fail(range);
    return {};
}

Result<> ModerationConsole::run(const std::string& name, Arguments arguments) {
    server::ModerationRequest request{
        .issuer = host_.issuer(), .words = {name}, .from_config = context_.config.runs_launch_commands()};
    request.words.insert(request.words.end(), arguments.begin(), arguments.end());
    Result<server::ModerationOutcome> outcome;
    const auto carry_out = [&](server::Server& server, ServerThread&) {
        outcome = server.moderation_commands().run(request);
    };
    if (auto called = look_up_target(request).and_then([&] { return host_.call(carry_out); }); !called)
        return called;
    if (!outcome) return fail(outcome);
    Words lines{save(*outcome)};
    for (const std::string& player : outcome->removed) lines.push_back("removed " + player);
    context_.log.answer_lines(lines);
    return {};
}

// A change is confirmed only once it is on the disk. The log always gets the confirmation, and the command's
// answer has it too if the disk is quick enough. No outcome is a failure, because in a config a failure would
// keep the server from starting.
std::string ModerationConsole::save(const server::ModerationOutcome& outcome) {
    DatabaseWriter& writer = *host_.database_writer();
    const bool changes_nothing = outcome.action.changes.empty();
    if (changes_nothing || !writer.on_disk()) {
        writer.submit(DatabaseWriter::ActionJob{.action = outcome.action});
        if (changes_nothing) return outcome.answer;
        return outcome.change + " holds only until the server stops, since the database cannot be written";
    }
    const auto saved = std::make_shared<std::promise<void>>();
    const std::future<void> done = saved->get_future();
    const std::string confirmation = outcome.action.forgets ? "forgot a player" : outcome.answer;
    const auto on_disk = [saved, confirmation, &log = context_.log] {
        log.info("saved: {}", confirmation);
        saved->set_value();
    };
    if (!writer.submit(DatabaseWriter::ActionJob{.action = outcome.action, .on_disk = on_disk}))
        return outcome.change + " holds only until the server stops, since the database is too far behind";
    if (!arrives_within(DatabaseWriter::command_timeout, done))
        return outcome.change + " holds from now on, but is not on the disk yet; the log will say when it is";
    return outcome.answer;
}

// The bans are copied, so that searching and formatting a long list holds up no frame.
Result<> ModerationConsole::list_bans(std::string_view filter) {
    const server::Date today = platform::date();
    std::vector<server::Ban> bans;
    auto copied = host_.call(
        [&](server::Server& server, ServerThread&) { bans = server.moderation().bans().in_force(today); });
    if (!copied) return copied;
    const std::string wanted = lower_ascii(filter);
    Words lines;
    for (const server::Ban& ban : bans) {
        std::string line = ban.describe(today);
        if (lower_ascii(line).find(wanted) != std::string::npos) lines.push_back(std::move(line));
    }
    if (lines.empty()) lines = {bans.empty() ? "there are no bans" : "no ban holds that text"};
    context_.log.answer_lines(lines);
    return {};
}

}  // namespace shrapnel::app
