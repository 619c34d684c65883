// Gives the server's variables the values of a match that was taken over, and later the player's own again.
#pragma once

#include <map>

#include "server/events.hpp"
#include "server/settings.hpp"

namespace shrapnel::app {

// The console is bypassed, so that nothing is saved.
class InheritedSettings {
public:
    explicit InheritedSettings(server::Settings& settings) : settings_{settings} {}

    void adopt(const server::TookOver& match) {
        for (const auto& [name, value] : match.variables) {
            for (Variable* variable : settings_.variables()) {
                if (variable->about().name == name) replace(*variable, value);
            }
        }
        // The room shows these two. A stranger has named the map, so a name that reads as a path is left out.
        const std::string& map = match.playing.level->name;
        const bool is_plain = map.find_first_of("/\\.:") == std::string::npos;
        replace(settings_.map, is_plain ? map : "");
        replace(settings_.mode, row_of(match.playing.mode).name);
    }

    // A variable that the player sets is theirs from then on.
    void on_set(const Variable& changed) {
        std::erase_if(own_values_, [&](const auto& entry) { return entry.first == &changed; });
    }

    void give_back() {
        for (const auto& [variable, value] : std::exchange(own_values_, {})) variable->set(value);
    }

private:
    void replace(Variable& variable, const std::string& value) {
        own_values_.try_emplace(&variable, variable.text());
        variable.set(value);
    }

    server::Settings& settings_;
    std::map<Variable*, std::string> own_values_;
};

}  // namespace shrapnel::app
