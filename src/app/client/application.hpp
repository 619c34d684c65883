// The client part of the program: the player's connection, demos, their commands and the window. It has no
// loop and starts no thread. The program around it calls `frame`, and provides the rest as a
// ClientEnvironment.
#pragma once

#include <memory>

#include "app/client/connection.hpp"
#include "app/client/demos.hpp"
#include "app/client/game_window.hpp"
#include "app/client/player_commands.hpp"
#include "ui/settings.hpp"

namespace shrapnel::app {

class ClientApplication {
public:
    // Adds the client's variables and commands to the console. A headless run needs those too.
    ClientApplication(Context& context, ClientEnvironment environment, ClientFigures& figures);

    Result<> open_window();
    // Reads input, updates, draws and runs the commands that the screens asked for. It never sleeps; only
    // presenting the frame may wait, for vsync. The window must be open.
    FrameResult frame(Time now) { return window_->frame(now); }

    // The window must be open.
    GameWindow& window() { return *window_; }
    const ui::Settings& ui_settings() const { return ui_settings_; }
    PlayerConnection& connection() { return connection_; }
    const client::Settings& settings() const { return settings_; }

private:
    Context& context_;
    ClientEnvironment environment_;
    client::Settings settings_;
    ui::Settings ui_settings_;
    PlayerConnection connection_;
    PlayerCommands commands_{context_, environment_, settings_, connection_};
    Demos demos_{context_, environment_, connection_};
    std::unique_ptr<GameWindow> window_;
};

}  // namespace shrapnel::app
