// A hash of everything in a world, field by field, so that padding and the compiler do not count.
#pragma once

#include "game/ball/world.hpp"
#include "game/world.hpp"

namespace shrapnel::test {

class WorldHash {
public:
    static std::uint64_t of(const auto& world) {
        WorldHash hash;
        hash.add(world);
        return hash.state_;
    }

private:
    void add_all(const auto&... values) { (add(values), ...); }

    template <typename T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void add(T value) {
        state_ = Rng{state_ ^ static_cast<std::uint64_t>(value)}.next();
    }
    template <std::ranges::range Values>
    void add(const Values& values) {
        add(values.size());
        for (const auto& value : values) add(value);
    }
    template <typename T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value) add(*value);
    }
    void add(Rng rng) { add(rng.next()); }
    void add(game::Prop /*prop*/) {}

// A structured binding stops compiling when its type gains a field.
#define SHRAPNEL_HASH(Type, ...)           \
    void add(const Type& value) {          \
        const auto& [__VA_ARGS__] = value; \
        add_all(__VA_ARGS__);              \
    }
    SHRAPNEL_HASH(Fixed, a)
    SHRAPNEL_HASH(Angle, a)
    SHRAPNEL_HASH(Tick, a)
    SHRAPNEL_HASH(Vec2, a, b)
    SHRAPNEL_HASH(Point, a, b)
    SHRAPNEL_HASH(EntityId, a, b)
    SHRAPNEL_HASH(game::Actor, a, b, c, d)
    SHRAPNEL_HASH(game::ViewTime, a, b, c)
    SHRAPNEL_HASH(game::Presses, a, b, c, d)
    SHRAPNEL_HASH(game::Controls, a, b, c, d, e)
    SHRAPNEL_HASH(game::Usercmd, a, b)
    SHRAPNEL_HASH(game::Body, a, b)
    SHRAPNEL_HASH(game::Health, a, b, c, d)
    SHRAPNEL_HASH(game::Gun, a, b)
    SHRAPNEL_HASH(game::Arsenal, a, b, c)
    SHRAPNEL_HASH(game::Roll, a, b)
    SHRAPNEL_HASH(game::Perks, a, b)
    SHRAPNEL_HASH(game::Spectator, a, b)
    SHRAPNEL_HASH(game::Score, a, b)
    SHRAPNEL_HASH(game::Respawn, a)
    SHRAPNEL_HASH(game::Expires, a)
    SHRAPNEL_HASH(game::Downed, a)
    SHRAPNEL_HASH(game::Pickup, a)
    SHRAPNEL_HASH(game::ShotId, a, b, c)
    SHRAPNEL_HASH(game::Attack, a, b, c, d)
    SHRAPNEL_HASH(game::Bullet, a, b, c, d, e, f, g, h, i)
    SHRAPNEL_HASH(game::EnemyAi, a, b, c, d, e)
    SHRAPNEL_HASH(game::BotAi, a, b, c, d, e, f, g, h)
    SHRAPNEL_HASH(game::HitboxRecord, a, b, c, d, e, f)
    SHRAPNEL_HASH(game::Progress, a, b, c, d, e)
    SHRAPNEL_HASH(game::Round, a, b, c, d, e, f, g, h)
    SHRAPNEL_HASH(game::ball::Player, a, b, c, d, e, f)
    SHRAPNEL_HASH(game::ball::World, a, b, c, d, e, f, g, h)
#undef SHRAPNEL_HASH

    template <typename... Components>
    void add(const Registry<Components...>& entities) {
        (entities.template each<Components>(
             [this](EntityId id, const auto& component) { this->add_all(id, component); }),
         ...);
    }

    void add(const game::World& world) {
        add_all(world.tick, world.rng, world.entities, world.actors, world.spawned, world.cover,
                world.flow_field.tiles(), world.round);
        world.lag_compensation.each(
            {Tick::of_frame(world.tick.frame() - 1)}, Box{}.grown(game::max_map_pixels),
            [this](const game::HitboxRecord& actor, Vec2 /*before*/, Vec2 place) { add_all(actor, place); });
    }

    std::uint64_t state_ = 0;
};

}  // namespace shrapnel::test
