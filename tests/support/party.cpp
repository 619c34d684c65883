#include "support/party.hpp"

#include "content/tuning_file.hpp"
#include "engine/overloaded.hpp"
#include "net/link/memory_link.hpp"

namespace shrapnel::test {
namespace {

using Side = net::SharedSockets::Side;

class SimulatedSocket final : public net::Transport {
public:
    SimulatedSocket(std::deque<net::Datagram>& arrived, std::function<void(const net::Datagram&)> send)
        : arrived_{arrived}, send_{std::move(send)} {}

    std::string_view name() const override { return "simulated"; }
    net::Address local_address() const override { return {net::Family::v4, {}, Friend::port}; }
    void send(const net::Datagram& datagram) override { send_(datagram); }
    std::optional<net::Datagram> receive() override {
        if (arrived_.empty()) return std::nullopt;
        std::optional<net::Datagram> datagram = arrived_.front();
        arrived_.pop_front();
        return datagram;
    }

private:
    std::deque<net::Datagram>& arrived_;
    std::function<void(const net::Datagram&)> send_;
};

net::Entropy entropy_for(std::uint64_t seed, std::uint8_t number, std::string_view use) {
    return net::Entropy{net::sha256(bytes_of(fmt::format("{} {} {}", seed, number, use)))};
}

Duration clock_offset_of(std::uint8_t number) {
    return number % 2 == 0 ? number * 1h : number * -17s;
}

}  // namespace

Friend::Friend(Party& party, std::string own_name, std::uint8_t number, FriendOptions friend_options)
    : name{std::move(own_name)},
      options{std::move(friend_options)},
      client{party.now() + clock_offset_of(number),
             {.version = {options.protocol, "4.5.6"},
              .identity = key_pair(number),
              .entropy = entropy_for(party.options.seed, number, "client"),
              .server = {"example.org"},
              .profile = {.name = name},
              .password = options.password,
              .required_key = {},
              .maps = {&maps},
              .log = &log,
              .headless = true,
              .invited_key = options.invited_key}},
      rotation{settings, std::bind_front(&Friend::load, this), log},
      party_{party},
      number_{number},
      load_bot_{party.options.seed * 100 + number},
      uplink_{party.options.seed * 100 + number} {
    net::Transports socket;
    socket.add(std::make_unique<SimulatedSocket>(arrived_, [this](const net::Datagram& datagram) {
        send_through_router(datagram.peer);
        uplink_.send(party_.now(), options.link.value_or(party_.options.link), datagram);
    }));
    sockets_.add(std::move(socket));
    client_ends_ = sockets_.ends(Side::client);
}

Time Friend::now() const {
    return party_.now() + clock_offset_of(number_);
}

bool Friend::plays_with(const Friend& host) const {
    const client::Player* shown = client.lobby().host();
    const auto& match = client.lobby().match;
    return shown && shown->info.name == host.name && match && match->match == host.match().id() &&
           (client.netcode() || match->phase == protocol::Phase::room ||
            client.lobby().pause.is_deliberate()) &&
           !client.disconnect_reason();
}

void Friend::set(const std::string& variable, const std::string& value) {
    assign(settings, variable, value);
    if (hosts()) server->configure(settings);
}

Result<server::MatchConfig> Friend::load(const server::MapChoice& choice) {
    static const game::Tuning tuning =
        content::load_tuning(MemoryFiles::assets(), "assets/tuning.toml").value();
    return maps.open(choice.map_or_usual()).and_then([&](const content::LevelPtr& level) {
        server::MatchConfig config{
            .level = level, .tuning = tuning, .mode = choice.mode, .overrides = choice.overrides};
        return config.check().map([&] { return config; });
    });
}

void Friend::quit() {
    client.end(now(), {client::DisconnectReason::Kind::own_choice, {}});
    update_client();
    leaving_ = true;
    frozen = !server;
    if (server) server->migration().leave();
}

void Friend::start_server(bool hosts, protocol::Phase phase) {
    static const server::MatchConfig placeholder = match_config("yard");
    net::MemoryLink link = net::make_memory_link();
    client_ends_.add(std::move(link.client_end));
    server_ends_ = sockets_.ends(Side::server);
    server_ends_.add(std::move(link.server_end));
    const auto calendar = [this] {
        return server::Date{std::chrono::floor<std::chrono::seconds>(now().time_since_epoch())};
    };
    server = std::make_unique<server::Server>(
        now(),
        server::Setup{.version = {protocol::version, "1.2.3", protocol::oldest_version},
                      .identity = server_identity_,
                      .entropy = entropy_for(party_.options.seed, number_, "server"),
                      .first_match = hosts ? rotation.load_first().value() : placeholder,
                      .phase = phase,
                      .host_address = net::Address::in_memory(),
                      .calendar = calendar,
                      .hosts = hosts,
                      .find_level = std::bind_front(&content::MapLibrary::in_use, &maps)},
        settings, log);
    server->voting().offer_maps(maps.names());
}

void Friend::update_client() {
    if (client_frozen) return;
    client_ends_.drain(
        256, [&](const net::Datagram& datagram, const net::Transport&) { client.receive(now(), datagram); });
    if (const auto controls = roams ? load_bot_.think(now(), client) : std::nullopt)
        client.controls().set(*controls);
    client.offer_to_host(
        options.can_host && !hosts()
            ? std::optional{protocol::HostAddress{.key = options.offered_key.value_or(server_key())}}
            : std::nullopt);
    client.update(now());
    client_ends_.send(client.outbox());
    while (const auto duty = client.poll_duty()) {
        if (!server && std::holds_alternative<protocol::StandBy>(*duty))
            start_server(false, protocol::Phase::room);
        if (server) server->migration().carry_out(*duty);
    }
}

void Friend::update_server() {
    server_ends_.drain(
        256, [&](const net::Datagram& datagram, const net::Transport&) { server->receive(now(), datagram); });
    server->update(now());
    if (leaving_ && server->migration().has_left()) {
        server->shut_down("The host left.");
        frozen = true;
    }
    server_ends_.send(server->outbox());
    while (const auto event = server->poll_event()) handle(*event);
    server_due_ = server->next_update(now());
}

void Friend::handle(const server::ServerEvent& event) {
    const Overloaded visit{
        [&](const server::RoundOver& over) { server->rounds().play_next(rotation.load_next(over)); },
        [&](const server::VotePassed& vote) {
            if (const auto voted = rotation.load_voted(vote)) server->rounds().change_map(*voted);
        },
        [&](const server::MapsWanted& wanted) {
            server->rounds().offer(rotation.load_others(wanted, party_.options.ballot_maps));
        },
        [&](const server::MapPicked& picked) { rotation.on_picked(picked); },
        [&](const server::TookOver& took_over) {
            for (const auto& [variable, value] : took_over.variables) assign(settings, variable, value);
            rotation.resume({took_over.playing.level->name, took_over.playing.mode},
                            took_over.rotation_position);
            party_.on_takeover(*this);
        },
        [&](const server::Referred& referred) { client.send({referred.introduction}); },
        [](const auto&) {}};
    std::visit(visit, event);
}

std::uint16_t Friend::send_through_router(const net::Address& peer) {
    const auto own_port =
        static_cast<std::uint16_t>(options.nat == Nat::symmetric ? 40000 + mappings_.size() : port);
    Mapping& mapping = mappings_.try_emplace(peer, Mapping{own_port, {}}).first->second;
    mapping.used = party_.now();
    return mapping.port;
}

bool Friend::router_admits(const net::Address& peer, std::uint16_t to_port) const {
    constexpr Duration mapping_lasts = 30s;
    if (options.nat == Nat::open) return to_port == port;
    const auto mapping = mappings_.find(peer);
    return mapping != mappings_.end() && mapping->second.port == to_port &&
           party_.now() - mapping->second.used < mapping_lasts;
}

Party::Party(PartyOptions party_options) : options{std::move(party_options)} {
    Friend& host = friends.emplace_back(*this, "Ann", 1, FriendOptions{.nat = Nat::open});
    host.set("sv_seed", std::to_string(options.seed));
    host.set("sv_frag_limit", "0");
    host.set("sv_countdown", "0");
    for (const auto& [variable, value] : options.variables) host.set(variable, value);
    host.start_server(true, options.phase);
    host.client.dial(host.now(), {net::Address::in_memory()});
}

Friend& Party::add(const std::string& name, const FriendOptions& friend_options) {
    Friend& guest =
        friends.emplace_back(*this, name, static_cast<std::uint8_t>(friends.size() + 1), friend_options);
    guest.client.dial(guest.now(), {ann().outside_address()});
    return guest;
}

bool Party::gather(int people) {
    constexpr std::array names{"Ann", "Bob", "Cyd", "Dee", "Eve", "Fay", "Gus", "Hal"};
    while (std::ssize(friends) < people)
        add(names.at(friends.size()), {.password = *ann().settings.password});
    return settle();
}

bool Party::settle(Duration limit) {
    return run_until(
        [&] {
            const Friend* next = successor();
            return next && std::ranges::all_of(running(), [&](const Friend* each) {
                       const client::MigrationView view = each->client.migration(each->now());
                       return each->plays_with(*host()) && view.successor == next->id() &&
                              view.reaches_successor;
                   });
        },
        limit);
}

bool Party::run_until(const std::function<bool()>& done, Duration limit) {
    for (const Time end = now_ + limit; !done(); step()) {
        if (now_ >= end) return false;
    }
    return true;
}

std::vector<Friend*> Party::running() {
    std::vector<Friend*> found;
    for (Friend& each : friends) {
        if (!each.frozen && !each.client.disconnect_reason()) found.push_back(&each);
    }
    return found;
}

Friend* Party::host() {
    std::vector<Friend*> hosts = running();
    std::erase_if(hosts, [](const Friend* each) { return !each->runs_match(); });
    return hosts.size() == 1 ? hosts.front() : nullptr;
}

Friend* Party::successor() {
    const Friend* present = host();
    const protocol::Successor* named = present ? present->server->migration().ready_successor() : nullptr;
    const auto found = std::ranges::find_if(
        friends, [&](const Friend& each) { return named && each.server_key() == named->server.key; });
    return found == friends.end() ? nullptr : &*found;
}

void Party::step() {
    now_ += 5ms;
    for (Friend& from : friends) {
        while (const auto datagram = from.uplink_.receive(now_)) deliver(from, *datagram);
    }
    for (Friend& each : friends) {
        if (!each.frozen) each.update_client();
        if (!each.frozen && each.server && each.now() >= each.server_due_) each.update_server();
    }
    after_step();
}

// A stopped process finds in its socket what has arrived, up to the socket's size.
void Party::deliver(Friend& from, const net::Datagram& datagram) {
    constexpr std::size_t socket_size = 100;
    net::Address source = from.outside_address();
    source.port = from.mappings_.at(datagram.peer).port;
    for (Friend& to : friends) {
        if (to.outside_address().ip == datagram.peer.ip && connected(from, to) &&
            datagram.packet.size() <= to.max_datagram_bytes && to.router_admits(source, datagram.peer.port) &&
            to.arrived_.size() < socket_size)
            to.arrived_.push_back({source, datagram.packet});
    }
}

}  // namespace shrapnel::test
