#include "app/server/services/metrics_endpoint.hpp"

namespace shrapnel::app {
namespace {

platform::HttpResponse text_response(unsigned status, std::string body) {
    return {.status = status,
            .content_type = "text/plain; version=0.0.4; charset=utf-8",
            .body = std::move(body)};
}

}  // namespace

platform::HttpResponse MetricsEndpoint::operator()(
    const std::optional<platform::HttpRequest>& request) const {
    if (!request) return text_response(400, "that is no request of up to 8 KiB\n");
    if (request->method != "GET" && request->method != "HEAD")
        return text_response(405, "only GET and HEAD are allowed\n");
    const std::string path = request->target.substr(0, request->target.find('?'));
    if (path != "/metrics" && path != "/healthz")
        return text_response(404, "there are /metrics and /healthz\n");

    std::optional<std::string> body;
    if (healthy()) body = path == "/healthz" ? "ok\n" : metrics();
    return body ? text_response(200, *body) : text_response(503, "the frame loop or the console hangs\n");
}

}  // namespace shrapnel::app
