// The real server and real clients on a seeded network, in virtual time. Each is woken when its real driver
// would wake it.
#pragma once

#include <deque>
#include <functional>
#include <set>

#include "client/client.hpp"
#include "client/load_bot.hpp"
#include "client/rollback/rollback_client.hpp"
#include "client/snapshot/snapshot_client.hpp"
#include "net/link/simulated_link.hpp"
#include "server/match/rotation.hpp"
#include "server/server.hpp"
#include "server/snapshot/snapshot_history.hpp"
#include "support/memory_files.hpp"

namespace shrapnel::test {

// The rows of the table in docs/performance.md.
inline constexpr net::LinkProfile good_link{30ms, 2ms, 0};
inline constexpr net::LinkProfile poor_link{150ms, 15ms, 0.05};
inline constexpr net::LinkProfile awful_link{250ms, 40ms, 0.2};

// It throws if there is no such variable, or the value is not valid.
void assign(server::Settings& settings, const std::string& name, const std::string& value);
net::Address address(std::uint8_t host, std::uint16_t port = 5000);
net::KeyPair key_pair(std::uint8_t number);
// The game's own maps, which the server and its guests share unless a test says otherwise.
content::MapLibrary& library();
server::MatchConfig match_config(const std::string& map, game::ModeId mode = {});

struct ArenaOptions {
    net::LinkProfile link{};
    std::uint64_t seed = 1;
    std::string map = "yard";  // The value of sv_map.
    protocol::Phase phase = protocol::Phase::playing;
    std::map<std::string, std::string> variables{};
    std::function<void(game::Tuning&)> tune = nullptr;
    Tick first_tick{};
    Time start{1000s};
    std::optional<net::Address> host_address{};
    std::map<std::string, Duration> map_load_time{};  // For the rotation. Other maps load at once.
    // In bytes a second; 0 is no limit. All that the server sends waits in one queue, as in a home router.
    std::int64_t uplink = 0;
    std::vector<std::string> ballot_maps{};                // Those that the vote on the next map may offer.
    ExecutorFactory make_executor = InlineExecutor::make;  // For the threads that sv_threads asks for.
};

struct GuestOptions {
    std::string password{};
    std::optional<std::uint8_t> key{};  // Else one of its own.
    std::optional<net::Address> address{};
    std::optional<net::Key> required_key{};
    std::uint16_t protocol = protocol::version;
    std::int32_t rate = protocol::max_rate;
    double clock_rate = 1;
    bool headless = false;
    client::MapSource maps{};
};

class Guest {
public:
    Guest(const std::string& name, const GuestOptions& options, Time now, std::uint64_t seed,
          std::uint16_t number, const net::LinkProfile& link);

    game::ActorId id() const { return client.lobby().own_id; }
    bool playing() const { return client.netcode() != nullptr; }
    // For looking inside its netcode. Null unless it is playing a match of that model.
    const client::SnapshotClient* snapshot_client() const;
    const client::RollbackClient* rollback_client() const;
    // By its own clock, as of its last update.
    Time now() const { return local_now_; }
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): having no scene throws, and so fails the test.
    client::Scene scene() const { return client.scene(local_now_).value(); }
    std::string ending() const {
        const auto& ended = client.disconnect_reason();
        return ended ? ended->message : "(still connected)";
    }
    std::vector<std::string> chat_from(const Guest& other) const;
    // The map and the mode that it was last told of, such as "yard dm".
    std::string match_name() const;

    void hold(const game::Controls& controls) { client.controls().set(controls); }
    // As a swarm client does.
    void roam(bool fire);

    MemoryLog log;
    client::Client client;
    net::Address address;
    net::LinkProfile up;
    net::LinkProfile down;
    bool frozen = false;  // Its process has stopped or died.
    std::function<void()> before_update;
    std::function<void()> after_update;
    net::SimulatedLink to_server;
    net::SimulatedLink from_server;

private:
    friend class Arena;

    Time began_;
    double clock_rate_;
    Time local_now_;
    Time due_;
    client::LoadBot load_bot_;
};

class Arena {
public:
    explicit Arena(const ArenaOptions& options = {});

    // Starts to join, and returns at once.
    Guest& add(const std::string& name, const GuestOptions& options = {});
    // Returns once the guest is in the room or playing, or has been turned away.
    Guest& join(const std::string& name, const GuestOptions& options = {});

    void run_for(Duration duration);
    bool run_until(const std::function<bool()>& done, Duration limit = 20s);
    // Time passes while neither the server nor any guest runs, as when they are one process that is stopped.
    void stall(Duration duration);
    void set(const std::string& variable, const std::string& value);

    Time now() const { return now_; }
    server::Date date() const {
        return server::Date{std::chrono::floor<std::chrono::seconds>(now_.time_since_epoch())};
    }
    const game::World& world() const { return server.match().world(); }
    template <typename Component>
    const Component& on_server(const Guest& guest) const {
        return world().entities.get<Component>(world().entity_of(guest.id()));
    }
    // To set up a situation on the server.
    template <typename Component>
    Component& edit(const Guest& guest) {
        return server.match().edit_state().world.entities.get<Component>(world().entity_of(guest.id()));
    }
    const server::Session& session(const Guest& guest) const;
    // It throws unless the match uses snapshots.
    const server::SnapshotHistory& snapshot_history() const;

    MemoryLog log;
    std::set<std::string> deleted_maps;  // The server can no longer load these.
    // These two stand in for those that the program's main thread has.
    server::Settings settings;
    server::Rotation rotation;
    server::Server server;
    std::deque<Guest> guests;
    std::function<void()> after_frame;
    std::function<void(const server::ServerEvent&)> on_event;
    // It is handed each piece of the server's work to run, and nothing else.
    std::function<void(const std::function<void()>&)> around_server = [](const auto& work) { work(); };
    // They see each datagram as it leaves, with the guest's address, and drop it by returning false.
    std::function<bool(const net::Datagram&)> watch_up;
    std::function<bool(const net::Datagram&)> watch_down;
    net::Address replies_from = address(1, net::default_port);

private:
    struct Loading {
        std::optional<server::MatchConfig> config;
        Time done;
    };

    void step();
    Duration wait_for_uplink(const net::Datagram& datagram);
    void update_server();
    void handle(const server::ServerEvent& event);
    void update_guest(Guest& guest);

    ArenaOptions options_;
    Time now_;
    Time server_due_;
    std::optional<Loading> loading_;
    Time uplink_busy_until_ = Time::min();
    std::uint16_t added_ = 0;
};

// Runs a command such as kick or mute, and returns its answer.
Result<std::string> moderate(server::Server& server, const Words& command, const server::Issuer& issuer = {});

inline std::string last_chat(const Guest& guest) {
    return guest.client.lobby().chat.back().text;
}

// For Arena::on_event: it collects the events of one kind.
template <typename Kind>
auto gather(std::vector<Kind>& into) {
    return [&into](const server::ServerEvent& event) {
        if (const auto* wanted = std::get_if<Kind>(&event)) into.push_back(*wanted);
    };
}

}  // namespace shrapnel::test
