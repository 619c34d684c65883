#include "ui/rebinding.hpp"

#include <algorithm>
#include <array>

namespace shrapnel::ui {
namespace {

struct ReservedKey {
    Key key = Key::escape;
    const char* use = "";
};

constexpr std::array<ReservedKey, 14> reserved_keys{{{Key::escape, "opens the menu"},
                                                     {Key::f1, "opens the console"},
                                                     {Key::grave, "opens the console"},
                                                     {Key::f3, "shows the net graph"},
                                                     {Key::f5, "votes yes"},
                                                     {Key::f6, "votes no"},
                                                     {Key::f11, "switches to fullscreen"},
                                                     {Key::pad_start, "opens the menu"},
                                                     {Key::pad_guide, "belongs to the system"},
                                                     {vote_yes_button, "votes yes"},
                                                     {vote_no_button, "votes no"},
                                                     {Key::pad_left, "picks an upgrade"},
                                                     {Key::pad_up, "picks an upgrade"},
                                                     {Key::pad_right, "picks an upgrade"}}};

bool must_be_held(Action action) {
    return action <= Action::right || action == Action::scores;
}

Words bind_command(const KeyVariable& variable, Key key) {
    return {"set", std::string{variable.about().name}, key_name(key)};
}

}  // namespace

Result<Rebinding> rebind(const Settings& settings, Action action, Key key, const KeyLabel& label) {
    const auto title = [&](Action of) { return settings.binding(of, false).about().help; };
    const bool gamepad = is_gamepad_button(key);
    if (const auto reserved = std::ranges::find(reserved_keys, key, &ReservedKey::key);
        reserved != reserved_keys.end())
        return fail("{} cannot be bound, because it {}.", label(key), reserved->use);
    if (gamepad && !Settings::has_button(action))
        return fail(
            "{}", action < Action::fire ? "A gamepad moves with its left stick." : "Chat needs a keyboard.");
    if (is_wheel(key) && must_be_held(action))
        return fail("{} needs a key that can be held, and the wheel cannot.", title(action));

    const KeyVariable& variable = settings.binding(action, gamepad);
    Rebinding rebinding;
    for (std::size_t index = 0; index < settings.keys.size(); ++index) {
        const auto other = static_cast<Action>(index);
        if (other == action || (gamepad && !Settings::has_button(other))) continue;
        if (*settings.binding(other, gamepad) != key) continue;
        if (is_wheel(*variable) && must_be_held(other))
            return fail("{} is in use for {}. Give that another key first.", label(key), title(other));
        rebinding.commands.push_back(bind_command(settings.binding(other, gamepad), *variable));
        rebinding.note =
            fmt::format("{} was in use, so {} is now on {}.", label(key), title(other), label(*variable));
    }
    rebinding.commands.push_back(bind_command(variable, key));
    return rebinding;
}

std::vector<Words> reset_bindings() {
    const Settings defaults;
    std::vector<Words> commands;
    commands.reserve(defaults.keys.size() + defaults.buttons.size());
    for (const KeyVariable& variable : defaults.keys) commands.push_back(bind_command(variable, *variable));
    for (const KeyVariable& variable : defaults.buttons)
        commands.push_back(bind_command(variable, *variable));
    return commands;
}

}  // namespace shrapnel::ui
