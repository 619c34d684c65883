#include "app/common/configuration.hpp"

#include <algorithm>

#include "engine/spelling.hpp"
#include "engine/text.hpp"
#include "platform/environment.hpp"

namespace shrapnel::app {
namespace {

constexpr std::string_view environment_prefix = "SHRAPNEL_";

std::string environment_name(std::string_view variable) {
    std::string name{environment_prefix};
    for (const char letter : variable)
        name += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    return name;
}

}  // namespace

Configuration::Configuration(Console& console, const Files& files, UserData& user_data, Log& log)
    : console_{console}, files_{files}, user_data_{user_data}, log_{log} {
    console_.add(
        {.name = "secret",
         .usage = "NAME FILE",
         .help = "Sets a password from the first line of a file.",
         .min_arguments = 2,
         .max_arguments = 2,
         .run =
             [this](Arguments arguments) { return read_secret(arguments[0], console_.locate(arguments[1])); },
         .sets_variables = true,
         .keeps_secrets = true});
    console_.on_change([this](const Variable& variable, Origin origin) { handle_change(variable, origin); });
}

void Configuration::handle_change(const Variable& variable, Origin origin) {
    if (origin == Origin::launch) {
        set_at_launch_.emplace(variable.about().name);
        saved_.erase(&variable);
    }
    if (origin == Origin::user && variable.about().flags == VariableFlags::saved) {
        user_data_.mark_changed(variable);
        saved_.insert(&variable);
    }
    if (origin == Origin::user && variable.about().flags != VariableFlags::saved) unsaved_.insert(&variable);
    if (reloading_) return;  // `reload` tells the listeners at its end, when it knows what has changed.
    for (const Listener& listener : listeners_) listener(variable);
    if (origin != Origin::user) return;
    for (const Listener& listener : user_listeners_) listener(variable);
}

Result<> Configuration::read_secret(const std::string& variable, const std::string& path) {
    const Variable* target = console_.variable(variable);
    if (!target || target->about().flags != VariableFlags::secret)
        return fail("the passwords are sv_password, rcon_password and cl_password");
    // The password itself may have been given in place of its file.
    if (!files_.exists(path))
        return fail("the file for {} does not exist; secret takes a file, and set takes the password",
                    target->about().name);
    const auto bytes = files_.read(path, 4096);
    if (!bytes) return fail(bytes);
    const auto text = decode_text_file(*bytes);
    if (!text) return fail("{}: {}", path, text.error());
    const auto lines = split_lines(*text);
    // An empty password would leave the server open.
    if (lines.empty() || lines[0].empty()) return fail("the first line of {} is empty", path);
    if (trim(lines[0]) != lines[0])
        log_.warn("the password in {} begins or ends with a space, which counts", path);
    return console_.run({"set", variable, std::string{lines[0]}});
}

Result<> Configuration::read_environment() {
    Words known;
    for (const Variable* variable : console_.variables()) {
        const std::string variable_name{variable->about().name};
        const std::string name = known.emplace_back(environment_name(variable_name));
        Result<> done;
        // An empty variable counts as not set. Otherwise it would open a server that its config has locked.
        if (const auto value = platform::environment_variable(name); value && !value->empty())
            done = console_.run({"set", variable_name, *value});
        if (variable->about().flags == VariableFlags::secret) {
            const auto path = platform::environment_variable(known.emplace_back(name + "_FILE"));
            if (path && !path->empty()) done = read_secret(variable_name, *path);
        }
        if (!done) return fail("{}: {}", name, done.error());
    }
    warn_of_unknown_environment(known);
    return {};
}

// Others use the prefix too, such as Kubernetes for a service of that name. So only a name that is grouped as
// one of the variables is, as by SV_, counts as a mistake.
void Configuration::warn_of_unknown_environment(const Words& known) const {
    for (const std::string& name : platform::environment_names()) {
        const std::size_t group_end = name.find('_', environment_prefix.size());
        if (group_end == std::string::npos || std::ranges::count(known, name) > 0) continue;
        const auto in_group = [group = name.substr(0, group_end + 1)](const std::string& other) {
            return other.starts_with(group);
        };
        if (std::ranges::none_of(known, in_group)) continue;
        log_.warn("{} in the environment is ignored, since there is no such variable{}", name,
                  did_you_mean(name.substr(environment_prefix.size()), console_.names()));
    }
}

std::string Configuration::unsaved_console_settings() const {
    Words commands;
    for (const Variable* variable : unsaved_) {
        const std::string name{variable->about().name};
        if (!set_at_launch_.contains(name))
            commands.push_back(fmt::format("set {} {}", name, quote(variable->text())));
    }
    return join(commands, "; ");
}

void Configuration::read_carried_settings() {
    const auto commands = parse_line(platform::environment_variable(carried_settings).value_or(""));
    for (const Words& command : commands.value_or(std::vector<Words>{})) {
        if (const auto done = console_.run(command); !done)
            log_.warn("a setting from before the upgrade is lost: {}", done.error());
    }
}

Outcome Configuration::read_sources() {
    for (const std::string& path : sources_.files) {
        if (const auto done = console_.run_file(path); !done) return Failure{done.error()};
    }
    if (const auto done = read_environment(); !done) return Failure{done.error()};
    for (const Words& words : sources_.commands) {
        if (const auto done = console_.run(words); !done) return Failure{done.error(), Failure::bad_usage};
    }
    return std::nullopt;
}

Outcome Configuration::load(ConfigSources sources) {
    sources_ = std::move(sources);
    console_.begin_launch();
    if (sources_.saved_settings) user_data_.load_settings(console_);
    for (const std::string& name : std::exchange(set_at_launch_, {})) saved_.insert(console_.variable(name));
    if (auto failure = read_sources()) return failure;
    launch_commands_ = console_.end_launch();
    read_carried_settings();
    loaded_ = true;
    return std::nullopt;
}

// A variable that has been taken out of the config goes back to its default. Commands that set no variable do
// not run again.
Result<> Configuration::reload(const std::function<Result<>()>& check) {
    if (!loaded_ || reloading_) return fail("a config cannot reload itself");
    reloading_ = true;
    std::vector<std::pair<Variable*, std::string>> before;
    for (Variable* variable : console_.variables()) before.emplace_back(variable, variable->text());
    const auto names_before = std::exchange(set_at_launch_, {});
    const auto saved_before = saved_;
    for (const std::string& name : names_before) console_.reset(*console_.variable(name));
    console_.begin_launch();
    const Outcome failure = read_sources();
    std::vector<DeferredCommand> commands = console_.end_launch();
    reloading_ = false;

    auto done = failure ? fail("{}", failure->message) : check();
    if (done) {
        launch_commands_ = std::move(commands);
    } else {
        for (const auto& [variable, text] : before) variable->set(text);
        set_at_launch_ = names_before;
        saved_ = saved_before;
    }
    for (const auto& [variable, text] : before) {
        if (variable->text() != text) handle_change(*variable, Origin::reload);
    }
    for (const auto& listener : reload_listeners_) listener();
    return done;
}

Result<> Configuration::check_or_use_defaults(const std::function<Result<>()>& check,
                                              const std::vector<Variable*>& suspects) {
    const Result<> first = check();
    Result<> checked = first;
    std::vector<std::pair<Variable*, std::string>> dropped;
    for (Variable* suspect : suspects) {
        if (checked || !is_saved(*suspect)) continue;
        const std::string text = suspect->text();
        console_.reset(*suspect);
        if (suspect->text() == text) continue;
        dropped.emplace_back(suspect, text);
        checked = check();
    }
    for (const auto& [variable, text] : dropped) {
        if (checked) {
            log_.warn("{}: the saved {} {} does not work ({}); using the default", user_data_.settings_path(),
                      variable->about().name, quote(text), first.error());
        } else {
            variable->set(text);
        }
    }
    return checked;
}

Outcome Configuration::run_launch_commands() {
    // A command that needs a server is moved behind the last `connect` or `host`.
    const auto starts_connection = [](const DeferredCommand& command) {
        return command.words[0] == "connect" || command.words[0] == "host";
    };
    const auto needs_no_server = [](const DeferredCommand& command) {
        return std::ranges::count(std::array{"say", "rcon", "vote", "top", "stats"}, command.words[0]) == 0;
    };
    const auto after_last_start =
        std::ranges::find_if(launch_commands_.rbegin(), launch_commands_.rend(), starts_connection).base();
    std::stable_partition(launch_commands_.begin(), after_last_start, needs_no_server);
    Outcome failure;
    runs_launch_commands_ = true;
    // A copy, since one of them may be `reload`.
    for (const DeferredCommand& command : std::vector{launch_commands_}) {
        if (const auto done = console_.run_deferred(command); !done) {
            failure = Failure{done.error()};
            break;
        }
    }
    runs_launch_commands_ = false;
    return failure;
}

}  // namespace shrapnel::app
