// The client part as a program of its own, with no server, no sockets and an inline executor. It plays a few
// frames of a demo. Usage: client_only HOME DEMO
#include <cstdio>

#include "app/window/game_window.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {
namespace {

class PrintingLog final : public Log {
public:
    void write(LogLevel /*level*/, std::string_view line) override { fmt::print("{}\n", line); }
};

class NoNetwork final : public ClientNetwork {
public:
    std::unique_ptr<net::Lookup> look_up(const net::Endpoint& /*server*/) override {
        return std::move(known_lookup({}).front());
    }
    Result<net::Transports> open_to(std::vector<net::Address>& /*candidates*/) override {
        return fail("there is no network");
    }
    net::Transports open_for_queries() override { return {}; }
    std::vector<net::Address> lan_broadcasts() override { return {}; }
};

Result<> play_demo(const std::string& home, const std::string& demo) {
    constexpr int frames = 10;
    PrintingLog log;
    Context context{platform::assets_folder().value(), home, "settings.cfg", log};
    NoNetwork network;
    ClientFigures figures;
    ClientApplication client{
        context, {.network = network, .make_executor = InlineExecutor::make, .unattended = true}, figures};
    if (const auto failure = context.config.load({})) return fail("{}", failure->message);
    const auto window = GameWindow::open(context, client);
    if (!window) return fail(window);
    log.info("host: {}", context.console.run({"host"}).error());
    if (auto playing = context.console.run({"demo", demo}); !playing) return playing;

    Time now = platform::now();
    for (int frame = 0; frame < frames; ++frame) {
        const FrameResult result = (*window)->frame(now);
        if (!result.next_frame) return fail("{}", result.outcome.value_or(Failure{"it quit"}).message);
        now = *result.next_frame;
    }
    log.info("drew {} frames", frames);
    return {};
}

}  // namespace
}  // namespace shrapnel::app

int main(int count, char** arguments) try {
    if (count != 3) return 2;
    const auto done = shrapnel::app::play_demo(arguments[1], arguments[2]);
    if (!done) std::fprintf(stderr, "%s\n", done.error().c_str());
    return done ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
