#include "server/match/overrides.hpp"

#include <algorithm>

#include "engine/text.hpp"

namespace shrapnel::server {

Result<> apply_overrides(const Overrides& overrides, Settings& settings) {
    const std::array<Variable*, 11> allowed{
        &settings.frag_limit, &settings.capture_limit, &settings.time_limit,     &settings.friendly_fire,
        &settings.tuning,     &settings.bots,          &settings.bot_fill,       &settings.bot_skill,
        &settings.difficulty, &settings.countdown,     &settings.results_seconds};
    const auto name_of = [](const Variable* variable) { return std::string{variable->about().name}; };
    for (const auto& [name, value] : overrides) {
        const auto variable = std::ranges::find(allowed, name, name_of);
        if (variable == allowed.end()) {
            std::vector<std::string> names(allowed.size());
            std::ranges::transform(allowed, names.begin(), name_of);
            return fail("an entry cannot set {}, but only {}", name, join(names, ", "));
        }
        if (auto done = (*variable)->set(value); !done) return done;
    }
    return {};
}

}  // namespace shrapnel::server
