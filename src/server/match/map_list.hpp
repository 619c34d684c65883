// The syntax of sv_rotation and sv_vote_list. An entry is a map, then its mode and its settings if it has
// any:
//
//     yard dm, frost, "my maps/dock.tmx" tdm sv_frag_limit=50 sv_tuning="my maps/heavy.toml"
#pragma once

#include <functional>
#include <optional>

#include "server/match/overrides.hpp"

namespace shrapnel::server {

struct MapListEntry {
    std::string map;  // A name or a file.
    std::optional<game::ModeId> mode{};
    Overrides overrides{};

    // The map's name, which unlike its file may be shown to players.
    std::string name() const;
    // The name, and the mode if the entry has one. A vote names an entry by this.
    std::string label() const;
};

std::vector<MapListEntry> parse_map_list(std::string_view text);
std::vector<std::string> labels_of(std::string_view list);

// Returns the list with `change` applied to each entry. If that changes none, the text stays as it was
// written.
std::string with_entries_changed(std::string_view text, const std::function<void(MapListEntry&)>& change);

}  // namespace shrapnel::server
