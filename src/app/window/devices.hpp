// The window and the sound device, with the fonts, sprites and sounds that were loaded for them.
#pragma once

#include <memory>

#include "app/common/context.hpp"
#include "platform/media/audio_device.hpp"
#include "platform/media/window.hpp"
#include "ui/screens/screens.hpp"
#include "ui/world/art.hpp"

namespace shrapnel::app {

struct Devices {
    std::unique_ptr<ui::Theme> theme;  // It owns the ImGui context, which must outlive the window.
    platform::Window window;
    std::unique_ptr<platform::AudioDevice> audio;
    ui::Art art;

    // There is no sound until `audio` is started.
    static Result<Devices> open(Context& context);
    void reload_fonts(const Files& files) const;
};

}  // namespace shrapnel::app
