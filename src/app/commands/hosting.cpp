#include "app/commands/hosting.hpp"

#include "app/commands/stages.hpp"
#include "app/version.hpp"
#include "engine/overloaded.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "platform/process.hpp"

namespace shrapnel::app {

using protocol::Phase;

ServerHost::ServerHost(Context& context) : context_{context} {
    add_commands();
    context.on_change([this](const Variable& changed) {
        if (&changed == &context_.server_settings.map || &changed == &context_.server_settings.mode)
            adopted_.reset();
        if (running()) apply_settings();
    });
}

void ServerHost::add_commands() {
    Console& console = context_.console;
    console.add(
        {.name = "map",
         .usage = "NAME|FILE [MODE]",
         .help = "Changes the map, and the mode if given; \"\" is the mode's usual map. Nobody is dropped.",
         .min_arguments = 1,
         .max_arguments = 2,
         .run = [this](Arguments arguments) { return change_map(arguments); },
         .complete = [this] { return context_.library.names(); },
         .sets_variables = true});
    console.add({"map_reload", "",
                 "Reads the map's files again and restarts the round on it. Nobody is dropped; if it does "
                 "not load, the old one stays.",
                 0, 0, [this](Arguments) { return switch_to(as_played()); }});
    console.add({"start", "", "Starts a round, from the room or afresh.", 0, 0,
                 [this](Arguments) { return begin(Phase::playing); }});
    console.add(
        {"room", "", "Brings everyone back to the pre-match room.", 0, 0, [this](Arguments) -> Result<> {
             if (context_.options.dedicated) return fail("a dedicated server has no room");
             return begin(Phase::room);
         }});
    console.add({"addresses", "", "Lists the addresses to give to friends.", 0, 0, [this](Arguments) {
                     const auto shared_port =
                         running() ? port() : static_cast<std::uint16_t>(*context_.server_settings.port);
                     for (const ui::ShareAddress& share : addresses_to_share())
                         context_.log.answer("{:<9} {}", share.label(), share.text(shared_port));
                     if (const ui::RouterNews news = router_news(); !news.text.empty())
                         context_.log.answer("{:<9} {}", "Router", news.text);
                     return Result<>{};
                 }});
    console.add({"reload", "", "Reads the config and the secrets again, all or nothing. Nobody is dropped.",
                 0, 0, [this](Arguments) { return reload(); }});
}

server::Settings ServerHost::settings() const {
    server::Settings copy = context_.server_settings;
    if (trim(*copy.name).empty()) {
        copy.name.set(context_.options.dedicated ? "Shrapnel server"
                                                 : context_.client_settings.profile().name + "'s game");
    }
    return copy;
}

Result<> ServerHost::start(Phase phase, std::unique_ptr<net::Transport> local_player) {
    stop();
    auto started = launch(phase, std::move(local_player)).and_then([this] { return start_services(); });
    if (!started) {
        stop();
        return started;
    }
    Words places;
    std::ranges::transform(addresses_, std::back_inserter(places), &net::Address::text);
    context_.log.write(LogLevel::notice, "listening on " + join(places, " and "));
    context_.log.info(
        "the server's key is {}; {}", net::fingerprint(key_),
        context_.server_settings.password->empty() ? "anyone may join" : "joining needs the password");
    platform::notify_service_manager("READY=1\nSTATUS=listening on " + join(places, " and "));
    apply_settings();
    return {};
}

Result<> ServerHost::launch(Phase phase, std::unique_ptr<net::Transport> local_player) {
    const auto rotation = rotation_of(context_.server_settings);
    if (!rotation.empty() && context_.server_settings.map->empty()) adopt(rotation.front());
    const auto first = std::ranges::find(rotation, *as_played().map,
                                         [](const server::Settings& entry) { return *entry.map; });
    next_in_rotation_ = first == rotation.end() ? 0 : static_cast<std::size_t>(first - rotation.begin()) + 1;
    if (auto checked = rotation.empty() ? Result<>{} : check_stages(context_); !checked) return checked;
    const auto stage = load_stage(context_, as_played());
    if (!stage) return fail(stage);
    note_loaded(*stage->level);
    const auto identity = context_.home.identity("server");
    if (!identity) return fail(identity);
    auto archive = ServerDatabase::open(context_.home.database_path(), context_.log);
    if (!archive) return fail(archive);
    const auto bans = archive->bans(platform::date());
    if (!bans) return fail("the database {} cannot be read: {}", context_.home.database_path(), bans.error());
    auto transports = open_server_sockets(context_.server_settings, context_.net_settings, context_.log);
    if (!transports) return fail(transports);

    Report& report = context_.report;
    report.transport = transports->members().front()->name();
    addresses_.clear();
    for (const auto& socket : transports->members()) addresses_.push_back(socket->local_address());
    key_ = identity->public_key;

    const server::Setup setup{version(),     *identity,     net::Entropy::from_system(), *stage, phase, {},
                              !local_player, platform::date};
    // After the game's own, since the first of each family does the sending.
    if (auto discovery = *context_.net_settings.lan_discovery
                             ? open_discovery_socket(addresses_.front(), context_.log)
                             : nullptr)
        transports->add(std::move(discovery));
    if (local_player) transports->add(std::move(local_player));
    listening_since_ = platform::now();
    auto server = std::make_unique<server::Server>(listening_since_, setup, settings(), context_.log);
    for (const server::Ban& ban : *bans) server->ban(ban);
    archivist_ = std::make_unique<DatabaseWriter>(std::move(*archive), context_.log);
    thread_ = std::make_unique<ServerThread>(
        std::move(server), std::move(*transports),
        setup.dedicated ? "The server was shut down." : "The host left.",
        report.server ? *report.server : report.server.emplace(), context_.log,
        [this](server::ServerEvent& errand, const ServerThread::Poster& post_back) {
            run_errand(errand, post_back);
        });
    return {};
}

Result<> ServerHost::start_services() {
    ServerThread& thread = *thread_;
    const auto metrics = [&thread, &archivist = *archivist_] {
        return thread.metrics(version().release, archivist.waiting(), archivist.lost());
    };
    services_ = std::make_unique<Services>(
        context_, port(), MetricsEndpoint{metrics, [&thread] { return thread.healthy(platform::now()); }});
    return services_->configure();
}

void ServerHost::stop() {
    services_.reset();
    thread_.reset();
    port_opener_.reset();
    recorder_.reset();
    archivist_.reset();
    adopted_.reset();
}

void ServerHost::apply_settings() {
    post([this, changed = settings(), maps = context_.library.names()](server::Server& server) {
        server.configure(changed);
        server.offer_maps(maps);
        if (*changed.record || recorder_) recorder_of(server).set_every_match(*changed.record);
    });
    if (const auto done = services_->configure(); !done) context_.log.error("{}", done.error());
    services_->report();
    if (!*context_.net_settings.upnp) {
        port_opener_.reset();
    } else if (!port_opener_) {
        port_opener_.emplace(addresses_.front(), *context_.net_settings.upnp_lease * 1s, context_.log);
    }
}

void ServerHost::run_errand(server::ServerEvent& errand, const ServerThread::Poster& post_back) {
    const auto answer_to = [&](net::ConnectionId asker) {
        return [post_back, asker](const std::string& text) {
            post_back([asker, text](server::Server& server) { server.answer(asker, text); });
        };
    };
    std::visit(Overloaded{
                   [&](server::PlayerRecord& record) { archivist_->hand(record); },
                   [&](server::MatchRecord& record) { archivist_->hand(std::move(record)); },
                   [&](server::StatsQuestion& asked) {
                       const DatabaseWriter::Question job =
                           [question = asked.question,
                            reply = answer_to(asked.from)](ServerDatabase& archive) {
                               const auto text = archive.answer(question);
                               reply(text ? *text : text.error());
                           };
                       if (!archivist_->hand(job)) answer_to(asked.from)("the database is busy; try again");
                   },
                   [&](server::RemoteCommand& command) {
                       context_.run_remotely(command.who, command.line, answer_to(command.from));
                   },
                   [&](server::RoundOver&) { context_.defer([this] { prepare_next_round(); }); },
                   [&](server::VotedStage& vote) { context_.defer([this, vote] { obey(vote); }); },
               },
               errand);
}

// A server that has never been asked to record has no witness to pay for.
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

std::vector<ui::ShareAddress> ServerHost::addresses_to_share() const {
    const auto served = [&](const net::Address& address) {
        return !running() || std::ranges::any_of(addresses_, [&](const net::Address& bound) {
            return bound.family == address.family &&
                   (bound.ip == address.ip || bound.ip == net::Address{}.ip);
        });
    };
    std::vector<ui::ShareAddress> shares;
    for (const auto& [interface, address, mask] : platform::interface_addresses()) {
        const net::Reach reach = reach_of(address, interface);
        if (reach != net::Reach::link_only && served(address)) shares.push_back({address, reach});
    }
    const auto is_local = [](const ui::ShareAddress& share) {
        return share.reach == net::Reach::this_machine;
    };
    std::ranges::sort(shares, {}, [&](const ui::ShareAddress& share) {
        return std::tuple{is_local(share), share.address.family, share.reach, share.address};
    });
    const auto useful =
        std::clamp<std::ptrdiff_t>(std::ranges::find_if(shares, is_local) - shares.begin(), 1, 5);
    shares.resize(std::min(shares.size(), static_cast<std::size_t>(useful)));
    return shares;
}

Result<> ServerHost::post(ServerThread::Task task) {
    if (!thread_) return fail("only the host can do that, and you are not hosting");
    return thread_->post(std::move(task));
}

Result<> ServerHost::call(const std::function<void(server::Server&, ServerThread&)>& task) {
    if (!thread_) return fail("only the host can do that, and you are not hosting");
    ServerThread& thread = *thread_;
    return thread.call([&](server::Server& server) { task(server, thread); });
}

Result<> ServerHost::announce(const std::string& text) {
    return post([text](server::Server& server) { server.announce("Server: " + text); });
}

// The files are read here, on the main thread, so a slow disk costs the match no frames.
Result<> ServerHost::switch_to(const server::Settings& wanted) {
    const auto stage = load_stage(context_, wanted);
    if (!stage) return fail(stage);
    if (running() || !context_.launching()) note_loaded(*stage->level);
    if (!running() || context_.reloading()) return {};
    return post([stage = *stage](server::Server& server) {
        server.begin(server.match().phase() == Phase::room ? Phase::room : Phase::playing, stage);
    });
}

void ServerHost::note_loaded(const content::Level& level) {
    ++maps_loaded_;
    for (const std::string& warning : level.warnings) context_.log.warn("{}", warning);
}

void ServerHost::adopt(const server::Settings& played) {
    adopted_ = {*played.map, *played.mode};
}

server::Settings ServerHost::as_played() const {
    server::Settings played = context_.server_settings;
    if (adopted_ && !context_.reloading()) {
        played.map.set(adopted_->first);
        played.mode.set(adopted_->second);
    }
    return played;
}

Result<> ServerHost::change_map(Arguments arguments) {
    server::Settings wanted = as_played();
    auto done =
        wanted.map.set(arguments[0])
            .and_then([&] { return arguments.size() == 2 ? wanted.mode.set(arguments[1]) : Result<>{}; })
            .and_then([&] { return switch_to(wanted); });
    if (!done) return done;
    if (arguments.size() == 2 || *wanted.mode != *context_.server_settings.mode)
        context_.console.run({"set", "sv_mode", *wanted.mode});
    return context_.console.run({"set", "sv_map", *wanted.map});
}

Result<> ServerHost::begin(Phase phase) {
    // The room shows the variables, and starts what they say.
    if (phase == Phase::room) adopted_.reset();
    return load_stage(context_, as_played()).and_then([&](const server::MatchConfig& stage) {
        note_loaded(*stage.level);
        return post([phase, stage](server::Server& server) { server.begin(phase, stage); });
    });
}

// Few maps serve both ball and the rest, so what was not voted on gives way.
void ServerHost::obey(const server::VotedStage& vote) {
    server::Settings wanted = as_played();
    const bool was_ball = wanted.mode_id() == game::ModeId::ball;
    if (vote.map.empty()) {
        wanted.mode.set(vote.mode);
        if (was_ball != (wanted.mode_id() == game::ModeId::ball)) wanted.map.set("");
    } else {
        wanted.map.set(vote.map);
        if (was_ball && !load_stage(context_, wanted)) wanted.mode.set("dm");
    }
    if (const auto done = switch_to(wanted); !done) {
        context_.log.warn("{}", done.error());
        announce("that map cannot be loaded");
        return;
    }
    adopt(wanted);
}

void ServerHost::prepare_next_round() {
    const auto rotation = rotation_of(context_.server_settings);
    for (std::size_t tries = 0; tries < rotation.size() && running(); ++tries) {
        const server::Settings& entry = rotation[next_in_rotation_++ % rotation.size()];
        if (const auto stage = load_stage(context_, entry); !stage) {
            context_.log.warn("sv_rotation: {}; skipping it", stage.error());
        } else {
            post([stage = *stage](server::Server& server) { server.play_next(stage); });
            adopt(entry);
            return;
        }
    }
}

// A changed map, mode or tuning waits for the next round.
Result<> ServerHost::reload() {
    auto done = context_.reload([this] {
        return check_stages(context_).and_then(
            [this] { return ServiceAddresses::of(context_, 0).map([](const ServiceAddresses&) {}); });
    });
    if (!done) return fail("nothing was changed: {}", done.error());
    if (const auto stage = load_stage(context_, context_.server_settings);
        stage && running() && context_.server_settings.rotation->empty()) {
        post([stage = *stage](server::Server& server) { server.play_next(stage); });
        adopted_.reset();
    }
    context_.log.answer("reloaded");
    return {};
}

}  // namespace shrapnel::app
