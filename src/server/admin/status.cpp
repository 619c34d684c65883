#include "server/admin/status.hpp"

#include <nlohmann/json.hpp>

#include "server/server.hpp"

namespace shrapnel::server {
namespace {

struct Row {
    const protocol::PlayerInfo* player = nullptr;
    const Session* session = nullptr;  // Null for a bot.
    game::Score score;
};

std::vector<Row> rows_of(const Server& server) {
    std::map<game::ActorId, const Session*> sessions;
    for (const auto& [key, session] : server.sessions()) sessions[session.id()] = &session;
    std::vector<Row> rows;
    for (const auto& [id, player] : server.roster().players()) {
        rows.push_back({&player, sessions[id], server.match().score(id).value_or(game::Score{})});
    }
    return rows;
}

const char* team_name(const protocol::PlayerInfo& player) {
    return player.team ? game::team_names[index_of(*player.team)] : "spectator";
}

const char* phase_name(protocol::Phase phase) {
    return std::array{"room", "playing", "results"}[static_cast<std::size_t>(phase)];
}

}  // namespace

std::vector<std::string> status_lines(const Server& server) {
    const protocol::MatchInfo info = server.match().info(server.settings());
    std::vector<std::string> lines{
        fmt::format("{}: {} on {}, {}, {} of {} players", info.server_name,
                    game::mode_names[index_of(info.mode)], info.map_name, phase_name(info.phase),
                    server.sessions().size(), info.max_players),
        fmt::format("{:>4} {:>5} {:>6} {:>4}  {:<9} {:<21} {}", "id", "frags", "deaths", "ping", "team",
                    "address", "name")};
    for (const auto& [player, session, score] : rows_of(server)) {
        lines.push_back(fmt::format("{:>4} {:>5} {:>6} {:>4}  {:<9} {:<21} {}", game::index_of(player->id),
                                    score.frags, score.deaths, session ? session->ping() : 0,
                                    team_name(*player), session ? session->connection().peer().text() : "bot",
                                    player->name));
    }
    return lines;
}

std::string status_json(const Server& server) {
    const game::World& world = server.match().world();
    auto players = nlohmann::ordered_json::array();
    for (const auto& [player, session, score] : rows_of(server)) {
        nlohmann::ordered_json entry{
            {"id", game::index_of(player->id)}, {"name", player->name}, {"bot", session == nullptr},
            {"ready", player->ready},           {"frags", score.frags}, {"deaths", score.deaths}};
        entry["team"] = team_name(*player);
        if (session) {
            entry["address"] = session->connection().peer().text();
            entry["key"] = to_hex(session->connection().peer_key());
            entry["muted"] = player->muted;
            entry["ping"] = session->ping();
            entry["input_margin_ms"] = milliseconds_in(session->input_margin());
        }
        if (const EntityId entity = world.entity_of(player->id); world.entities.alive(entity)) {
            entry["x"] = world.entities.get<game::Body>(entity).position.x.round();
            entry["y"] = world.entities.get<game::Body>(entity).position.y.round();
            entry["health"] = world.entities.get<game::Health>(entity).points;
        }
        if (const BallMatch* ball = server.match().ball(); ball && ball->is_seated(player->id)) {
            const auto seat = std::ranges::find(ball->seats(), player->id) - ball->seats().begin();
            entry["x"] = ball->world().players[seat].body.position.x.round();
            entry["y"] = ball->world().players[seat].body.position.y.round();
        }
        players.push_back(entry);
    }
    const protocol::MatchInfo info = server.match().info(server.settings());
    return nlohmann::ordered_json{{"name", info.server_name},
                                  {"map", info.map_name},
                                  {"mode", game::mode_names[index_of(info.mode)]},
                                  {"phase", phase_name(info.phase)},
                                  {"max_players", info.max_players},
                                  {"refused", server.counters().refused},
                                  {"players", players}}
        .dump();
}

}  // namespace shrapnel::server
