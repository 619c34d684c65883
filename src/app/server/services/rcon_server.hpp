// The server's side of Source RCON.
#pragma once

#include <future>
#include <map>

#include "engine/io/log.hpp"
#include "platform/tcp/tcp_server.hpp"
#include "protocol/admin/rcon.hpp"
#include "server/connections/password_throttle.hpp"

namespace shrapnel::app {

class RconServer {
public:
    static constexpr Duration login_timeout = 10s;
    static constexpr Duration idle_timeout = 1h;

    struct Options {
        std::string password;
        std::size_t packet_bytes = protocol::RconPacket::max_body_bytes;
    };

    // Starts a command and returns its future output. It must not wait.
    using Run = std::function<std::future<std::string>(const std::string& who, const std::string& line)>;

    RconServer(std::function<Options()> options, Run run, Log& log)
        : options_{std::move(options)}, run_{std::move(run)}, log_{log} {}

    // A platform::StreamHandler.
    Duration update(Time now, std::span<platform::TcpStream* const> connections);

private:
    using Connection = platform::TcpStream;

    // One packet is handled at a time, so answers come in the order of their commands.
    struct RconClient {
        Time last_heard;
        // Empty until the client has logged in. If the server's password changes, the client is logged out.
        std::string given_password;
        std::optional<protocol::RconPacket> packet;
        std::future<std::string> answer;
        // An answer may be larger than the connection's buffer, so it is handed over as that drains.
        Bytes unsent;
        std::size_t handed_over = 0;

        bool busy() const { return packet || !unsent.empty(); }
        void hand_over(Connection& connection);
    };

    // These two return false if the packet must wait, and be handled again later.
    bool handle_packet(Time now, Connection& connection, RconClient& client,
                       const protocol::RconPacket& packet);
    bool check_password(Time now, Connection& connection, RconClient& client,
                        const protocol::RconPacket& packet);
    void serve(Time now, Connection& connection, RconClient& client);

    std::function<Options()> options_;
    Run run_;
    Log& log_;
    std::map<std::uint64_t, RconClient> clients_;
    server::PasswordThrottle throttle_;
};

}  // namespace shrapnel::app
