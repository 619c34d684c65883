// Decides from the variables what the game's TCP port offers to browsers, and reports what is missing.
#pragma once

#include <atomic>

#include "app/server/net_settings.hpp"
#include "app/server/services/web_files.hpp"
#include "engine/io/log.hpp"
#include "net/invite.hpp"
#include "platform/tcp/game_port.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

class BrowserService {
public:
    static constexpr const char* switched_off = "sv_web is 0";

    // `game_addresses` are those of the server's UDP sockets.
    BrowserService(const Files& disk, Log& log, std::string folder, std::vector<net::Address> game_addresses,
                   const net::Fingerprint& key)
        : disk_{disk},
          log_{log},
          folder_{std::move(folder)},
          game_addresses_{std::move(game_addresses)},
          key_{to_hex(key)} {}

    // Fills in everything but RCON's addresses. It reads the files when the web is first switched on.
    platform::GamePortSetup setup(const server::Settings& settings, const NetSettings& net);
    // Call after each `setup`, with what the port made of it.
    void note_outcome(const Result<>& listening);
    // Logs whether browsers can join, if that has changed since the last call.
    void log_change();

    // Why a browser cannot get the page. Empty if it can.
    const std::string& problem() const { return problem_; }

private:
    void warn_of_unnamed_proxy(const net::Address& proxy);

    const Files& disk_;
    Log& log_;
    std::string folder_;
    std::vector<net::Address> game_addresses_;
    std::string key_;
    std::shared_ptr<WebFiles> files_;
    bool switched_on_ = false;
    bool port_failed_ = false;
    std::string files_problem_;
    std::string problem_;
    std::optional<std::string> logged_problem_;
    std::atomic_flag warned_of_proxy_;  // The port's thread sets it.
};

}  // namespace shrapnel::app
