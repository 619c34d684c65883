// How a demo stores the rollback part of a scene, and blends it between two samples.
#pragma once

#include "client/demo/enum_tables.hpp"
#include "client/demo/fields.hpp"
#include "client/demo/sample.hpp"

namespace shrapnel::client::demo {

void ball_fields(auto& stream, SceneBall& ball) {
    position_field(stream, ball.position);
    position_field(stream, ball.velocity);
    for (std::int32_t& goals : ball.score) stream.number(goals, 0, INT32_MAX);
    stream.maybe(ball.ticks_left, [&](std::int32_t& ticks) { stream.number(ticks, 0, 1 << 30); });
    stream.number(ball.countdown_ticks, 0, 1 << 30);
    stream.flags(ball.waiting, ball.golden);
    stream.word(ball.scored, teams);
    stream.maybe(ball.scorer, [&](game::ActorId& id) { id_field(stream, id); });
}

void rollback_fields(auto& stream, RollbackScene& scene) {
    stream.maybe(scene.ball, [&](SceneBall& ball) { ball_fields(stream, ball); });
}

inline void blend_rollback(RollbackScene& scene, const RollbackScene& next, float fraction) {
    if (scene.ball && next.ball)
        scene.ball->position = blend_position(scene.ball->position, next.ball->position, fraction);
}

}  // namespace shrapnel::client::demo
