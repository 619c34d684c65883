// One moment of a demo. It records what was on the screen rather than inputs, so changing the rules breaks no
// demo.
#pragma once

#include "client/lobby_state.hpp"
#include "client/scene.hpp"

namespace shrapnel::client::demo {

struct Sample {
    std::uint32_t ms = 0;  // Since the recording began.
    // `others` has every actor, in order of id. `own` holds only the position that the camera looked at, and
    // `following` names the player who was there.
    Scene scene;
    Effects effects;  // What happened since the previous sample.
    // The encoded scoreboard. It is empty if unchanged since the previous sample of the chunk.
    Bytes scoreboard;
};

Sample sample_of(std::uint32_t ms, Scene scene, Effects effects);
// Interpolates between two samples. A long jump is a teleport, and is not blended.
Vec2f blend_position(Vec2f from, Vec2f to, float fraction);
// Lists in `sample` that exceed the format's limits are shortened in place.
void append_sample(Bytes& chunk, Sample& sample);
std::optional<std::vector<Sample>> decode_chunk(ByteView chunk);

// Encodes the players, scores, clock, latest chat and kills. Times are stored relative to `began`.
Bytes encode_scoreboard(const LobbyState& lobby, Time began);
// `lobby` must already hold the match from the demo's header.
bool decode_scoreboard(ByteView bytes, LobbyState& lobby);

}  // namespace shrapnel::client::demo
