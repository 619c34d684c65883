#include <cstdio>

#include "app/commands/admin.hpp"
#include "app/maps/map_tools.hpp"
#include "app/run/run.hpp"
#include "engine/text.hpp"
#include "platform/process.hpp"
#include "platform/terminal_log.hpp"

namespace shrapnel::app {
namespace {

Outcome run(const Options& options, Report& report) {
    const auto assets = platform::assets_folder();
    if (!assets) return Failure{assets.error()};
    platform::TerminalLog terminal;
    ConsoleLog log{terminal};
    Context context{options, *assets, terminal, log, report};
    if (options.check_map) return run_map_check(context);
    if (!options.render_map.empty()) return run_map_render(context);
    ServerHost hosting{context};
    ClientSession playing{context, hosting};
    Admin admin{context, hosting, playing};
    Demos demos{context, hosting, playing};
    if (options.reference) {
        fmt::print("{}", context.console.reference());
        return std::nullopt;
    }
    if (auto failure = context.configure()) return failure;
    if (options.check_config) return run_config_check(context);
    if (options.dedicated) {
        Outcome outcome = run_dedicated(context, hosting);
        platform::notify_service_manager("STOPPING=1");
        return outcome;
    }
    return options.swarm > 0 ? run_swarm(context) : run_window(context, hosting, playing, demos, log);
}

Outcome run_and_report(const std::vector<std::string>& arguments) {
    const auto options = parse_options(arguments);
    if (!options) return Failure{options.error(), Failure::bad_usage};
    if (!options->print.empty()) {
        fmt::print("{}", options->print);
        return std::nullopt;
    }
    Report report;
    if (options->dedicated || options->host) report.server.emplace();
    if (!options->dedicated) report.client.emplace();
    Outcome outcome = run(*options, report);
    if (options->report.empty()) return outcome;
    const auto written = platform::Disk{}.write(options->report, report.json(), Secrecy::open);
    return outcome || written ? outcome : Failure{written.error()};
}

}  // namespace
}  // namespace shrapnel::app

int main(int count, char** arguments) try {
    shrapnel::platform::prepare_process();
    const auto failure = shrapnel::app::run_and_report({arguments + 1, arguments + count});
    if (!failure) return 0;
    std::fprintf(stderr, "shrapnel: %s\n", shrapnel::without_controls(failure->message).c_str());
    return failure->status;
} catch (const std::exception& error) {
    std::fprintf(stderr, "shrapnel: %s\n", error.what());
    return shrapnel::app::Failure::refused;
}
