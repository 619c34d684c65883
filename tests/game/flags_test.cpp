// Capture the flag.
#include <gmock/gmock.h>

#include "game/ai/flag_tactics.hpp"
#include "game/field.hpp"

namespace shrapnel::game {
namespace {

class Flags : public testing::Test {
protected:
    static constexpr Point red_base{48, 144};
    static constexpr Point blue_base{720, 144};
    static constexpr Point middle{384, 144};

    static Map flag_map() {
        Map map = draw_map(Rows(9, "..R..................B.."));
        map.flags = {{red_base, Team::red}, {blue_base, Team::blue}};
        return map;
    }

    Flags() { field.run(1); }

    void move(EntityId player, Point place) {
        field.get<Body>(player).position = Vec2::pixels(place);
        field.run(ticks_between_marks);
    }

    void capture(EntityId player) {
        const bool is_red = player == red;
        move(player, is_red ? blue_base : red_base);
        move(player, is_red ? red_base : blue_base);
        move(player, {384, is_red ? 40 : 240});
    }

    FlagGame game() const { return field.world.round.progress.flag_game.value_or(FlagGame{}); }
    Flag blue_flag() const { return game().flags[1]; }
    const std::array<std::int32_t, 2>& score() const { return field.world.round.progress.team_frags; }
    Point goal_of(EntityId bot) const {
        return flag_goal(field.world, field.rules, game(), bot).place.round();
    }

    Field field{flag_map(), ModeId::ctf};
    EntityId red = field.add({200, 40}, Team::red);
    EntityId blue = field.add({500, 240}, Team::blue);
};

TEST_F(Flags, CarryingTheirFlagHomeScoresAndKillsDoNot) {
    move(red, blue_base);
    move(red, middle);
    EXPECT_EQ(blue_flag(), (Flag{Flag::State::carried, middle, field.get<Actor>(red).id}));
    move(red, red_base);
    EXPECT_EQ(blue_flag().state, Flag::State::home);
    EXPECT_EQ(field.get<Stats>(red).captures, 1);
    field.kill(red, blue);
    EXPECT_THAT(score(), testing::ElementsAre(1, 0));
}

TEST_F(Flags, ATeamCannotTakeItsOwnOrScoreWhileThatIsAway) {
    move(blue, blue_base);
    EXPECT_EQ(blue_flag().state, Flag::State::home);
    move(blue, red_base);
    move(blue, middle);
    move(red, blue_base);
    move(red, red_base);
    EXPECT_THAT(score(), testing::ElementsAre(0, 0));
}

TEST_F(Flags, AKilledCarrierDropsItAndADefenderReturnsIt) {
    move(red, blue_base);
    move(red, middle);
    field.get<Health>(red).points = 1;
    move(blue, middle + Point{60, 0});
    field.shoot(blue, left);
    field.run(10);
    EXPECT_EQ(blue_flag().state, Flag::State::dropped);
    EXPECT_EQ(blue_flag().position, middle);
    move(blue, middle);
    EXPECT_EQ(blue_flag().position, blue_base);
    EXPECT_EQ(field.get<Stats>(blue).returns, 1);
}

TEST_F(Flags, OneThatIsLeftLyingGoesHomeByItself) {
    move(red, blue_base);
    move(red, middle);
    remove_player(field.world, field.get<Actor>(red).id);
    field.run(ticks_of_ms(field.rules.tuning.ctf.return_ms));
    EXPECT_EQ(blue_flag().state, Flag::State::dropped);
    field.run(1);
    EXPECT_EQ(blue_flag().state, Flag::State::home);
}

TEST_F(Flags, ACarrierWhoChangesSidesOrSpectatesLeavesItWhereItWas) {
    for (const std::optional<Team> team : {std::optional<Team>{}, {Team::blue}}) {
        field.set_team(red, Team::red);
        move(red, blue_flag().position);
        move(red, middle);
        field.set_team(red, team);
        field.run(1);
        EXPECT_EQ(blue_flag().state, Flag::State::dropped);
        EXPECT_EQ(blue_flag().position, middle);
    }
}

TEST_F(Flags, TheLimitOfCapturesWins) {
    field.world.round.frag_limit = 2;
    capture(blue);
    EXPECT_FALSE(field.world.round.over);
    capture(blue);
    EXPECT_EQ(field.world.round.winning_team, Team::blue);
}

TEST_F(Flags, TheLeaderWinsWhenTimeIsUp) {
    capture(red);
    field.world.round.ends = field.world.tick + 1;
    field.run(1);
    EXPECT_EQ(field.world.round.winning_team, Team::red);
    EXPECT_FALSE(game().overtime);
}

TEST_F(Flags, AnEvenScoreGoesToOvertimeAndTheNextCaptureWins) {
    field.world.round.ends = field.world.tick + 1;
    field.run(600);
    EXPECT_TRUE(game().overtime);
    EXPECT_FALSE(field.world.round.over);
    capture(blue);
    EXPECT_EQ(field.world.round.winning_team, Team::blue);
}

TEST_F(Flags, BotsAttackDefendEscortAndRecover) {
    const EntityId attacker = field.add({300, 20}, Team::red);
    const EntityId defender = field.add({300, 260}, Team::red);
    field.world.entities.put(attacker, BotAi{});
    field.world.entities.put(defender, BotAi{});
    EXPECT_EQ(goal_of(attacker), blue_base);
    EXPECT_EQ(goal_of(defender), red_base);
    field.world.entities.remove<BotAi>(attacker);
    field.world.entities.remove<BotAi>(defender);
    move(red, blue_base);
    move(red, {600, 40});
    EXPECT_EQ(goal_of(red), red_base);
    EXPECT_EQ(goal_of(attacker), (Point{600, 40}));
    move(blue, red_base);
    move(blue, middle);
    EXPECT_EQ(goal_of(attacker), middle);
}

TEST_F(Flags, AMapWithoutThemIsRefused) {
    const auto checked = mode_of(ModeId::ctf).check_map(Field{}.rules);
    EXPECT_THAT(checked ? "" : checked.error(), testing::HasSubstr(R"(type "flag")"));
}

}  // namespace
}  // namespace shrapnel::game
