#include "app/server/map_commands.hpp"

#include "content/tuning_file.hpp"
#include "engine/console/syntax.hpp"
#include "engine/text.hpp"
#include "platform/clock.hpp"

namespace shrapnel::app {

MapCommands::MapCommands(Context& context, const server::Settings& settings, const MainThreadQueue& remote,
                         bool dedicated)
    : context_{context},
      settings_{settings},
      remote_{remote},
      dedicated_{dedicated},
      rotation_{settings, [this](const server::MapChoice& choice) { return load(choice); }, context.log} {
    add_commands();
    context.config.on_change([this](const Variable& changed) { rotation_.on_set(changed); });
    context.config.on_set_by_user([this](const Variable& changed) {
        if (!running() || (&changed != &settings_.rotation && &changed != &settings_.vote_list)) return;
        if (const auto checked = check_maps(); !checked)
            context_.log.answer("it is set, but {}", checked.error());
    });
}

void MapCommands::add_commands() {
    Console& console = context_.console;
    console.add(
        {.name = "map",
         .usage = "NAME|FILE [MODE]",
         .help = "Changes the map, and the mode if given; \"\" is the mode's usual map. Nobody is dropped.",
         .min_arguments = 1,
         .max_arguments = 2,
         .run = [this](Arguments arguments) { return map_command(arguments); },
         .complete = [this] { return context_.library.names(); },
         .sets_variables = true});
    console.add({"map_reload", "",
                 "Reads the map's files again and restarts the round on it. Nobody is dropped; if it does "
                 "not load, the old one stays.",
                 0, 0, [this](Arguments) {
                     return load(current()).and_then(
                         [this](const auto& config) { return change_map(config); });
                 }});
    console.add({"start", "", "Starts a round, from the room or afresh.", 0, 0,
                 [this](Arguments) { return begin(protocol::Phase::playing); }});
    console.add(
        {"room", "", "Brings everyone back to the pre-match room.", 0, 0, [this](Arguments) -> Result<> {
             if (dedicated_ && *settings_.ready_up == 0)
                 return fail("a dedicated server has no room, unless sv_ready_up is set");
             return begin(protocol::Phase::room);
         }});
}

// The files are read later, when the config that named them is no longer running. So they are located at
// once.
void MapCommands::add_path_filters() {
    Console& console = context_.console;
    const auto map = [this](const std::string& name_or_path) { return locate_map(name_or_path); };
    console.set_filter(settings_.map, map);
    const auto locate_files = [this](server::MapListEntry& entry) {
        entry.map = locate_map(entry.map);
        if (const auto tuning = entry.overrides.find("sv_tuning"); tuning != entry.overrides.end())
            tuning->second = context_.console.locate(tuning->second);
    };
    for (const TextVariable* list : {&settings_.rotation, &settings_.vote_list})
        console.set_filter(*list, [locate_files](const std::string& text) {
            return server::with_entries_changed(text, locate_files);
        });
    console.set_filter(settings_.tuning,
                       [&console](const std::string& path) { return console.locate(path); });
}

std::string MapCommands::locate_map(const std::string& name_or_path) const {
    const bool is_path = context_.library.path_of(name_or_path) == name_or_path;
    return is_path ? context_.console.locate(name_or_path) : name_or_path;
}

void MapCommands::attach(ServerThread& thread, protocol::Phase phase) {
    thread_ = &thread;
    has_run_ = true;
    in_room_ = phase == protocol::Phase::room;
}

void MapCommands::take_over(ServerThread& thread, const server::TookOver& match) {
    attach(thread, match.phase);
    inherited_ = match.playing;
    rotation_.resume(
        {.map = match.playing.level->name, .mode = match.playing.mode, .overrides = match.playing.overrides},
        match.rotation_position);
}

void MapCommands::detach() {
    inherited_.reset();
    thread_ = nullptr;
    rotation_.clear_override();
}

Result<> MapCommands::post(ServerThread::Task task) {
    if (!thread_) return not_hosting();
    return thread_->post(std::move(task));
}

Result<game::Tuning> MapCommands::load_tuning(const server::Overrides& overrides) const {
    const std::string& own_tuning =
        overrides.contains("sv_tuning") ? overrides.at("sv_tuning") : *settings_.tuning;
    if (inherited_ && own_tuning.empty()) return inherited_->tuning;
    auto shipped = content::load_tuning(context_.disk, context_.assets + "/tuning.toml");
    if (own_tuning.empty() || !shipped) return shipped;
    return content::load_tuning(context_.disk, own_tuning, &*shipped);
}

Result<server::MatchConfig> MapCommands::load(const server::MapChoice& choice) {
    context_.heartbeat.beat(platform::now());
    const bool is_inherited = inherited_ && inherited_->level->name == choice.map;
    const auto level = is_inherited ? inherited_->level : context_.library.open(choice.map_or_usual());
    if (!level) return fail(level);
    const auto tuning = load_tuning(choice.overrides);
    if (!tuning) return fail(tuning);
    server::MatchConfig config{
        .level = *level, .tuning = *tuning, .mode = choice.mode, .overrides = choice.overrides};
    return config.check().and_then([&] { return runs_.complete(config); }).map([&] { return config; });
}

Result<server::MatchConfig> MapCommands::load_first_match() {
    auto config = dedicated_ && has_run_ ? rotation_.load_first_that_works() : rotation_.load_first();
    if (!config) return config;
    count_load_and_warn(*config->level);
    if (dedicated_ && !settings_.rotation->empty()) warn_of_saved_choice();
    return config;
}

// An admin who reads the config cannot see these values, and may have forgotten them.
void MapCommands::warn_of_saved_choice() const {
    const auto warn = [this](const Variable& variable, std::string_view effect, std::string_view initial) {
        if (!context_.config.is_saved(variable) || variable.text() == initial) return;
        context_.log.warn("{}: the saved {} {} {}; to undo that, enter: {} {}",
                          context_.user_data.settings_path(), variable.about().name, quote(variable.text()),
                          effect, variable.about().name, quote(initial));
    };
    warn(settings_.map, "is played before the rotation", "");
    warn(settings_.mode, "applies to the rotation until an entry names a mode", game::mode_names.front());
}

// A command in a config that is being reloaded must mean what it meant at launch, whatever is being played.
server::MapChoice MapCommands::current() const {
    return context_.config.reloading() ? server::MapChoice::of(settings_) : rotation_.current();
}

// The command has two meanings. On a dedicated server, and in the middle of a rotation, it is for the round
// that it starts and sets no variable. In a config at launch or reload, and for a host, it is the choice of
// sv_map and sv_mode, which the lobby and the room show. A moderator always gets the first meaning, and
// cannot name a file.
Result<> MapCommands::map_command(Arguments arguments) {
    const bool by_moderator = remote_.issuer().role != server::Role::admin;
    if (by_moderator && !arguments[0].empty()) {
        const Words names = context_.library.names();
        if (std::ranges::count(names, arguments[0]) == 0)
            return fail("a moderator can choose from {}", join(names, ", "));
    }
    // The arguments are tried on copies, so that a map that does not load changes no variable.
    server::Settings wanted = settings_;
    const std::string mode = arguments.size() == 2 ? arguments[1] : row_of(current().mode).name;
    if (auto set = wanted.map.set(locate_map(arguments[0])).and_then([&] { return wanted.mode.set(mode); });
        !set)
        return set;
    const bool rotating = !settings_.rotation->empty() && !in_room_;
    if (by_moderator && !running()) return not_hosting();
    if (!running() || context_.config.reloading() || !(dedicated_ || rotating || by_moderator))
        return choose_map(arguments, wanted);

    const auto choice = server::MapChoice::of(wanted);
    return load(choice)
        .and_then([&](const server::MatchConfig& config) { return change_map(config); })
        .map([&] { rotation_.override_round(choice); });
}

Result<> MapCommands::choose_map(Arguments arguments, const server::Settings& wanted) {
    const Configuration& config = context_.config;
    auto choice = server::MapChoice::of(wanted);
    // A saved mode must not make a config fail. If it does not suit the map, it is dropped later, with a
    // warning.
    if (arguments.size() == 1 && (config.launching() || config.reloading()) &&
        config.is_saved(settings_.mode))
        choice.mode = game::all_modes.front();
    auto done = load(choice).and_then([&](const server::MatchConfig& match) { return change_map(match); });
    if (!done) return done;
    if (arguments.size() == 2 || *wanted.mode != *settings_.mode)
        context_.console.run({"set", "sv_mode", *wanted.mode});
    return context_.console.run({"set", "sv_map", arguments[0]});
}

Result<> MapCommands::change_map(const server::MatchConfig& config) {
    if (running() || !context_.config.launching()) count_load_and_warn(*config.level);
    if (!running() || context_.config.reloading()) return {};
    return post([config](server::Server& server) { server.rounds().change_map(config); });
}

Result<> MapCommands::begin(protocol::Phase phase) {
    // A host's room shows sv_map and sv_mode, so those are what it must start.
    const bool to_room = phase == protocol::Phase::room && !dedicated_;
    if (!running()) return not_hosting();
    const auto config = load(to_room ? server::MapChoice::of(settings_) : current());
    if (!config) return fail(config);
    count_load_and_warn(*config->level);
    return post([phase, match = *config](server::Server& server) { server.rounds().begin(phase, match); })
        .map([&] {
            in_room_ = to_room;
            if (to_room) rotation_.clear_override();
        });
}

void MapCommands::handle(const server::VotePassed& vote) {
    if (const auto config = rotation_.load_voted(vote)) {
        change_map(*config);
    } else {
        post([](server::Server& server) { server.chat().announce("Server: that map cannot be loaded"); });
    }
}

// The server waits for this answer, so it gets one even if no entry of the rotation loads.
void MapCommands::handle(server::RoundOver over) {
    if (running()) play_next(rotation_.load_next(over));
}

void MapCommands::handle(const server::MapsWanted& wanted) {
    if (!running()) return;
    post([others = rotation_.load_others(wanted, context_.library.names())](server::Server& server) {
        server.rounds().offer(others);
    });
}

void MapCommands::handle(const server::MapPicked& picked) {
    if (running()) rotation_.on_picked(picked);
}

void MapCommands::apply_reloaded_settings() {
    if (const auto config = running() ? rotation_.load_reloaded() : std::nullopt) play_next(config);
}

void MapCommands::play_next(const std::optional<server::MatchConfig>& config) {
    post([config](server::Server& server) { server.rounds().play_next(config); });
}

void MapCommands::count_load_and_warn(const content::Level& level) {
    ++maps_loaded_;
    for (const std::string& warning : level.warnings) context_.log.warn("{}", warning);
}

}  // namespace shrapnel::app
