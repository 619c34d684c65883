#include "ui/world/objective_renderer.hpp"

#include <algorithm>

#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {

void ObjectiveRenderer::draw_floor() const {
    if (lobby_.progress.run) draw_exit(*lobby_.progress.run);
    const std::optional<game::FlagGame>& flag_game = lobby_.progress.flag_game;
    if (!flag_game) return;
    for (const game::FlagStand& stand : map_.flags)
        canvas_.sprite(sprite::flag_stand(stand.team), Vec2f::of(stand.position));
    for (const game::Team team : flag_owners) draw_flag_ring(flag_of(*flag_game, team), team);
}

// The word that the exit is open comes before the last enemy's death is drawn, so the hatch waits for that.
void ObjectiveRenderer::draw_exit(const game::Run& run) const {
    constexpr float opening_seconds = 0.5F;
    const auto exit = std::ranges::find(scene_.others, game::Kind::exit, &client::SceneActor::kind);
    if (exit == scene_.others.end()) return;
    const auto is_living_enemy = [](const client::SceneActor& actor) {
        return is_enemy(actor.kind) && actor.alive();
    };
    if (!exit_is_open(run) || std::ranges::any_of(scene_.others, is_living_enemy)) {
        canvas_.sprite(sprite::shut_exit, exit->position);
    } else if (visual_effects_.since_enemy_died() < opening_seconds) {
        canvas_.sprite(sprite::opening_exit, exit->position);
    } else {
        const float closing = static_cast<float>(visual_effects_.frame_counter(40) % 60) / 60;
        canvas_.ring(exit->position, 70 - 32 * closing, with_opacity(exit_color, 0.7F * closing));
        canvas_.sprite(sprite::open_exit.frame(visual_effects_.frame_counter(12)), exit->position);
    }
}

// A carrier stands in a ring of the flag's colour. A dropped flag's ring runs down until it goes home.
void ObjectiveRenderer::draw_flag_ring(const game::Flag& flag, game::Team team) const {
    if (flag.state == game::Flag::State::home || !lobby_.match) return;
    const auto whole = static_cast<float>(std::max(game::ticks_of_ms(lobby_.match->tuning.ctf.return_ms), 1));
    const float share = flag.state == game::Flag::State::carried
                            ? 1
                            : std::clamp(static_cast<float>(flag.returns - scene_.tick) / whole, 0.0F, 1.0F);
    const Vec2f place = place_of_flag(flag, scene_);
    canvas_.disc(place, 19, with_opacity(flag_color(team), 0.25F));
    canvas_.ring(place, 19, flag_color(team), share);
}

// A carrier has the flag on their back, where it flies away from their aim.
void ObjectiveRenderer::draw_flags() const {
    const std::optional<game::FlagGame>& flag_game = lobby_.progress.flag_game;
    if (!flag_game) return;
    for (const game::Team team : flag_owners) {
        const game::Flag& flag = flag_of(*flag_game, team);
        const client::SceneActor* carrier =
            flag.state == game::Flag::State::carried ? find_actor(scene_, flag.carrier) : nullptr;
        const bool flies_left = carrier && heading(carrier->aim).x >= 0;
        Vec2f offset{0, -12};
        if (carrier) offset = {flies_left ? -10.0F : 10.0F, -8};
        canvas_.sprite(sprite::flag(team).frame(visual_effects_.frame_counter(carrier ? 12 : 7)),
                       place_of_flag(flag, scene_) + offset, {.flip_x = flies_left});
    }
}

}  // namespace shrapnel::ui
