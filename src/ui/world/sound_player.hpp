// Decides what is heard, how loud and from which side.
#pragma once

#include <utility>
#include <vector>

#include "client/lobby_state.hpp"
#include "client/scene.hpp"
#include "engine/math/rng.hpp"
#include "ui/world/art.hpp"

namespace shrapnel::ui {

class SoundPlayer {
public:
    explicit SoundPlayer(const Art& art) : art_{art} {}

    void hear(const client::Effects& effects, const client::SceneActor& listener);
    // Queues the sounds for chat, frags, waves, the stages of a level, and the start and end of a round.
    void hear(const client::LobbyState& lobby);

    // Plays the sounds that have been queued since the last call.
    void play(Audio auto& audio, int volume_percent) {
        for (SoundCue cue : std::exchange(cues_, {})) {
            cue.volume *= static_cast<float>(volume_percent) / 100;
            if (cue.volume > 0) audio.play(cue);
        }
    }

private:
    void add(SoundId sound, Vec2f from_listener, float volume = 1);
    void add(Sound sound, Vec2f from_listener = {}, float volume = 1) {
        add(art_.of(sound), from_listener, volume);
    }
    // Queues a sound that has no position.
    void announce(Sound sound);
    void hear_shot(const client::Effect& effect, Vec2f offset, bool own);
    void hear_wind_up(game::Weapon weapon, Vec2f offset);
    void hear_enemy_shot(game::Kind enemy, game::Weapon weapon, Vec2f offset);
    void hear_death(game::Kind kind, Vec2f offset);
    void hear_run(const std::optional<game::Run>& run);

    const Art& art_;
    std::vector<SoundCue> cues_;
    std::uint64_t chat_heard_ = 0;
    std::int32_t frags_heard_ = 0;
    std::int32_t wave_heard_ = 0;
    game::Run::Stage stage_heard_{};
    std::int32_t awaited_heard_ = 0;
    Rng rng_;
    std::pair<std::uint8_t, client::Phase> phase_heard_{};
};

}  // namespace shrapnel::ui
