// What a client is told of somebody else, and the delta that tells it.
#pragma once

#include <optional>

#include "game/world.hpp"
#include "protocol/fields.hpp"

namespace shrapnel::protocol {

struct Vitals {
    static constexpr std::uint8_t full_health = 31;
    std::uint8_t health = 0;  // Rounded up, so only the dead have none.
    std::uint8_t life = 0;
    bool shielded = false;

    bool operator==(const Vitals&) const = default;
    void serialize(auto& stream) {
        stream.ranged(health, 0, full_health);
        stream.ranged(life, 0, game::Health::lives - 1);
        stream.flag(shielded);
    }
};

struct ActorState {
    static constexpr std::int32_t aim_step = Angle::turn / 256;
    Point position;
    std::uint8_t aim = 0;
    Vitals vitals;

    bool operator==(const ActorState&) const = default;
    bool alive() const { return vitals.health > 0; }
    Angle aim_angle() const { return Angle::of(aim * aim_step); }
};

ActorState quantize(const game::World& world, const game::Rules& rules, EntityId actor);

// The baseline is this actor's state in a snapshot that the client has acknowledged. With none, it is an
// empty state at the viewer's position.
struct ActorDelta {
    static constexpr std::int32_t max_baseline_age = 16;
    game::ActorId id{game::max_players - 1};  // So that the first gap in a list counts from zero.
    std::int32_t baseline_age = 0;            // In frames; 0 is none.
    std::optional<Point> move;
    std::optional<std::int32_t> turn;
    std::optional<Vitals> vitals;

    bool operator==(const ActorDelta&) const = default;

    // Lists are in order of id, and neighbours mostly share a baseline.
    void serialize(auto& stream, const ActorDelta& previous) {
        constexpr std::size_t ids = game::max_players;
        std::size_t gap = (game::index_of(id) + ids - game::index_of(previous.id) - 1) % ids;
        stream.small(gap, 0, ids - 1);
        stream.store(id, (game::index_of(previous.id) + 1 + gap) % ids);

        bool same_baseline = baseline_age == previous.baseline_age;
        stream.flag(same_baseline);
        if (same_baseline) {
            stream.store(baseline_age, previous.baseline_age);
        } else {
            stream.small(baseline_age, 1, max_baseline_age);
        }
        stream.maybe(move, [&](Point& offset) { offset_field(stream, offset, baseline_age == 0 ? 9 : 3); });
        stream.maybe(turn, [&](std::int32_t& steps) { stream.signed_small(steps, 3, 128); });
        stream.maybe(vitals);
    }
};

ActorDelta diff(game::ActorId id, std::int32_t baseline_age, const ActorState& baseline,
                const ActorState& state);
// Nothing if the result would lie outside every map.
std::optional<ActorState> patch(const ActorState& baseline, const ActorDelta& delta);

}  // namespace shrapnel::protocol
