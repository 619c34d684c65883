#include "app/commands/hosting.hpp"

#include "app/version.hpp"
#include "content/tuning_file.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"
#include "server/status.hpp"

namespace shrapnel::app {

using protocol::Phase;

Hosting::Hosting(Context& context) : context_{context} {
    add_commands();
    context.on_change([this](const Variable&) {
        if (running()) apply_settings();
    });
}

void Hosting::add_commands() {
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
                     return Result<>{};
                 }});
    console.add({"status", "[--json]", "Lists the players on the server that you run.", 0, 1,
                 [this](Arguments arguments) { return status(arguments); }});
    console.add({"perf", "[--json|reset|trace FILE]",
                 "Shows where the server's frames spend their time, or saves the last minute for Perfetto.",
                 0, 2, [this](Arguments arguments) { return perf(arguments); },
                 [] { return Words{"--json", "reset", "trace"}; }});
    console.add({"kick", "ID|NAME [REASON]", "Removes a player, who may come back.", 1, Command::any,
                 [this](Arguments arguments) { return kick(arguments); }});
}

server::Settings Hosting::settings() const {
    server::Settings copy = context_.server_settings;
    if (trim(*copy.name).empty()) {
        copy.name.set(context_.options.dedicated ? "Shrapnel server"
                                                 : context_.client_settings.profile().name + "'s game");
    }
    return copy;
}

Result<server::Stage> Hosting::load_stage(const server::Settings& settings) {
    const std::string& own_tuning = *settings.tuning;
    const auto level = context_.library.open(settings.map_or_default());
    if (!level) return fail(level);
    const auto tuning = content::load_tuning(
        context_.disk, own_tuning.empty() ? context_.assets + "/tuning.toml" : own_tuning);
    if (!tuning) return fail(tuning);
    const server::Stage stage{*level, *tuning, settings.mode_id()};
    return stage.check().map([&] { return stage; });
}

Result<> Hosting::start(Phase phase, std::unique_ptr<net::Transport> local_player) {
    stop();
    const auto stage = load_stage(context_.server_settings);
    if (!stage) return fail(stage);
    const auto identity = context_.home.identity("server");
    if (!identity) return fail(identity);
    auto transports = open_server_sockets(context_.server_settings, context_.net_settings, context_.log);
    if (!transports) return fail(transports);

    Report& report = context_.report;
    report.transport = transports->members().front()->name();
    addresses_.clear();
    Words places;
    for (const auto& socket : transports->members())
        places.push_back(addresses_.emplace_back(socket->local_address()).text());
    context_.log.info("listening on {}", join(places, " and "));
    context_.log.info(
        "the server's key is {}; {}", net::fingerprint(identity->public_key),
        context_.server_settings.password->empty() ? "anyone may join" : "joining needs the password");

    const char* farewell = local_player ? "The host left." : "The server was shut down.";
    if (local_player) transports->add(std::move(local_player));
    listening_since_ = platform::now();
    const server::Setup setup{version(), *identity, net::Entropy::from_system(), *stage, phase};
    thread_.emplace(std::make_unique<server::Server>(listening_since_, setup, settings(), context_.log),
                    std::move(*transports), farewell,
                    report.server ? *report.server : report.server.emplace(), context_.log);
    apply_settings();
    return {};
}

void Hosting::stop() {
    thread_.reset();
    recorder_.reset();
}

void Hosting::apply_settings() {
    post([this, changed = settings()](server::Server& server) {
        server.configure(changed);
        if (*changed.record || recorder_) recorder_of(server).set_every_match(*changed.record);
    });
}

// A server that has never been asked to record has no witness to pay for.
ServerRecorder& Hosting::recorder_of(server::Server& server) {
    if (!recorder_) {
        recorder_ = std::make_unique<ServerRecorder>(demo_writer_.sink());
        server.set_witness(recorder_.get());
    }
    return *recorder_;
}

Result<> Hosting::with_recorder(const std::function<void(client::demo::Recorder&)>& use) {
    return post([this, use](server::Server& server) { use(recorder_of(server).recorder()); });
}

std::vector<ui::ShareAddress> Hosting::addresses_to_share() const {
    const auto served = [&](const net::Address& address) {
        return !running() || std::ranges::any_of(addresses_, [&](const net::Address& bound) {
            return bound.family == address.family &&
                   (bound.ip == address.ip || bound.ip == net::Address{}.ip);
        });
    };
    std::vector<ui::ShareAddress> shares;
    for (const auto& [interface, address] : platform::interface_addresses()) {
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

Result<> Hosting::post(ServerThread::Task task) {
    if (!thread_) return fail("only the host can do that, and you are not hosting");
    return thread_->post(std::move(task));
}

Result<> Hosting::call(const std::function<void(server::Server&, ServerThread&)>& task) {
    if (!thread_) return fail("only the host can do that, and you are not hosting");
    ServerThread& thread = *thread_;
    return thread.call([&](server::Server& server) { task(server, thread); });
}

Result<> Hosting::announce(const std::string& text) {
    return post([text](server::Server& server) { server.announce("Server: " + text); });
}

// The files are read here, on the main thread, so a slow disk costs the match no frames.
Result<> Hosting::change_map(Arguments arguments) {
    server::Settings wanted = context_.server_settings;
    const auto stage =
        wanted.map.set(arguments[0])
            .and_then([&] { return arguments.size() == 2 ? wanted.mode.set(arguments[1]) : Result<>{}; })
            .and_then([&] { return load_stage(wanted); });
    if (!stage) return fail(stage);
    if (arguments.size() == 2) context_.console.run({"set", "sv_mode", *wanted.mode});
    context_.console.run({"set", "sv_map", *wanted.map});
    if (!running()) return {};
    return post([stage = *stage](server::Server& server) {
        server.begin(server.match().phase() == Phase::room ? Phase::room : Phase::playing, stage);
    });
}

Result<> Hosting::begin(Phase phase) {
    return load_stage(context_.server_settings).and_then([&](const server::Stage& stage) {
        return post([phase, stage](server::Server& server) { server.begin(phase, stage); });
    });
}

Result<> Hosting::status(Arguments arguments) {
    const bool json = !arguments.empty();
    if (json && arguments[0] != "--json") return fail("usage: status [--json]");
    return post([json, &log = context_.log](const server::Server& server) {
        for (const std::string& line : json ? Words{status_json(server)} : status_lines(server))
            log.answer("{}", line);
    });
}

Result<> Hosting::perf(Arguments arguments) {
    const std::string what = arguments.empty() ? "" : arguments[0];
    const bool traces = what == "trace" && arguments.size() == 2;
    if (!traces && (arguments.size() == 2 || (!what.empty() && what != "--json" && what != "reset")))
        return fail("usage: perf [--json|reset|trace FILE]");
    Words lines;
    const auto copy = std::make_unique<server::Perf>();
    const auto called = call([&](const server::Server& server, ServerThread& thread) {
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
Result<> Hosting::kick(Arguments arguments) {
    return post(
        [words = Words{arguments.begin(), arguments.end()}, &log = context_.log](server::Server& server) {
            const Arguments all{words};
            std::size_t count = all.size();
            while (count > 1 && !server.roster().find(join(all.first(count), " "))) --count;
            const auto kicked = server.kick(join(all.first(count), " "), join(all.subspan(count), " "));
            if (!kicked) log.answer("{}", kicked.error());
        });
}

}  // namespace shrapnel::app
