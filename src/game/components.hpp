// The plain data that entities are made of, and the events of the rules.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "game/perk_table.hpp"
#include "game/terrain/map.hpp"
#include "game/usercmd.hpp"

namespace shrapnel::game {

// The number by which something is known on the wire. Unlike an EntityId it is small and the same on every
// machine. Players come first, then the map's objects in their order, then what appears during a round.
enum class ActorId : std::uint16_t {};

inline constexpr int max_players = 4096;
inline constexpr int first_spawned = max_players + static_cast<int>(max_map_objects);
inline constexpr int max_actors = first_spawned + 1024;

constexpr bool is_player(ActorId id) {
    return index_of(id) < max_players;
}
constexpr ActorId id_of_map_object(std::size_t object) {
    return static_cast<ActorId>(max_players + object);
}

// Every actor has a Body and Health too. A pickup that is not there and a broken prop have no health.
struct Actor {
    ActorId id{};
    Kind kind{};
    Team team{};
    std::int32_t full_health = 1;
};

struct Body {
    Vec2 position;
    Vec2 velocity;

    bool operator==(const Body&) const = default;
};

struct Health {
    static constexpr std::uint8_t lives = 8;
    static constexpr std::uint8_t push_counts = 4;
    std::int32_t points = 0;
    std::uint8_t life = 0;    // Counts spawns modulo `lives`, so that a respawn is not taken for a move.
    std::int32_t shield = 0;  // Ticks of protection left; firing ends it.
    std::uint8_t pushes = 0;  // Counts knockbacks and upgrades, which explain a misprediction.

    bool operator==(const Health&) const = default;
    bool alive() const { return points > 0; }
    void count_push() { pushes = static_cast<std::uint8_t>((pushes + 1) % push_counts); }
};

struct Gun {
    Weapon weapon = Weapon::pistol;
    std::int32_t ammo = 0;

    bool operator==(const Gun&) const = default;
};

struct Arsenal {
    Gun held;
    std::optional<Gun> spare;
    std::int32_t cooldown = 0;

    bool operator==(const Arsenal&) const = default;
};

struct Roll {
    std::int32_t left = 0;  // Ticks until this roll ends.
    std::int32_t rest = 0;  // Ticks until the next may start.

    bool operator==(const Roll&) const = default;
};

struct Perks {
    static constexpr std::uint8_t max_level = 7;
    std::array<std::uint8_t, perk_names.size()> levels{};
    bool may_choose = false;
    // Only the campaign sets these three.
    std::array<Perk, 3> offer{};    // This player's own, while they may choose.
    bool fights_when_down = false;  // They crawl, fire a sidearm, and can watch a friend.
    bool winded = false;            // Their second wind is spent.

    bool operator==(const Perks&) const = default;

    std::int32_t level(Perk perk) const { return levels[index_of(perk)]; }
    // Whether it holds nothing that only the campaign has.
    bool in_coop() const {
        Perks plain{.may_choose = may_choose};
        std::copy_n(levels.begin(), coop_perks, plain.levels.begin());
        return *this == plain;
    }
};

// A spectator's camera, which flies freely while it follows nobody. A downed player may follow a friend too.
struct Spectator {
    std::optional<ActorId> following;
    bool clicking = false;

    bool operator==(const Spectator&) const = default;
};

struct Score {
    std::int32_t frags = 0;
    std::int32_t deaths = 0;

    bool operator==(const Score&) const = default;
};

// A count stops at `max_count`, so that it cannot overflow in a round without end.
inline constexpr std::int32_t max_count = 1 << 30;
constexpr void add_to_count(std::int32_t& count, std::int32_t more) {
    count = std::min(count + more, max_count);
}

// What the results show of a player, besides their score.
struct Stats {
    std::int32_t shots = 0;   // The pellets that they fired,
    std::int32_t hits = 0;    // and how many of those hit an opponent.
    std::int32_t damage = 0;  // Dealt to opponents.
    std::int32_t revives = 0;
    std::int32_t captures = 0;
    std::int32_t returns = 0;  // Of their own team's flag.

    bool operator==(const Stats&) const = default;
};

// When a dead player, a broken prop or a taken pickup comes back.
struct Respawn {
    Tick at;
};

struct Expires {
    Tick at;
};

struct Downed {
    std::int32_t helped = 0;  // Ticks for which a friend has been reviving them.
};

// What a player had when they left the round or became a spectator. They carry on with it when they return.
struct SuspendedLife {
    Team team{};
    Vec2 position;
    Health health;
    Arsenal arsenal;
    Roll roll;
    std::optional<Tick> respawn;
    bool downed = false;
};

struct Pickup {
    Weapon weapon{};
};

struct Prop {};

struct ShotId {
    Tick fired;
    ActorId owner{};
    std::uint8_t serial = 0;  // From 1 for attacks that a client cannot predict, such as ricochets.

    auto operator<=>(const ShotId&) const = default;
};

// One use of a weapon. All its pellets follow from this, so it is all that the wire carries.
struct Attack {
    ShotId id;
    Weapon weapon{};
    Point origin;
    Angle direction;
    Traits traits{};  // Those that perks add to the weapon's own.
};

// One pellet of an attack. It never changes in flight: its place follows from the tick.
struct Bullet {
    Attack attack;
    std::uint8_t pellet = 0;
    Angle direction;
    Vec2 velocity;
    Tick first;  // The ticks in which it flies.
    Tick last;
    ActorId credit{};  // Who gets the frag: for a barrel, whoever shot it.
    Team team{};
    std::int32_t damage = 0;
    std::uint8_t pierced = 0;  // How many fighters it has gone through.
};

// What an enemy remembers between ticks.
struct EnemyAi {
    Tick busy_until;  // The end of the attack that it is winding up or making.
    Tick ready_at;
    std::optional<Attack> attack;
    Angle facing;
    bool clockwise = false;
    bool asleep = false;  // It waits until it notices a player.
    Tick slowed_until{};
    std::int32_t slowed_percent = 0;  // How much longer it takes over everything until then.
};

// What a bot remembers between ticks.
struct BotAi {
    Skill skill = Skill::normal;
    std::optional<ActorId> enemy{};
    Tick seen_since{};
    Tick next_plan{};
    Vec2 waypoint{};
    std::int32_t aim_error = 0;
    bool clockwise = false;
    bool in_sight = false;
    std::optional<ActorId> pickup{};  // The one that it is on its way to.
};

// An attack was made. For a telegraphed one this comes at the wind-up, before the tick in its id.
struct Fired {
    Attack attack;
};

// A pellet hit somebody. With no victim, a blade deflected it.
struct Hit {
    ShotId shot;
    std::uint8_t pellet = 0;
    std::optional<ActorId> victim;
    Point position;
};

// The owner of an announced attack has died, so `pellet` and those after it will not be fired.
struct AttackCancelled {
    ShotId shot;
    std::uint8_t pellet = 0;
};

struct HitWall {
    Point position;
    Angle direction;
};

struct Exploded {
    Point position;
    Weapon weapon{};
};

// A player or an enemy died, or a prop was broken.
struct Killed {
    ActorId killer{};
    ActorId victim{};
    Weapon weapon{};
};

}  // namespace shrapnel::game
