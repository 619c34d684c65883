#include "app/server/match_control.hpp"

#include "content/tuning_file.hpp"
#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

// Returns the settings as they would be for each entry of sv_rotation. A map with no mode after it has the
// mode of the entry before, and the first has sv_mode.
std::vector<server::Settings> rotation_of(const server::Settings& settings) {
    std::string text = *settings.rotation;
    std::ranges::replace_if(
        text, [](char letter) { return letter == ',' || letter == ';' || letter == ':'; }, ' ');
    std::vector<server::Settings> entries;
    bool after_map = false;
    for (const std::string_view word : split(text, ' ')) {
        if (word.empty()) continue;
        after_map = !after_map || !entries.back().mode.set(word);
        if (after_map)
            entries.emplace_back(entries.empty() ? settings : server::Settings{entries.back()}).map.set(word);
    }
    return entries;
}

}  // namespace

MatchControl::MatchControl(Context& context, const server::Settings& settings, bool dedicated)
    : context_{context}, settings_{settings} {
    add_commands(dedicated);
    context.config.on_change([this](const Variable& changed) {
        if (&changed == &settings_.map || &changed == &settings_.mode) adopted_.reset();
    });
}

void MatchControl::add_commands(bool dedicated) {
    Console& console = context_.console;
    console.add(
        {.name = "map",
         .usage = "NAME|FILE [MODE]",
         .help = "Changes the map, and the mode if given; \"\" is the mode's usual map. Nobody is dropped.",
         .min_arguments = 1,
         .max_arguments = 2,
         .run = [this](Arguments arguments) { return change_map(arguments); },
         .complete = [this] { return context_.library.names(); },
         .sets_variables = true});
    console.add({"map_reload", "",
                 "Reads the map's files again and restarts the round on it. Nobody is dropped; if it does "
                 "not load, the old one stays.",
                 0, 0, [this](Arguments) { return switch_to(as_played()); }});
    console.add({"start", "", "Starts a round, from the room or afresh.", 0, 0,
                 [this](Arguments) { return begin(protocol::Phase::playing); }});
    console.add({"room", "", "Brings everyone back to the pre-match room.", 0, 0,
                 [this, dedicated](Arguments) -> Result<> {
                     if (dedicated) return fail("a dedicated server has no room");
                     return begin(protocol::Phase::room);
                 }});
}

void MatchControl::detach() {
    thread_ = nullptr;
    adopted_.reset();
}

Result<> MatchControl::post(ServerThread::Task task) {
    if (!thread_) return not_hosting();
    return thread_->post(std::move(task));
}

Result<server::MatchConfig> MatchControl::load_stage(const server::Settings& settings) {
    const std::string& own_tuning = *settings.tuning;
    const auto level = context_.library.open(settings.map_or_default());
    if (!level) return fail(level);
    const auto tuning = content::load_tuning(
        context_.disk, own_tuning.empty() ? context_.assets + "/tuning.toml" : own_tuning);
    if (!tuning) return fail(tuning);
    server::MatchConfig stage{*level, *tuning, settings.mode_id()};
    return stage.check().map([&] { return stage; });
}

Result<server::MatchConfig> MatchControl::load_first_stage() {
    const auto rotation = rotation_of(settings_);
    if (!rotation.empty() && settings_.map->empty()) adopt(rotation.front());
    const auto first = std::ranges::find(rotation, *as_played().map,
                                         [](const server::Settings& entry) { return *entry.map; });
    next_in_rotation_ = first == rotation.end() ? 0 : static_cast<std::size_t>(first - rotation.begin()) + 1;
    if (const auto checked = rotation.empty() ? Result<>{} : check_stages(); !checked) return fail(checked);
    auto stage = load_stage(as_played());
    if (stage) count_load_and_warn(*stage->level);
    return stage;
}

Result<> MatchControl::check_stages() {
    if (const auto first = load_stage(settings_); !first) return fail(first);
    for (const server::Settings& entry : rotation_of(settings_)) {
        if (const auto stage = load_stage(entry); !stage) return fail("sv_rotation: {}", stage.error());
    }
    return {};
}

Result<> MatchControl::switch_to(const server::Settings& wanted) {
    const auto stage = load_stage(wanted);
    if (!stage) return fail(stage);
    if (running() || !context_.config.launching()) count_load_and_warn(*stage->level);
    if (!running() || context_.config.reloading()) return {};
    return post([stage = *stage](server::Server& server) {
        server.begin(server.match().phase() == protocol::Phase::room ? protocol::Phase::room
                                                                     : protocol::Phase::playing,
                     stage);
    });
}

void MatchControl::count_load_and_warn(const content::Level& level) {
    ++maps_loaded_;
    for (const std::string& warning : level.warnings) context_.log.warn("{}", warning);
}

void MatchControl::adopt(const server::Settings& played) {
    adopted_ = {*played.map, *played.mode};
}

server::Settings MatchControl::as_played() const {
    server::Settings played = settings_;
    if (adopted_ && !context_.config.reloading()) {
        played.map.set(adopted_->first);
        played.mode.set(adopted_->second);
    }
    return played;
}

Result<> MatchControl::change_map(Arguments arguments) {
    server::Settings wanted = as_played();
    auto done =
        wanted.map.set(arguments[0])
            .and_then([&] { return arguments.size() == 2 ? wanted.mode.set(arguments[1]) : Result<>{}; })
            .and_then([&] { return switch_to(wanted); });
    if (!done) return done;
    if (arguments.size() == 2 || *wanted.mode != *settings_.mode)
        context_.console.run({"set", "sv_mode", *wanted.mode});
    return context_.console.run({"set", "sv_map", *wanted.map});
}

Result<> MatchControl::begin(protocol::Phase phase) {
    // The room shows the variables, and starts what they say.
    if (phase == protocol::Phase::room) adopted_.reset();
    return load_stage(as_played()).and_then([&](const server::MatchConfig& stage) {
        count_load_and_warn(*stage.level);
        return post([phase, stage](server::Server& server) { server.begin(phase, stage); });
    });
}

// Few maps serve both ball and the rest, so what was not voted on gives way.
void MatchControl::obey(const server::VotedStage& vote) {
    server::Settings wanted = as_played();
    const bool was_ball = wanted.mode_id() == game::ModeId::ball;
    if (vote.map.empty()) {
        wanted.mode.set(vote.mode);
        if (was_ball != (wanted.mode_id() == game::ModeId::ball)) wanted.map.set("");
    } else {
        wanted.map.set(vote.map);
        if (was_ball && !load_stage(wanted)) wanted.mode.set("dm");
    }
    if (const auto done = switch_to(wanted); !done) {
        context_.log.warn("{}", done.error());
        post([](server::Server& server) { server.announce("Server: that map cannot be loaded"); });
        return;
    }
    adopt(wanted);
}

void MatchControl::prepare_next_round() {
    const auto rotation = rotation_of(settings_);
    for (std::size_t tries = 0; tries < rotation.size() && running(); ++tries) {
        const server::Settings& entry = rotation[next_in_rotation_++ % rotation.size()];
        if (const auto stage = load_stage(entry); !stage) {
            context_.log.warn("sv_rotation: {}; skipping it", stage.error());
        } else {
            post([stage = *stage](server::Server& server) { server.play_next(stage); });
            adopt(entry);
            return;
        }
    }
}

void MatchControl::apply_reloaded_settings() {
    if (const auto stage = load_stage(settings_); stage && running() && settings_.rotation->empty()) {
        post([stage = *stage](server::Server& server) { server.play_next(stage); });
        adopted_.reset();
    }
}

}  // namespace shrapnel::app
