#include "game/modes/mode_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

namespace shrapnel::game {

std::optional<ModeId> find_mode(std::string_view name) {
    for (const ModeRow& mode : mode_table) {
        if (mode.name == name) return mode.id;
    }
    return std::nullopt;
}

std::string list_mode_names(std::string_view conjunction) {
    return fmt::format("{} {} {}", fmt::join(std::span{mode_names}.first(mode_names.size() - 1), ", "),
                       conjunction, mode_names.back());
}

std::string list_usual_maps() {
    const std::string_view most_usual = mode_table.front().usual_map;
    std::string text{most_usual};
    for (const ModeRow& mode : mode_table) {
        if (mode.usual_map != most_usual) text += fmt::format("; for {}, {}", mode.name, mode.usual_map);
    }
    return text;
}

}  // namespace shrapnel::game
