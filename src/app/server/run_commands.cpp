#include "app/server/run_commands.hpp"

#include "engine/console/syntax.hpp"
#include "game/campaign/areas.hpp"

namespace shrapnel::app {

RunCommands::RunCommands(Context& context, const server::Settings& settings)
    : context_{context}, settings_{settings} {
    context.console.add({"runs", "", "Lists the saved campaign runs, the newest first.", 0, 0,
                         [this](Arguments) { return list(); }});
    context.console.add({.name = "continue",
                         .usage = "[RUN]",
                         .help = "Chooses the campaign, and goes on with a saved run; by default the newest.",
                         .min_arguments = 0,
                         .max_arguments = 1,
                         .run = [this](Arguments arguments) { return go_on(arguments); },
                         .sets_variables = true});
}

Result<> RunCommands::list() const {
    const std::vector<content::SavedRun> runs = context_.runs.list();
    if (runs.empty()) context_.log.answer("no run is saved");
    for (const content::SavedRun& saved : runs) {
        context_.log.answer("{:<14} level {} ({}), after {} min", content::name_of(saved.run),
                            saved.run.level + 1, game::area_of(saved.run.level).title,
                            saved.run.seconds / 60);
    }
    return {};
}

Result<> RunCommands::go_on(Arguments arguments) {
    const std::vector<content::SavedRun> runs = context_.runs.list();
    if (arguments.empty() && runs.empty()) return fail("no run is saved");
    const std::string name = arguments.empty() ? content::name_of(runs.front().run) : arguments[0];
    return context_.runs.load(name)
        .and_then([&](const content::SavedRun&) { return context_.console.run({"set", "sv_run", name}); })
        .and_then([&] { return context_.console.run({"map", "", row_of(game::ModeId::campaign).name}); });
}

Result<> RunCommands::complete(server::MatchConfig& config) const {
    if (!is_campaign(config.mode)) return {};
    if (const auto best = context_.runs.best()) {
        config.best_runs = *best;
    } else {
        context_.log.warn("{}", best.error());
    }
    if (settings_.run->empty()) return {};
    // A config may still name a run that has since been lost.
    if (!context_.runs.has(*settings_.run)) {
        context_.log.warn("sv_run: there is no saved run {}, so a new one starts", quote(*settings_.run));
        return {};
    }
    return context_.runs.load(*settings_.run).map([&](const content::SavedRun& saved) {
        config.saved_run = saved;
    });
}

void RunCommands::handle(const server::RunSaved& event) {
    if (const auto saved = context_.runs.save(event.saved); !saved)
        context_.log.warn("the run is not saved: {}", saved.error());
}

void RunCommands::handle(const server::RunEnded& event) {
    const auto ended = context_.runs.end(event.run);
    if (!ended) context_.log.warn("the run is not recorded: {}", ended.error());
    if (*settings_.run == content::name_of(event.run)) context_.console.run({"set", "sv_run", ""});
}

}  // namespace shrapnel::app
