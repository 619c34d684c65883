#include "ui/world/soundscape.hpp"

#include <algorithm>

#include "ui/world/camera.hpp"

namespace shrapnel::ui {

// The same sound twice at one instant is only louder, so the nearer one stands for both.
void Soundscape::add(Sound sound, Vec2f from_listener, float volume) {
    constexpr float earshot = 700;
    const float nearness = std::max(1 - length(from_listener) / earshot, 0.0F);
    const SoundCue cue{art_.sounds[static_cast<std::size_t>(sound)], volume * nearness * nearness,
                       std::clamp(from_listener.x / 400, -0.8F, 0.8F)};
    const auto same = std::ranges::find(cues_, cue.sound, &SoundCue::sound);
    if (same == cues_.end()) {
        cues_.push_back(cue);
    } else if (cue.volume > same->volume) {
        *same = cue;
    }
}

void Soundscape::hear(const client::Effects& effects, const client::SceneActor& listener) {
    using enum client::Effect::Kind;
    for (const client::Effect& effect : effects) {
        const Vec2f offset = effect.position - listener.position;
        switch (effect.kind) {
            case shot: add(Sound::shot, offset, effect.actor == listener.id ? 1 : 0.7F); break;
            case wall_hit: add(Sound::wall, offset); break;
            case hit_confirmed: add(Sound::hit); break;
            case hurt: add(Sound::hurt); break;
            case death: add(Sound::death, offset); break;
            case spawn: add(Sound::spawn, offset); break;
            case body_hit: break;
        }
    }
}

void Soundscape::hear(const client::LobbyState& lobby) {
    if (std::exchange(chat_heard_, lobby.chat_count) < lobby.chat_count) add(Sound::chat);
    if (const client::Player* own = lobby.find(lobby.own_id)) {
        if (std::exchange(frags_heard_, own->score.frags) < own->score.frags) add(Sound::frag);
    }
    const std::pair phase =
        lobby.match ? std::pair{lobby.match->match, lobby.match->phase} : decltype(phase_heard_){};
    if (std::exchange(phase_heard_, phase) == phase || phase.second == client::Phase::room) return;
    add(phase.second == client::Phase::playing ? Sound::start : Sound::finish);
}

}  // namespace shrapnel::ui
