#include "game/ball/physics.hpp"

#include <algorithm>

namespace shrapnel::game::ball {
namespace {

// The farthest that a body moves in one substep: half of the smallest radius that the tuning allows.
constexpr Fixed max_substep = 3_px;
constexpr Fixed speed_limit = per_tick(BallTuning::max_speed);
// An impact at a lower speed than this makes no sound.
constexpr Fixed min_audible_impact{200};
constexpr std::int32_t player_mass = 100;
constexpr std::int32_t player_bounce_percent = 30;
constexpr std::int32_t net_friction_percent = 900;

struct Contact {
    Vec2 offset;  // From the other body's centre; never zero.
    Fixed distance;

    static Contact of(Vec2 offset) {
        if (offset == Vec2{}) offset.x.raw = 1;
        return {offset, length(offset)};
    }
    // Returns a vector of length `raw` along the contact normal.
    Vec2 along(std::int64_t raw) const { return offset.scaled(raw, distance.raw); }
    // Returns the speed at which `velocity` approaches the other body, or 0 if it moves away.
    std::int64_t closing_speed(Vec2 velocity) const {
        return std::max<std::int64_t>(-dot(velocity, offset) / distance.raw, 0);
    }
};

class Circle {
public:
    Circle(Body& moved, std::int32_t pixels, std::int32_t body_mass, std::int32_t bounce_percent)
        : body{moved}, radius{Fixed::pixels(pixels)}, mass{body_mass}, rebound_{100 + bounce_percent} {}

    // Moves by `displacement`, which is at most one substep, and then resolves overlaps with posts and walls.
    // All movement goes through this function, so a push from another body cannot end inside a wall.
    void move(const Pitch& pitch, Vec2 displacement) {
        const Vec2 before = body.position;
        body.position = before + displacement;
        for (const Vec2 post : pitch.posts) resolve_point(post, radius + post_radius, post_impact);
        const Point tile = tile_at(body.position);
        if (pitch.map->solid(tile)) {
            body.position = before;
            return;
        }
        if (pitch.rounded[pitch.map->cell(tile)]) resolve_corner(tile, corner_at(*pitch.map, tile));
        resolve_walls(*pitch.map);
    }

    Body& body;
    Fixed radius;
    std::int32_t mass;
    std::int64_t wall_impact = 0;  // The highest impact speed in this tick.
    std::int64_t post_impact = 0;

private:
    void bounce(const Contact& contact, std::int64_t& impact) {
        const std::int64_t closing_speed = contact.closing_speed(body.velocity);
        body.velocity = body.velocity + contact.along(closing_speed * rebound_ / 100);
        impact = std::max(impact, closing_speed);
    }

    void resolve_point(Vec2 point, Fixed clearance, std::int64_t& impact) {
        if (!within(body.position - point, clearance)) return;
        const Contact contact = Contact::of(body.position - point);
        body.position = point + contact.along(clearance.raw);
        bounce(contact, impact);
    }

    // Keeps the circle inside the quarter circle that rounds off the corner in the given diagonal direction.
    void resolve_corner(Point tile, Point direction) {
        const Vec2 pivot = Vec2::pixels(tile_centre(tile) -
                                        Point{direction.x * tile_pixels / 2, direction.y * tile_pixels / 2});
        const Fixed max_distance = Fixed::pixels(tile_pixels) - radius;
        if (within(pivot - body.position, max_distance)) return;
        const Contact contact = Contact::of(pivot - body.position);
        body.position = pivot - contact.along(max_distance.raw);
        bounce(contact, wall_impact);
    }

    // A circle is narrower than a tile, so it overlaps at most one tile edge on each axis. If neither of
    // those neighbours is solid, it can still touch the corner of the diagonal one.
    void resolve_walls(const Map& map) {
        constexpr Fixed half = Fixed::pixels(tile_pixels / 2);
        const Point tile = tile_at(body.position);
        const Vec2 centre = Vec2::pixels(tile_centre(tile));
        const auto over = [&](Fixed offset) {
            if (abs(offset) + radius <= half) return 0;
            return offset.raw < 0 ? -1 : 1;
        };
        const Point direction{over(body.position.x - centre.x), over(body.position.y - centre.y)};
        const bool wall_x = direction.x != 0 && map.solid(tile + Point{direction.x, 0});
        const bool wall_y = direction.y != 0 && map.solid(tile + Point{0, direction.y});
        if (wall_x) {
            body.position.x = centre.x + (half - radius) * direction.x;
            bounce({Vec2::pixels({-direction.x, 0}), 1_px}, wall_impact);
        }
        if (wall_y) {
            body.position.y = centre.y + (half - radius) * direction.y;
            bounce({Vec2::pixels({0, -direction.y}), 1_px}, wall_impact);
        }
        if (!wall_x && !wall_y && direction.x != 0 && direction.y != 0 && map.solid(tile + direction))
            resolve_point(centre + Vec2{half * direction.x, half * direction.y}, radius, wall_impact);
    }

    std::int32_t rebound_;
};

// Resolves a collision between two circles by an impulse along the line between their centres, and pushes
// them apart. The lighter circle takes the larger share of both. Returns the impact speed if they touched.
std::optional<std::int64_t> collide(const Pitch& pitch, Circle& one, Circle& other,
                                    std::int32_t bounce_percent) {
    const Fixed clearance = one.radius + other.radius;
    if (!within(one.body.position - other.body.position, clearance)) return std::nullopt;
    const Contact contact = Contact::of(one.body.position - other.body.position);
    const std::int64_t masses = one.mass + other.mass;
    const std::int64_t closing_speed = contact.closing_speed(one.body.velocity - other.body.velocity);
    const std::int64_t impulse = closing_speed * (100 + bounce_percent) / 100;
    one.body.velocity = one.body.velocity + contact.along(impulse * other.mass / masses);
    other.body.velocity = other.body.velocity - contact.along(impulse * one.mass / masses);
    const auto share = [&](std::int32_t mass) {
        return std::min<std::int64_t>(std::int64_t{(clearance - contact.distance).raw} * mass / masses,
                                      max_substep.raw);
    };
    one.move(pitch, contact.along(share(other.mass)));
    other.move(pitch, contact.along(-share(one.mass)));
    return closing_speed;
}

// A ball that is pinned against a wall cannot be pushed away, so the player is pushed back instead.
void push_player_back(const Pitch& pitch, Circle& player, const Circle& ball) {
    const Fixed clearance = player.radius + ball.radius;
    if (!within(player.body.position - ball.body.position, clearance - 1_px)) return;
    const Contact contact = Contact::of(player.body.position - ball.body.position);
    player.body.velocity = player.body.velocity + contact.along(contact.closing_speed(player.body.velocity));
    player.move(pitch, contact.along(std::min(clearance - contact.distance, max_substep).raw));
}

std::optional<std::size_t> goal_containing(const Pitch& pitch, const Circle& ball) {
    const Fixed inset = ball.radius - 1_px;
    const Vec2 at = ball.body.position;
    for (std::size_t side = 0; side < pitch.goals.size(); ++side) {
        const Vec2 low = Vec2::pixels(pitch.goals[side].low);
        const Vec2 high = Vec2::pixels(pitch.goals[side].high);
        if (std::min({at.x - low.x, at.y - low.y, high.x - at.x, high.y - at.y}) >= inset) return side;
    }
    return std::nullopt;
}

class PhysicsStep {
public:
    PhysicsStep(World& world, const Pitch& pitch)
        : world_{world},
          pitch_{pitch},
          ball_{world.ball, pitch.tuning.ball_radius, pitch.tuning.mass_percent,
                pitch.tuning.wall_bounce_percent},
          players_{circle_of(0), circle_of(1), circle_of(2), circle_of(3)} {}

    // Collisions are found by overlap, so a fast body could tunnel through another. The tick is therefore cut
    // into equal substeps, enough that the fastest body moves at most `max_substep` in each. The cost grows
    // with that body's speed, which the speed limits bound. Bodies are always processed in seat order, so the
    // result is deterministic.
    std::optional<std::size_t> run() {
        // The net slows a ball that has scored.
        const std::int32_t friction =
            world_.stage == Stage::goal ? net_friction_percent : pitch_.tuning.friction_percent;
        constexpr std::int32_t full_speed = 100 * ticks_per_second;
        ball_.body.velocity = ball_.body.velocity.scaled(full_speed - friction, full_speed);
        limit_speeds();

        Fixed fastest = speed_bound(world_.ball);
        for (const Player& player : world_.players) fastest = std::max(fastest, speed_bound(player.body));
        const std::int32_t substeps = fastest.raw / max_substep.raw + 1;
        std::optional<std::size_t> goal;
        for (std::int32_t count = 0; count < substeps; ++count) {
            substep(substeps);
            if (!goal) goal = goal_containing(pitch_, ball_);
        }
        limit_speeds();
        if (ball_.wall_impact > min_audible_impact.raw) world_.emit(Event::thud);
        if (ball_.post_impact > min_audible_impact.raw) world_.emit(Event::post);
        return goal;
    }

private:
    Circle circle_of(std::size_t seat) {
        return {world_.players[seat].body, pitch_.tuning.player_radius, player_mass, 0};
    }

    // An upper bound on the body's speed that needs no square root.
    static Fixed speed_bound(const Body& body) {
        const Fixed x = abs(body.velocity.x);
        const Fixed y = abs(body.velocity.y);
        return std::max(x, y) + std::min(x, y).scaled(1, 2);
    }

    void limit_speeds() {
        world_.ball.velocity = approach({}, world_.ball.velocity, per_tick(pitch_.tuning.top_speed));
        for (Player& player : world_.players)
            player.body.velocity = approach({}, player.body.velocity, speed_limit);
    }

    // A collision may have sped the body up since the substeps were counted, so the move is clamped.
    void move_one_substep(Circle& circle, std::int32_t substeps) {
        circle.move(pitch_, approach({}, circle.body.velocity.scaled(1, substeps), max_substep));
    }

    void substep(std::int32_t substeps) {
        move_one_substep(ball_, substeps);
        for (std::size_t seat = 0; seat < seats; ++seat) {
            if (!world_.players[seat].seated) continue;
            move_one_substep(players_[seat], substeps);
            for (std::size_t other = 0; other < seat; ++other) {
                if (world_.players[other].seated)
                    collide(pitch_, players_[seat], players_[other], player_bounce_percent);
            }
        }
        for (std::size_t seat = 0; seat < seats; ++seat) {
            if (!world_.players[seat].seated) continue;
            const auto impact = collide(pitch_, ball_, players_[seat], pitch_.tuning.body_bounce_percent);
            if (!impact) continue;
            push_player_back(pitch_, players_[seat], ball_);
            world_.last_touch = static_cast<std::uint8_t>(seat);
            ball_.wall_impact = std::max(ball_.wall_impact, *impact / 2);
        }
    }

    World& world_;
    const Pitch& pitch_;
    Circle ball_;
    std::array<Circle, seats> players_;
};

}  // namespace

std::optional<std::size_t> move_bodies(World& world, const Pitch& pitch) {
    return PhysicsStep{world, pitch}.run();
}

}  // namespace shrapnel::game::ball
