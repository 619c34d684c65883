#include "app/client/connection.hpp"

#include "app/common/version.hpp"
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
    auto own_server = std::make_unique<OwnServer>(local_server, context_.log);
    if (auto started = own_server->host(phase, audience); !started) return started;
    close_client();
    retry_ = new_retry();
    own_server_ = std::move(own_server);
    start({"your own server"}, *identity, session_.begin_local(), known_lookup({net::Address::in_memory()}));
    return {};
}

Result<> PlayerConnection::connect(const std::string& address) {
    return net::parse_invite(address).and_then([this](const net::Invite& invite) { return connect(invite); });
}

Result<> PlayerConnection::connect(const net::Invite& invite) {
    if (environment_.is_dedicated()) return fail("a dedicated server cannot join another");
    const auto identity = context_.user_data.identity("player");
    if (!identity) return fail(identity);
    close();
    context_.user_data.load_known_servers();
    own_server_ = std::make_unique<OwnServer>(environment_.local_server, context_.log);
    dial(invite, *identity);
    return {};
}

void PlayerConnection::dial(const net::Invite& invite, const net::KeyPair& identity) {
    ClientDriver::Lookups lookups;
    for (const net::Endpoint& endpoint : invite.endpoints)
        lookups.push_back(environment_.network.look_up(endpoint));
    start(invite.endpoints.front(), identity, session_.begin_remote(invite), std::move(lookups));
}

Result<> PlayerConnection::reconnect() {
    return session_.reconnect_target().and_then(
        [this](const net::Invite& invite) { return connect(invite); });
}

Result<> PlayerConnection::trust() {
    return session_.trust_changed_key().and_then(
        [this](const net::Endpoint& server) { return connect(server.text()); });
}

void PlayerConnection::start(const net::Endpoint& server, const net::KeyPair& identity,
                             const client::Session::Credentials& credentials, ClientDriver::Lookups lookups) {
    const auto open = own_server_->opener(std::bind_front(&ClientNetwork::open_to, &environment_.network));
    const auto in_background = [this](Executor::Job job) { map_executor_->post(std::move(job)); };
    client::Setup setup{.version = version(),
                        .identity = identity,
                        .entropy = net::Entropy::from_system(),
                        .server = server,
                        .profile = settings_.profile(),
                        .password = credentials.password,
                        .required_key = credentials.required_key,
                        .maps = {.library = &context_.library, .in_background = in_background},
                        .log = &context_.log,
                        .invited_key = credentials.invited_key,
                        .unattended = environment_.unattended};
    dialed_at_ = platform::now();

    const std::scoped_lock lock{mutex_};
    const auto lost = std::exchange(
        driver_, std::make_unique<ClientDriver>(platform::now(), std::move(setup), std::move(lookups), open));
    if (lost) driver_->take_over_from(*lost);
    chat_logged_ = 0;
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
    std::optional<protocol::HostAddress> successor;
    with_client([&](const client::Client& client) {
        const client::Follower& follower = client.follower();
        if (environment_.is_hosting() && follower.successor_is_ready()) successor = follower.path()->server();
    });
    close();
    if (successor) session_.follow(*successor);
    session_.leave();
    restart_notice_.clear();
}

Result<> PlayerConnection::end_game() {
    if (!environment_.is_hosting() || environment_.is_dedicated())
        return fail("only the host of a listen server can end its game");
    close_client();
    environment_.local_server->end_game();
    disconnect();
    return {};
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
    own_server_.reset();
    retry_ = new_retry();
}

std::optional<client::DisconnectReason> PlayerConnection::poll(Time now) {
    client::ConnectionStatus status;
    with_client([&](client::Client& client) {
        if (client.joined() && !restart_notice_.empty())
            client.show_notice(now, std::exchange(restart_notice_, {}));
        log_chat(client.lobby());
        for (const std::string& line : client.take_answers()) context_.log.answer("{}", line);
        status = client::ConnectionStatus::of(client);
    });
    exchange_with_own_server();
    if (status.server_name && retry_.note_joined()) ++figures_.reconnects;
    std::optional<client::DisconnectReason> reason = status.disconnect_reason;
    if (reason && reason->kind == client::DisconnectReason::Kind::server_restarting)
        restart_notice_ = reason->message;
    if (reason && retry(now, *reason)) return std::nullopt;
    if (const auto& loss = retry_.loss(); reason && loss) reason = loss->reason;
    if (reason) close();
    session_.update(now, status);
    return reason;
}

// The server's part may wait for a disk, so the driver is not locked meanwhile.
void PlayerConnection::exchange_with_own_server() {
    if (!own_server_) return;
    LocalServer* server = environment_.local_server;
    std::vector<protocol::ServerDuty> duties;
    bool takes_offers = false;
    with_client([&](client::Client& client) {
        while (auto duty = client.poll_duty()) duties.push_back(std::move(*duty));
        takes_offers = client.follower().host_takes_offers();
    });
    for (const protocol::ServerDuty& duty : duties) {
        const auto* moved = std::get_if<protocol::ReferTo>(&duty);
        if (moved && !environment_.in_page) session_.follow(moved->host);
        own_server_->carry_out(duty);
    }
    const bool offers = takes_offers && *settings_.can_host == "1" && !environment_.is_hosting();
    const auto offer = offers ? own_server_->offer() : std::nullopt;
    const auto introductions = server ? server->take_introductions() : std::vector<protocol::Introduce>{};
    with_client([&](client::Client& client) {
        client.offer_to_host(offer);
        for (const protocol::Introduce& introduce : introductions) client.send({introduce});
    });
}

client::Retry PlayerConnection::new_retry() const {
    return client::Retry{environment_.unattended ? client::Retry::After::restart_only
                                                 : client::Retry::After::any_loss};
}

// A page has its own way to retry, which replaces its socket too.
bool PlayerConnection::retry(Time now, const client::DisconnectReason& reason) {
    const bool is_first = !retry_.loss();
    const auto invite = session_.reconnect_target();
    if (environment_.in_page || environment_.is_hosting() || !session_.server() || !invite ||
        !retry_.should_retry(now, reason))
        return false;
    if (is_first) context_.log.info("disconnected: {} Trying again.", reason.message);
    if (!is_first && now < dialed_at_ + client::Retry::min_interval) return true;
    const auto identity = context_.user_data.identity("player");
    if (!identity) return false;
    dial(*invite, *identity);
    return true;
}

void PlayerConnection::log_chat(const client::LobbyState& lobby) {
    const auto unlogged = std::min<std::uint64_t>(lobby.chat_count - chat_logged_, lobby.chat.size());
    chat_logged_ = lobby.chat_count;
    if (environment_.is_hosting()) return;  // The player's own server has logged the chat already.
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
