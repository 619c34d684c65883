// Decides what a server in an Agones fleet tells the SDK, and when. It has no socket, clock or thread.
//
//   listens: /ready      somebody joins: /allocate      empty for a while: /shutdown, then wait for SIGTERM
//
// Nothing is queued. For each topic it works out the request that describes the server now, and sends that
// unless the SDK has accepted the same already. So whatever fails or hangs, Agones is up to date soon after
// the SDK works again. Each topic has at most one call under way, and does not wait for the others.
#pragma once

#include <array>
#include <vector>

#include "engine/io/log.hpp"
#include "engine/measure/rate_limit.hpp"
#include "net/crypto/primitives.hpp"
#include "server/fleet/agones_api.hpp"
#include "server/fleet/vacancy.hpp"

namespace shrapnel::server::agones {

// The server at one moment.
struct Observation {
    std::string mode;
    std::string map;
    std::string fingerprint;
    std::string invite;  // Empty while the server has no public address.
    std::int32_t max_players = 0;
    std::vector<net::Key> players;  // A key may be here more than once.
    std::uint64_t joins = 0;        // Since the server last started.
    VacancyLimits limits;
};

// Calls that are due together start in this order.
enum class Topic : std::uint8_t {
    health,
    game_server,
    mode_label,
    map_label,
    key_label,
    map_annotation,
    invite_annotation,
    players,
    ready,
    allocate,
    shutdown,
};

struct Call {
    Topic topic{};
    Request request;
};

class Reporter {
public:
    // The least time between two calls on one topic. Health is sent, and the GameServer read, this often.
    static constexpr Duration call_interval = 1s;
    // The driver gives a call up after this long, which leaves time for another within Agones's 5 s for
    // health.
    static constexpr Duration call_timeout = 3s;
    // The server counts as healthy for this long after an observation.
    static constexpr Duration healthy_for = 2s;
    // The SDK answers first and changes the GameServer later. What does not show there by then is sent again.
    static constexpr Duration time_to_apply = 5s;

    explicit Reporter(Log& log) : log_{log} {}

    // Call this at least once a second, and only while the server listens and all its threads run.
    void observe(Time now, Observation server);
    // Returns the calls to start now. Each must be followed by one `handle_answer`.
    std::vector<Call> poll(Time now);
    // An error stands for a call that got no response.
    void handle_answer(Time now, Topic topic, const Result<Response>& answer);
    // The process is about to end, so /shutdown is due whoever is playing.
    void quit() { quitting_ = true; }

    bool has_shut_down() const { return progress_of(Topic::shutdown).accepted.has_value(); }
    // The host:port that Agones has given this server; empty until that is known.
    std::string outside_address() const { return game_server_ ? game_server_->address : ""; }

private:
    struct Progress {
        std::optional<Request> under_way;
        std::optional<Request> accepted;
        Time next_call = Time::min();
        Time answered_at = Time::min();
    };

    Progress& progress_of(Topic topic) { return progress_[static_cast<std::size_t>(topic)]; }
    const Progress& progress_of(Topic topic) const { return progress_[static_cast<std::size_t>(topic)]; }

    std::optional<Request> due_request(Time now, Topic topic) const;
    std::optional<Request> unless_accepted(Topic topic, Request request, bool shows) const;
    std::optional<Request> due_metadata(Topic topic, const GameServer& known) const;
    std::optional<Request> due_players(const GameServer& known) const;
    bool may_report_ready(Time now) const;
    bool wants_shutdown() const;
    bool state_is(GameServer::State state) const { return game_server_ && game_server_->state == state; }

    Result<> take_response(Time now, Topic topic, const Response& response);
    void take_game_server(Time now, GameServer latest);
    bool refuses_list_for_good(const Response& response) const;
    void log_acceptance(Topic topic);

    Log& log_;
    std::array<Progress, static_cast<std::size_t>(Topic::shutdown) + 1> progress_;

    Observation server_;
    PlayerList players_;
    std::optional<Time> observed_at_;
    Vacancy vacancy_;
    bool quitting_ = false;

    std::optional<GameServer> game_server_;
    Time game_server_read_at_ = Time::min();
    bool sdk_was_down_ = false;  // The last attempt to read the GameServer failed.
    bool ever_allocated_ = false;
    bool ready_may_have_arrived_ = false;
    bool list_refused_ = false;

    bool warned_of_list_ = false;
    RateLimit warnings_{1, 60s};
    std::optional<Topic> warned_of_;  // Until a call on that topic succeeds.
};

}  // namespace shrapnel::server::agones
