// Who may play ball. The game itself has a world of its own, in game/ball.
#include "game/ball/pitch.hpp"
#include "game/modes/mode.hpp"
#include "game/modes/spawning.hpp"

namespace shrapnel::game {
namespace {

class BallGame final : public Mode {
public:
    std::span<const Team> teams() const override {
        static constexpr std::array all{Team::red, Team::blue};
        return all;
    }
    int capacity() const override { return ball::seats; }
    bool in_pairs() const override { return true; }
    bool has_own_limits() const override { return true; }

    Result<> check_map(const Rules& rules) const override {
        return ball::Pitch::of(rules.map, rules.tuning.ball).map([](const ball::Pitch&) {});
    }

    void enter(World& world, const Rules& rules, WorldIndex& index, EntityId player) const override {
        spawn(world, rules, index, player);
    }
    void update(World& /*world*/, const Rules& /*rules*/, WorldIndex& /*index*/) const override {}
};

}  // namespace

const Mode& ball_game() {
    static const BallGame mode;
    return mode;
}

}  // namespace shrapnel::game
