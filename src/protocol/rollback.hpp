// The payloads of the rollback model. Each client sends its own inputs, and the server sends back the inputs
// of all seats as it used them.
#pragma once

#include "engine/state/bounded_list.hpp"
#include "game/ball/world.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::protocol {

struct RollbackInput {
    static constexpr std::size_t max_inputs = 16;

    MatchId match = 0;
    std::optional<std::uint16_t> relayed;  // The low bits of the newest tick whose inputs the client has.
    bool wants_state = false;
    std::uint16_t newest = 0;                           // The low bits of the last input's tick.
    BoundedList<game::ball::Input, max_inputs> inputs;  // For consecutive ticks, oldest first.

    bool operator==(const RollbackInput&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.maybe(relayed, [&](std::uint16_t& tick) { stream.whole(tick); });
        stream.flag(wants_state);
        stream.whole(newest);
        stream.list(inputs, max_inputs, [&](game::ball::Input& input) {
            stream.ranged(input.bits, 0, game::ball::Input::chosen);
        });
    }
};

struct BallState {
    game::ball::World world;

    bool operator==(const BallState&) const = default;
    void serialize(auto& stream) {
        using game::ball::World;
        for (game::ball::Player& player : world.players) {
            body_field(stream, player.body);
            for (std::uint8_t* timer : {&player.dash, &player.dash_rest, &player.kick, &player.kick_rest})
                stream.small(*timer, 0, UINT8_MAX);
            stream.flag(player.seated);
        }
        body_field(stream, world.ball);
        stream.choice(world.stage, game::ball::Stage::over);
        stream.ranged(world.last_touch, 0, game::ball::seats - 1);
        stream.ranged(world.events, 0, (1 << game::ball::event_count) - 1);
        stream.ranged(world.stage_left, 0, 1023);
        stream.ranged(world.played, 0, World::max_played);
        for (std::int32_t& goals : world.score) stream.small(goals, 2, World::max_score);
    }
};

// Hashes the world's fields as they are on the wire, so the result is the same on every machine.
std::uint32_t hash_of(const game::ball::World& world);

using BallSeats = std::array<std::optional<game::ActorId>, game::ball::seats>;

// What is sent once a frame, in addition to the inputs.
struct RollbackFrame {
    std::uint32_t hash = 0;
    BallSeats seats;
    std::optional<InputTiming> input_timing;
    std::optional<BallState> state;  // For a client that asks, or is too far behind to follow.

    bool operator==(const RollbackFrame&) const = default;
    void serialize(auto& stream) {
        stream.whole(hash);
        for (auto& seat : seats) stream.maybe(seat, [&](game::ActorId& id) { player_field(stream, id); });
        stream.maybe(input_timing);
        stream.maybe(state);
    }
};

struct ConfirmedInputs {
    static constexpr std::size_t max_ticks = 64;

    MatchId match = 0;
    std::uint16_t tick = 0;  // The low bits of the last one.
    BoundedList<game::ball::Inputs, max_ticks>
        inputs;  // All that the client has not acknowledged, oldest first.
    std::optional<RollbackFrame> frame;

    bool operator==(const ConfirmedInputs&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.whole(tick);
        game::ball::Inputs before{};
        stream.list(inputs, max_ticks, [&](game::ball::Inputs& next) {
            for (std::size_t seat = 0; seat < next.size(); ++seat) {
                bool changed = next[seat] != before[seat];
                stream.flag(changed);
                if (changed) {
                    stream.ranged(next[seat].bits, 0, 2 * game::ball::Input::seated - 1);
                } else {
                    stream.store(next[seat].bits, before[seat].bits);
                }
            }
            before = next;
        });
        stream.maybe(frame);
    }
};

}  // namespace shrapnel::protocol
