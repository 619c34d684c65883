// All that the client part knows of a server in the same program. The server part implements it. A program
// with no server part has no LocalServer, and cannot host.
#pragma once

#include <functional>
#include <memory>

#include "client/demo/recorder.hpp"
#include "engine/measure/frame_timer.hpp"
#include "net/invite.hpp"
#include "net/link/shared_sockets.hpp"
#include "net/transport.hpp"
#include "protocol/messages.hpp"
#include "ui/share_address.hpp"

namespace shrapnel::app {

struct LocalServerStatus {
    std::optional<std::uint16_t> port;  // Set while the server runs, unless the game is private.
    std::string key;                    // The fingerprint of the server's key, while it runs.
    ui::PortMappingStatus router;
    std::string why_no_browsers;  // Empty if browsers can join, or could once the server runs.
    bool recording = false;
    std::string selected_map;  // The map that hosting would start on.
    int maps_loaded = 0;       // This grows whenever a map's files have been read again.
};

enum class Audience : std::uint8_t {
    network,
    // A private game. It opens no port, and bots fill a small match unless the settings ask for some.
    local_player,
    // The server hosts nothing until it takes over the match that the own player is in, on that player's
    // sockets.
    guests_of_another,
};

struct BanEntry {
    std::string target;       // What `unban` takes.
    std::string description;  // The player's name if there is one, how long the ban lasts, and the reason.
};

class LocalServer {
public:
    virtual ~LocalServer() = default;

    // `local_player` is the server's end of the link to the host's own player, or null. A running server is
    // stopped first. If `sockets` is given, the server shares its own through it, or uses those that are in
    // it.
    virtual Result<> start(protocol::Phase phase, Audience audience,
                           std::unique_ptr<net::Transport> local_player, net::SharedSockets* sockets) = 0;
    // Finds out, without disturbing a running server, whether `start` would refuse the settings.
    virtual Result<> check_start(Audience audience) = 0;
    // It hands the match over if a guest can take it, which may take two seconds. After `end_game` it does
    // not.
    virtual void stop() = 0;
    virtual void end_game() = 0;
    virtual bool running() const = 0;
    // A server that runs for a guest does not host.
    virtual bool hosting() const = 0;
    // Says whether the own player is in the menu, which pauses a game that they play alone.
    virtual void set_in_menu(bool in_menu) = 0;

    // The key that this server would have, and the addresses at which these sockets can be reached.
    virtual Result<protocol::HostAddress> address_on(std::span<const net::Address> sockets) = 0;
    virtual void carry_out(const protocol::ServerDuty& duty) = 0;
    // For the own client to pass on to its host.
    virtual std::vector<protocol::Introduce> take_introductions() = 0;
    virtual LocalServerStatus status() const = 0;
    // The addresses that friends could use. If there are none, the loopback address, for a second window.
    virtual std::vector<ui::ShareAddress> addresses_to_share() const = 0;
    // Those addresses and the router's, with the key while the server runs. Too slow to call in every frame.
    virtual net::Invite invite() const = 0;
    // The bans in force; none unless the server runs. It waits for the server's thread, so do not call it in
    // every frame.
    virtual std::vector<BanEntry> bans() = 0;
    // The timings of the oldest server frame that has not been taken yet.
    virtual std::optional<FrameTimes> take_frame_times() = 0;
    // `use` runs later, on the server's thread.
    virtual Result<> with_recorder(const std::function<void(client::demo::Recorder&)>& use) = 0;

    virtual bool dedicated() const = 0;
    // Whether the running command comes from an admin, on a dedicated server or by RCON, and not from the
    // local player. `say` and the statistics commands then go to the two functions below.
    virtual bool command_is_from_admin() const = 0;
    virtual Result<> announce(const std::string& text) = 0;
    virtual Result<> print_stats(const protocol::AskStats& query) = 0;
    // Answers `nextmap` or `timeleft`, while hosting.
    virtual Result<> print_round_answer(std::string_view question) = 0;
};

}  // namespace shrapnel::app
