#include "app/client/client_figures.hpp"

#include <nlohmann/json.hpp>

namespace shrapnel::app {

void ClientFigures::add_to(nlohmann::ordered_json& report) const {
    const auto snapshots = static_cast<double>(std::max<std::uint64_t>(play.snapshots, 1));
    report["joined"] = joined;
    report["dropped"] = dropped;
    report["reconnects"] = reconnects;
    report["migrations"] = play.migrations;
    report["snapshots"] = play.snapshots;
    report["snapshot_gap_ms_max"] = 1000 * seconds_in(play.longest_snapshot_gap);
    report["inputs_per_s"] = play.input_time > Duration{}
                                 ? static_cast<double>(play.inputs_sent) / seconds_in(play.input_time)
                                 : 0;
    report["corrections"] = play.corrections;
    report["unexplained_corrections"] = play.unexplained_corrections;
    report["visible_players_mean"] = static_cast<double>(play.visible_players) / snapshots;
    report["player_update_share"] = play.update_share / snapshots;
    report["screen_hits"] = play.screen_hits;
    report["confirmed_hits"] = play.confirmed_hits;
    report["rollbacks"] = play.rollbacks;
    report["desyncs"] = play.desyncs;
}

}  // namespace shrapnel::app
