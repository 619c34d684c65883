// Decides from the variables what the game's TCP port offers to browsers, and reports what is missing.
#pragma once

#include "app/server/net_settings.hpp"
#include "app/server/services/web_files.hpp"
#include "engine/io/log.hpp"
#include "platform/tcp/game_port.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

class BrowserService {
public:
    static constexpr const char* switched_off = "sv_web is 0";

    // `game_addresses` are those of the server's UDP sockets.
    BrowserService(const Files& disk, std::string folder, std::vector<net::Address> game_addresses)
        : disk_{disk}, folder_{std::move(folder)}, game_addresses_{std::move(game_addresses)} {}

    // Fills in everything but RCON's addresses.
    platform::GamePortSetup setup(const server::Settings& settings, const NetSettings& net);
    // Call after each `setup`, with what the port made of it.
    void note_outcome(const Result<>& listening);
    // Logs how browsers stand, if that has changed since the last call.
    void log_change(Log& log);

    // Why a browser cannot get the page. Empty if it can.
    const std::string& problem() const { return problem_; }

private:
    const Files& disk_;
    std::string folder_;
    std::vector<net::Address> game_addresses_;
    std::shared_ptr<WebFiles> files_;
    bool switched_on_ = false;
    bool port_failed_ = false;
    std::string files_problem_;
    std::string problem_;
    std::optional<std::string> logged_problem_;
};

}  // namespace shrapnel::app
