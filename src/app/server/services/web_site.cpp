#include "app/server/services/web_site.hpp"

#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

platform::WebResponse refusal(unsigned status, std::string_view reason) {
    return {.status = status,
            .headers = {{"Content-Type", "text/plain; charset=utf-8"}},
            .body = std::make_shared<const std::string>(fmt::format("{}\n", reason))};
}

// A browser lets any site open a WebSocket to any address. Without this check, a site could join a server on
// its visitor's LAN. A proxy may rewrite Host, so the page also sets a cookie, which browsers do not send for
// another site. A program that is not a browser sends no Origin.
bool comes_from_another_site(const platform::WebRequest& request) {
    const std::string origin = lower_ascii(request.header("origin"));
    return !origin.empty() && !origin.ends_with("://" + lower_ascii(request.header("host"))) &&
           request.header("cookie").find("shrapnel_page=1") == std::string::npos;
}

}  // namespace

platform::WebResponse WebSite::operator()(const platform::WebRequest& request) const {
    if (request.method != "GET" && request.method != "HEAD") {
        platform::WebResponse response = refusal(405, "Only GET and HEAD are allowed.");
        response.headers["Allow"] = "GET, HEAD";
        return response;
    }
    const std::string path = request.target.substr(0, request.target.find('?'));
    if (path == "/ws") {
        if (!request.asks_for_websocket) return refusal(426, "This address takes only a WebSocket.");
        // The page of a former host knows this server's key, which no site can find out by itself.
        const bool is_invited = !key.empty() && request.target == "/ws?key=" + key;
        if (!is_invited && comes_from_another_site(request))
            return refusal(403, "Only this server's own page may connect.");
        const std::string forwarded_for = request.header("x-forwarded-for");
        if (!forwarded_for.empty() && !proxies.contains(request.peer)) on_unnamed_proxy(request.peer);
        const auto player = proxies.player_address(request.peer, forwarded_for);
        return player ? platform::WebResponse{.websocket_for = player}
                      : refusal(400, "X-Forwarded-For holds something that is no IP address.");
    }
    if (!files)
        return refusal(404,
                       "This Shrapnel server has no browser client. Join it with the game, or ask the "
                       "host to run scripts/build web and host again.");
    return files->respond(path, request).value_or(refusal(404, "There is no such file. The game is at /."));
}

}  // namespace shrapnel::app
