#include "server/fleet/agones_reporter.hpp"

#include <algorithm>
#include <utility>

namespace shrapnel::server::agones {
namespace {

using State = GameServer::State;

// More people than the capacity can be playing, as when sv_max_players was lowered. The list is then full.
PlayerList player_list_of(const Observation& server) {
    PlayerList list{.capacity = std::min<std::int64_t>(server.max_players, PlayerList::max_capacity)};
    for (const net::Key& key : server.players) {
        if (std::ssize(list.keys) < list.capacity) list.keys.insert(to_hex(key));
    }
    return list;
}

bool has_entry(const GameServer::Metadata& metadata, const std::string& key, const std::string& value) {
    const auto found = metadata.find(key);
    return found != metadata.end() && found->second == value;
}

}  // namespace

void Reporter::observe(Time now, Observation server) {
    if (server.max_players != server_.max_players) list_refused_ = false;
    server_ = std::move(server);
    players_ = player_list_of(server_);
    observed_at_ = now;
    vacancy_.observe(now, !server_.players.empty(), server_.joins);
}

std::vector<Call> Reporter::poll(Time now) {
    std::vector<Call> calls;
    if (!observed_at_ && !quitting_) return calls;
    for (std::size_t index = 0; index < progress_.size(); ++index) {
        const auto topic = static_cast<Topic>(index);
        Progress& progress = progress_[index];
        if (progress.under_way || now < progress.next_call) continue;
        auto request = due_request(now, topic);
        if (!request) continue;
        progress.under_way = request;
        progress.accepted.reset();
        progress.next_call = now + call_interval;
        calls.push_back({.topic = topic, .request = std::move(*request)});
    }
    return calls;
}

std::optional<Request> Reporter::due_request(Time now, Topic topic) const {
    switch (topic) {
        case Topic::health:
            if (observed_at_ < now - healthy_for) return std::nullopt;
            return post("/health");
        case Topic::game_server: return get_game_server();
        case Topic::ready:
            if (!may_report_ready(now)) return std::nullopt;
            return unless_accepted(topic, post("/ready"), true);
        case Topic::allocate:
            // A /ready that overtook it would undo it.
            if (!vacancy_.ever_joined() || progress_of(Topic::ready).under_way) return std::nullopt;
            if (wants_shutdown() || state_is(State::allocated) || state_is(State::ended)) return std::nullopt;
            return unless_accepted(topic, post("/allocate"), false);
        case Topic::shutdown:
            if (!wants_shutdown()) return std::nullopt;
            return unless_accepted(topic, post("/shutdown"), state_is(State::ended));
        case Topic::players: return game_server_ ? due_players(*game_server_) : std::nullopt;
        default: return game_server_ ? due_metadata(topic, *game_server_) : std::nullopt;
    }
}

// `shows` is whether the GameServer, as it was last read, has what the request asks for.
std::optional<Request> Reporter::unless_accepted(Topic topic, Request request, bool shows) const {
    const Progress& progress = progress_of(topic);
    if (progress.accepted != request) return request;
    const bool was_lost = !shows && game_server_read_at_ >= progress.answered_at + time_to_apply;
    return was_lost ? std::optional{std::move(request)} : std::nullopt;
}

std::optional<Request> Reporter::due_metadata(Topic topic, const GameServer& known) const {
    const auto label = [&](const std::string& key, const std::string& text) {
        const std::string value = label_value(text);
        return unless_accepted(topic, put_label(key, value), has_entry(known.labels, key, value));
    };
    const auto annotation = [&](const std::string& key, const std::string& value) {
        return unless_accepted(topic, put_annotation(key, value), has_entry(known.annotations, key, value));
    };
    switch (topic) {
        case Topic::mode_label: return label("mode", server_.mode);
        case Topic::map_label: return label("map", server_.map);
        case Topic::key_label: return label("key", server_.fingerprint);
        case Topic::map_annotation: return annotation("map", server_.map);
        default: return server_.invite.empty() ? std::nullopt : annotation("invite", server_.invite);
    }
}

std::optional<Request> Reporter::due_players(const GameServer& known) const {
    if (list_refused_) return std::nullopt;
    return unless_accepted(Topic::players, patch_players(players_),
                           !known.players || known.players == players_);
}

// /ready would put an allocated server back into the pool, where it may be deleted with its players. So it is
// sent only straight after the GameServer was read and found not to be allocated, before each attempt anew.
// After an attempt that may have arrived, the state Ready is proof enough, as an allocation can follow it at
// any moment.
bool Reporter::may_report_ready(Time now) const {
    if (ever_allocated_ || vacancy_.ever_joined() || quitting_) return false;
    const bool just_read = game_server_read_at_ > now - call_interval &&
                           game_server_read_at_ > progress_of(Topic::ready).answered_at;
    return just_read && (state_is(State::starting) || (state_is(State::ready) && !ready_may_have_arrived_));
}

// Until the SDK has accepted it, somebody who joins calls it off.
bool Reporter::wants_shutdown() const {
    return quitting_ || has_shut_down() || vacancy_.is_over(server_.limits);
}

void Reporter::handle_answer(Time now, Topic topic, const Result<Response>& answer) {
    Progress& progress = progress_of(topic);
    Request request = progress.under_way.value_or(Request{});
    progress.under_way.reset();
    progress.answered_at = now;
    if (topic == Topic::ready && (!answer || answer->status == 200)) ready_may_have_arrived_ = true;
    if (topic == Topic::players && answer && refuses_list_for_good(*answer)) {
        list_refused_ = true;
        if (!warned_of_list_)
            log_.warn("Agones refuses the list players, so it is not kept: {}", describe_error(*answer));
        warned_of_list_ = true;
        return;
    }

    const Result<> taken = answer ? take_response(now, topic, *answer) : fail(answer);
    if (topic == Topic::game_server) sdk_was_down_ = !taken;
    if (taken) {
        progress.accepted = std::move(request);
        log_acceptance(topic);
    } else if (warnings_.allow(now)) {
        log_.warn("the Agones SDK fails at {} {}: {}; trying again", request.method, request.path,
                  taken.error());
        warned_of_ = topic;
    }
}

Result<> Reporter::take_response(Time now, Topic topic, const Response& response) {
    if (response.status != 200) return fail("{}", describe_error(response));
    if (topic != Topic::game_server) return {};
    auto latest = parse_game_server(response.body);
    if (!latest) return fail(latest);
    take_game_server(now, std::move(*latest));
    return {};
}

void Reporter::take_game_server(Time now, GameServer latest) {
    if (sdk_was_down_) {
        // It may have been restarted, and have lost what it had accepted and not yet applied.
        progress_of(Topic::ready).accepted.reset();
        progress_of(Topic::players).accepted.reset();
        list_refused_ = false;
    }
    if (latest.state == State::allocated) {
        // Once somebody has joined, the step to Allocated is this server's own doing.
        const bool first = !ever_allocated_ && !vacancy_.ever_joined();
        const bool again = game_server_ && game_server_->state == State::allocated &&
                           game_server_->last_allocated != latest.last_allocated;
        if (first) log_.info("Agones has allocated this server");
        if (first || again) vacancy_.expect_player(now);
        ever_allocated_ = true;
    }
    game_server_ = std::move(latest);
    game_server_read_at_ = now;
}

// The SDK answers 500 for a list that the Fleet lacks and for too large a capacity, but also for its own
// passing faults. An SDK that is too old to have lists answers 404.
bool Reporter::refuses_list_for_good(const Response& response) const {
    if (response.status != 500) return response.status == 404;
    const bool list_exists = game_server_ && game_server_->players;
    return !list_exists || response.body.find("out of range") != std::string::npos;
}

void Reporter::log_acceptance(Topic topic) {
    if (warned_of_ == topic) {
        log_.info("the Agones SDK works again");
        warned_of_.reset();
    }
    if (topic == Topic::ready) log_.info("told Agones that this server is ready");
    if (topic == Topic::allocate) log_.info("told Agones that this server is allocated");
    if (topic == Topic::shutdown)
        log_.info("told Agones to shut this server down{}",
                  quitting_ ? "" : ", as it is empty; waiting for SIGTERM");
}

}  // namespace shrapnel::server::agones
