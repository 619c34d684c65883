// One moment of a demo: what was on the screen, not what the rules made of it.
#pragma once

#include "client/lobby_state.hpp"
#include "client/scene.hpp"

namespace shrapnel::client::demo {

struct Sample {
    std::uint32_t ms = 0;  // Since the recording began.
    // `others` has every actor, in order of id. Of `own` there is only the place that was looked at, and
    // `following` is who was there.
    Scene scene;
    Effects effects;  // Since the last sample.
    Bytes board;      // Empty if it is as in the last sample of its chunk.
};

Sample sample_of(std::uint32_t ms, Scene scene, Effects effects);
// It may shorten lists that are over the format's limits.
void append_sample(Bytes& chunk, Sample& sample);
std::optional<std::vector<Sample>> decode_chunk(ByteView chunk);

// The players, scores, clock, latest chat and kills. Times count from `began`.
Bytes encode_board(const LobbyState& lobby, Time began);
// `lobby` has the header's match.
bool decode_board(ByteView bytes, LobbyState& lobby);

}  // namespace shrapnel::client::demo
