// The part of a round's state that players are shown, wherever they are on the map.
#pragma once

#include <array>
#include <optional>

#include "engine/state/bounded_list.hpp"
#include "game/components.hpp"

namespace shrapnel::game {

// Places that only guide players, such as that of a far teammate, are renewed once in this many ticks.
inline constexpr std::int64_t ticks_between_marks = 15;

// Roughly where somebody is who may be too far away to be in a snapshot.
struct Mark {
    ActorId id{};
    Point tile;
    bool down = false;

    bool operator==(const Mark&) const = default;
};

// A campaign run, at one of its levels.
struct Run {
    static constexpr std::int32_t max_seed = 999'999;
    static constexpr std::int32_t max_party = 8;
    static constexpr std::size_t max_marked_enemies = 4;
    static constexpr std::size_t max_marks = max_party + max_marked_enemies;

    enum class Stage : std::uint8_t {
        arriving,  // Nobody is in the level yet.
        clearing,
        exit_open,
        upgrading,  // The team has taken the exit, and each player picks an upgrade.
        finished,   // The next level is due.
    };

    std::int32_t seed = 0;
    Skill difficulty = Skill::normal;
    std::int32_t level = 0;    // As many have been finished. campaign/areas.hpp has their order.
    std::int32_t party = 1;    // The number of players that the level is made for.
    std::int32_t seconds = 0;  // These two count over the whole run.
    std::int32_t kills = 0;
    std::int32_t best = 0;  // The most levels that an earlier run finished on this difficulty.

    Stage stage = Stage::arriving;
    Point exit{};                          // Its tile.
    std::int32_t awaited = 0;              // The players who are not at the exit yet, or have not picked yet.
    std::optional<Tick> deadline{};        // When they are no longer waited for.
    std::optional<Weapon> killed_by{};     // What brought down the last player who fell.
    BoundedList<Mark, max_marks> marks{};  // The players, a boss, and the last few enemies.

    bool operator==(const Run&) const = default;
};

struct Flag {
    enum class State : std::uint8_t { home, carried, dropped };

    State state = State::home;
    Point position;     // While it is carried, this lags behind the carrier.
    ActorId carrier{};  // Who has it, or had it last.
    Tick returns{};     // When it goes home by itself, if it is dropped.

    bool operator==(const Flag&) const = default;
};

struct FlagGame {
    std::array<Flag, 2> flags{};  // Red's and blue's.
    bool overtime = false;        // Time is up and the score is even, so the next capture wins.

    bool operator==(const FlagGame&) const = default;
};

struct Progress {
    std::array<std::int32_t, 2> team_frags{};  // Red's and blue's. They may be goals or captures.
    std::int32_t wave = 0;
    std::int32_t enemies = 0;         // Of this wave or level, alive or yet to come.
    std::optional<Tick> next_wave{};  // Set between waves.
    std::array<Perk, 3> offer{};      // The upgrades to choose from after a wave.
    std::optional<Run> run{};
    std::optional<FlagGame> flag_game{};

    bool operator==(const Progress&) const = default;
};

}  // namespace shrapnel::game
