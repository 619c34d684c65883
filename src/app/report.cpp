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
        object["checkpoint_bytes"] = server->counters.checkpoint_bytes;
    }
    if (has_client) client.add_to(object);
    return object.dump(2) + "\n";
}

}  // namespace shrapnel::app
