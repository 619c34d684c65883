#include "server/social/moderation_commands.hpp"

#include "engine/text.hpp"
#include "server/match/player_names.hpp"
#include "server/social/event_log.hpp"

namespace shrapnel::server {
namespace {

// The words that name the player, in any command but kick. Where no reason follows, a name needs no quotation
// marks.
std::string player_text(const Words& words) {
    const auto arguments = std::span{words}.subspan(1);
    if (words[0] == "role" || words[0] == "move") return join(arguments.first(arguments.size() - 1), " ");
    const bool is_all = words[0] == "forget" || words[0] == "unmute" || words[0] == "unban";
    return is_all ? join(arguments, " ") : arguments[0];
}

std::string reason_from(std::span<const std::string> words) {
    constexpr std::size_t max_bytes = 200;
    return clean_line(join(words, " "), protocol::max_chat_characters, max_bytes);
}

Action action_on(const KnownPlayer& player, std::string detail = {}) {
    return {.name = player.name, .key = player.key, .detail = std::move(detail)};
}

// As "days" is in `ban Ann 7 days`, and "1d" in `ban Agent 47 1d`.
bool reads_as_a_length(const std::string& word) {
    const Words units{"s", "h", "d", "w", "second", "hour", "day", "week", "month", "year"};
    std::string unit = lower_ascii(word);
    if (unit.size() > 1 && unit.ends_with('s')) unit.pop_back();
    return std::ranges::count(units, unit) > 0 || (parse_length(word) && !parse_integer(word));
}

// The player whom a ban is for, if it is for one.
std::optional<net::Key> key_behind(const Ban& ban) {
    const auto* key = std::get_if<net::Key>(&ban.target);
    return key ? std::optional{*key} : ban.player;
}

}  // namespace

std::optional<std::string> ModerationCommands::player_to_look_up(const Words& words) const {
    if (words.size() < 2 || words[0] == "kick" || words[0] == "move") return std::nullopt;
    std::string text = player_text(words);
    if (parts_.roster.find(text)) return std::nullopt;
    return text;
}

Result<ModerationOutcome> ModerationCommands::run(const ModerationRequest& request) {
    using Self = ModerationCommands;
    const std::map<std::string, Result<ModerationOutcome> (Self::*)(const ModerationRequest&)> commands{
        {"kick", &Self::kick},    {"mute", &Self::mute},    {"unmute", &Self::mute}, {"ban", &Self::ban},
        {"ban_both", &Self::ban}, {"unban", &Self::unban},  {"move", &Self::move},   {"veto", &Self::veto},
        {"role", &Self::role},    {"forget", &Self::forget}};
    auto outcome = (this->*commands.at(request.words[0]))(request);
    if (!outcome) return outcome;
    Action& action = outcome->action;
    action.issuer = request.issuer;
    action.command = request.words[0];
    log_action(parts_.context.log, action);
    for (const AccessChange& change : action.changes)
        std::ranges::move(parts_.moderation.apply(change), std::back_inserter(outcome->removed));
    return outcome;
}

// A slip here would punish another player, or for another time, so what can be read in two ways is refused.
Result<std::optional<Date>> ModerationCommands::read_end(const Words& words) const {
    constexpr std::string_view advice = "put a name with spaces in quotation marks";
    if (words.size() < 3 || words[0] == "unmute") return std::nullopt;
    const auto length = parse_length(words[2]);
    if (!length) return fail("{}; {}", length.error(), advice);
    if (const std::string both = words[1] + " " + words[2];
        !starts_like_a_target(both) && parts_.roster.find(both))
        return fail(R"("{}" is a name too; {}, or use the id)", both, advice);
    if (words.size() > 3 && parse_integer(words[2]) && reads_as_a_length(words[3]))
        return fail(R"("{} {}" is no length; write one word such as 7d, and {})", words[2], words[3], advice);
    return *length > 0s ? std::optional{parts_.context.calendar() + *length} : std::nullopt;
}

bool ModerationCommands::is_host(const KnownPlayer& player) const {
    return player.id && parts_.roster.at(*player.id).role == protocol::PlayerRole::host;
}

Result<KnownPlayer> ModerationCommands::target(const ModerationRequest& request,
                                               std::string_view text) const {
    if (request.from_config && !is_key_prefix(text))
        return fail(R"("{}" is no key; a config must name a player by key, since anybody can take a name)",
                    clean_line(text, protocol::max_name_characters, protocol::max_name_bytes));
    auto player = parts_.moderation.find(text, request.stored);
    if (!player) return player;
    const bool by_admin = request.issuer.role == Role::admin;
    const bool moves = request.words[0] == "move";
    // A ban on the host's key is allowed, since a second window has the same one.
    const bool may_name_host = by_admin && (moves || is_key_prefix(text));
    if (is_host(*player) && !may_name_host) return fail("{} is the host", player->name);
    const Role role = parts_.moderation.roles().of(player->key);
    if (by_admin || role < Role::moderator || (moves && player->key == request.issuer.key)) return player;
    return fail("{} has the role {}, so only an admin can do that", player->text(), name_of(role));
}

Result<Session*> ModerationCommands::present_target(const ModerationRequest& request,
                                                    std::string_view text) const {
    const auto player = target(request, text);
    if (!player) return fail(player);
    if (const std::optional<game::ActorId> id = player->id) return parts_.sessions.find(*id);
    return fail("{} is not on the server", player->text());
}

// A name may have spaces, so the longest run of words that names somebody is taken, and the rest is the
// reason. An id or a key is always one word. A name as it is written wins over a longer one that only looks
// alike.
std::size_t ModerationCommands::words_of_name(std::span<const std::string> arguments) const {
    if (starts_like_a_target(arguments[0])) return 1;
    for (const bool exactly : {true, false}) {
        for (std::size_t words = std::min(arguments.size(), protocol::max_name_characters); words > 0;
             --words) {
            const std::string name = join(arguments.first(words), " ");
            const auto id = parts_.roster.find(name);
            if (id && (!exactly || lower_ascii(parts_.roster.at(*id).name) == lower_ascii(name)))
                return words;
        }
    }
    return 1;
}

Result<ModerationOutcome> ModerationCommands::kick(const ModerationRequest& request) {
    const auto arguments = std::span{request.words}.subspan(1);
    const std::size_t count = words_of_name(arguments);
    const std::string who = join(arguments.first(count), " ");
    const auto guest =
        target(request, who).and_then([&](const KnownPlayer&) { return parts_.moderation.find_guest(who); });
    if (!guest) return fail(guest);
    Session& session = **guest;
    const std::string reason = join(arguments.subspan(count), " ");
    ModerationOutcome outcome{.action = {.name = session.player().name,
                                         .key = session.key(),
                                         .detail = reason_from(arguments.subspan(count))},
                              .answer = "kicked " + name_and_id(session.player())};
    parts_.moderation.kick(session, reason);
    return outcome;
}

Result<ModerationOutcome> ModerationCommands::mute(const ModerationRequest& request) {
    const Words& words = request.words;
    const bool lifts = words[0] == "unmute";
    const auto ends = read_end(words);
    if (!ends) return fail(ends);
    const auto player = target(request, player_text(words));
    if (!player) return fail(player);
    Words hit;
    for (const Session* session : parts_.sessions.all()) {
        if (session->key() == player->key) hit.push_back(name_and_id(session->player()));
    }
    const std::string whom = hit.empty() ? player->text() : join(hit, " and ");
    Action action =
        action_on(*player, !lifts && words.size() > 3 ? reason_from(std::span{words}.subspan(3)) : "");
    action.ends = *ends;
    action.changes = {MuteChange{.key = player->key, .name = player->name, .ends = *ends, .lifted = lifts}};
    return ModerationOutcome{.action = std::move(action),
                             .answer = (lifts ? "unmuted " : "muted ") + whom,
                             .change = (lifts ? "lifting the mute of " : "the mute of ") + whom};
}

bool ModerationCommands::would_shorten(const Ban& ban) const {
    const Ban* old = parts_.moderation.bans().find(ban.target, parts_.context.calendar());
    return old && old->ends.value_or(Date::max()) > ban.ends.value_or(Date::max());
}

Result<ModerationOutcome> ModerationCommands::ban(const ModerationRequest& request) {
    const Words& words = request.words;
    const bool by_admin = request.issuer.role == Role::admin;
    const auto ends = read_end(words);
    if (!ends) return fail(ends);
    Ban ban{.target = {}, .reason = reason_from(std::span{words}.subspan(3)), .ends = *ends};
    ModerationOutcome outcome{.action = {.detail = ban.reason, .ends = ban.ends}, .answer = {}};
    std::optional<KnownPlayer> player;
    if (request.range) {
        if (!by_admin || words[0] == "ban_both")
            return fail("only an admin's ban takes an address; name the player");
        ban.target = *request.range;
        outcome.action.address = ban.target_text();
    } else {
        const auto found = target(request, words[1]);
        if (!found) return fail("{}; a ban also takes a key, an address or ADDRESS/BITS", found.error());
        player = *found;
        ban.target = found->key;
        ban.name = found->name;
        outcome.action.key = found->key;
        outcome.action.name = found->name;
    }
    if (!by_admin && would_shorten(ban)) return fail("{} is banned for longer already", ban.subject());
    outcome.action.changes = {BanChange{.ban = ban}};
    outcome.answer = "banned " + ban.describe(parts_.context.calendar());
    outcome.change = "the ban on " + ban.subject();
    if (player && words[0] == "ban_both") ban_address_too(ban, *player, outcome);
    return outcome;
}

// One subscriber holds a whole IPv6 /64. The answer leaves the address out, since a moderator may not see it.
void ModerationCommands::ban_address_too(const Ban& on_key, const KnownPlayer& player,
                                         ModerationOutcome& outcome) const {
    const std::optional<net::Address> address = player.address;
    if (!address) {
        outcome.answer += " (only the key: no address of theirs is stored)";
        return;
    }
    Ban ban = on_key;
    ban.target = Range::around(*address, address->family == net::Family::v4 ? 32 : 64);
    // A ban that the address has for another reason is never shortened, and no player's `unban` lifts it.
    const Ban* old = parts_.moderation.bans().find(ban.target, parts_.context.calendar());
    const bool is_shared = old && old->player != player.key;
    if (is_shared && would_shorten(ban)) {
        outcome.answer += " (their address is banned for longer already)";
        return;
    }
    if (!is_shared) ban.player = player.key;
    outcome.action.address = ban.target_text();
    outcome.action.changes.emplace_back(BanChange{.ban = ban});
    outcome.answer += " (with their address)";
}

// For a player it lifts the ban on their key, and those on addresses that were made together with it.
Result<ModerationOutcome> ModerationCommands::unban(const ModerationRequest& request) {
    const Date today = parts_.context.calendar();
    std::vector<Ban> bans;
    Action action;
    if (request.range) {
        if (const Ban* ban = parts_.moderation.bans().find(*request.range, today)) bans = {*ban};
    } else {
        bans = parts_.moderation.bans().in_force(today);
        std::vector<KnownPlayer> banned;
        for (const Ban& ban : bans) {
            const auto key = key_behind(ban);
            if (!key) continue;
            banned.push_back({.key = *key, .name = ban.name});
            const auto stored = std::ranges::find(request.stored, *key, &KnownPlayer::key);
            if (stored != request.stored.end()) banned.push_back(*stored);
        }
        const auto player = pick_player(player_text(request.words), banned);
        if (players_named(player_text(request.words), banned).size() > 1) return fail(player);
        std::erase_if(bans, [&](const Ban& ban) { return !player || key_behind(ban) != player->key; });
        if (player) action = action_on(*player);
    }
    if (bans.empty()) return fail("no ban has that target or name; bans lists them");
    Words subjects;
    for (const Ban& ban : bans) {
        if (std::holds_alternative<Range>(ban.target)) action.address = ban.target_text();
        action.changes.emplace_back(BanChange{.ban = ban, .lifted = true});
        subjects.push_back(ban.subject());
    }
    const std::string whom = join(subjects, " and ");
    return ModerationOutcome{
        .action = std::move(action), .answer = "unbanned " + whom, .change = "lifting the ban on " + whom};
}

Result<ModerationOutcome> ModerationCommands::move(const ModerationRequest& request) {
    const std::string place = lower_ascii(request.words.back());
    const auto choice = protocol::TeamChoice::named(place);
    if (!choice) return fail("usage: move PLAYER red|blue|spectate|play");
    const auto found = present_target(request, player_text(request.words));
    if (!found) return fail(found);
    Session& session = **found;
    if (const auto moved = parts_.team_changes.move(session, *choice); !moved) return fail(moved);
    session.send_notice(
        fmt::format("You were moved by {}.", request.issuer.key ? request.issuer.name : "an admin"));
    return ModerationOutcome{.action = {.name = session.player().name, .key = session.key(), .detail = place},
                             .answer = fmt::format("moved {} to {}", name_and_id(session.player()), place)};
}

Result<ModerationOutcome> ModerationCommands::veto(const ModerationRequest& /*request*/) {
    return parts_.voting.veto().map([](const Proposal& proposal) {
        const bool is_kick = proposal.kind == protocol::Vote::Kind::kick;
        return ModerationOutcome{
            .action = is_kick ? action_on({.key = proposal.player, .name = proposal.subject}, "kick")
                              : Action{.detail = proposal.text},
            .answer = "vetoed the vote to " + proposal.text};
    });
}

Result<ModerationOutcome> ModerationCommands::role(const ModerationRequest& request) {
    const auto role = find_role(request.words.back());
    if (!role) return fail("usage: role PLAYER admin|moderator|member|none");
    const auto player = target(request, player_text(request.words));
    if (!player) return fail(player);
    Action action = action_on(*player, name_of(*role));
    action.changes = {RoleGrant{.key = player->key, .name = player->name, .role = *role}};
    // Anybody can take any name, so the answer shows the key that got the role.
    const std::string whom = KnownPlayer{.key = player->key, .name = player->name}.text();
    return ModerationOutcome{.action = std::move(action),
                             .answer = fmt::format("{} now has the role {}", whom, name_of(*role)),
                             .change = "the role of " + whom};
}

// The action itself must not say who it was.
Result<ModerationOutcome> ModerationCommands::forget(const ModerationRequest& request) {
    const auto player = target(request, player_text(request.words));
    if (!player) return fail(player);
    if (player->id)
        return fail("{} is on the server, and would be stored again; kick them first", player->text());
    parts_.statistics.forget(player->key);
    return ModerationOutcome{.action = {.changes = {RoleGrant{.key = player->key}}, .forgets = player->key},
                             .answer = "forgot " + player->text(),
                             .change = "forgetting " + player->text()};
}

}  // namespace shrapnel::server
