#include "game/ai/flag_tactics.hpp"

namespace shrapnel::game {
namespace {

bool defends(const World& world, const Actor& bot) {
    int bots_before = 0;
    int teammates = 0;
    world.entities.each<Usercmd, Actor>([&](EntityId player, const Usercmd&, const Actor& other) {
        if (other.team != bot.team || other.id == bot.id) return;
        ++teammates;
        bots_before += other.id < bot.id && world.entities.find<BotAi>(player) ? 1 : 0;
    });
    return teammates >= 2 && bots_before % 3 == 1;
}

}  // namespace

Point flag_stand(const Map& map, Team team) {
    return std::ranges::find(map.flags, team, &FlagStand::team)->position;
}

BotGoal flag_goal(const World& world, const Rules& rules, const FlagGame& game, EntityId bot) {
    using enum Flag::State;
    constexpr Fixed within_grasp = 220_px;
    constexpr Fixed guard_distance = 110_px;
    const auto& actor = world.entities.get<Actor>(bot);
    const Vec2 position = world.entities.get<Body>(bot).position;
    const Flag& own = game.flags[actor.team == Team::red ? 0 : 1];
    const Flag& theirs = game.flags[actor.team == Team::red ? 1 : 0];
    const Vec2 base = Vec2::pixels(flag_stand(*rules.map, actor.team));
    const Vec2 own_place = Vec2::pixels(own.position);
    const Vec2 their_place = Vec2::pixels(theirs.position);
    const auto stay_near = [&](Vec2 place) {
        return BotGoal{within(place - position, guard_distance) ? position : place};
    };

    if (own.state == dropped && within(own_place - position, within_grasp)) return {own_place, true};
    if (theirs.state == carried && theirs.carrier == actor.id) {
        // If both carriers waited at home with nobody to help them, the game would never end.
        int friends = 0;
        world.entities.each<Usercmd, Actor>([&](EntityId, const Usercmd&, const Actor& other) {
            friends += other.team == actor.team ? 1 : 0;
        });
        if (own.state != home && friends == 1) return {own_place};
        return own.state == home ? BotGoal{base, true} : stay_near(base);
    }
    if (theirs.state != carried && within(their_place - position, within_grasp)) return {their_place, true};
    if (own.state != home && (theirs.state == carried || defends(world, actor))) return {own_place};
    if (defends(world, actor)) return stay_near(base);
    return theirs.state == carried ? stay_near(their_place) : BotGoal{their_place};
}

}  // namespace shrapnel::game
