// The console variables of the sockets and the network services.
#pragma once

#include "engine/console/variable.hpp"

namespace shrapnel::app {

struct NetSettings {
    ChoiceVariable transport{
        {"net_transport",
         "The library for IPv4. auto is SDL_net, or Asio with sv_bind, over 32 players or a swarm."},
        {"auto", "sdl", "asio"}};
    BoolVariable lan_discovery{
        {"net_lan_discovery",
         "The lobby searches the LAN, and a server that is started can be found there on any port.",
         VariableFlags::saved},
        true};
    BoolVariable upnp{
        {"net_upnp",
         "While hosting or standing by to, has the router forward the port, through UPnP or NAT-PMP.",
         VariableFlags::saved},
        false};
    IntVariable upnp_lease{
        {"net_upnp_lease",
         "For how many seconds at a time; it is renewed halfway. Read when the router is first asked."},
        600,
        4,
        86400};
    TextVariable public_address{
        {"sv_public_address",
         "The host:port that others reach this server at, as through a tunnel. It leads the invite."},
        "",
        300};

    BoolVariable web{
        {"sv_web", "Serves the browser client and its WebSocket, on the game's port number over TCP."}, true};
    IntVariable web_rate{
        {"sv_web_rate",
         "The most KiB a second with which the browser client's files are sent, to all together."},
        4096,
        16,
        1 << 20};
    TextVariable web_proxies{
        {"sv_web_proxies", "The addresses or ranges of reverse proxies whose X-Forwarded-For is believed."},
        "",
        1000};

    TextVariable rcon_bind{
        {"rcon_bind", "The IP address for RCON, on the game's port number over TCP. It is plain text."},
        "127.0.0.1",
        64};
    IntVariable rcon_packet_bytes{
        {"rcon_packet_bytes",
         "The most text in one RCON packet. rconclt needs 4096; some clients refuse more than 4086."},
        4096,
        256,
        4096};
    IntVariable metrics_port{
        {"metrics_port", "The TCP port for /metrics and /healthz; 0 is none."}, 0, 0, UINT16_MAX};
    TextVariable metrics_bind{{"metrics_bind", "The IP address for that port."}, "127.0.0.1", 64};

    IntVariable agones_grace{
        {"agones_grace", "With --agones, the seconds from the last player's leaving to the shutdown."},
        10,
        0,
        86400};
    IntVariable agones_join_timeout{
        {"agones_join_timeout",
         "With --agones, the seconds that an allocated server waits for a player; 0 is for ever."},
        120,
        0,
        86400};

    std::vector<Variable*> variables() {
        return {&transport,    &lan_discovery, &upnp,         &upnp_lease,         &public_address,
                &web,          &web_rate,      &web_proxies,  &rcon_bind,          &rcon_packet_bytes,
                &metrics_port, &metrics_bind,  &agones_grace, &agones_join_timeout};
    }
};

}  // namespace shrapnel::app
