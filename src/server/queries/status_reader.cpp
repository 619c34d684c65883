#include "server/queries/status_reader.hpp"

namespace shrapnel::server {

bool StatusReader::asleep() const {
    return match_.roster().players().empty() && admission_.empty() && *context_.settings.bots == 0 &&
           *context_.settings.bot_fill == 0;
}

ServerStatus StatusReader::read(ServerStatus::Detail detail) const {
    const Settings& settings = context_.settings;
    const protocol::MatchInfo info = match_.info(settings);
    ServerStatus status{.name = info.server_name,
                        .map = info.map_name,
                        .mode = info.mode,
                        .phase = info.phase,
                        .people = sessions_.size(),
                        .bots = match_.roster().players().size() - sessions_.size(),
                        .max_people = info.max_players,
                        .has_password = !settings.password->empty(),
                        .asleep = asleep(),
                        .shedding = shedder_.shedding(),
                        .threads = workers_.count_for(sessions_.size()),
                        .counters = context_.counters};
    // They are listed one by one, so that a new variable is private unless it is added here.
    for (const Variable* variable : std::initializer_list<const Variable*>{
             &settings.max_players, &settings.bots, &settings.bot_fill, &settings.bot_skill,
             &settings.friendly_fire, &settings.frag_limit, &settings.time_limit, &settings.max_rewind,
             &settings.votes}) {
        status.public_settings.emplace_back(variable->about().name, variable->text());
    }
    if (detail == ServerStatus::Detail::with_players) status.players = read_players();
    return status;
}

std::vector<PlayerStatus> StatusReader::read_players() const {
    const game::World& world = match_.world();
    std::vector<PlayerStatus> players;
    for (const auto& [id, info] : match_.roster().players()) {
        PlayerStatus& player = players.emplace_back(PlayerStatus{.info = info});
        if (!match_.in_world(id)) continue;
        player.score = match_.score_of(id);
        player.body = {.position = match_.netcode().position_of(id),
                       .health = world.find<game::Health>(id)->points};
    }
    const auto id_of = [](const PlayerStatus& player) { return player.info.id; };
    for (const Session* session : sessions_.all()) {
        const net::Connection& connection = session->connection();
        std::ranges::lower_bound(players, session->id(), {}, id_of)->connection = {
            .address = connection.peer(),
            .key = session->key(),
            .link = connection.stats(),
            .ping_ms = session->ping_ms(),
            .input_wait = session->in_match() ? session->replicator()->mean_input_wait() : Duration{},
            .connected_for = context_.now - session->joined_at(),
            .role = roles_.of(session->key()),
            .idle = session->activity.idle};
    }
    return players;
}

}  // namespace shrapnel::server
