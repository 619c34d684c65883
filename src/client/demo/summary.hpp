// What a list of demos says about each: its mode, map, length and result.
#pragma once

#include <optional>
#include <string>

#include "engine/bytes.hpp"
#include "engine/time.hpp"
#include "game/modes/mode_table.hpp"

namespace shrapnel::client {
struct LobbyState;
}

namespace shrapnel::client::demo {

// A field is empty if the file does not tell.
struct Summary {
    std::optional<game::ModeId> mode{};
    std::string map{};
    std::optional<Duration> length{};
    std::string result{};
    bool cut_short = false;
    std::string problem{};  // Why the demo cannot be played.
};

struct ListedDemo {
    std::string name;
    std::optional<Summary> summary{};  // Empty until the file has been read.
    bool recording = false;
};

// Verifies the checksums of the whole file, but unpacks only its header and its last chunk. A damaged file is
// described as far as the damage.
Summary summarize(ByteView file);
// Such as "Red won 3 to 1", "Ann won" or "Unfinished in wave 4".
std::string describe_result(const LobbyState& lobby);
// The known ones of the mode, map, length and result, with `separator` between them.
std::string describe(const Summary& summary, std::string_view separator);

}  // namespace shrapnel::client::demo
