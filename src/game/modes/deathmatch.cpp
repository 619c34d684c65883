// Everyone against everyone. The most frags win, then the fewest deaths; otherwise it is a draw.
#include "game/modes/mode.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::game {
namespace {

class Deathmatch final : public Mode {
public:
    std::span<const Team> teams() const override {
        static constexpr std::array all{Team::none};
        return all;
    }

    void enter(World& world, const Rules& rules, WorldIndex& index, EntityId player) const override {
        spawn(world, rules, index, player);
    }

    void update(World& world, const Rules& rules, WorldIndex& index) const override {
        score_kills(world, [](Team, std::int32_t) {});
        respawn_players(world, rules, index);
        if (world.round.over) return;

        std::optional<Score> best;
        std::optional<ActorId> leader;
        world.entities.each<Score, Actor>([&](EntityId, const Score& score, const Actor& actor) {
            if (actor.kind == Kind::spectator) return;
            if (best == score) leader.reset();
            if (best && !ranks_above(score, *best)) return;
            best = score;
            leader = actor.id;
        });
        world.round.over = limit_reached(world, best.value_or(Score{}).frags);
        if (world.round.over) world.round.winner = leader;
    }
};

}  // namespace

const Mode& deathmatch() {
    static const Deathmatch mode;
    return mode;
}

}  // namespace shrapnel::game
