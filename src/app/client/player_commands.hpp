// The console commands with which a player joins, leaves and talks to a server.
#pragma once

#include "app/client/connection.hpp"

namespace shrapnel::app {

class PlayerCommands {
public:
    PlayerCommands(Context& context, const ClientEnvironment& environment, const client::Settings& settings,
                   PlayerConnection& connection);
    PlayerCommands(const PlayerCommands&) = delete;
    PlayerCommands& operator=(const PlayerCommands&) = delete;

private:
    void add_connection_commands();
    void add_match_commands();
    bool from_admin() const {
        return environment_.local_server && environment_.local_server->command_is_from_admin();
    }

    Result<> set_favourite(const std::string& address, bool wanted);
    Result<> choose_team(const std::string& word);
    Result<> ask_stats(const protocol::AskStats& query);
    Result<> ask_about_round(std::string_view question);
    Result<> vote(Arguments arguments);
    Result<> pick_map(const std::string& number);
    Result<> ping_at(Arguments arguments);
    Result<> rcon(Arguments arguments);

    Context& context_;
    const ClientEnvironment& environment_;
    const client::Settings& settings_;
    PlayerConnection& connection_;
};

}  // namespace shrapnel::app
