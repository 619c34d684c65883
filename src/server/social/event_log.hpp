// The log's events: lines that have fields too, for programs that follow a server. docs/monitoring.md lists
// them.
//
// What a player wrote is only ever the value of a JSON string, so it cannot add a field or a line.
#pragma once

#include "server/connections/session.hpp"

namespace shrapnel::server {

void log_join(Log& log, const Session& session);
// `how` ends a sentence that begins with the player's name.
void log_leave(Log& log, const Session& session, std::string_view how);
void log_rename(Log& log, const Session& session, const std::string& old_name);
void log_chat(Log& log, const Session& speaker, const std::string& text, bool to_team);
void log_action(Log& log, const Action& action);
// `line` is what the players are told. `result` is passed, failed, cancelled or vetoed.
void log_vote_start(Log& log, const std::string& line, const Session& caller, const std::string& proposal);
void log_vote_end(Log& log, const std::string& line, const std::string& proposal, std::string_view result);
void log_round_start(Log& log, const std::string& map, game::ModeId mode);
void log_round_end(Log& log, const std::string& line, const MatchRecord& result);

// The fields of a `round_end` event, as one object on one line.
std::string result_json(const MatchRecord& result);

}  // namespace shrapnel::server
