#include "app/options.hpp"

#include <CLI/CLI.hpp>
#include <cmath>

#include "app/common/version.hpp"
#include "engine/console/secrets.hpp"
#include "engine/text.hpp"
#include "game/components.hpp"
#include "game/modes/mode_table.hpp"
#include "net/invite.hpp"
#include "platform/desktop.hpp"

namespace shrapnel::app {
namespace {

struct VariableFlag {
    const char* flag;
    const char* value;
    const char* variable;
    const char* dedicated_variable;
    std::string help;
};

// "dm (the default), tdm" and so on.
std::string mode_help() {
    std::string text = game::list_mode_names("or");
    text.insert(std::string_view{game::mode_names.front()}.size(), " (the default)");
    return text;
}

auto variable_flags() {
    return std::array{
        VariableFlag{"--port", "N", "sv_port", "sv_port",
                     "Port to host on, for UDP and TCP (27777; 0 picks a free one)"},
        VariableFlag{"--bind", "ADDRESS", "sv_bind", "sv_bind", "Host on this IP address only"},
        VariableFlag{"--mode", "MODE", "sv_mode", "sv_mode", mode_help()},
        VariableFlag{"--map", "NAME|FILE", "sv_map", "sv_map",
                     fmt::format("Map to host ({})", game::list_usual_maps())},
        VariableFlag{"--seed", "N", "sv_seed", "sv_seed", "Seed for spawns, bots and generated maps"},
        VariableFlag{"--max-players", "N", "sv_max_players", "sv_max_players",
                     "Most people on the server (32)"},
        VariableFlag{"--bots", "N", "sv_bots", "sv_bots", "Bots, who give way to people (0)"},
        VariableFlag{"--name", "TEXT", "name", "sv_name", "Your name, or with --dedicated the server's"},
        VariableFlag{"--password", "TEXT", "cl_password", "sv_password", "The join password"},
    };
}

// Removes the + commands from `arguments` and returns them. It also puts --connect before a link, so that
// CLI11 can parse the rest.
std::vector<Words> take_plus_commands(std::vector<std::string>& arguments, const CLI::App& parser) {
    std::vector<Words> commands;
    std::vector<std::string> rest;
    bool in_command = false;
    bool is_value = false;
    for (const std::string& word : arguments) {
        if (!is_value && word.starts_with('+')) {
            commands.push_back({word.substr(1)});
            in_command = true;
        } else if (in_command && !word.starts_with("--")) {
            commands.back().push_back(word);
        } else {
            const CLI::Option* option =
                is_value || !word.starts_with("--") ? nullptr : parser.get_option_no_throw(word);
            if (!is_value && lower_ascii(word).starts_with(net::link_scheme)) rest.emplace_back("--connect");
            is_value = option && option->get_items_expected_min() > 0;
            in_command = false;
            rest.push_back(word);
        }
    }
    arguments = rest;
    return commands;
}

// A stray argument may be a password if it follows an option or a + command for one, or is such an option
// itself, misspelt. A flag that comes after the password's value is only a flag.
bool may_be_password(const std::string& stray, const std::vector<std::string>& arguments) {
    std::string previous;
    for (const std::string& word : arguments) {
        if (word == stray && resembles_password_name(previous) && previous.find('=') == std::string::npos)
            return true;
        if (word == stray && word.starts_with('-')) return resembles_password_name(word);
        previous = word;
    }
    return std::ranges::any_of(arguments, [](const std::string& word) {
        return word.starts_with('-') && resembles_password_name(word);
    });
}

void declare(CLI::App& parser, Options& options) {
    parser.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    parser.set_version_flag("--version",
                            fmt::format("Shrapnel {} (protocol {})", version().release, version().protocol));
    auto* host = parser.add_flag("--host", options.host, "Host a match and play in it");
    auto* dedicated =
        parser.add_flag("--dedicated", options.dedicated, "Run a server with no window")->excludes(host);
    parser.add_flag("--agones", options.agones, "With --dedicated: report to the Agones SDK")
        ->needs(dedicated);
    auto* connect = parser.add_option("--connect", "Join host, host:port or [v6]:port")->type_name("ADDRESS");
    connect->excludes(host)->excludes(dedicated);
    parser.add_option("--swarm", options.swarm, "With --connect: N clients with no window, as a load")
        ->check(CLI::Range(1, game::max_players).description(""))
        ->type_name("N")
        ->needs(connect);
    for (const VariableFlag& flag : variable_flags())
        parser.add_option(flag.flag, flag.help)->type_name(flag.value);
    parser.add_option("--config", options.configs, "Run the console commands in a file")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    parser.add_option("--check-config", "Say whether a server would start with this config")
        ->type_name("FILE")
        ->excludes(connect);
    parser
        .add_option("--restore", options.restore,
                    "Replace the database with a backup; with --dedicated, then serve")
        ->type_name("FILE")
        ->excludes(connect)
        ->excludes(host)
        ->excludes("--check-config");
    auto* check = parser
                      .add_option("--check-map", options.check_map,
                                  "Say what is in a Tiled map and what is wrong with it")
                      ->type_name("FILE");
    parser.add_flag("--json", options.json, "With --check-map: as one JSON object")->needs(check);
    auto* render =
        parser.add_option("--render-map", options.render_map, "Draw a map's tile layers into a PNG file")
            ->type_name("FILE OUT.png")
            ->expected(2)
            ->allow_extra_args(false)
            ->excludes(check);
    for (CLI::Option* tool : {check, render}) tool->excludes(host)->excludes(dedicated)->excludes(connect);
    parser.add_option("--home", options.home, "Keep settings and keys here")->type_name("DIR");
    parser.add_option("--duration", "Exit this long after listening or joining")->type_name("SECONDS");
    parser.add_option("--report", options.report, "Write figures as JSON on exit")->type_name("FILE");
    parser.add_flag("--reference", options.reference, "Print every console command and variable");
    parser.footer(
        "shrapnel://HOST:PORT joins, as --connect does.\n"
        "+COMMAND ARG... runs a console command, as in: --dedicated +set sv_frag_limit 30 +map pit");
}

Result<> read_values(const CLI::App& parser, Options& options) {
    if (parser.count("--connect") > 0) {
        options.connect = parser["--connect"]->as<std::string>();
        if (const auto invite = net::parse_invite(*options.connect); !invite)
            return fail("--connect: {}", invite.error());
    }
    if (parser.count("--check-config") > 0) {
        options.configs.push_back(parser["--check-config"]->as<std::string>());
        options.check_config = true;
    }
    if (parser.count("--duration") > 0) {
        const auto seconds = parser["--duration"]->as<double>();
        if (std::isnan(seconds) || seconds < 0 || seconds > 1e9)
            return fail("--duration must be from 0 to 1000000000 seconds");
        options.duration = std::chrono::duration_cast<Duration>(std::chrono::duration<double>{seconds});
    }
    for (const VariableFlag& flag : variable_flags()) {
        if (parser.count(flag.flag) == 0) continue;
        const auto value = parser[flag.flag]->as<std::string>();
        const bool is_password = std::string_view{flag.flag} == "--password";
        const bool serves = options.acts_as_dedicated() || (is_password && options.host);
        options.commands.push_back({"set", serves ? flag.dedicated_variable : flag.variable, value});
        // Until it is known whether the player will host or join, the password is for both.
        if (is_password && !serves && !options.connect)
            options.commands.push_back({"set", flag.dedicated_variable, value});
    }
    return {};
}

}  // namespace

Result<Options> parse_options(const std::vector<std::string>& arguments) {
    if (!arguments.empty() && arguments[0] == platform::open_link_flag)
        return parse_options({"--connect=" + join(std::span{arguments}.subspan(1), " ")});
    Options options;
    CLI::App parser{"Shrapnel, a fast top-down shooter. With no options it opens the lobby.", "shrapnel"};
    declare(parser, options);
    std::vector<std::string> flags = arguments;
    const std::vector<Words> plus_commands = take_plus_commands(flags, parser);
    try {
        parser.parse(std::vector<std::string>{flags.rbegin(), flags.rend()});
        if (const auto read = read_values(parser, options); !read) return fail(read);
    } catch (const CLI::CallForHelp&) {
        options.print = parser.help();
    } catch (const CLI::CallForVersion& call) {
        options.print = fmt::format("{}\n", call.what());
    } catch (const CLI::ExtrasError& error) {
        const bool hidden = std::ranges::any_of(
            parser.remaining(), [&](const std::string& word) { return may_be_password(word, arguments); });
        return fail(
            "{}; --help lists the options",
            hidden ? "an argument was not expected, and is not shown because it may be a password; quote a "
                     "password, and write --password=TEXT if it starts with + or -"
                   : error.what());
    } catch (const CLI::ParseError& error) {
        return fail("{}; --help lists the options", error.what());
    }
    options.commands.insert(options.commands.end(), plus_commands.begin(), plus_commands.end());
    return options;
}

std::vector<std::string> arguments_after_upgrade(const std::vector<std::string>& arguments,
                                                 std::uint16_t port) {
    std::vector<std::string> kept;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const bool is_restore = arguments[index] == "--restore" || arguments[index].starts_with("--restore=");
        if (arguments[index] == "--restore") ++index;
        // Another flag takes its place, since it may be what ends the arguments of a + command.
        kept.push_back(is_restore ? "--dedicated" : arguments[index]);
    }
    if (port != 0) kept.insert(kept.end(), {"+set", "sv_port", std::to_string(port)});
    return kept;
}

}  // namespace shrapnel::app
