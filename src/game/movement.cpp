#include "game/movement.hpp"

#include "game/perks.hpp"

namespace shrapnel::game {
namespace {

std::int8_t key_for(Fixed part) {
    constexpr Fixed sine_of_a_sixteenth{98};
    if (abs(part) < sine_of_a_sixteenth) return 0;
    return part.raw > 0 ? 1 : -1;
}

// A roll goes in the direction of the movement keys, or of the aim if none is held. It cannot be steered.
void update_roll(const Tuning& tuning, const Controls& controls, const Perks& perks, Roll& roll, Body& body) {
    if (roll.left > 0) {
        if (--roll.left == 0) roll.rest = roll_rest_ticks(tuning, perks);
    } else if (roll.rest > 0) {
        --roll.rest;
    } else if (controls.presses.roll) {
        const Fixed speed = per_tick(tuning.player.roll_speed);
        const Vec2 by_keys = wished_velocity(controls, speed);
        body.velocity = by_keys != Vec2{} ? by_keys : polar(controls.aim, speed);
        roll.left = ticks_of_ms(tuning.player.roll_ms);
    }
}

// `slide` pushes back a body that already overlaps something solid, and at the edge that is off the map.
void keep_on_map(const Map& map, Vec2& position) {
    position.x = std::clamp(position.x, 0_px, Fixed::pixels(map.size.x * tile_pixels) - Fixed{1});
    position.y = std::clamp(position.y, 0_px, Fixed::pixels(map.size.y * tile_pixels) - Fixed{1});
}

// The living player with the next higher id, or after the highest, the one with the lowest.
std::optional<ActorId> player_after(const World& world, std::optional<ActorId> current) {
    std::optional<std::pair<bool, ActorId>> next;
    world.each_player([&](EntityId, const Actor& actor, const Body&) {
        const std::pair rank{current >= actor.id, actor.id};
        if (!next || rank < *next) next = rank;
    });
    return next ? next->second : current;
}

// A press of `use` or `swap` watches the next friend. Moving or firing brings the view back.
void choose_whom_to_watch(const World& world, const Controls& controls, bool down, Spectator& spectator) {
    if (!down || controls.fire || controls.move_x != 0 || controls.move_y != 0) {
        spectator.following.reset();
    } else if (controls.presses.use || controls.presses.swap) {
        spectator.following = player_after(world, spectator.following);
    }
}

}  // namespace

Vec2 wished_velocity(const Controls& controls, Fixed speed) {
    // 181/256 is one over the root of two: a diagonal is no faster.
    const Fixed each_axis = controls.move_x != 0 && controls.move_y != 0 ? speed.scaled(181, 256) : speed;
    return {each_axis * controls.move_x, each_axis * controls.move_y};
}

void move_players(World& world, const Rules& rules) {
    const PlayerTuning& tuning = rules.tuning.player;
    world.entities.each<Usercmd, Body, Health, Roll, Perks>([&](EntityId player, const Usercmd& usercmd,
                                                                Body& body, const Health& health, Roll& roll,
                                                                const Perks& perks) {
        if (perks.fights_when_down)
            choose_whom_to_watch(world, usercmd.controls, !health.alive(),
                                 world.entities.get<Spectator>(player));
        if (!health.alive() && !perks.fights_when_down) return;
        if (health.alive()) update_roll(rules.tuning, usercmd.controls, perks, roll, body);
        if (roll.left == 0) {
            const Fixed speed =
                per_tick(health.alive() ? tuning.speed * percent(rules.tuning, perks, Perk::speed) / 100
                                        : rules.tuning.campaign.crawl_speed);
            const Vec2 wish = wished_velocity(usercmd.controls, speed);
            body.velocity =
                approach(body.velocity, wish,
                         per_tick_squared(wish == Vec2{} ? tuning.friction : tuning.acceleration));
        }
        slide(terrain_for_bodies(world, rules), Fixed::pixels(tuning.radius), body.position, body.velocity);
        keep_on_map(*rules.map, body.position);
    });
}

void move_spectators(World& world, const Rules& rules) {
    world.entities.each<Spectator, Actor, Usercmd, Body>(
        [&](EntityId, Spectator& spectator, const Actor& actor, const Usercmd& usercmd, Body& body) {
            if (actor.kind != Kind::spectator) return;
            const Vec2 wish = wished_velocity(usercmd.controls, per_tick(2 * rules.tuning.player.speed));
            const bool clicked = usercmd.controls.fire && !spectator.clicking;
            spectator.clicking = usercmd.controls.fire;
            if (clicked) spectator.following = player_after(world, spectator.following);
            if (wish != Vec2{}) spectator.following.reset();

            const Body* followed = spectator.following ? world.find<Body>(*spectator.following) : nullptr;
            const Vec2 place = followed ? followed->position : body.position + wish;
            const Vec2 end = Vec2::pixels(tile_centre(rules.map->size - Point{1, 1}));
            body = {{std::clamp(place.x, 0_px, end.x), std::clamp(place.y, 0_px, end.y)}, {}};
        });
}

void steer(Controls& controls, Angle direction) {
    const Vec2 unit = polar(direction, 1_px);
    controls.move_x = key_for(unit.x);
    controls.move_y = key_for(unit.y);
}

}  // namespace shrapnel::game
