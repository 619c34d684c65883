#include "app/commands/playing.hpp"

#include "app/version.hpp"
#include "engine/text.hpp"
#include "net/link/memory_link.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {

using client::DisconnectReason;

void note_joined_server(Context& context, const client::KnownServer& server) {
    const auto known = context.home.known_servers().key_of(server.endpoint);
    if (known && *known != server.key) {
        context.log.warn("{}", DisconnectReason::changed_key(server.endpoint, *known, server.key).message);
    } else {
        context.home.remember(server);
    }
}

ClientSession::ClientSession(Context& context, ServerHost& hosting) : context_{context}, hosting_{hosting} {
    add_commands();
    context.on_change([this](const Variable& variable) {
        const client::Settings& settings = context_.client_settings;
        const bool in_profile =
            &variable == &settings.name || &variable == &settings.color || &variable == &settings.rate;
        with_driver([&](ClientDriver* driver) {
            if (driver) apply_settings(*driver);
            if (driver && in_profile) driver->client().set_profile(settings.profile());
        });
    });
}

void ClientSession::apply_settings(ClientDriver& driver) {
    const client::Settings& settings = context_.client_settings;
    driver.set_fake_link(settings.fake_link());
    driver.client().set_input_delay(*settings.input_delay);
    recorder_.set_every_match(*settings.record);
}

void ClientSession::add_commands() {
    Console& console = context_.console;
    const auto recent = [this] {
        Words addresses;
        for (const auto& known : context_.home.known_servers().recent_first())
            addresses.push_back(known.endpoint.text());
        return addresses;
    };
    console.add({"host", "", "Starts a server with the sv_ variables and opens its room.", 0, 0,
                 [this](Arguments) { return host(protocol::Phase::room); }});
    console.add({"connect", "ADDRESS",
                 "Joins host, host:port, [v6]:port or a shrapnel:// link, with cl_password if it asks.", 1, 1,
                 [this](Arguments arguments) { return connect(arguments[0]); }, recent});
    console.add({"favourite", "ADDRESS", "Keeps a server in the lobby's list.", 1, 1,
                 [this](Arguments arguments) { return set_favourite(arguments[0], true); }, recent});
    console.add({"unfavourite", "ADDRESS", "Takes a server out of the favourites.", 1, 1,
                 [this](Arguments arguments) { return set_favourite(arguments[0], false); }, recent});
    console.add(
        {"reconnect", "", "Joins the last server again.", 0, 0, [this](Arguments) { return reconnect(); }});
    console.add({"trust", "", "Accepts the changed key of the last server and joins it.", 0, 0,
                 [this](Arguments) { return trust(); }});
    console.add({"disconnect", "", "Leaves the server, and stops it if it is yours.", 0, 0,
                 [this](Arguments) -> Result<> {
                     if (context_.options.dedicated) return fail("a dedicated server is stopped with quit");
                     disconnect();
                     return Result<>{};
                 }});
    console.add({"say", "TEXT", "Says something to everyone: up to 200 characters.", 1, Command::any,
                 [this](Arguments arguments) {
                     if (context_.options.dedicated || context_.running_remotely())
                         return hosting_.announce(join(arguments, " "));
                     return with_client([&](client::Client& client) { client.say(join(arguments, " ")); });
                 }});
    console.add({"say_team", "TEXT", "Says something to your team, or to the other spectators.", 1,
                 Command::any, [this](Arguments arguments) {
                     return with_client(
                         [&](client::Client& client) { client.say(join(arguments, " "), true); });
                 }});
    console.add({"team", "red|blue|spectate|play", "Changes your side, if the teams stay even.", 1, 1,
                 [this](Arguments arguments) { return choose_side(lower_ascii(arguments[0])); },
                 [] { return Words{"red", "blue", "spectate", "play"}; }});
    console.add({"play", "",
                 "Hosts and starts a match at once. With no bots set, they fill it to four players.", 0, 0,
                 [this](Arguments) { return play_against_bots(); }});
    console.add(
        {"ready", "[0|1]", "Sets or clears your ready mark in the room.", 0, 1, [this](Arguments arguments) {
             return with_client(
                 [&](client::Client& client) { client.set_ready(arguments.empty() || arguments[0] != "0"); });
         }});
}

Result<> ClientSession::set_favourite(const std::string& address, bool wanted) {
    const auto endpoint = net::parse_endpoint(address);
    if (!endpoint) return fail(endpoint);
    Words kept;
    for (const net::Endpoint& other : context_.client_settings.favourite_servers()) {
        if (other != *endpoint) kept.push_back(other.text());
    }
    if (wanted) kept.push_back(endpoint->text());
    if (kept.size() > client::Settings::max_favourites)
        return fail("there can be at most {} favourites", client::Settings::max_favourites);
    return context_.console.run({"set", "cl_favourites", join(kept, " ")});
}

Result<> ClientSession::choose_side(const std::string& word) {
    const std::map<std::string, protocol::TeamChoice> sides{{"red", {false, game::Team::red}},
                                                            {"blue", {false, game::Team::blue}},
                                                            {"spectate", {true}},
                                                            {"play", {}}};
    if (!sides.contains(word)) return fail("usage: team red|blue|spectate|play");
    return with_client([&](client::Client& client) { client.set_team(sides.at(word)); });
}

// The filling is not saved: the player did not choose it.
Result<> ClientSession::play_against_bots() {
    server::Settings& settings = context_.server_settings;
    if (*settings.bots == 0 && *settings.bot_fill < 2) settings.bot_fill.set("4");
    return host(protocol::Phase::playing);
}

Result<> ClientSession::with_client(const std::function<void(client::Client&)>& use) {
    const std::scoped_lock lock{mutex_};
    if (!driver_) return fail("you are not on a server");
    use(driver_->client());
    return {};
}

Result<> ClientSession::host(protocol::Phase phase) {
    if (context_.options.dedicated) return fail("a dedicated server is hosting already");
    disconnect();
    server_.reset();
    if (*context_.client_settings.password == used_password_) context_.client_settings.password.set("");
    const auto link = std::make_shared<net::MemoryLink>(net::make_memory_link());
    auto started = hosting_.start(phase, std::move(link->server_end)).and_then([&] {
        return start({"your own server"}, known_lookup({net::Address::in_memory()}),
                     [link](std::vector<net::Address>&) {
                         net::Transports transports;
                         transports.add(std::move(link->client_end));
                         return transports;
                     });
    });
    if (!started) hosting_.stop();
    return started;
}

Result<> ClientSession::connect(const std::string& address) {
    if (context_.options.dedicated) return fail("a dedicated server cannot join another");
    const auto endpoint = net::parse_endpoint(address);
    if (!endpoint) return fail(endpoint);
    disconnect();
    // The password that was given for one server is not offered to the next.
    if (server_ && *server_ != *endpoint && *context_.client_settings.password == used_password_)
        context_.client_settings.password.set("");
    used_password_ = *context_.client_settings.password;
    server_ = *endpoint;
    context_.home.load_known_servers();
    return start(
        *endpoint, platform::look_up(*endpoint),
        [with_sdl = *context_.net_settings.transport != "asio"](std::vector<net::Address>& candidates) {
            return open_client_sockets(candidates, with_sdl);
        });
}

Result<> ClientSession::reconnect() {
    if (server_) return connect(server_->text());
    const auto& known = context_.home.known_servers().recent_first();
    if (known.empty()) return fail("you have not joined a server yet");
    return connect(known.front().endpoint.text());
}

Result<> ClientSession::trust() {
    if (!server_ || !offered_key_) return fail("no server has offered a changed key");
    context_.home.remember({*server_, *offered_key_, {}});
    return reconnect();
}

Result<> ClientSession::start(const net::Endpoint& endpoint, std::unique_ptr<net::Lookup> lookup,
                              ClientDriver::Open open) {
    const auto identity = context_.home.identity("player");
    if (!identity) return fail(identity);
    const client::Settings& settings = context_.client_settings;
    client::Setup setup{
        version(),
        *identity,
        net::Entropy::from_system(),
        endpoint,
        settings.profile(),
        *settings.password,
        {},
        {&context_.library, [this](std::function<void()> job) { map_worker_.post(std::move(job)); }},
        &context_.log};
    if (server_ && !context_.options.unattended())
        setup.required_key = context_.home.known_servers().key_of(endpoint);

    driver_ =
        std::make_unique<ClientDriver>(platform::now(), std::move(setup), std::move(lookup), std::move(open));
    driver_->client().set_recorder(&recorder_);
    apply_settings(*driver_);
    thread_ = std::jthread{[this](const std::stop_token& stop) { pump(stop); }};
    return {};
}

void ClientSession::pump(const std::stop_token& stop) {
    constexpr Duration window_blocked_after = 250ms;
    while (!stop.stop_requested()) {
        Time next;
        with_driver([&](ClientDriver* driver) {
            const Time now = platform::now();
            if (now - window_alive_.load() > window_blocked_after) driver->client().controls().release();
            driver->update(now);
            next = driver->next_update(now);
        });
        platform::sleep_until(next);
    }
}

void ClientSession::disconnect() {
    thread_ = {};
    if (driver_) driver_->finish(platform::now(), context_.report);
    driver_.reset();
    hosting_.stop();
    offered_key_.reset();
    joined_at_.reset();
    chat_logged_ = 0;
}

void ClientSession::attend() {
    std::optional<DisconnectReason> ending;
    std::optional<net::Key> key;
    std::optional<std::string> joined_name;
    bool proved = false;
    with_client([&](client::Client& client) {
        log_chat(client.lobby());
        for (const std::string& line : client.take_answers()) context_.log.answer("{}", line);
        ending = client.disconnect_reason();
        key = client.server_key();
        proved = client.password_proved();
        if (const auto& match = client.lobby().match; match && !joined_at_) joined_name = match->server_name;
    });
    if (joined_name) joined_at_ = platform::now();
    if (joined_name && server_ && key) {
        context_.log.info("joined {} at {}, whose key is {}", *joined_name, server_->text(),
                          net::fingerprint(*key));
        if (!proved && !context_.client_settings.password->empty()) {
            context_.log.warn(
                "this server did not ask for your password, so it has not shown that it knows it");
        }
        note_joined_server(context_, {*server_, *key, *joined_name});
    }
    if (!ending) return;
    disconnect();
    if (ending->kind == DisconnectReason::Kind::changed_key) offered_key_ = key;
    context_.log.info("disconnected: {}", ending->message);
    ending_ = ending;
}

// A host's own server has logged it already.
void ClientSession::log_chat(const client::LobbyState& lobby) {
    const auto fresh = std::min<std::uint64_t>(
        lobby.chat_count - std::exchange(chat_logged_, lobby.chat_count), lobby.chat.size());
    for (auto line = lobby.chat.end() - static_cast<std::ptrdiff_t>(fresh);
         line != lobby.chat.end() && server_; ++line) {
        if (const auto& from = line->from) {
            context_.log.info("{}: {}: {}", line->to_team ? "team chat" : "chat", from->name, line->text);
        } else {
            context_.log.info("{}", line->text);
        }
    }
}

}  // namespace shrapnel::app
