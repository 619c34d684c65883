// The click and hover sounds of every control in the menus.
#pragma once

#include <optional>

#include "engine/io/devices.hpp"
#include "ui/settings.hpp"
#include "ui/world/art.hpp"

namespace shrapnel::ui {

// It reads what ImGui did in the frame, so a screen needs no code of its own for these sounds.
class MenuSounds {
public:
    MenuSounds(const Art& art, const Settings& settings) : art_{art}, settings_{settings} {}

    // Call this once a frame, after the screens have been drawn.
    void play(Audio auto& audio, const InputState& input) const {
        const std::optional<Sound> sound = sound_of_frame(input);
        if (!sound || *settings_.volume == 0) return;
        audio.play({.sound = art_.of(*sound), .volume = static_cast<float>(*settings_.volume) / 100});
    }

private:
    static std::optional<Sound> sound_of_frame(const InputState& input);

    const Art& art_;
    const Settings& settings_;
};

}  // namespace shrapnel::ui
