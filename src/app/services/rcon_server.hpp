// The server's side of Source RCON.
#pragma once

#include <future>
#include <map>

#include "app/services/tcp_service.hpp"
#include "protocol/admin/rcon.hpp"
#include "server/sessions/gate.hpp"

namespace shrapnel::app {

class RconServer {
public:
    static constexpr Duration time_to_log_in = 10s;
    static constexpr Duration time_to_idle = 1h;

    // It starts a command, and must not wait for it.
    using Run = std::function<std::future<std::string>(const std::string& who, const std::string& line)>;

    RconServer(std::function<std::string()> password, Run run, Log& log)
        : password_{std::move(password)}, run_{std::move(run)}, log_{log} {}

    // As TcpService::Attend.
    Duration attend(Time now, TcpConnections connections);

private:
    using Connection = platform::TcpServer::Connection;

    // One packet is dealt with at a time, so answers come in the order of their questions.
    struct RconClient {
        Time last_heard;
        std::string proved;  // The password that it gave. When that changes, it is no longer logged in.
        std::optional<protocol::RconPacket> packet;
        std::future<std::string> answer;
    };

    // False if it must wait.
    bool deal_with(Time now, Connection& connection, RconClient& caller, const protocol::RconPacket& packet);
    bool judge(Time now, Connection& connection, RconClient& caller, const protocol::RconPacket& packet);
    void serve(Time now, Connection& connection, RconClient& caller);

    std::function<std::string()> password_;
    Run run_;
    Log& log_;
    std::map<std::uint64_t, RconClient> callers_;
    server::PasswordThrottle throttle_;
};

}  // namespace shrapnel::app
