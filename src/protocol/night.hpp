// The messages around a round: its results, the vote on the next map, the night's tally, and pings.
// Protocol 2 has none of them.
#pragma once

#include <string>
#include <vector>

#include "game/modes/mode_table.hpp"
#include "game/progress.hpp"
#include "protocol/fields.hpp"

namespace shrapnel::protocol {

inline constexpr std::size_t max_map_choices = 3;

void place_field(auto& stream, Point& place) {
    for (std::int32_t* coordinate : {&place.x, &place.y}) stream.ranged(*coordinate, 0, game::max_map_pixels);
}

// A client's vote on the next map. A later one replaces it.
struct MapPick {
    MatchId match = 0;  // The match whose results are shown.
    std::uint8_t choice = 0;

    bool operator==(const MapPick&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.ranged(choice, 0, max_map_choices - 1);
    }
};

// A client's ping.
struct MarkPlace {
    Point place;

    bool operator==(const MarkPlace&) const = default;
    void serialize(auto& stream) { place_field(stream, place); }
};

// A teammate's ping, or the client's own.
struct PlaceMarked {
    game::ActorId by{};
    Point place;

    bool operator==(const PlaceMarked&) const = default;
    void serialize(auto& stream) {
        player_field(stream, by);
        place_field(stream, place);
    }
};

// What a player did in the round that has just ended.
struct PlayerStats {
    game::ActorId id{};
    game::Stats stats;

    bool operator==(const PlayerStats&) const = default;
    void serialize(auto& stream) {
        auto& [shots, hits, damage, revives, captures, returns] = stats;
        player_field(stream, id);
        for (std::int32_t* count : {&shots, &hits, &damage}) stream.small(*count, 7, game::max_count);
        for (std::int32_t* count : {&revives, &captures, &returns}) stream.small(*count, 0, game::max_count);
    }
};

// In percent.
constexpr std::int32_t accuracy_of(const game::Stats& stats) {
    const std::int64_t hits = std::min(stats.hits, stats.shots);
    return stats.shots > 0 ? static_cast<std::int32_t>((hits * 100 + stats.shots / 2) / stats.shots) : 0;
}

struct Award {
    // What the player was best at. The value is that number; an accuracy is in percent.
    enum class Kind : std::uint8_t {
        captures,
        goals,
        revives,
        accuracy,
        damage,
        returns,
        fewest_deaths,
        count
    };

    Kind kind{};
    game::ActorId player{};
    std::int32_t value = 0;

    bool operator==(const Award&) const = default;
    void serialize(auto& stream) {
        stream.choice(kind, Kind{31});  // A client leaves out a kind that it does not know.
        player_field(stream, player);
        stream.small(value, 5, game::max_count);
    }
};

struct Awards {
    static constexpr std::size_t max_awards = 3;
    std::vector<Award> awards{};

    bool operator==(const Awards&) const = default;
    void serialize(auto& stream) { stream.list(awards, max_awards); }
};

// Who has won the most rounds of the night, the best first. It has names, because a winner may have left.
struct Tally {
    static constexpr std::size_t max_rows = 6;

    struct Row {
        std::string name;
        std::uint8_t color = 0;
        std::int32_t wins = 0;

        bool operator==(const Row&) const = default;
        void serialize(auto& stream) {
            stream.text(name, max_name_bytes);
            stream.ranged(color, 0, colors - 1);
            stream.small(wins, 2, game::max_count);
        }
    };

    std::int32_t rounds = 0;
    std::vector<Row> rows{};

    bool operator==(const Tally&) const = default;
    void serialize(auto& stream) {
        stream.small(rounds, 3, game::max_count);
        stream.list(rows, max_rows);
    }
};

// The vote on the next map. The choice with the most votes wins, and of equal ones the earliest.
struct MapBallot {
    struct Choice {
        std::string map;
        std::int32_t votes = 0;

        bool operator==(const Choice&) const = default;
        void serialize(auto& stream) {
            stream.text(map, max_title_bytes);
            stream.small(votes, 1, game::max_players);
        }
    };

    game::ModeId mode{};
    std::vector<Choice> choices{};  // Empty if there is no vote.
    std::optional<std::uint8_t> own_pick{};

    bool operator==(const MapBallot&) const = default;
    void serialize(auto& stream) {
        stream.small(mode, 2, game::all_modes.size() - 1);
        stream.list(choices, max_map_choices);
        stream.maybe(own_pick, [&](std::uint8_t& pick) { stream.ranged(pick, 0, max_map_choices - 1); });
    }
};

// Whether a flag has gone home other than by a capture. One that is dropped and returned between two looks
// shows it by a new time to return at.
constexpr bool was_returned(const game::Flag& before, const game::Flag& after) {
    using enum game::Flag::State;
    return after.state == home && (before.state == dropped || before.returns != after.returns) &&
           before.state != home;
}

// A player has returned their team's flag. It comes before the RoundInfo in which that flag is at home.
struct FlagReturned {
    game::ActorId by{};

    bool operator==(const FlagReturned&) const = default;
    void serialize(auto& stream) { player_field(stream, by); }
};

}  // namespace shrapnel::protocol
