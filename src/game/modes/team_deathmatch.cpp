// Red against blue. A frag stays with the team that it was made for, whoever leaves or changes sides.
#include "game/modes/mode.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::game {
namespace {

class TeamDeathmatch final : public Mode {
public:
    std::span<const Team> teams() const override {
        static constexpr std::array all{Team::red, Team::blue};
        return all;
    }

    void enter(World& world, const Rules& rules, WorldIndex& index, EntityId player) const override {
        spawn(world, rules, index, player);
    }

    void update(World& world, const Rules& rules, WorldIndex& index) const override {
        Round& round = world.round;
        auto& frags = round.progress.team_frags;
        score_kills(world, [&](Team team, std::int32_t change) {
            if (team == Team::none) return;
            std::int32_t& count = frags[team == Team::red ? 0 : 1];
            count = std::max(count + change, 0);
        });
        respawn_players(world, rules, index);
        if (round.over || !limit_reached(world, std::max(frags[0], frags[1]))) return;
        round.over = true;
        if (frags[0] != frags[1]) round.winning_team = frags[0] > frags[1] ? Team::red : Team::blue;
    }
};

}  // namespace

const Mode& team_deathmatch() {
    static const TeamDeathmatch mode;
    return mode;
}

}  // namespace shrapnel::game
