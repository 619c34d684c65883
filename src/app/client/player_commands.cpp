#include "app/client/player_commands.hpp"

#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "platform/desktop.hpp"

namespace shrapnel::app {

PlayerCommands::PlayerCommands(Context& context, const ClientEnvironment& environment,
                               const client::Settings& settings, PlayerConnection& connection)
    : context_{context}, environment_{environment}, settings_{settings}, connection_{connection} {
    add_connection_commands();
    add_match_commands();
}

void PlayerCommands::add_connection_commands() {
    Console& console = context_.console;
    const auto recent = [this] {
        Words addresses;
        for (const auto& known : context_.user_data.known_servers().recent_first())
            addresses.push_back(known.endpoint.text());
        return addresses;
    };
    console.add({"host", "", "Starts a server with the sv_ variables and opens its room.", 0, 0,
                 [this](Arguments) { return connection_.host(protocol::Phase::room); }});
    console.add({"connect", "ADDRESS",
                 "Joins host, host:port, [v6]:port or a shrapnel:// link, with cl_password if it asks.", 1, 1,
                 [this](Arguments arguments) { return connection_.connect(arguments[0]); }, recent});
    console.add({"favourite", "ADDRESS", "Keeps a server in the lobby's list.", 1, 1,
                 [this](Arguments arguments) { return set_favourite(arguments[0], true); }, recent});
    console.add({"unfavourite", "ADDRESS", "Takes a server out of the favourites.", 1, 1,
                 [this](Arguments arguments) { return set_favourite(arguments[0], false); }, recent});
    console.add({"register_links", "[0|1]",
                 "On Windows, makes this copy of the game open shrapnel:// links. 0 takes that back.", 0, 1,
                 [](Arguments arguments) -> Result<> {
                     if (!arguments.empty() && arguments[0] != "0" && arguments[0] != "1")
                         return fail("usage: register_links [0|1]");
                     return platform::set_links_registered(arguments.empty() || arguments[0] == "1");
                 }});
    console.add({"reconnect", "", "Joins the last server again.", 0, 0,
                 [this](Arguments) { return connection_.reconnect(); }});
    console.add({"trust", "", "Accepts the changed key of the last server and joins it.", 0, 0,
                 [this](Arguments) { return connection_.trust(); }});
    console.add({"disconnect", "",
                 "Leaves the server. If it is yours, a guest who has agreed to it takes over.", 0, 0,
                 [this](Arguments) -> Result<> {
                     if (environment_.is_dedicated()) return fail("a dedicated server is stopped with quit");
                     connection_.disconnect();
                     return Result<>{};
                 }});
    console.add({"end_game", "", "Leaves your own server, and ends the game for everybody on it.", 0, 0,
                 [this](Arguments) { return connection_.end_game(); }});
    console.add({"play", "",
                 "Starts a private match, which nobody can join. With no bots set, they fill it to four "
                 "players, or eight in ctf. A campaign gets none.",
                 0, 0, [this](Arguments) {
                     return connection_.host(protocol::Phase::playing, Audience::local_player);
                 }});
}

void PlayerCommands::add_match_commands() {
    using protocol::AskStats;
    Console& console = context_.console;
    console.add({"say", "TEXT", "Says something to everyone: up to 200 characters.", 1, Command::any,
                 [this](Arguments arguments) {
                     if (from_admin()) return environment_.local_server->announce(join(arguments, " "));
                     return connection_.with_client(
                         [&](client::Client& client) { client.say(join(arguments, " ")); });
                 }});
    console.add({"say_team", "TEXT", "Says something to your team, or to the other spectators.", 1,
                 Command::any, [this](Arguments arguments) {
                     return connection_.with_client(
                         [&](client::Client& client) { client.say(join(arguments, " "), true); });
                 }});
    console.add({"team", "red|blue|spectate|play", "Changes your side, if the teams stay even.", 1, 1,
                 [this](Arguments arguments) { return choose_team(lower_ascii(arguments[0])); },
                 [] { return Words{"red", "blue", "spectate", "play"}; }});
    console.add(
        {"ready", "[0|1]", "Sets or clears your ready mark in the room.", 0, 1, [this](Arguments arguments) {
             return connection_.with_client(
                 [&](client::Client& client) { client.set_ready(arguments.empty() || arguments[0] != "0"); });
         }});
    console.add({"top", "", "Shows the server's ten best players of all time.", 0, 0,
                 [this](Arguments) { return ask_stats({AskStats::Kind::top}); }});
    console.add({"stats", "[NAME|KEY]", "Shows a player's lifetime statistics on the server, or your own.", 0,
                 Command::any, [this](Arguments arguments) {
                     return ask_stats(
                         {AskStats::Kind::player, clean_line(join(arguments, " "), 64, AskStats::max_bytes)});
                 }});
    console.add({"matches", "", "Shows the results of the server's last ten rounds.", 0, 0,
                 [this](Arguments) { return ask_stats({AskStats::Kind::matches}); }});
    console.add({"nextmap", "", "Says which map comes next. The word works in the chat too.", 0, 0,
                 [this](Arguments) { return ask_about_round("nextmap"); }});
    console.add({"timeleft", "", "Says how long the round still lasts. The word works in the chat too.", 0, 0,
                 [this](Arguments) { return ask_about_round("timeleft"); }});
    console.add({"vote", "yes|no|map NAME|mode MODE|kick ID|NAME",
                 "Votes, or calls a vote. F5 and F6 are yes and no.", 1, Command::any,
                 [this](Arguments arguments) { return vote(arguments); },
                 [] { return Words{"yes", "no", "map", "mode", "kick"}; }});
    console.add({"pick_map", "1|2|3", "Votes for one of the next maps, while the results are shown.", 1, 1,
                 [this](Arguments arguments) { return pick_map(arguments[0]); },
                 [] { return Words{"1", "2", "3"}; }});
    console.add({"ping_at", "X Y",
                 "Marks a place for your team, in the map's pixels. key_ping marks where you aim.", 2, 2,
                 [this](Arguments arguments) { return ping_at(arguments); }});
    console.add({.name = "rcon",
                 .usage = "COMMAND",
                 .help = "Runs a command on the server that you have joined, if your role or your "
                         "rcon_password allows it.",
                 .min_arguments = 1,
                 .max_arguments = Command::any,
                 .run = [this](Arguments arguments) { return rcon(arguments); },
                 .keeps_secrets = true});
}

Result<> PlayerCommands::set_favourite(const std::string& address, bool wanted) {
    const auto endpoint = net::parse_endpoint(address);
    if (!endpoint) return fail(endpoint);
    Words kept;
    for (const net::Endpoint& other : settings_.favourite_servers()) {
        if (other != *endpoint) kept.push_back(other.text());
    }
    if (wanted) kept.push_back(endpoint->text());
    if (kept.size() > client::Settings::max_favourites)
        return fail("there can be at most {} favourites", client::Settings::max_favourites);
    return context_.console.run({"set", "cl_favourites", join(kept, " ")});
}

Result<> PlayerCommands::choose_team(const std::string& word) {
    const auto choice = protocol::TeamChoice::named(word);
    if (!choice) return fail("usage: team red|blue|spectate|play");
    return connection_.with_client([&](client::Client& client) { client.set_team(*choice); });
}

Result<> PlayerCommands::ask_stats(const protocol::AskStats& query) {
    if (from_admin()) return environment_.local_server->print_stats(query);
    return connection_.with_client([&](client::Client& client) { client.send({query}); });
}

Result<> PlayerCommands::ask_about_round(std::string_view question) {
    if (environment_.is_hosting()) return environment_.local_server->print_round_answer(question);
    return connection_.with_client([&](client::Client& client) { client.say(question); });
}

Result<> PlayerCommands::vote(Arguments arguments) {
    constexpr std::array kinds{"yes", "no", "map", "mode", "kick"};
    const auto kind = std::ranges::find(kinds, lower_ascii(arguments[0])) - kinds.begin();
    if (kind == std::ssize(kinds) || (kind < 2) != (arguments.size() == 1))
        return fail("usage: vote yes|no|map NAME|mode MODE|kick ID|NAME");
    const protocol::Vote cast{static_cast<protocol::Vote::Kind>(kind),
                              clean_line(join(arguments.subspan(1), " "), protocol::max_title_characters,
                                         protocol::max_title_bytes)};
    return connection_.with_client([&](client::Client& client) { client.send({cast}); });
}

Result<> PlayerCommands::pick_map(const std::string& number) {
    const std::int64_t choice = parse_integer(number).value_or(0);
    if (choice < 1 || std::cmp_greater(choice, protocol::max_map_choices))
        return fail("usage: pick_map 1|2|3");
    Result<> picked;
    return connection_
        .with_client(
            [&](client::Client& client) { picked = client.pick_map(static_cast<std::size_t>(choice - 1)); })
        .and_then([&] { return picked; });
}

Result<> PlayerCommands::ping_at(Arguments arguments) {
    const auto x = parse_integer(arguments[0]);
    const auto y = parse_integer(arguments[1]);
    if (!x || !y) return fail("usage: ping_at X Y");
    const auto on_map = [](std::int64_t value) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, 0, game::max_map_pixels));
    };
    const Point place{on_map(*x), on_map(*y)};
    return connection_.with_client(
        [&](client::Client& client) { client.mark_place(platform::now(), place); });
}

// Several arguments are quoted, so that each stays one word. A single argument is sent as a whole line.
Result<> PlayerCommands::rcon(Arguments arguments) {
    // The server part owns this variable.
    const Variable* variable = context_.console.variable("rcon_password");
    const std::string password = variable ? variable->text() : "";
    Words quoted;
    std::ranges::transform(arguments, std::back_inserter(quoted), quote);
    const std::string line = arguments.size() == 1 ? arguments[0] : join(quoted, " ");
    if (line.size() > protocol::max_chat_bytes)
        return fail("an rcon command may have at most {} bytes", protocol::max_chat_bytes);
    return connection_.with_client([&](client::Client& client) { client.rcon(password, line); });
}

}  // namespace shrapnel::app
