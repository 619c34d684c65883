// The requests and answers of the REST interface of the Agones SDK, which runs beside the server in its pod.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "engine/result.hpp"

namespace shrapnel::server::agones {

struct Request {
    std::string method;
    std::string path;
    std::string body;

    bool operator==(const Request&) const = default;
};

struct Response {
    unsigned status = 200;
    std::string body;
};

// The list `players`.
struct PlayerList {
    // Agones refuses a larger one.
    static constexpr std::int64_t max_capacity = 1000;

    std::int64_t capacity = 0;
    std::set<std::string> keys;

    bool operator==(const PlayerList&) const = default;
};

// What Agones has on record about this server.
struct GameServer {
    // `starting` is every state before Ready. `ended` is Shutdown, Unhealthy or Error.
    enum class State : std::uint8_t { starting, ready, reserved, allocated, ended };
    using Metadata = std::map<std::string, std::string>;

    State state = State::starting;
    std::string address;  // As host:port. It is empty until Agones knows both.
    std::string
        last_allocated;  // It changes with each allocation, also of a server that is allocated already.
    // Only those that were set through the SDK, under the keys that they were set with.
    Metadata labels;
    Metadata annotations;
    std::optional<PlayerList> players;
};

// Takes the value of AGONES_SDK_HTTP_PORT, if that is set.
Result<std::uint16_t> sdk_port(const std::optional<std::string>& variable);

// For /ready, /allocate, /shutdown and /health.
Request post(const std::string& path);
Request get_game_server();
Request put_label(const std::string& key, const std::string& value);
Request put_annotation(const std::string& key, const std::string& value);
Request patch_players(const PlayerList& players);

Result<GameServer> parse_game_server(const std::string& body);
// The status and the SDK's own words, for the log.
std::string describe_error(const Response& response);

// Makes any text a valid value of a Kubernetes label: at most 63 letters, digits, dashes, underscores and
// dots, with a letter or digit at each end. It is empty if the text has no ASCII letter or digit.
std::string label_value(std::string_view text);

}  // namespace shrapnel::server::agones
