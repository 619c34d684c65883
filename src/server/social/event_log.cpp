#include "server/social/event_log.hpp"

#include <nlohmann/json.hpp>

#include "server/social/targets.hpp"

namespace shrapnel::server {
namespace {

using Fields = nlohmann::ordered_json;

std::string text_of_fields(const Fields& fields) {
    return fields.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void write_event(Log& log, std::string_view event, const std::string& line, const Fields& fields) {
    Fields all{{"event", event}};
    all.update(fields);
    log.write_event(line, text_of_fields(all));
}

Fields key_or_null(const std::optional<net::Key>& key) {
    return key ? Fields(to_hex(*key)) : Fields();
}

Fields fields_of_player(const Session& session, const Fields& more) {
    Fields fields{{"name", session.player().name},
                  {"key", to_hex(session.key())},
                  {"id", game::index_of(session.id())}};
    fields.update(more);
    return fields;
}

Fields fields_of_result(const MatchRecord& result) {
    Fields fields{{"map", result.map},
                  {"mode", row_of(result.mode).name},
                  {"seconds", result.seconds},
                  {"winner", result.winner.empty() ? Fields() : Fields(result.winner)}};
    if (const auto& scores = result.team_scores) {
        fields["red_score"] = (*scores)[0];
        fields["blue_score"] = (*scores)[1];
    }
    Fields& players = fields["players"] = Fields::array();
    for (const auto& [key, name, team, score, left_early] : result.players) {
        players.push_back({{"name", name},
                           {"key", key_or_null(key)},
                           {"team", team ? game::team_names[index_of(*team)] : "spectator"},
                           {"score", score.frags},
                           {"deaths", score.deaths},
                           {"left_early", left_early}});
    }
    return fields;
}

}  // namespace

void log_join(Log& log, const Session& session) {
    const std::string address = session.connection().peer().text();
    write_event(log, "join",
                fmt::format("{} joined from {} as player {}", session.player().name, address,
                            game::index_of(session.id())),
                fields_of_player(session, {{"address", address}}));
}

void log_leave(Log& log, const Session& session, std::string_view how) {
    write_event(log, "leave", fmt::format("{} {}", session.player().name, how),
                fields_of_player(session, {{"reason", how}}));
}

void log_rename(Log& log, const Session& session, const std::string& old_name) {
    write_event(log, "rename", fmt::format("{} is now {}", old_name, session.player().name),
                fields_of_player(session, {{"old_name", old_name}}));
}

void log_chat(Log& log, const Session& speaker, const std::string& text, bool to_team) {
    write_event(log, "chat",
                fmt::format("{}: {}: {}", to_team ? "team chat" : "chat", speaker.player().name, text),
                fields_of_player(speaker, {{"text", text}, {"to_team", to_team}}));
}

void log_action(Log& log, const Action& action) {
    // A player may be called "console" too, so the key is shown.
    const auto& [name, key, role] = action.issuer;
    std::string line = fmt::format(
        "action by {}: {}", key ? KnownPlayer{.key = *key, .name = name}.text() : name, action.command);
    if (action.key) line += " " + KnownPlayer{.key = *action.key, .name = action.name}.text();
    if (!action.address.empty()) line += " " + action.address;
    if (!action.detail.empty()) line += ": " + action.detail;
    write_event(log, "moderation", line,
                {{"action", action.command},
                 {"by", action.issuer.name},
                 {"by_key", key_or_null(action.issuer.key)},
                 {"name", action.name},
                 {"key", key_or_null(action.key)},
                 {"address", action.address},
                 {"detail", action.detail},
                 {"ends", action.ends ? Fields(action.ends->time_since_epoch().count()) : Fields()}});
}

void log_vote_start(Log& log, const std::string& line, const Session& caller, const std::string& proposal) {
    write_event(log, "vote_start", line, fields_of_player(caller, {{"proposal", proposal}}));
}

void log_vote_end(Log& log, const std::string& line, const std::string& proposal, std::string_view result) {
    write_event(log, "vote_end", line, {{"proposal", proposal}, {"result", result}});
}

void log_round_start(Log& log, const std::string& map, game::ModeId mode) {
    write_event(log, "round_start", fmt::format("a round of {} begins on {}", row_of(mode).name, map),
                {{"map", map}, {"mode", row_of(mode).name}});
}

void log_round_end(Log& log, const std::string& line, const MatchRecord& result) {
    write_event(log, "round_end", line, fields_of_result(result));
}

std::string result_json(const MatchRecord& result) {
    return text_of_fields(fields_of_result(result));
}

}  // namespace shrapnel::server
