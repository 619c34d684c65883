#include "server/queries/status_text.hpp"

#include <nlohmann/json.hpp>

namespace shrapnel::server {
namespace {

const char* team_name(const protocol::PlayerInfo& player) {
    return player.team ? game::team_names[index_of(*player.team)] : "spectator";
}

const char* phase_name(protocol::Phase phase) {
    return std::array{"room", "playing", "results"}[static_cast<std::size_t>(phase)];
}

const char* transport_name(net::Via via) {
    return std::array{"udp", "local", "websocket"}[static_cast<std::size_t>(via)];
}

nlohmann::ordered_json json_of(const PlayerStatus& player) {
    const auto& [info, score, connection, body] = player;
    nlohmann::ordered_json object{
        {"id", game::index_of(info.id)}, {"name", info.name},    {"bot", !connection},
        {"ready", info.ready},           {"frags", score.frags}, {"deaths", score.deaths},
        {"team", team_name(info)}};
    if (connection) {
        object["address"] = connection->address.text();
        object["transport"] = transport_name(connection->address.via);
        object["key"] = to_hex(connection->key);
        object["role"] = protocol::role_names[static_cast<std::size_t>(connection->role)];
        object["muted"] = info.muted;
        object["idle"] = connection->idle;
        object["ping"] = connection->ping_ms;
        object["input_margin_ms"] = milliseconds_in(connection->input_wait);
    }
    if (body) {
        object["x"] = body->position.x;
        object["y"] = body->position.y;
        object["health"] = body->health;
    }
    return object;
}

}  // namespace

std::vector<std::string> status_lines(const ServerStatus& status) {
    std::vector<std::string> lines{
        fmt::format("{}: {} on {}, {}, {} of {} players", status.name, row_of(status.mode).name, status.map,
                    phase_name(status.phase), status.people, status.max_people),
        fmt::format("{:>4} {:>5} {:>6} {:>4}  {:<9} {:<21} {}", "id", "frags", "deaths", "ping", "team",
                    "address", "name")};
    for (const auto& [info, score, connection, body] : status.players) {
        lines.push_back(fmt::format("{:>4} {:>5} {:>6} {:>4}  {:<9} {:<21} {}", game::index_of(info.id),
                                    score.frags, score.deaths, connection ? connection->ping_ms : 0,
                                    team_name(info), connection ? connection->address.text() : "bot",
                                    info.name));
    }
    return lines;
}

std::string status_json(const ServerStatus& status) {
    auto players = nlohmann::ordered_json::array();
    for (const PlayerStatus& player : status.players) players.push_back(json_of(player));
    return nlohmann::ordered_json{{"name", status.name},
                                  {"map", status.map},
                                  {"mode", row_of(status.mode).name},
                                  {"phase", phase_name(status.phase)},
                                  {"max_players", status.max_people},
                                  {"refused", status.counters.refused},
                                  {"players", players}}
        .dump();
}

}  // namespace shrapnel::server
