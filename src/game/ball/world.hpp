// The state of a ball match, and the step that advances it. The state is small and has no pointers, so
// rollback saves it with one copy.
#pragma once

#include "game/ball/pitch.hpp"
#include "game/components.hpp"
#include "game/usercmd.hpp"

namespace shrapnel::game::ball {

// One seat's input for one tick.
struct Input {
    enum Bit : std::uint8_t { left = 1, right = 2, up = 4, down = 8, kick = 16, dash = 32, seated = 64 };
    // The mask of the bits that a player controls. Only the server sets `seated`.
    static constexpr std::uint8_t chosen = seated - 1;

    std::uint8_t bits = 0;

    bool operator==(const Input&) const = default;
    constexpr bool has(Bit bit) const { return (bits & bit) != 0; }
    constexpr Input in_seat() const { return {static_cast<std::uint8_t>(bits | seated)}; }

    // Fire and `use` both kick, and a roll is a dash.
    static Input of(const Controls& controls);
    Controls controls() const;
};

using Inputs = std::array<Input, seats>;

// Each counter holds the number of ticks left.
struct Player {
    Body body;
    std::uint8_t dash = 0;
    std::uint8_t dash_rest = 0;
    std::uint8_t kick = 0;  // A kick stays armed for a moment, so that an early tap still counts.
    std::uint8_t kick_rest = 0;
    bool seated = false;

    bool operator==(const Player&) const = default;
};

enum class Stage : std::uint8_t {
    waiting,  // Waiting for a player on each side. The ball can be played, but the clock is stopped.
    countdown,
    play,
    goal,
    over,
};

// There is one `kick` and one `dash` for each seat.
// NOLINTNEXTLINE(cert-int09-c,readability-enum-initial-value): the first two have one for each seat.
enum class Event : std::uint8_t { kick = 0, dash = seats, thud = 2 * seats, post, beep, whistle };
inline constexpr std::size_t event_count = index_of(Event::whistle) + 1;

struct World {
    static constexpr std::int32_t max_score = 9999;
    static constexpr std::int32_t max_played = (1 << 30) - 1;

    std::array<Player, seats> players;
    Body ball;
    Stage stage = Stage::waiting;
    std::uint8_t last_touch = 0;  // The seat that last touched the ball.
    std::uint16_t events = 0;     // One bit for each Event that happened in the last tick.
    std::int32_t stage_left = 0;
    std::int32_t played = 0;  // Ticks of play so far.
    std::array<std::int32_t, 2> score{};

    bool operator==(const World&) const = default;

    void emit(Event event, std::size_t seat = 0) {
        events |= static_cast<std::uint16_t>(1U << (index_of(event) + seat));
    }
    bool happened(Event event, std::size_t seat = 0) const {
        return (events >> (index_of(event) + seat) & 1) != 0;
    }
};

World first_world(const Pitch& pitch);
// Returns zero during a golden goal, and nothing if the match has no time limit.
std::optional<std::int32_t> ticks_left(const World& world, const Pitch& pitch);

void step(World& world, const Pitch& pitch, const Inputs& inputs);

}  // namespace shrapnel::game::ball
