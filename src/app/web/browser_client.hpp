// The client part as a web page drives it. The page has the lobby's job: it asks for a name and a password,
// and explains why a connection has ended. It also fetches files and keeps the user's.
#pragma once

#include "app/client/application.hpp"
#include "app/web/page_network.hpp"
#include "app/window/game_window.hpp"
#include "client/reconnection.hpp"

namespace shrapnel::app {

// What the page must show. web/game.d.ts describes the same to the page's scripts.
struct PageStatus {
    std::string phase;   // "idle", "joining", "playing" or "rejoining".
    std::string reason;  // Why the last connection ended. Empty if the player left.
    bool needs_password = false;
    bool needs_reload = false;  // The server has been upgraded since the page was loaded.
    std::string name;
    bool has_map = false;
    bool fullscreen = false;
    bool typing = false;
    bool needs_cjk_font = false;
    std::string missing_music;  // The path of the track that should play but has not been fetched, or empty.
};

class BrowserClient {
public:
    // `server` is the host and port in the page's address, and `socket_url` is its WebSocket.
    BrowserClient(std::string server, const std::string& socket_url);

    // Reads the settings and opens the window. These two return an error, or an empty string.
    std::string start(bool touch_screen);
    std::string set(const std::string& variable, const std::string& value);

    void join();
    // Also saves the settings.
    void leave();

    // Receives, predicts and sends. Call it every few milliseconds, also while the tab is hidden.
    void update();
    // Call for each animation frame.
    void frame();
    // Call once the sounds, a track or further fonts are in the file system.
    void start_sound() { window_->start_sound(); }
    void music_arrived(const std::string& path) { window_->music().file_arrived(path); }
    void reload_fonts() { window_->reload_fonts(); }

    PageStatus status();
    // The client's report so far, as JSON.
    std::string report();

private:
    class BrowserLog final : public Log {
    public:
        void write(LogLevel level, std::string_view line) override;
    };

    bool is_joined();
    void follow_host(client::Reconnection& reconnection);
    void connect();
    void handle_disconnect(Time now, const client::DisconnectReason& reason);
    void stop_connecting();

    std::string server_;
    BrowserLog log_;
    Context context_;
    PageNetwork network_;
    ClientFigures figures_{.transport = "websocket"};
    ClientApplication client_;
    std::unique_ptr<GameWindow> window_;  // Null until `start` has succeeded.
    TextVariable rcon_password_{
        {"rcon_password", "The server's password for the rcon command.", VariableFlags::secret},
        "",
        protocol::max_password_bytes};
    std::optional<client::Reconnection> reconnection_;  // Set from `join` until the player is out for good.
    client::DisconnectReason last_reason_;
};

}  // namespace shrapnel::app
