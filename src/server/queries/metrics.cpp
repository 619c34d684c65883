#include "server/queries/metrics.hpp"

#include "engine/console/syntax.hpp"

namespace shrapnel::server {
namespace {

// Builds the text. The console's `quote` serves for a label's value, since none of those has a line break.
class Page {
public:
    void begin(std::string_view name, std::string_view type, std::string_view help) {
        name_ = fmt::format("shrapnel_{}", name);
        text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help, type);
    }

    void sample(auto value, const std::string& labels = {}, std::string_view suffix = {}) {
        text += fmt::format("{}{}{} {}\n", name_, suffix, labels.empty() ? "" : "{" + labels + "}", value);
    }

    void single(std::string_view name, std::string_view help, auto value) {
        begin(name, name.ends_with("_total") ? "counter" : "gauge", help);
        sample(value);
    }

    void histogram(const Histogram& times, const std::string& labels) {
        const std::string before = labels.empty() ? "" : labels + ",";
        for (const Duration edge :
             {100us, 250us, 500us, 1000us, 2500us, 5000us, 10'000us, 25'000us, 50'000us, 100'000us})
            sample(times.count_up_to(edge), fmt::format("{}le=\"{}\"", before, seconds_in(edge)), "_bucket");
        sample(times.count(), before + "le=\"+Inf\"", "_bucket");
        sample(seconds_in(times.sum()), labels, "_sum");
        sample(times.count(), labels, "_count");
    }

    std::string text;

private:
    std::string name_;
};

void add_players(Page& page, const ServerStatus& status) {
    const std::size_t people = status.people;
    page.single("players", "People on the server.", people);
    page.single("bots", "Bots on the server.", status.bots);
    page.single("max_players", "How many people may join.", status.max_people);
    double loss_in = 0;
    double loss_out = 0;
    double round_trip = 0;
    for (const PlayerStatus& player : status.players) {
        if (!player.connection) continue;
        const net::LinkStats& link = player.connection->link;
        loss_in += link.loss_in / static_cast<double>(people);
        loss_out += link.loss_out / static_cast<double>(people);
        round_trip += seconds_in(link.round_trip.mean()) / static_cast<double>(people);
    }
    page.begin("packet_loss_ratio", "gauge", "The share of datagrams lost, as a mean over people.");
    page.sample(loss_in, "direction=\"in\"");
    page.sample(loss_out, "direction=\"out\"");
    page.single("round_trip_seconds", "The round trip, as a mean over people.", round_trip);
}

void add_counters(Page& page, const Counters& counters) {
    page.single("frames_total", "Frames run.", counters.frames);
    page.single("snapshots_total", "Snapshots sent.", counters.snapshots);
    page.single("received_bytes_total", "UDP payload received.", counters.bytes_in);
    page.single("sent_bytes_total", "UDP payload sent to players.", counters.bytes_out);
    page.single("sends_failed_total", "Datagrams that the system refused to send, or had no space for.",
                counters.sends_failed);
    page.single("shots_total", "Attacks by anyone.", counters.shots);
    page.single("kills_total", "Deaths of players, bots and enemies.", counters.kills);
    page.begin("refusals_total", "counter", "Joins, datagrams and queries refused.");
    page.sample(counters.refused, "reason=\"bad_datagram\"");
    page.sample(counters.queries_refused, "reason=\"query_rate\"");
    using enum protocol::DisconnectCode;
    for (const auto& [reason, name] : {std::pair{wrong_password, "wrong_password"},
                                       {too_many_tries, "too_many_tries"},
                                       {members_only, "members_only"},
                                       {full, "full"},
                                       {address_limit, "address_limit"},
                                       {busy, "overloaded"},
                                       {banned, "banned"}}) {
        page.sample(counters.joins_refused[game::index_of(reason)], "reason=" + quote(name));
    }
}

}  // namespace

std::string metrics_text(const ServerStatus& status, const DriverFigures& figures) {
    Page page;

    page.begin("info", "gauge", "What the server is and plays.");
    page.sample(1, fmt::format("name={},map={},mode={},version={}", quote(status.name), quote(status.map),
                               quote(row_of(status.mode).name), quote(figures.release)));
    add_players(page, status);
    add_counters(page, status.counters);
    page.single("frames_late_total", "Frames that ended after the next was due.", figures.frames_late);
    page.single("shedding_level", "0, or what is shed: 1 far entities, 2 snapshot rate, 3 new joins.",
                game::index_of(status.shedding));
    page.single("save_queue_length", "Records that are not yet in the database.", figures.saves_waiting);
    page.single("saves_lost_total", "Records dropped because that queue was full.", figures.saves_lost);
    page.begin("frame_seconds", "histogram", "The work of each frame.");
    page.histogram(figures.times.whole, "");
    page.begin("phase_seconds", "histogram", "The work of each frame, by phase.");
    for (std::size_t phase = 0; phase < frame_phase_names.size(); ++phase)
        page.histogram(figures.times.phases[phase], "phase=" + quote(frame_phase_names[phase]));
    return page.text;
}

}  // namespace shrapnel::server
