// The payload of a client's datagrams: its latest usercmds, and its acknowledgements of snapshots. Usercmds
// are repeated in later datagrams, so that a lost one needs no retransmission, and are delta coded so that
// the repeats are cheap.
#pragma once

#include <optional>
#include <vector>
#include "engine/state/bounded_list.hpp"

#include "protocol/fields.hpp"

namespace shrapnel::protocol {

struct SnapshotAcks {
    static constexpr int earlier_frames = 8;
    std::uint16_t newest = 0;  // The low bits of the newest received snapshot's tick.
    std::uint8_t earlier = 0;  // Bit n is set if the snapshot n + 1 frames before that one has arrived.

    bool operator==(const SnapshotAcks&) const = default;
    void serialize(auto& stream) {
        stream.whole(newest);
        stream.whole(earlier);
    }
};

// A ViewTime whose first snapshot is given relative to the usercmd's tick, which takes fewer bits.
struct RelativeView {
    static constexpr std::int32_t max_age = 255;
    std::int32_t age = 0;  // Ticks from the view's first snapshot to its usercmd.
    std::int32_t span = 1;
    std::int32_t steps = 0;

    bool operator==(const RelativeView&) const = default;
    void serialize(auto& stream) {
        stream.small(age, 4, max_age);
        stream.small(span, 1, game::ViewTime::max_span);
        stream.small(
            steps, 6,
            game::ViewTime::max_span * game::ViewTime::steps_per_frame + game::ViewTime::max_extrapolation);
    }
};

// The difference between a usercmd and the previous one. The first in a packet is compared with an empty one.
struct UsercmdDelta {
    struct Keys {
        std::int8_t move_x = 0;
        std::int8_t move_y = 0;
        bool fire = false;

        bool operator==(const Keys&) const = default;
    };

    std::optional<Keys> keys;
    std::optional<std::int32_t> turn;
    std::optional<RelativeView> view;      // If absent, the previous view advanced by a tick.
    std::optional<game::Presses> presses;  // Not a delta: if absent, nothing was pressed.

    bool operator==(const UsercmdDelta&) const = default;
    void serialize(auto& stream) {
        stream.maybe(keys, [&](Keys& held) {
            stream.ranged(held.move_x, -1, 1);
            stream.ranged(held.move_y, -1, 1);
            stream.flag(held.fire);
        });
        stream.maybe(turn, [&](std::int32_t& steps) { stream.signed_small(steps, 5, Angle::turn / 2); });
        stream.maybe(view);
        stream.maybe(presses, [&](game::Presses& pressed) {
            stream.flag(pressed.roll);
            stream.flag(pressed.swap);
            stream.flag(pressed.use);
            stream.ranged(pressed.choice, 0, 3);
        });
    }
};

struct Input {
    static constexpr std::size_t max_usercmds = 8;
    MatchId match = 0;
    std::optional<SnapshotAcks> acks;
    std::uint16_t newest = 0;                          // The low bits of the last usercmd's tick.
    BoundedList<UsercmdDelta, max_usercmds> usercmds;  // For consecutive ticks, oldest first.

    bool operator==(const Input&) const = default;
    void serialize(auto& stream) {
        stream.whole(match);
        stream.maybe(acks);
        stream.whole(newest);
        stream.list(usercmds, max_usercmds);
    }
};

// `tick` is the tick of the usercmd that is being encoded or decoded.
UsercmdDelta diff(const game::Usercmd& before, const game::Usercmd& usercmd, Tick tick);
game::Usercmd patch(const game::Usercmd& before, const UsercmdDelta& delta, Tick tick);

}  // namespace shrapnel::protocol
