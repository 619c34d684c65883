#include "fuzz/known_matches.hpp"

#include "content/generated.hpp"
#include "support/arena.hpp"

namespace shrapnel::fuzz {
namespace {

server::MatchConfig make_known_match(game::ModeId mode, const std::string& arena) {
    server::MatchConfig config = test::match_config(arena, mode);
    if (!config.check()) config = test::match_config(row_of(mode).usual_map, mode);
    if (is_campaign(mode)) {
        config.saved_run = content::SavedRun{.run = {.seed = known_run_seed}};
        config.level = std::make_shared<const content::Level>(
            content::generate_campaign_level(known_run_seed, 0, tilesets_of(*config.level)));
    }
    return config;
}

}  // namespace

const server::MatchConfig& known_match(game::ModeId mode, const std::string& arena) {
    static std::map<std::pair<game::ModeId, std::string>, server::MatchConfig> matches;
    if (!matches.contains({mode, arena})) matches[{mode, arena}] = make_known_match(mode, arena);
    return matches.at({mode, arena});
}

}  // namespace shrapnel::fuzz
