// A match of each mode that plays itself from a seed, in the shape that Rollback takes.
#pragma once

#include "content/map_library.hpp"
#include "content/tuning_file.hpp"
#include "engine/math/rng.hpp"
#include "game/ball/bot.hpp"
#include "game/map_objects.hpp"
#include "game/modes/mode.hpp"
#include "game/movement.hpp"
#include "game/step.hpp"

namespace shrapnel::test {

// `files` has the game's own under "assets/".
inline game::Rules rules_of(const Files& files, game::ModeId mode) {
    return {content::MapLibrary{files, {"assets/maps"}}.open(row_of(mode).usual_map).value()->map,
            content::load_tuning(files, "assets/tuning.toml").value(), false, &mode_of(mode)};
}

// Five bots, and a player who does all there is to do at random.
class SeededShooter {
public:
    using State = game::World;
    using Input = game::Usercmd;

    SeededShooter(game::Rules rules, std::uint64_t seed) : rules_{std::move(rules)}, rng_{seed} {}

    State start() {
        State world{.rng = rng_};
        spawn_map_objects(world, rules_);
        game::WorldIndex index{world, caches_};
        for (std::size_t id = 0; id < 6; ++id) {
            const EntityId player = add_player(world, static_cast<game::ActorId>(id));
            if (id > 0) world.entities.put(player, game::BotAi{});
            set_team(world, rules_, index, player, rules_.mode->teams()[id % rules_.mode->teams().size()]);
        }
        return world;
    }

    Input next_input(const State& world) {
        if (rng_.one_in(12)) steer(controls_, Angle::of(rng_.between(0, Angle::turn)));
        controls_.aim = controls_.aim + rng_.between(-40, 60);
        controls_.fire = !rng_.one_in(4);
        controls_.presses = {rng_.one_in(90), rng_.one_in(200), rng_.one_in(30),
                             static_cast<std::uint8_t>(rng_.between(0, 3))};
        return {controls_, game::ViewTime::at((world.tick.count - 8) * game::ViewTime::steps_per_tick)};
    }

    void step(State& world, const Input& input) {
        world.entities.put(world.entity_of({}), input);
        game::step(world, rules_, caches_);
    }

private:
    game::Rules rules_;
    game::StepCaches caches_;
    Rng rng_;
    game::Controls controls_;
};

// Four bots, with no time limit.
class SeededBall {
public:
    using State = game::ball::World;
    using Input = game::ball::Inputs;

    SeededBall(const game::Rules& rules, std::uint64_t seed)
        : pitch{game::ball::Pitch::of(rules.map, rules.tuning.ball).value()} {
        pitch.tuning.match_seconds = 0;
        for (std::size_t seat = 0; seat < bots_.size(); ++seat)
            bots_[seat] = game::ball::Bot{4 * seed + seat};
    }

    State start() const { return first_world(pitch); }

    Input next_input(const State& world) {
        Input inputs;
        for (std::size_t seat = 0; seat < inputs.size(); ++seat)
            inputs[seat] = bots_[seat].think(world, pitch, seat, skills[seat % 2]).in_seat();
        return inputs;
    }

    void step(State& world, const Input& inputs) const { game::ball::step(world, pitch, inputs); }

    game::ball::Pitch pitch;
    std::array<game::Skill, 2> skills{game::Skill::normal, game::Skill::normal};  // Red's and blue's.

private:
    std::array<game::ball::Bot, game::ball::seats> bots_;
};

template <typename Use>
auto with_seeded_match(const Files& files, game::ModeId mode, std::uint64_t seed, const Use& use) {
    if (mode == game::ModeId::ball) return use(SeededBall{rules_of(files, mode), seed});
    return use(SeededShooter{rules_of(files, mode), seed});
}

}  // namespace shrapnel::test
