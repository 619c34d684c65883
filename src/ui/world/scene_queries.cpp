#include "ui/world/scene_queries.hpp"

#include <algorithm>

namespace shrapnel::ui {

const client::SceneActor* find_actor(const client::Scene& scene, game::ActorId id) {
    if (scene.own.id == id && scene.own.kind != game::Kind::spectator) return &scene.own;
    const auto found = std::ranges::find(scene.others, id, &client::SceneActor::id);
    return found == scene.others.end() ? nullptr : &*found;
}

const client::SceneActor& focus_of(const client::Scene& scene) {
    const client::SceneActor* watched = scene.watched ? find_actor(scene, *scene.watched) : nullptr;
    return watched ? *watched : scene.own;
}

Vec2f place_of_mark(const game::Mark& mark, const client::Scene& scene) {
    const client::SceneActor* actor = find_actor(scene, mark.id);
    return actor ? actor->position : centre_of(mark.tile);
}

Vec2f place_of_flag(const game::Flag& flag, const client::Scene& scene) {
    const client::SceneActor* carrier =
        flag.state == game::Flag::State::carried ? find_actor(scene, flag.carrier) : nullptr;
    return carrier ? carrier->position : Vec2f::of(flag.position);
}

}  // namespace shrapnel::ui
