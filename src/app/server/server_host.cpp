#include "app/server/server_host.hpp"

#include "app/common/version.hpp"
#include "app/server/event_router.hpp"
#include "app/server/port_check.hpp"
#include "app/server/share_addresses.hpp"
#include "app/server/sockets.hpp"
#include "engine/text.hpp"
#include "net/link/memory_link.hpp"
#include "platform/clock.hpp"
#include "platform/native/process.hpp"
#include "platform/native/worker_thread.hpp"

namespace shrapnel::app {

ServerHost::ServerHost(Context& context, const NetSettings& net_settings, HostOptions options,
                       std::optional<ServerFigures>& figures)
    : context_{context},
      net_settings_{net_settings},
      options_{std::move(options)},
      figures_{figures},
      demo_writer_{context.disk, context.user_data.demos_folder(), platform::WorkerThread::make,
                   context.log} {
    context.console.add(settings_.variables());
    if (const auto found = WebFiles::find(context.disk, context.web_folder); !found)
        web_files_problem_ = found.error();
    map_commands_.add_path_filters();
    context.console.set_filter(settings_.database,
                               [&context](const std::string& path) { return context.console.locate(path); });
    add_commands();
    context.config.on_change([this](const Variable& changed) {
        if (&changed == &settings_.bots || &changed == &settings_.bot_fill) adds_bots_ = false;
        if (&changed == &settings_.rcon_password) rcon_password_is_own_ = hosting_;
        inherited_.on_set(changed);
        if (running()) apply_settings();
    });
}

void ServerHost::add_commands() {
    Console& console = context_.console;
    console.add({"take_over", "",
                 "Takes the game over, when half of the players have lost the host and you are asked.", 0, 0,
                 [this](Arguments) { return decide(&server::Migration::take_over); }});
    console.add({"play_on", "",
                 "Goes on hosting without the players who are out of reach, when you are asked.", 0, 0,
                 [this](Arguments) { return decide(&server::Migration::play_on); }});
    console.add({"reload", "", "Reads the config and the secrets again, all or nothing. Nobody is dropped.",
                 0, 0,
                 [this](Arguments) { return reload().map([this] { context_.log.answer("reloaded"); }); }});
}

Result<> ServerHost::decide(Result<> (server::Migration::*answer)()) {
    Result<> decided = fail("nobody is asking you that");
    if (thread_) thread_->call([&](server::Server& server) { decided = (server.migration().*answer)(); });
    return decided;
}

// What a private game needs is changed only in this copy, so that it is neither shown nor saved.
server::Settings ServerHost::effective_settings() const {
    const game::ModeId mode = game::all_modes[settings_.mode.index()];
    const int players_against_bots = row_of(mode).scoring == game::Scoring::captures ? 8 : 4;
    server::Settings copy = settings_;
    if (trim(*copy.name).empty()) copy.name.set(options_.default_name());
    if (!rcon_password_is_own_) copy.rcon_password.set("");
    if (adds_bots_ && !is_campaign(mode) && *copy.bots == 0 && *copy.bot_fill < 2) {
        copy.bot_fill.set(std::to_string(players_against_bots));
        copy.max_players.set(std::to_string(std::max(*copy.max_players, players_against_bots)));
    }
    return copy;
}

Result<> ServerHost::start(protocol::Phase phase, Audience audience,
                           std::unique_ptr<net::Transport> local_player, net::SharedSockets* sockets) {
    stop();
    hosting_ = audience != Audience::guests_of_another;
    has_hosted_ = hosting_;
    rcon_password_is_own_ = hosting_;
    audience_ = audience;
    adds_bots_ = audience == Audience::local_player;
    auto started =
        launch(phase, std::move(local_player), sockets).and_then([this] { return start_services(); });
    if (!started) {
        stop();
        return started;
    }
    if (listens() && hosting_) reachability_.announce();
    apply_settings();
    return {};
}

Result<> ServerHost::check_start(Audience audience) {
    const auto& sockets = reachability_.sockets();
    const bool keeps_port = !sockets.empty() && sockets.front().port == *settings_.port;
    if (auto checked = check_maps(); !checked || audience == Audience::local_player || keeps_port)
        return checked;
    return open_server_sockets(settings_, net_settings_, context_.log).map([](const net::Transports&) {});
}

Result<> ServerHost::check_maps() {
    return context_.config.check_or_use_defaults([this] { return map_commands_.check_maps(); },
                                                 {&settings_.map, &settings_.mode});
}

// A saved port that is merely in use is kept. A second server must not quietly appear on another port.
Result<> ServerHost::check_ports() {
    return context_.config.check_or_use_defaults(
        [this] { return check_port_settings(settings_, net_settings_); }, {&settings_.port});
}

Result<net::Transports> ServerHost::open_transports(std::unique_ptr<net::Transport> local_player,
                                                    net::SharedSockets* shared) {
    Result<net::Transports> transports;
    if (audience_ == Audience::network) {
        if (const auto checked = check_ports(); !checked) return fail(checked);
        if (!options_.dry_run) {
            server::Settings wanted = settings_;
            if (dedicated() && *wanted.port == 0) wanted.port.set(std::to_string(last_port_));
            transports = open_server_sockets(wanted, net_settings_, context_.log);
            if (transports) last_port_ = transports->members().front()->local_address().port;
        } else if (const auto tried = try_ports(settings_, net_settings_, context_.log); !tried) {
            transports = fail(tried);
        }
    }
    if (!transports && context_.config.is_saved(settings_.port))
        return fail("{} (sv_port is saved in {})", transports.error(), context_.user_data.settings_path());
    if (!transports) return transports;
    if (shared) {
        shared->add(std::move(*transports));
        transports = shared->ends(net::SharedSockets::Side::server);
    }

    for (const auto& socket : transports->members()) reachability_.add_socket(socket->local_address());
    // These come after the game's own sockets, because the first transport of each family does the sending.
    if (auto discovery = listens() && *net_settings_.lan_discovery
                             ? open_discovery_socket(reachability_.sockets().front(), context_.log)
                             : nullptr)
        transports->add(std::move(discovery));
    if (listens()) {
        websockets_ = std::make_shared<platform::WebSocketQueues>();
        transports->add(platform::WebSocketQueues::make_transport(websockets_));
    }
    if (local_player) transports->add(std::move(local_player));
    if (transports->members().empty()) transports->add(net::make_memory_link().server_end);
    return transports;
}

void ServerHost::set_in_menu(bool in_menu) {
    if (!thread_ || in_menu == in_menu_) return;
    if (thread_->post([in_menu](server::Server& server) { server.pausing().set_host_in_menu(in_menu); }))
        in_menu_ = in_menu;
}

Result<server::MatchConfig> ServerHost::load_first_match() {
    if (!hosting_) return map_commands_.load_placeholder();
    Result<server::MatchConfig> first_match;
    const auto load = [&] {
        first_match = map_commands_.load_first_match();
        return first_match.map([](const server::MatchConfig&) {});
    };
    return context_.config.check_or_use_defaults(load, {&settings_.map, &settings_.mode}).and_then([&] {
        return first_match;
    });
}

Result<> ServerHost::launch(protocol::Phase phase, std::unique_ptr<net::Transport> local_player,
                            net::SharedSockets* shared) {
    const auto first_match = load_first_match();
    if (!first_match) return fail(first_match);
    const auto identity = context_.user_data.identity("server");
    if (!identity) return fail(identity);
    const std::string path = database_path();
    auto database = options_.dry_run ? ServerDatabase::open_for_check(path, context_.log)
                                     : ServerDatabase::open(path, context_.log);
    if (!database) return fail(database);
    // Others' bans and roles may be in a database that the admin has named, so memory cannot stand in for it.
    const bool is_missing = options_.dry_run ? !context_.disk.exists(path) && platform::try_writing(path)
                                             : database->file().access() == DatabaseFile::Access::memory;
    if (is_missing && !settings_.database->empty()) return fail("sv_database: {} cannot be created", path);
    AccessFeed feed;
    const auto access = feed.poll(database->file(), platform::date());
    if (!access) return fail("the database {} cannot be read: {}", path, access.error());
    const bool has_host = local_player != nullptr;
    auto transports = open_transports(std::move(local_player), shared);
    if (!transports) return fail(transports);

    ServerFigures& figures = figures_ ? *figures_ : figures_.emplace();
    if (listens()) figures.transport = transports->members().front()->name();
    reachability_.on_launch(identity->public_key);

    const server::Setup setup{
        .version = version(),
        .identity = *identity,
        .entropy = net::Entropy::from_system(),
        .first_match = *first_match,
        .phase = phase,
        .host_address = has_host ? std::optional{net::Address::in_memory()} : std::nullopt,
        .calendar = platform::date,
        .hosts = hosting_,
        .find_level = std::bind_front(&content::MapLibrary::in_use, &context_.library),
        .make_executor = platform::WorkerThread::make,
        .cores = platform::usable_cores()};
    listening_since_ = platform::now();
    auto server =
        std::make_unique<server::Server>(listening_since_, setup, effective_settings(), context_.log);
    for (const server::AccessChange& entry : *access) server->moderation().apply(entry);
    database_writer_ =
        std::make_unique<DatabaseWriter>(std::move(*database), std::move(feed), store_policy(), context_.log);
    thread_ = std::make_unique<ServerThread>(
        std::move(server), std::move(*transports),
        setup.host_address
            ? "The host left. Nobody could take over: that needs a guest who has agreed to it in Options."
            : "The server was shut down.",
        figures, context_.heartbeat, context_.log,
        EventRouter{
            .database = *database_writer_,
            .main_thread = main_thread_,
            .maps = map_commands_,
            .on_took_over = std::bind_front(&ServerHost::on_took_over, this),
            .on_referred =
                [this](const server::Referred& referred) { introductions_.push_back(referred.introduction); },
            .on_restart_due = on_restart_due_});
    database_writer_->deliver_changes_to(
        [post = thread_->poster()](const std::vector<server::AccessChange>& changes) {
            return post([changes](server::Server& running) {
                for (const server::AccessChange& change : changes) running.moderation().apply(change);
            });
        });
    if (hosting_) map_commands_.attach(*thread_, phase);
    return {};
}

std::string ServerHost::database_path() const {
    return settings_.database->empty() ? context_.user_data.database_path() : *settings_.database;
}

StorePolicy ServerHost::store_policy() const {
    return {.server_name = *effective_settings().name,
            .address_retention = std::chrono::days{*settings_.address_days}};
}

Result<> ServerHost::start_services() {
    if (!listens()) return {};
    platform::raise_open_file_limit();
    ServerThread& thread = *thread_;
    const auto metrics = [&thread, &writer = *database_writer_] {
        return thread.metrics(version().release, writer.waiting(), writer.lost());
    };
    services_ = std::make_unique<Services>(
        context_, main_thread_, reachability_.sockets(), net::fingerprint_of(reachability_.key()),
        websockets_,
        MetricsEndpoint{.metrics = metrics, .healthy = [&thread] { return thread.healthy(platform::now); }});
    return configure_services();
}

// The ports for admins are open only while the server hosts.
Result<> ServerHost::configure_services() {
    server::Settings settings = effective_settings();
    NetSettings net = net_settings_;
    if (!hosting_) {
        settings.rcon_password.set("");
        net.metrics_port.set("0");
    }
    return services_->configure(settings, net);
}

// The order matters: the metrics use the thread, and the thread uses the WebSockets, the recorder and the
// database.
void ServerHost::stop() {
    map_commands_.detach();
    if (services_) services_->close_metrics();
    thread_.reset();
    services_.reset();
    websockets_.reset();
    reachability_.on_stop();
    recorder_.reset();
    database_writer_.reset();
    hosting_ = false;
    in_menu_ = false;
    introductions_.clear();
    inherited_.give_back();
}

void ServerHost::end_game() {
    post([](server::Server& server) { server.shut_down("The host ended the game."); });
}

Result<protocol::HostAddress> ServerHost::address_on(std::span<const net::Address> sockets) {
    return context_.user_data.identity("server").map([&](const net::KeyPair& identity) {
        return protocol::HostAddress{
            .key = identity.public_key,
            .addresses = own_addresses(sockets, protocol::HostAddress::max_addresses)};
    });
}

// A server that has hosted goes on running for a guest, because its invite must still lead to the match.
void ServerHost::carry_out(const protocol::ServerDuty& duty) {
    if (!thread_) return;
    thread_->call([&](server::Server& server) {
        // It may have taken over just now, with that event still on its way here.
        has_hosted_ = has_hosted_ || server.migration().hosting();
        server.migration().carry_out(duty);
    });
    if (hosting_ && std::holds_alternative<protocol::ReferTo>(duty)) {
        hosting_ = false;
        map_commands_.detach();
        apply_settings();
    }
    if (!has_hosted_ && !std::holds_alternative<protocol::StandBy>(duty)) stop();
}

void ServerHost::on_took_over(const server::TookOver& match) {
    if (!thread_) return;
    hosting_ = true;
    has_hosted_ = true;
    inherited_.adopt(match);
    map_commands_.take_over(*thread_, match);
    reachability_.announce();
    apply_settings();
}

void ServerHost::run_tasks() {
    context_.heartbeat.beat(platform::now());
    main_thread_.run();
}

void ServerHost::apply_settings() {
    thread_->post(
        [maps = context_.library.names()](server::Server& server) { server.voting().offer_maps(maps); });
    post([this, changed = effective_settings()](server::Server& server) {
        server.configure(changed);
        if (*changed.record || recorder_) recorder_of(server).set_every_match(*changed.record);
    });
    database_writer_->set_policy(store_policy());
    if (!options_.dry_run) demo_writer_.set_cap(std::uint64_t{1 << 20} * *settings_.demos_mib);
    if (!listens()) return;
    if (const auto done = configure_services(); !done) context_.log.error("{}", done.error());
    if (hosting_) services_->log_changes();
    reachability_.update_port_mapper(services_->rcon_is_beyond_this_machine());
}

// The recorder is made on first use, so a server that never records does not pay for an observer.
ServerRecorder& ServerHost::recorder_of(server::Server& server) {
    if (!recorder_) {
        recorder_ = std::make_unique<ServerRecorder>(demo_writer_.sink());
        server.set_observer(recorder_.get());
    }
    return *recorder_;
}

Result<> ServerHost::with_recorder(const std::function<void(client::demo::Recorder&)>& use) {
    return post([this, use](server::Server& server) { use(recorder_of(server).recorder()); });
}

LocalServerStatus ServerHost::status() const {
    const auto& sockets = reachability_.sockets();
    return {.port = sockets.empty() || !hosting_ ? std::nullopt : std::optional{sockets.front().port},
            .key = hosting_ ? net::fingerprint(reachability_.key()) : "",
            .router = reachability_.router(),
            .why_no_browsers = why_no_browsers(),
            .recording = demo_writer_.recording(),
            .selected_map = server::MapChoice::of(settings_).map_or_usual(),
            .maps_loaded = map_commands_.maps_loaded()};
}

std::string ServerHost::why_no_browsers() const {
    if (services_) return services_->browsers().problem();
    return *net_settings_.web ? web_files_problem_ : BrowserService::switched_off;
}

std::vector<BanEntry> ServerHost::bans() {
    std::vector<BanEntry> entries;
    call([&](server::Server& server, ServerThread&) {
        const server::Date today = platform::date();
        for (const server::Ban& ban : server.moderation().bans().in_force(today)) {
            entries.push_back({.target = ban.target_text(),
                               .description = fmt::format("{}{}{}", ban.name.empty() ? "" : ban.name + ", ",
                                                          ban.length_text(today),
                                                          ban.reason.empty() ? "" : ": " + ban.reason)});
        }
    });
    return entries;
}

Result<> ServerHost::post(ServerThread::Task task) {
    if (!hosting_) return not_hosting();
    return thread_->post(std::move(task));
}

Result<> ServerHost::call(const std::function<void(server::Server&, ServerThread&)>& task) {
    if (!hosting_) return not_hosting();
    ServerThread& thread = *thread_;
    return thread.call([&](server::Server& server) { task(server, thread); });
}

Result<> ServerHost::print(const std::function<Result<Words>(server::Server&)>& task) {
    Result<Words> lines;
    return call([&](server::Server& server, ServerThread&) { lines = task(server); }).and_then([&] {
        return lines.map([this](const Words& all) { context_.log.answer_lines(all); });
    });
}

Result<> ServerHost::print_round_answer(std::string_view question) {
    return print([&](const server::Server& server) {
        return Words{server.round_answers().answer(question).value_or("")};
    });
}

Result<> ServerHost::announce(const std::string& text) {
    return post([text](server::Server& server) { server.chat().announce("Server: " + text); });
}

Result<> ServerHost::print_stats(const protocol::AskStats& query) {
    if (query.kind == protocol::AskStats::Kind::player && query.who.empty())
        return fail("usage: stats NAME|KEY");
    auto asked = call([](server::Server& server, ServerThread&) { server.statistics().record_all(); });
    if (!asked) return asked;
    const auto answer = database_writer_->ask<std::string>(
        [query](ServerDatabase& database) { return database.answer(query); });
    return answer.map([this](const std::string& text) {
        for (const std::string_view line : split_lines(text)) context_.log.answer("{}", line);
    });
}

// sv_bind is not checked here, because it is only read when hosting starts.
Result<> ServerHost::reload() {
    const auto done = context_.config.reload([this] {
        return ServiceAddresses::of(settings_, net_settings_, 0).and_then([this](const ServiceAddresses&) {
            return check_maps();
        });
    });
    if (!done) return fail("nothing was changed: {}", done.error());
    map_commands_.apply_reloaded_settings();
    context_.log.write(LogLevel::notice, "reloaded the config");
    return {};
}

}  // namespace shrapnel::app
