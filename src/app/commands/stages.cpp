#include "app/commands/stages.hpp"

#include "content/tuning_file.hpp"
#include "engine/text.hpp"

namespace shrapnel::app {

Result<server::MatchConfig> load_stage(Context& context, const server::Settings& settings) {
    const std::string& own_tuning = *settings.tuning;
    const auto level = context.library.open(settings.map_or_default());
    if (!level) return fail(level);
    const auto tuning =
        content::load_tuning(context.disk, own_tuning.empty() ? context.assets + "/tuning.toml" : own_tuning);
    if (!tuning) return fail(tuning);
    server::MatchConfig stage{*level, *tuning, settings.mode_id()};
    return stage.check().map([&] { return stage; });
}

// A map with no mode after it has that of the one before, and the first has sv_mode.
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

Result<> check_stages(Context& context) {
    if (const auto first = load_stage(context, context.server_settings); !first) return fail(first);
    for (const server::Settings& entry : rotation_of(context.server_settings)) {
        if (const auto stage = load_stage(context, entry); !stage)
            return fail("sv_rotation: {}", stage.error());
    }
    return {};
}

}  // namespace shrapnel::app
