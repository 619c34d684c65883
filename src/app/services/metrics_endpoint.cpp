#include "app/services/metrics_endpoint.hpp"

#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

std::string response(std::string_view status, std::string_view body, bool with_body = true) {
    return fmt::format(
        "HTTP/1.1 {}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: {}\r\n"
        "Connection: close\r\n\r\n{}",
        status, body.size(), with_body ? body : "");
}

}  // namespace

std::string MetricsEndpoint::respond(std::string_view request) const {
    const auto words = split(request.substr(0, request.find_first_of("\r\n")), ' ');
    if (words.size() != 3 || request.size() > max_request_bytes)
        return response("400 Bad Request", "that is no request of up to 8 KiB\n");
    const bool get = words[0] == "GET";
    if (!get && words[0] != "HEAD")
        return response("405 Method Not Allowed", "only GET and HEAD are allowed\n");
    const std::string_view path = words[1].substr(0, words[1].find('?'));
    if (path != "/metrics" && path != "/healthz")
        return response("404 Not Found", "there are /metrics and /healthz\n", get);

    std::optional<std::string> body;
    if (healthy()) body = path == "/healthz" ? "ok\n" : metrics();
    return body ? response("200 OK", *body, get)
                : response("503 Service Unavailable", "the frame loop hangs\n", get);
}

Duration MetricsEndpoint::operator()(Time now, TcpConnections connections) const {
    for (platform::TcpServer::Connection* connection : connections) {
        if (connection->close_by) continue;
        const std::string request{connection->in.begin(), connection->in.end()};
        const bool whole =
            request.find("\r\n\r\n") != std::string::npos || request.find("\n\n") != std::string::npos;
        if (whole || request.size() > max_request_bytes) append(connection->out, bytes_of(respond(request)));
        if (!connection->out.empty() || connection->ended || now - connection->opened > time_to_ask)
            connection->close_by = now + time_to_ask;
    }
    return 1s;
}

}  // namespace shrapnel::app
