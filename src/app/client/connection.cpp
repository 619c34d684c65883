#include "app/client/connection.hpp"

#include "app/common/version.hpp"
#include "net/link/memory_link.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {

// A page gains nothing by refusing a changed key, since whoever has the server's address also supplies its
// code.
PlayerConnection::PlayerConnection(Context& context, const ClientEnvironment& environment,
                                   client::Settings& settings, ClientFigures& figures)
    : context_{context},
      environment_{environment},
      settings_{settings},
      figures_{figures},
      session_{context.user_data, settings.password,
               environment.unattended || environment.in_page ? client::Session::OnChangedKey::warn
                                                             : client::Session::OnChangedKey::refuse,
               context.log},
      demo_writer_{context.disk, context.user_data.demos_folder(), environment.make_executor, context.log},
      map_executor_{
          environment.make_executor({.shutdown = ExecutorPolicy::Shutdown::drop_queued, .max_queued = 256})} {
    context.config.on_change([this](const Variable& variable) {
        const bool in_profile =
            &variable == &settings_.name || &variable == &settings_.color || &variable == &settings_.rate;
        with_driver([&](ClientDriver* driver) {
            if (driver) apply_settings(*driver);
            if (driver && in_profile) driver->client().set_profile(settings_.profile());
        });
    });
}

void PlayerConnection::apply_settings(ClientDriver& driver) {
    driver.set_fake_link(settings_.fake_link());
    driver.client().set_input_delay(*settings_.input_delay);
    recorder_.set_every_match(*settings_.record);
}

Result<> PlayerConnection::with_client(const std::function<void(client::Client&)>& use) {
    const std::scoped_lock lock{mutex_};
    if (!driver_) return fail("you are not on a server");
    use(driver_->client());
    return {};
}

Result<> PlayerConnection::host(protocol::Phase phase, Audience audience) {
    LocalServer* local_server = environment_.local_server;
    if (!local_server) return fail("this program can only join a server");
    if (local_server->dedicated()) return fail("a dedicated server is hosting already");
    const auto identity = context_.user_data.identity("player");
    if (!identity) return fail(identity);
    if (local_server->running()) {
        if (auto checked = local_server->check_start(audience); !checked) return checked;
        disconnect();
    }
    const auto link = std::make_shared<net::MemoryLink>(net::make_memory_link());
    const auto open = [link](std::vector<net::Address>&) {
        net::Transports transports;
        transports.add(std::move(link->client_end));
        return transports;
    };
    if (auto started = local_server->start(phase, audience, std::move(link->server_end)); !started)
        return started;
    close_client();
    start({"your own server"}, *identity, session_.begin_local(), known_lookup({net::Address::in_memory()}),
          open);
    return {};
}

Result<> PlayerConnection::connect(const std::string& address) {
    if (environment_.is_dedicated()) return fail("a dedicated server cannot join another");
    const auto server = net::parse_endpoint(address);
    if (!server) return fail(server);
    const auto identity = context_.user_data.identity("player");
    if (!identity) return fail(identity);
    close();
    context_.user_data.load_known_servers();
    ClientNetwork& network = environment_.network;
    start(*server, *identity, session_.begin_remote(*server), network.look_up(*server),
          [&network](std::vector<net::Address>& candidates) { return network.open_to(candidates); });
    return {};
}

Result<> PlayerConnection::reconnect() {
    return session_.reconnect_target().and_then(
        [this](const net::Endpoint& server) { return connect(server.text()); });
}

Result<> PlayerConnection::trust() {
    return session_.trust_changed_key().and_then(
        [this](const net::Endpoint& server) { return connect(server.text()); });
}

void PlayerConnection::start(const net::Endpoint& server, const net::KeyPair& identity,
                             const client::Session::Credentials& credentials,
                             std::unique_ptr<net::Lookup> lookup, ClientDriver::Open open) {
    const auto in_background = [this](Executor::Job job) { map_executor_->post(std::move(job)); };
    client::Setup setup{.version = version(),
                        .identity = identity,
                        .entropy = net::Entropy::from_system(),
                        .server = server,
                        .profile = settings_.profile(),
                        .password = credentials.password,
                        .required_key = credentials.required_key,
                        .maps = {.library = &context_.library, .in_background = in_background},
                        .log = &context_.log};

    const std::scoped_lock lock{mutex_};
    driver_ =
        std::make_unique<ClientDriver>(platform::now(), std::move(setup), std::move(lookup), std::move(open));
    driver_->client().set_recorder(&recorder_);
    apply_settings(*driver_);
}

std::optional<Time> PlayerConnection::update() {
    constexpr Duration input_stale_after = 250ms;
    const std::scoped_lock lock{mutex_};
    if (!driver_) return std::nullopt;
    // The clock is read under the lock, so that the driver never sees time go backwards.
    const Time now = platform::now();
    if (now - input_read_at_.load() > input_stale_after) driver_->client().controls().release();
    driver_->update(now);
    return driver_->next_update(now);
}

void PlayerConnection::disconnect() {
    close();
    session_.leave();
}

void PlayerConnection::close_client() {
    with_driver([this](ClientDriver* driver) {
        if (driver) driver->finish(platform::now(), figures_);
        driver_.reset();
    });
    chat_logged_ = 0;
}

void PlayerConnection::close() {
    close_client();
    if (environment_.local_server) environment_.local_server->stop();
}

std::optional<client::DisconnectReason> PlayerConnection::poll(Time now) {
    client::ConnectionStatus status;
    with_client([&](client::Client& client) {
        log_chat(client.lobby());
        for (const std::string& line : client.take_answers()) context_.log.answer("{}", line);
        status = client::ConnectionStatus::of(client);
    });
    if (status.disconnect_reason) close();
    session_.update(now, status);
    return status.disconnect_reason;
}

void PlayerConnection::log_chat(const client::LobbyState& lobby) {
    const auto unlogged = std::min<std::uint64_t>(lobby.chat_count - chat_logged_, lobby.chat.size());
    chat_logged_ = lobby.chat_count;
    if (!session_.server()) return;  // The player's own server has logged the chat already.
    for (auto line = lobby.chat.end() - static_cast<std::ptrdiff_t>(unlogged); line != lobby.chat.end();
         ++line) {
        if (const auto& from = line->from) {
            context_.log.info("{}: {}: {}", line->to_team ? "team chat" : "chat", from->name, line->text);
        } else {
            context_.log.info("{}", line->text);
        }
    }
}

}  // namespace shrapnel::app
