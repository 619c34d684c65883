#include "game/ball/physics.hpp"

#include <algorithm>

namespace shrapnel::game::ball {
namespace {

// Half of the least radius that the tuning allows.
constexpr Fixed stride = 3_px;
constexpr Fixed speed_limit = per_tick(BallTuning::max_speed);
// A softer knock makes no sound.
constexpr Fixed audible{200};
constexpr std::int32_t player_mass = 100;

struct Contact {
    Vec2 offset;  // From the other thing's centre.
    Fixed distance;

    static Contact of(Vec2 offset) {
        if (offset == Vec2{}) offset.x.raw = 1;
        return {offset, length(offset)};
    }
    Vec2 along(std::int64_t raw) const { return offset.scaled(raw, distance.raw); }
    std::int64_t closing(Vec2 velocity) const {
        return std::max<std::int64_t>(-dot(velocity, offset) / distance.raw, 0);
    }
};

class Circle {
public:
    Circle(Body& moved, std::int32_t pixels, std::int32_t weight, std::int32_t bounce_percent)
        : body{moved}, radius{Fixed::pixels(pixels)}, mass{weight}, rebound_{100 + bounce_percent} {}

    // By at most a stride. Every change of place goes through here, so that no push ends in a wall.
    void move(const Pitch& pitch, Vec2 way) {
        const Vec2 before = body.position;
        body.position = before + way;
        for (const Vec2 post : pitch.posts) leave_point(post, radius + post_radius, post_knock);
        const Point tile = tile_at(body.position);
        if (pitch.map->solid(tile)) {
            body.position = before;
            return;
        }
        if (pitch.rounded[pitch.map->cell(tile)]) leave_corner(tile, corner_at(*pitch.map, tile));
        leave_walls(*pitch.map);
    }

    Body& body;
    Fixed radius;
    std::int32_t mass;
    std::int64_t wall_knock = 0;  // The hardest in this tick.
    std::int64_t post_knock = 0;

private:
    void bounce(const Contact& contact, std::int64_t& knock) {
        const std::int64_t closing = contact.closing(body.velocity);
        body.velocity = body.velocity + contact.along(closing * rebound_ / 100);
        knock = std::max(knock, closing);
    }

    void leave_point(Vec2 point, Fixed clearance, std::int64_t& knock) {
        if (!within(body.position - point, clearance)) return;
        const Contact contact = Contact::of(body.position - point);
        body.position = point + contact.along(clearance.raw);
        bounce(contact, knock);
    }

    void leave_corner(Point tile, Point way) {
        const Vec2 pivot =
            Vec2::pixels(tile_centre(tile) - Point{way.x * tile_pixels / 2, way.y * tile_pixels / 2});
        const Fixed room = Fixed::pixels(tile_pixels) - radius;
        if (within(pivot - body.position, room)) return;
        const Contact contact = Contact::of(pivot - body.position);
        body.position = pivot - contact.along(room.raw);
        bounce(contact, wall_knock);
    }

    // A circle is narrower than a tile, so it reaches over one edge each way at most.
    void leave_walls(const Map& map) {
        constexpr Fixed half = Fixed::pixels(tile_pixels / 2);
        const Point tile = tile_at(body.position);
        const Vec2 centre = Vec2::pixels(tile_centre(tile));
        const auto over = [&](Fixed offset) {
            if (abs(offset) + radius <= half) return 0;
            return offset.raw < 0 ? -1 : 1;
        };
        const Point way{over(body.position.x - centre.x), over(body.position.y - centre.y)};
        const bool beside = way.x != 0 && map.solid(tile + Point{way.x, 0});
        const bool across = way.y != 0 && map.solid(tile + Point{0, way.y});
        if (beside) {
            body.position.x = centre.x + (half - radius) * way.x;
            bounce({Vec2::pixels({-way.x, 0}), 1_px}, wall_knock);
        }
        if (across) {
            body.position.y = centre.y + (half - radius) * way.y;
            bounce({Vec2::pixels({0, -way.y}), 1_px}, wall_knock);
        }
        if (!beside && !across && way.x != 0 && way.y != 0 && map.solid(tile + way))
            leave_point(centre + Vec2{half * way.x, half * way.y}, radius, wall_knock);
    }

    std::int32_t rebound_;
};

// The lighter one gives way more. Returns how hard they met, if they did.
std::optional<std::int64_t> collide(const Pitch& pitch, Circle& one, Circle& other,
                                    std::int32_t bounce_percent) {
    const Fixed clearance = one.radius + other.radius;
    if (!within(one.body.position - other.body.position, clearance)) return std::nullopt;
    const Contact contact = Contact::of(one.body.position - other.body.position);
    const std::int64_t masses = one.mass + other.mass;
    const std::int64_t closing = contact.closing(one.body.velocity - other.body.velocity);
    const std::int64_t change = closing * (100 + bounce_percent) / 100;
    one.body.velocity = one.body.velocity + contact.along(change * other.mass / masses);
    other.body.velocity = other.body.velocity - contact.along(change * one.mass / masses);
    const auto share = [&](std::int32_t mass) {
        return std::min<std::int64_t>(std::int64_t{(clearance - contact.distance).raw} * mass / masses,
                                      stride.raw);
    };
    one.move(pitch, contact.along(share(other.mass)));
    other.move(pitch, contact.along(-share(one.mass)));
    return closing;
}

// A ball that is pinned cannot give way, so the player must.
void back_off(const Pitch& pitch, Circle& player, const Circle& ball) {
    const Fixed clearance = player.radius + ball.radius;
    if (!within(player.body.position - ball.body.position, clearance - 1_px)) return;
    const Contact contact = Contact::of(player.body.position - ball.body.position);
    player.body.velocity = player.body.velocity + contact.along(contact.closing(player.body.velocity));
    player.move(pitch, contact.along(std::min(clearance - contact.distance, stride).raw));
}

std::optional<std::size_t> goal_around(const Pitch& pitch, const Circle& ball) {
    const Fixed inset = ball.radius - 1_px;
    const Vec2 at = ball.body.position;
    for (std::size_t side = 0; side < pitch.goals.size(); ++side) {
        const Vec2 low = Vec2::pixels(pitch.goals[side].low);
        const Vec2 high = Vec2::pixels(pitch.goals[side].high);
        if (std::min({at.x - low.x, at.y - low.y, high.x - at.x, high.y - at.y}) >= inset) return side;
    }
    return std::nullopt;
}

class Motion {
public:
    Motion(World& world, const Pitch& pitch)
        : world_{world},
          pitch_{pitch},
          ball_{world.ball, pitch.tuning.ball_radius, pitch.tuning.mass_percent,
                pitch.tuning.wall_bounce_percent},
          players_{circle_of(0), circle_of(1), circle_of(2), circle_of(3)} {}

    std::optional<std::size_t> run() {
        // The net takes the pace out of a ball that has scored.
        const std::int32_t friction = world_.stage == Stage::goal ? 900 : pitch_.tuning.friction_percent;
        constexpr std::int32_t whole = 100 * ticks_per_second;
        ball_.body.velocity = ball_.body.velocity.scaled(whole - friction, whole);
        limit_speeds();

        Fixed fastest = pace_of(world_.ball);
        for (const Player& player : world_.players) fastest = std::max(fastest, pace_of(player.body));
        const std::int32_t strides = fastest.raw / stride.raw + 1;
        std::optional<std::size_t> goal;
        for (std::int32_t count = 0; count < strides; ++count) {
            advance(strides);
            if (!goal) goal = goal_around(pitch_, ball_);
        }
        limit_speeds();
        if (ball_.wall_knock > audible.raw) world_.note(Event::thud);
        if (ball_.post_knock > audible.raw) world_.note(Event::post);
        return goal;
    }

private:
    Circle circle_of(std::size_t seat) {
        return {world_.players[seat].body, pitch_.tuning.player_radius, player_mass, 0};
    }

    // Never less than its speed.
    static Fixed pace_of(const Body& body) {
        const Fixed x = abs(body.velocity.x);
        const Fixed y = abs(body.velocity.y);
        return std::max(x, y) + std::min(x, y).scaled(1, 2);
    }

    void limit_speeds() {
        world_.ball.velocity = approach({}, world_.ball.velocity, per_tick(pitch_.tuning.top_speed));
        for (Player& player : world_.players)
            player.body.velocity = approach({}, player.body.velocity, speed_limit);
    }

    // A knock may have made it faster than the strides were cut for.
    void stride_on(Circle& circle, std::int32_t strides) {
        circle.move(pitch_, approach({}, circle.body.velocity.scaled(1, strides), stride));
    }

    void advance(std::int32_t strides) {
        stride_on(ball_, strides);
        for (std::size_t seat = 0; seat < seats; ++seat) {
            if (!world_.players[seat].seated) continue;
            stride_on(players_[seat], strides);
            for (std::size_t other = 0; other < seat; ++other) {
                if (world_.players[other].seated) collide(pitch_, players_[seat], players_[other], 30);
            }
        }
        for (std::size_t seat = 0; seat < seats; ++seat) {
            if (!world_.players[seat].seated) continue;
            const auto knock = collide(pitch_, ball_, players_[seat], pitch_.tuning.body_bounce_percent);
            if (!knock) continue;
            back_off(pitch_, players_[seat], ball_);
            world_.last_touch = static_cast<std::uint8_t>(seat);
            ball_.wall_knock = std::max(ball_.wall_knock, *knock / 2);
        }
    }

    World& world_;
    const Pitch& pitch_;
    Circle ball_;
    std::array<Circle, seats> players_;
};

}  // namespace

std::optional<std::size_t> move_bodies(World& world, const Pitch& pitch) {
    return Motion{world, pitch}.run();
}

}  // namespace shrapnel::game::ball
