#include "server/fleet/agones_api.hpp"

#include <nlohmann/json.hpp>

#include "engine/text.hpp"
#include "net/address.hpp"

namespace shrapnel::server::agones {
namespace {

using Json = nlohmann::json;

std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// The next three give an empty value for a field that is missing or of another type.
const Json& field(const Json& object, const char* name) {
    static const Json missing;
    const auto found = object.find(name);
    return found == object.end() ? missing : *found;
}

std::string text_of(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

// The SDK writes its 64-bit numbers as strings.
std::int64_t number_of(const Json& value) {
    return value.is_number_integer() ? value.get<std::int64_t>() : parse_integer(text_of(value)).value_or(0);
}

GameServer::State state_named(const std::string& name) {
    using State = GameServer::State;
    if (name == "RequestReady" || name == "Ready") return State::ready;
    if (name == "Reserved") return State::reserved;
    if (name == "Allocated") return State::allocated;
    if (name == "Shutdown" || name == "Unhealthy" || name == "Error") return State::ended;
    return State::starting;
}

// Agones lists a port of the protocol TCPUDP twice, with -tcp and -udp after its name.
std::int64_t game_port(const Json& ports) {
    if (!ports.is_array() || ports.empty()) return 0;
    for (const char* name : {"game", "game-udp", "default", "default-udp"}) {
        for (const Json& port : ports) {
            if (text_of(field(port, "name")) == name) return number_of(field(port, "port"));
        }
    }
    return number_of(field(ports.front(), "port"));
}

std::string address_in(const Json& status) {
    const std::string host = text_of(field(status, "address"));
    const std::int64_t port = game_port(field(status, "ports"));
    if (host.empty() || port < 1 || port > UINT16_MAX) return "";
    const std::string address = net::Endpoint{.host = host, .port = static_cast<std::uint16_t>(port)}.text();
    return net::parse_endpoint(address).map(&net::Endpoint::text).value_or("");
}

GameServer::Metadata set_through_sdk(const Json& metadata) {
    constexpr std::string_view prefix = "agones.dev/sdk-";
    GameServer::Metadata own;
    for (const auto& item : metadata.items()) {
        if (item.key().starts_with(prefix)) own[item.key().substr(prefix.size())] = text_of(item.value());
    }
    return own;
}

std::optional<PlayerList> player_list_in(const Json& status) {
    const Json& list = field(field(status, "lists"), "players");
    if (!list.is_object()) return std::nullopt;
    PlayerList players{.capacity = number_of(field(list, "capacity"))};
    for (const Json& value : field(list, "values")) players.keys.insert(text_of(value));
    return players;
}

bool is_letter_or_digit(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9');
}

}  // namespace

Result<std::uint16_t> sdk_port(const std::optional<std::string>& variable) {
    constexpr std::uint16_t usual_port = 9358;
    if (!variable) return usual_port;
    const auto port = parse_integer(*variable);
    if (!port || *port < 1 || *port > UINT16_MAX)
        return fail("AGONES_SDK_HTTP_PORT must be a port from 1 to 65535, and is \"{}\"", *variable);
    return static_cast<std::uint16_t>(*port);
}

Request post(const std::string& path) {
    return {.method = "POST", .path = path, .body = "{}"};
}

Request get_game_server() {
    return {.method = "GET", .path = "/gameserver"};
}

Request put_label(const std::string& key, const std::string& value) {
    return {.method = "PUT", .path = "/metadata/label", .body = json_text({{"key", key}, {"value", value}})};
}

Request put_annotation(const std::string& key, const std::string& value) {
    return {
        .method = "PUT", .path = "/metadata/annotation", .body = json_text({{"key", key}, {"value", value}})};
}

Request patch_players(const PlayerList& players) {
    return {.method = "PATCH",
            .path = "/v1beta1/lists/players",
            .body = json_text({{"capacity", std::to_string(players.capacity)}, {"values", players.keys}})};
}

Result<GameServer> parse_game_server(const std::string& body) {
    const Json answer = Json::parse(body, nullptr, false);
    const Json& status = field(answer, "status");
    if (!status.is_object()) return fail("the answer is no GameServer");
    const Json& metadata = field(answer, "object_meta");
    const Json& annotations = field(metadata, "annotations");
    return GameServer{.state = state_named(text_of(field(status, "state"))),
                      .address = address_in(status),
                      .last_allocated = text_of(field(annotations, "agones.dev/last-allocated")),
                      .labels = set_through_sdk(field(metadata, "labels")),
                      .annotations = set_through_sdk(annotations),
                      .players = player_list_in(status)};
}

std::string describe_error(const Response& response) {
    constexpr std::size_t max_length = 200;
    const Json answer = Json::parse(response.body, nullptr, false);
    const std::string message = clean_line(text_of(field(answer, "message")), max_length, max_length);
    return fmt::format("status {}{}{}", response.status, message.empty() ? "" : ", ", message);
}

std::string label_value(std::string_view text) {
    constexpr std::size_t max_length = 63;
    std::string value;
    for (const char letter : text) {
        if (value.size() == max_length) break;
        const bool is_separator = letter == '-' || letter == '_' || letter == '.';
        if (is_letter_or_digit(letter) || (is_separator && !value.empty())) {
            value += letter;
        } else if (!value.empty() && value.back() != '-') {
            value += '-';
        }
    }
    while (!value.empty() && !is_letter_or_digit(value.back())) value.pop_back();
    return value;
}

}  // namespace shrapnel::server::agones
