#include "app/report.hpp"

#include <nlohmann/json.hpp>

namespace shrapnel::app {

std::string Report::json() const {
    nlohmann::ordered_json object{{"transport", server ? server->transport : client.transport}};
    if (server) {
        object["frames"] = server->counters.frames;
        object["frames_late"] = server->frames_late;
        object["frame_ms_p50"] = 1000 * seconds_in(server->frame_work.percentile(0.5));
        object["frame_ms_p99"] = 1000 * seconds_in(server->frame_work.percentile(0.99));
        object["peak_players"] = server->counters.peak_players;
        object["shots"] = server->counters.shots;
        object["kills"] = server->counters.kills;
        object["refused"] = server->counters.refused;
        object["sends_failed"] = server->counters.sends_failed;
    }
    if (has_client) {
        const auto snapshots = static_cast<double>(std::max<std::uint64_t>(client.play.snapshots, 1));
        object["joined"] = client.joined;
        object["dropped"] = client.dropped;
        object["snapshots"] = client.play.snapshots;
        object["corrections"] = client.play.corrections;
        object["unexplained_corrections"] = client.play.unexplained_corrections;
        object["visible_players_mean"] = static_cast<double>(client.play.visible_players) / snapshots;
        object["player_update_share"] = client.play.update_share / snapshots;
        object["screen_hits"] = client.play.screen_hits;
        object["confirmed_hits"] = client.play.confirmed_hits;
        object["rollbacks"] = client.play.rollbacks;
        object["desyncs"] = client.play.desyncs;
    }
    return object.dump(2) + "\n";
}

}  // namespace shrapnel::app
