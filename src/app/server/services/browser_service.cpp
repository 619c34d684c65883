#include "app/server/services/browser_service.hpp"

#include "app/server/services/web_site.hpp"

namespace shrapnel::app {

platform::GamePortSetup BrowserService::setup(const server::Settings& settings, const NetSettings& net) {
    // Connections that are allowed beyond one for each player, for the page's downloads.
    constexpr int spare_connections = 256;
    // A browser opens up to six for files, and one WebSocket.
    constexpr int connections_per_player = 8;
    if (*net.web && !switched_on_ && !files_) {
        auto files = WebFiles::read(disk_, folder_);
        if (files) files_ = std::make_shared<WebFiles>(std::move(*files));
        files_problem_ = files ? "" : files.error();
    }
    switched_on_ = *net.web;
    // The variable's filter lets no bad list through.
    const auto proxies = TrustedProxies::parse(*net.web_proxies).value_or(TrustedProxies{});
    return {
        .rcon_addresses = {},
        .web_addresses = switched_on_ ? game_addresses_ : std::vector<net::Address>{},
        .web_handler =
            WebSite{.files = files_,
                    .proxies = proxies,
                    .key = key_,
                    .on_unnamed_proxy = std::bind_front(&BrowserService::warn_of_unnamed_proxy, this)},
        .download_bytes_per_second = std::int64_t{*net.web_rate} * 1024,
        .limits = {.total = static_cast<std::size_t>(*settings.max_players + spare_connections),
                   .per_address = static_cast<std::size_t>(*settings.max_per_ip * connections_per_player)},
        .is_proxy = [proxies](const net::Address& address) { return proxies.contains(address); }};
}

void BrowserService::warn_of_unnamed_proxy(const net::Address& proxy) {
    if (warned_of_proxy_.test_and_set()) return;
    log_.warn(
        "X-Forwarded-For from {} is ignored, so its players share that address; if it is your proxy, add it "
        "to sv_web_proxies",
        proxy.ip_text());
}

void BrowserService::note_outcome(const Result<>& listening) {
    port_failed_ = !listening;
    problem_ = listening ? files_problem_ : listening.error();
    if (!switched_on_) problem_ = switched_off;
}

void BrowserService::log_change() {
    if (logged_problem_ == problem_) return;
    logged_problem_ = problem_;
    if (problem_.empty()) {
        log_.info("browsers can join on TCP port {}; `addresses` lists the links",
                  game_addresses_.front().port);
    } else if (switched_on_) {
        log_.write(port_failed_ ? LogLevel::warning : LogLevel::info, "browsers cannot join: " + problem_);
    }
}

}  // namespace shrapnel::app
