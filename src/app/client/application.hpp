// The client part of the program: the player's settings, connection and demos, and their commands. It has no
// loop and starts no thread. The program around it provides the rest as a ClientEnvironment, and may show it
// in a GameWindow.
#pragma once

#include "app/client/connection.hpp"
#include "app/client/demos.hpp"
#include "app/client/player_commands.hpp"
#include "ui/settings.hpp"

namespace shrapnel::app {

class ClientApplication {
public:
    // Adds the client's variables and commands to the console. A headless run needs those too.
    ClientApplication(Context& context, ClientEnvironment environment, ClientFigures& figures);

    const ClientEnvironment& environment() const { return environment_; }
    const client::Settings& settings() const { return settings_; }
    ui::Settings& ui_settings() { return ui_settings_; }
    PlayerConnection& connection() { return connection_; }
    Demos& demos() { return demos_; }

private:
    ClientEnvironment environment_;
    client::Settings settings_;
    ui::Settings ui_settings_;
    PlayerConnection connection_;
    PlayerCommands commands_;
    Demos demos_;
};

}  // namespace shrapnel::app
