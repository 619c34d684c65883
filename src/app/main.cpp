#include "app/run/map_tools.hpp"
#include "app/run/run.hpp"
#include "engine/text.hpp"
#include "platform/folders.hpp"
#include "platform/native/process.hpp"
#include "platform/native/standard_output.hpp"

namespace shrapnel::app {
namespace {

Outcome run_configured(Program& program) {
    const Options& options = program.options;
    if (options.check_config) return run_config_check(program);
    if (const auto& backup = options.restore) {
        if (const auto restored = program.database.restore(*backup); !restored)
            return Failure{restored.error()};
        if (!options.dedicated) return std::nullopt;
    }
    if (options.dedicated) return run_dedicated(program);
    return options.swarm > 0 ? run_swarm(program) : run_desktop(program);
}

Outcome run(const Options& options, Report& report, std::optional<RestartCommand::Upgrade>& upgrade) {
    const auto assets = platform::assets_folder();
    if (!assets) return Failure{assets.error()};
    Program program{options, *assets, report};
    if (options.check_map) return run_map_check(program.context, options);
    if (!options.render_map.empty()) return run_map_render(program.context, options);
    if (options.reference) {
        fmt::print("{}", program.context.console.reference());
        return std::nullopt;
    }
    Outcome outcome = program.configure();
    if (!outcome) outcome = run_configured(program);
    if (outcome) program.log_failure(*outcome);
    upgrade = program.restart.upgrade();
    return outcome;
}

Outcome run_and_report(const std::vector<std::string>& arguments) {
    const auto options = parse_options(arguments);
    if (!options) return Failure{options.error(), Failure::bad_usage};
    if (!options->print.empty()) {
        fmt::print("{}", options->print);
        return std::nullopt;
    }
    if (options->dedicated && !options->check_config) platform::open_own_console();
    Report report;
    if (options->dedicated || options->host) report.server.emplace();
    report.has_client = !options->dedicated;
    std::optional<RestartCommand::Upgrade> upgrade;
    Outcome outcome = run(*options, report, upgrade);
    if (upgrade && !platform::stop_requested()) {
        const std::string error =
            platform::replace_process(upgrade->program, arguments_after_upgrade(arguments, upgrade->port),
                                      {Configuration::carried_settings, upgrade->console_settings});
        outcome = Failure{fmt::format("cannot start {}: {}", upgrade->program, error)};
    }
    if (options->report.empty()) return outcome;
    const auto written = platform::Disk{}.write(options->report, report.json(), Secrecy::open);
    return outcome || written ? outcome : Failure{written.error()};
}

int exit_status_of_run(std::span<char*> arguments) try {
    const auto failure = run_and_report({arguments.begin(), arguments.end()});
    if (!failure) return 0;
    if (!failure->logged) platform::show_failure(without_controls(failure->message));
    return failure->status;
} catch (const std::exception& error) {
    platform::show_failure(error.what());
    return Failure::refused;
}

}  // namespace
}  // namespace shrapnel::app

// NOLINTNEXTLINE(bugprone-exception-escape): running out of memory while reporting that ends the program too.
int main(int count, char** arguments) {
    shrapnel::platform::prepare_process();
    shrapnel::platform::end_process(shrapnel::app::exit_status_of_run({arguments + 1, arguments + count}));
}
