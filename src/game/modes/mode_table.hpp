// The game modes, one row each. Code outside a mode's own file reads the row, and never asks which mode it
// is.
//
// A row's position is the mode's number on the wire and in demos. So a new mode goes at the end, and no row
// is ever moved or removed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "game/table.hpp"

namespace shrapnel::game {

class Mode;

enum class ModeId : std::uint8_t { dm, tdm, coop, ball, campaign, ctf, count };

// The rules of each mode, defined in its own file in this folder.
const Mode& deathmatch();
const Mode& team_deathmatch();
const Mode& coop();
const Mode& ball_game();
const Mode& campaign();
const Mode& capture_the_flag();

// How the server and its clients keep in step. docs/netcode.md explains both.
enum class NetcodeModel : std::uint8_t {
    snapshots,  // The server sends state. A client predicts its own player and interpolates the rest.
    rollback,   // The server sends inputs. A client predicts the whole world, and replays when it was wrong.
};

// What a round is decided by. The HUD, the scoreboard, the host's form and the statistics follow this.
enum class Scoring : std::uint8_t { frags, team_frags, waves, goals, levels, captures };

struct ModeRow {
    ModeId id{};
    const char* name = nullptr;   // In commands, config files, queries and the database.
    const char* title = nullptr;  // On the screen.
    const Mode& (*rules)() = nullptr;
    NetcodeModel netcode{};
    Scoring scoring{};
    const char* usual_map = nullptr;    // It is played on this unless another is chosen.
    bool has_own_maps = false;          // Few maps suit both this mode and the others.
    std::uint16_t oldest_protocol = 2;  // A client of an older one cannot play it.
};

inline constexpr Table<ModeRow> mode_table{{
    {ModeId::dm, "dm", "Deathmatch", deathmatch, NetcodeModel::snapshots, Scoring::frags, "yard"},
    {ModeId::tdm, "tdm", "Team deathmatch", team_deathmatch, NetcodeModel::snapshots, Scoring::team_frags,
     "yard"},
    {ModeId::coop, "coop", "Co-op", coop, NetcodeModel::snapshots, Scoring::waves, "generated"},
    {ModeId::ball, "ball", "Ball", ball_game, NetcodeModel::rollback, Scoring::goals, "pitch", true},
    {ModeId::campaign, "campaign", "Campaign", campaign, NetcodeModel::snapshots, Scoring::levels,
     "generated", true, 3},
    {ModeId::ctf, "ctf", "Capture the flag", capture_the_flag, NetcodeModel::snapshots, Scoring::captures,
     "bastion", true, 3},
}};
static_assert(has_one_row_each(mode_table), "each ModeId needs one row, in the order of the enum");

constexpr const ModeRow& row_of(ModeId mode) {
    return mode_table[index_of(mode)];
}

inline const Mode& mode_of(ModeId mode) {
    return row_of(mode).rules();
}

constexpr bool is_red_against_blue(ModeId mode) {
    const Scoring scoring = row_of(mode).scoring;
    return scoring == Scoring::team_frags || scoring == Scoring::goals || scoring == Scoring::captures;
}

// Its rounds are the levels of a run.
constexpr bool is_campaign(ModeId mode) {
    return row_of(mode).scoring == Scoring::levels;
}

// The players are one team, and revive each other.
constexpr bool is_against_the_horde(ModeId mode) {
    return row_of(mode).scoring == Scoring::waves || row_of(mode).scoring == Scoring::levels;
}

inline constexpr auto all_modes = column(mode_table, &ModeRow::id);
inline constexpr auto mode_names = column(mode_table, &ModeRow::name);

std::optional<ModeId> find_mode(std::string_view name);

// For help texts and errors. With "or" it is "dm, tdm, coop, ball, campaign or ctf".
std::string list_mode_names(std::string_view conjunction);

// For help texts: "yard; for coop, generated; for ball, pitch".
std::string list_usual_maps();

}  // namespace shrapnel::game
