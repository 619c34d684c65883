#include "support/arena.hpp"

#include "content/tuning_file.hpp"
#include "server/snapshot/snapshot_server.hpp"

namespace shrapnel::test {
namespace {

net::Entropy entropy(std::uint64_t seed) {
    return net::Entropy{net::sha256(bytes_of(std::to_string(seed)))};
}

server::Settings settings_of(const ArenaOptions& options) {
    server::Settings settings;
    assign(settings, "sv_map", options.map);
    assign(settings, "sv_seed", std::to_string(options.seed));
    assign(settings, "sv_frag_limit", "0");
    assign(settings, "sv_time_limit", "0");
    assign(settings, "sv_countdown", "0");
    assign(settings, "sv_idle_time", "0");
    for (const auto& [name, value] : options.variables) assign(settings, name, value);
    return settings;
}

server::Rotation::Load map_loader(const ArenaOptions& options, const std::set<std::string>& deleted) {
    return [tune = options.tune, &deleted](const server::MapChoice& choice) -> Result<server::MatchConfig> {
        if (deleted.contains(choice.map)) return fail("there is no map {}", choice.map);
        server::MatchConfig config = match_config(choice.map_or_usual(), choice.mode);
        if (tune) tune(config.tuning);
        config.overrides = choice.overrides;
        return config.check().map([&] { return config; });
    };
}

}  // namespace

void assign(server::Settings& settings, const std::string& name, const std::string& value) {
    const auto variables = settings.variables();
    const auto found =
        std::ranges::find(variables, name, [](const Variable* variable) { return variable->about().name; });
    if (found == variables.end() || !(*found)->set(value)) throw std::invalid_argument{name + " " + value};
}

content::MapLibrary& library() {
    static content::MapLibrary maps{MemoryFiles::assets(), {"assets/maps"}};
    return maps;
}

net::Address address(std::uint8_t host, std::uint16_t port) {
    return {net::Family::v4, {192, 0, 2, host}, port};
}

net::KeyPair key_pair(std::uint8_t number) {
    return net::KeyPair::from_secret(net::sha256(std::array{number}));
}

server::MatchConfig match_config(const std::string& map, game::ModeId mode) {
    return {library().open(map).value(),
            content::load_tuning(MemoryFiles::assets(), "assets/tuning.toml").value(), mode};
}

Guest::Guest(const std::string& name, const GuestOptions& options, Time now, std::uint64_t seed,
             std::uint16_t number, const net::LinkProfile& link)
    : client{now,
             {{options.protocol, "4.5.6"},
              options.key ? key_pair(*options.key) : net::KeyPair::from_secret(entropy(~seed).key()),
              entropy(seed),
              {"example.org"},
              {name, 0, options.rate},
              options.password,
              options.required_key,
              options.maps.library ? options.maps : client::MapSource{&library()},
              &log,
              options.headless}},
      address{options.address.value_or(test::address(static_cast<std::uint8_t>(10 + number % 240),
                                                     static_cast<std::uint16_t>(5000 + number / 240)))},
      up{link},
      down{link},
      to_server{seed * 3},
      from_server{seed * 3 + 1},
      began_{now},
      clock_rate_{options.clock_rate},
      local_now_{now},
      due_{now},
      load_bot_{seed * 3 + 2} {
    client.dial(now, {test::address(1, net::default_port)});
}

std::vector<std::string> Guest::chat_from(const Guest& other) const {
    std::vector<std::string> texts;
    for (const client::ChatLine& line : client.lobby().chat) {
        if (line.from && line.from->id == other.id()) texts.push_back(line.text);
    }
    return texts;
}

std::string Guest::match_name() const {
    const auto& match = client.lobby().match;
    return match ? fmt::format("{} {}", match->map_name, row_of(match->mode).name) : "(no match)";
}

const client::SnapshotClient* Guest::snapshot_client() const {
    return dynamic_cast<const client::SnapshotClient*>(client.netcode());
}

const client::RollbackClient* Guest::rollback_client() const {
    return dynamic_cast<const client::RollbackClient*>(client.netcode());
}

void Guest::roam(bool fire) {
    before_update = [this, fire] {
        auto controls = load_bot_.think(now(), client);
        if (!controls) return;
        controls->fire = controls->fire && fire;
        hold(*controls);
    };
}

Arena::Arena(const ArenaOptions& options)
    : settings{settings_of(options)},
      rotation{settings, map_loader(options, deleted_maps), log},
      server{options.start,
             {.version = {protocol::version, "1.2.3", protocol::oldest_version},
              .identity = key_pair(0),
              .entropy = entropy(options.seed),
              .first_match = rotation.load_first().value(),
              .phase = options.phase,
              .first_tick = options.first_tick,
              .host_address = options.host_address,
              .calendar = [this] { return date(); },
              .make_executor = options.make_executor},
             settings,
             log},
      options_{options},
      now_{options.start},
      server_due_{options.start} {}

Guest& Arena::add(const std::string& name, const GuestOptions& options) {
    const std::uint16_t number = added_++;
    return guests.emplace_back(name, options, now_, options_.seed * 1000 + number, number, options_.link);
}

Guest& Arena::join(const std::string& name, const GuestOptions& options) {
    Guest& guest = add(name, options);
    run_until([&] {
        const auto& match = guest.client.lobby().match;
        return guest.playing() || guest.client.disconnect_reason() ||
               (match && match->phase == protocol::Phase::room);
    });
    return guest;
}

void Arena::run_for(Duration duration) {
    run_until([] { return false; }, duration);
}

bool Arena::run_until(const std::function<bool()>& done, Duration limit) {
    for (const Time end = now_ + limit; !done(); step()) {
        if (now_ >= end) return false;
    }
    return true;
}

void Arena::stall(Duration duration) {
    now_ += duration;
    server_due_ = now_;
    for (Guest& guest : guests) guest.due_ = now_;
}

void Arena::set(const std::string& variable, const std::string& value) {
    assign(settings, variable, value);
    server.configure(settings);
}

Result<std::string> moderate(server::Server& server, const Words& command, const server::Issuer& issuer) {
    return server.moderation_commands()
        .run({.issuer = issuer, .words = command})
        .map(&server::ModerationOutcome::answer);
}

const server::Session& Arena::session(const Guest& guest) const {
    const server::Session* found = server.sessions().find(guest.id());
    if (!found) throw std::invalid_argument{"the guest is not on the server"};
    return *found;
}

const server::SnapshotHistory& Arena::snapshot_history() const {
    return dynamic_cast<const server::SnapshotServer&>(server.match().netcode()).history();
}

void Arena::step() {
    Time next = server_due_;
    for (const Guest& guest : guests) {
        if (!guest.frozen) next = std::min(next, guest.due_);
    }
    // As in a real swarm, a crowd is not woken one by one.
    now_ = std::max(guests.size() > 100 ? std::min(now_ + 2ms, server_due_) : now_, next);
    for (Guest& guest : guests) {
        if (!guest.frozen && now_ >= guest.due_) update_guest(guest);
    }
    if (now_ >= server_due_) update_server();
}

void Arena::update_server() {
    for (Guest& guest : guests) {
        while (const auto datagram = guest.to_server.receive(now_))
            around_server([&] { server.receive(now_, *datagram); });
    }
    bool framed = false;
    around_server([&] { framed = server.update(now_); });
    std::multimap<net::Address, Guest*> at;
    if (!server.outbox().empty()) {
        for (Guest& guest : guests) at.emplace(guest.address, &guest);
    }
    for (const net::Datagram& datagram : server.outbox()) {
        if (watch_down && !watch_down(datagram)) continue;
        const Duration wait = wait_for_uplink(datagram);
        for (auto [guest, end] = at.equal_range(datagram.peer); guest != end; ++guest)
            guest->second->from_server.send(now_ + wait, guest->second->down,
                                            {replies_from, datagram.packet});
    }
    server.outbox().clear();
    while (const auto event = server.poll_event()) handle(*event);
    if (loading_ && now_ >= loading_->done) {
        server.rounds().play_next(loading_->config);
        loading_.reset();
    }
    server_due_ = server.next_update(now_);
    if (framed && after_frame) after_frame();
}

Duration Arena::wait_for_uplink(const net::Datagram& datagram) {
    constexpr std::int64_t ip_and_udp_headers = 28;
    if (options_.uplink == 0) return {};
    const std::int64_t bytes = std::ssize(datagram.packet.view()) + ip_and_udp_headers;
    uplink_busy_until_ = std::max(uplink_busy_until_, now_) + Duration{1s} * bytes / options_.uplink;
    return uplink_busy_until_ - now_;
}

void Arena::handle(const server::ServerEvent& event) {
    if (on_event) on_event(event);
    if (const auto* over = std::get_if<server::RoundOver>(&event)) {
        const auto next = rotation.load_next(*over);
        const auto load_time = options_.map_load_time.find(next ? next->level->name : "");
        loading_ = {.config = next,
                    .done = now_ + (load_time == options_.map_load_time.end() ? 0s : load_time->second)};
    } else if (const auto* wanted = std::get_if<server::MapsWanted>(&event)) {
        server.rounds().offer(rotation.load_others(*wanted, options_.ballot_maps));
    } else if (const auto* picked = std::get_if<server::MapPicked>(&event)) {
        rotation.on_picked(*picked);
    } else if (const auto* vote = std::get_if<server::VotePassed>(&event)) {
        if (const auto voted = rotation.load_voted(*vote)) server.rounds().change_map(*voted);
    }
}

void Arena::update_guest(Guest& guest) {
    const auto scaled = [](Duration duration, double factor) {
        return std::chrono::ceil<Duration>(duration * factor);
    };
    const Time now = guest.local_now_ = guest.began_ + scaled(now_ - guest.began_, guest.clock_rate_);
    for (Time arrived; const auto datagram = guest.from_server.receive(now_, &arrived);)
        guest.client.receive(guest.client.headless() ? now - (now_ - arrived) : now, *datagram);
    if (guest.before_update) guest.before_update();
    guest.client.update(now);
    for (const net::Datagram& sent : guest.client.outbox()) {
        const net::Datagram datagram{guest.address, sent.packet};
        if (!watch_up || watch_up(datagram)) guest.to_server.send(now_, guest.up, datagram);
    }
    guest.client.outbox().clear();
    guest.due_ = now_ + scaled(guest.client.next_update(now) - now, 1 / guest.clock_rate_);
    if (guest.after_update) guest.after_update();
}

}  // namespace shrapnel::test
