// Questions about a scene and a round's progress that the world, the minimap and the HUD all ask.
#pragma once

#include <array>

#include "client/scene.hpp"
#include "game/enemy_table.hpp"
#include "game/progress.hpp"

namespace shrapnel::ui {

// In the order of FlagGame::flags.
inline constexpr std::array flag_owners{game::Team::red, game::Team::blue};

constexpr const game::Flag& flag_of(const game::FlagGame& flag_game, game::Team team) {
    return flag_game.flags[team == game::Team::red ? 0 : 1];
}

constexpr bool exit_is_open(const game::Run& run) {
    return run.stage >= game::Run::Stage::exit_open;
}

constexpr bool blinks(game::Kind kind) {
    return is_enemy(kind) && row_of(kind).trick == game::Trick::blinks;
}

constexpr Vec2f centre_of(Point tile) {
    return Vec2f::of(game::tile_centre(tile));
}

// Finds the own player too. Returns null if the actor is not in the scene.
const client::SceneActor* find_actor(const client::Scene& scene, game::ActorId id);
// Whom the camera shows: the own player, or the friend whom they watch while they are down.
const client::SceneActor& focus_of(const client::Scene& scene);
// These two prefer the drawn position of an actor in the scene to the rougher one that all players are sent.
Vec2f place_of_mark(const game::Mark& mark, const client::Scene& scene);
Vec2f place_of_flag(const game::Flag& flag, const client::Scene& scene);

}  // namespace shrapnel::ui
